//! Every Secret reference must match one rule, and be read only by that rule's images.

mod intrusions;
mod settings;
mod violations;

use deputy_core::scope::Scope;
use deputy_core::{
    Descriptor, Judges, Name, Noun, Policy, PolicyId, Report, Resource, Shortfall, Subject, Violation, alternatives,
};
use deputy_json::Mismatch;
use deputy_patterns::Globs;
use deputy_workload::{Concerns, Field, ImageRules, Secret};

use settings::Rule;
pub use settings::Settings;

pub static POLICY: Descriptor = Descriptor {
    id: PolicyId::SecretScope,
    summary: "Allows a workload only listed Secrets, and only in the images that are trusted with them",
    judges: Judges::Carrying(Concerns::SECRETS),
    reads: &[],
    strictest: Some(r#"{"allow": [], "pullSecrets": []}"#),
    reads_labels_of: &[],
    watches_controllers: false,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

impl Policy for Settings {
    fn concerns(&self, _: &Resource) -> Option<Concerns> {
        Some(Concerns::SECRETS)
    }

    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let workload = subject.workload;
        let rules: Vec<&Rule> = self.allow.iter().filter(|rule| rule.scope().covers(subject)).collect();
        let mut images = ImageRules::new(workload);
        report.extend(workload.secrets.iter().filter_map(|&secret| check_secret(subject, secret, &rules, &mut images)));
        intrusions::check(self, subject, &mut images, report);
        if let Some(allowed) = &self.pull_secrets {
            report.extend(workload.pull_secrets.iter().filter_map(|&name| check_pull_secret(subject, name, allowed)));
        }
    }

    fn alternatives(&self, subject: Subject, secret: &str) -> Option<String> {
        let rules =
            self.allow.iter().filter(|rule| rule.if_requester_may.is_none() && rule.scope().may_be_shown_to(subject));
        alternatives::among_secrets(&mut rules.flat_map(|rule| rule.secrets.texts()), secret, subject)
    }

    fn validate(&self) -> Result<(), Mismatch> {
        self.check_variables()
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        self.allow.iter().map(Rule::scope).collect()
    }
}

fn check_secret<'a: 'r, 'r>(
    subject: Subject<'a>,
    secret: Secret<'a>,
    rules: &[&'r Rule],
    images: &mut ImageRules<'_, 'a, 'r>,
) -> Option<Violation<'a>> {
    let violation = match Violation::of_placeholder(subject.workload, "Secret", secret.name) {
        Some(unresolved) if secret.shows_in_pod => unresolved,
        // No policy on Pods will see what it becomes, so a rule has to allow it as it is written.
        Some(unresolved) => check_rules(subject, secret, rules, images).unwrap_or(unresolved),
        None => check_rules(subject, secret, rules, images)?,
    };
    Some(violation.beside(secret.read_by))
}

/// `None` if a rule allows the Secret for all that read it.
fn check_rules<'a: 'r, 'r>(
    subject: Subject<'a>,
    secret: Secret<'a>,
    rules: &[&'r Rule],
    images: &mut ImageRules<'_, 'a, 'r>,
) -> Option<Violation<'a>> {
    let naming = rules.iter().filter(|rule| subject.is_listed(secret.name.text, &rule.secrets));
    let terms = naming.map(|rule| (rule.images.as_ref(), rule.if_requester_may.as_ref()));
    let Shortfall { fit, verbs } = Shortfall::of(terms, secret.read_by, images)?;
    let name = Name::of(secret.name, subject.workload);
    let is_unlisted = fit.is_none();
    let violation = violations::not_allowed(secret, name, fit);
    let violation = if is_unlisted { violation.with_alternatives() } else { violation };
    // The API server can't be asked about a name that isn't known yet, and no waiver or rule can list it.
    if subject.workload.placeholders.are_in(name.text) {
        return Some(violation.with_value(name.text));
    }
    let violation = violation.fixed_by(subject, || violations::rule_for(subject, secret, name));
    Some(violation.with_name(Noun::Secret, name).unless_requester_may(verbs.into_iter()))
}

fn check_pull_secret<'a>(subject: Subject<'a>, field: Field<'a>, allowed: &Globs) -> Option<Violation<'a>> {
    if let Some(unresolved) = Violation::of_placeholder(subject.workload, "pull secret", field) {
        return Some(unresolved.beside_images());
    }
    if subject.is_listed(field.text, allowed) {
        return None;
    }
    Some(violations::pull_secret_not_allowed(subject, field).beside_images())
}
