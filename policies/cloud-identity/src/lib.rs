//! Every cloud role that a resource takes must match a rule. So must its use of the operator's own cloud credentials.

mod settings;
mod violations;

use deputy_core::scope::Scope;
use deputy_core::{Descriptor, Judges, Policy, PolicyId, Report, Resource, Subject, Violation, alternatives};
use deputy_json::Mismatch;
use deputy_patterns::Glob;
use deputy_workload::{Concerns, ContainerSet, Field};

use settings::Entry;
pub use settings::Settings;

pub static POLICY: Descriptor = Descriptor {
    id: PolicyId::CloudIdentity,
    summary: "Allows a ServiceAccount, a Pod or a custom resource only listed cloud roles",
    judges: Judges::Carrying(Concerns::IDENTITIES),
    reads: &[],
    strictest: Some(r#"{"allow": []}"#),
    reads_labels_of: &[],
    watches_controllers: false,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

impl Policy for Settings {
    fn concerns(&self, _: &Resource) -> Option<Concerns> {
        Some(Concerns::IDENTITIES)
    }

    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let lent = &subject.workload.lent;
        let allowed = Entry::patterns_for(&self.allow, subject);
        let violations = lent.identities.iter().filter_map(|&identity| check_identity(subject, &allowed, identity));
        report.extend(violations.map(|violation| violation.beside(ContainerSet::All)));
        if !lent.ambient.is_empty() && !self.allows_ambient(subject) {
            report.extend(lent.ambient.iter().map(|&at| violations::ambient(subject, at).beside(ContainerSet::All)));
        }
    }

    fn alternatives(&self, subject: Subject, identity: &str) -> Option<String> {
        alternatives::among(&mut Entry::shown_to(&self.allow, subject).map(Glob::as_str), identity, subject)
    }

    fn validate(&self) -> Result<(), Mismatch> {
        self.check_variables()
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        Entry::scopes(&self.allow)
    }
}

impl Settings {
    fn allows_ambient(&self, subject: Subject) -> bool {
        self.allow
            .iter()
            .any(|entry| matches!(entry, Entry::Rule(rule) if rule.ambient && rule.scope().covers(subject)))
    }
}

fn check_identity<'a>(subject: Subject<'a>, allowed: &[&Glob], identity: Field<'a>) -> Option<Violation<'a>> {
    if let Some(unresolved) = Violation::of_template("cloud role", identity) {
        return Some(unresolved);
    }
    if !violations::can_be_identity(identity.text) {
        return Some(violations::invalid(identity));
    }
    if allowed.iter().any(|pattern| pattern.matches_in(identity.text, subject.workload.namespace)) {
        return None;
    }
    Some(violations::not_allowed(subject, identity))
}
