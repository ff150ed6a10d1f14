//! Every Secret reference must match one rule, and be read only by that rule's images.

mod settings;

use deputy_core::fix::{NarrowRule, literal, repositories};
use deputy_core::scope::Scope;
use deputy_core::{
    Descriptor, Fix, Judges, Name, Noun, Policy, Report, Resource, Shortfall, Subject, Violation, quoted_image,
};
use deputy_json::Mismatch;
use deputy_patterns::Globs;
use deputy_workload::{Concerns, Field, ImageMatch, ImageRules, Intrusion, Secret};

use settings::Rule;

pub use settings::Settings;

pub static POLICY: Descriptor = Descriptor {
    name: "secret-scope",
    section: "secretScope",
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

const USE_ANOTHER: &str = "Use a Secret that is allowed for this resource, or ask the platform team to allow this one";
const KEEP_APART: &str =
    "Keep the Secret to the images that its rule lists, or ask the platform team to widen the rule";

impl Policy for Settings {
    fn concerns(&self, _: &Resource) -> Option<Concerns> {
        Some(Concerns::SECRETS)
    }

    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let workload = subject.workload;
        let rules: Vec<&Rule> = self.allow.iter().filter(|rule| rule.scope().covers(subject)).collect();
        let mut images = ImageRules::new(workload);
        report.extend(workload.secrets.iter().filter_map(|&secret| {
            let violation = match Violation::of_placeholder(workload, "Secret", secret.name) {
                Some(unresolved) if secret.shows_in_pod => unresolved,
                // No policy on Pods will see what it becomes, so a rule has to allow it as it is written.
                Some(unresolved) => refusal(subject, secret, &rules, &mut images).unwrap_or(unresolved),
                None => refusal(subject, secret, &rules, &mut images)?,
            };
            Some(violation.beside(secret.read_by))
        }));
        self.check_intrusions(subject, &mut images, report);
        if let Some(allowed) = &self.pull_secrets {
            report.extend(workload.pull_secrets.iter().filter_map(|&name| refusal_of_pull(subject, name, allowed)));
        }
    }

    fn validate(&self) -> Result<(), Mismatch> {
        self.check_variables()
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        self.allow.iter().map(Rule::scope).collect()
    }
}

impl Settings {
    /// A referenced template may hold any Secret that a rule keeps to certain images.
    fn check_intrusions<'a: 'r, 'r>(
        &'r self,
        subject: Subject<'a>,
        images: &mut ImageRules<'_, 'a, 'r>,
        report: &mut Report<'a>,
    ) {
        let intrusions = subject.workload.intrusions();
        let keeping = self.allow.iter().filter(|rule| {
            !intrusions.is_empty() && rule.images.is_some() && rule.scope().may_cover_referenced(subject)
        });
        let kept_to: Vec<_> = keeping.filter_map(|rule| rule.images.as_ref()).collect();
        report.extend(intrusions.into_iter().filter_map(|intrusion| {
            let (at, what, is_trusted) = match intrusion {
                Intrusion::Image(image) => (
                    image.at,
                    "this image",
                    kept_to.iter().all(|list| list.allows_in(image.text, subject.workload.namespace)),
                ),
                Intrusion::Mount(at, Some(container)) => {
                    (at, "this mount", kept_to.iter().all(|list| images.allow_own(list, container)))
                }
                Intrusion::Mount(at, None) => (at, "this mount", kept_to.is_empty()),
                Intrusion::Sharing(at) => (at, "sharing processes", kept_to.is_empty()),
            };
            let cause = "a referenced template may hold a Secret that is kept to other images";
            (!is_trusted).then(|| Violation::unresolved(at, &format!("what {what} gives access to"), cause))
        }));
    }
}

/// `None` if a rule allows the Secret for all that read it.
fn refusal<'a: 'r, 'r>(
    subject: Subject<'a>,
    secret: Secret<'a>,
    rules: &[&'r Rule],
    images: &mut ImageRules<'_, 'a, 'r>,
) -> Option<Violation<'a>> {
    let naming = rules.iter().filter(|rule| subject.is_listed(secret.name.text, &rule.secrets));
    let terms = naming.map(|rule| (rule.images.as_ref(), rule.if_requester_may.as_ref()));
    let Shortfall { fit, verbs } = Shortfall::of(terms, secret.read_by, images)?;
    let name = Name::of(secret.name, subject.workload);
    let violation = worded(secret, name, fit);
    // The API server can't be asked about a name that isn't known yet, and no waiver or rule can list it.
    if subject.workload.placeholders.are_in(name.text) {
        return Some(violation.with_value(name.text));
    }
    let violation = violation.fixed_by(subject, || allowing(subject, secret, name));
    Some(violation.with_name(Noun::Secret, name).unless_requester_may(verbs.into_iter()))
}

fn refusal_of_pull<'a>(subject: Subject<'a>, field: Field<'a>, allowed: &Globs) -> Option<Violation<'a>> {
    if let Some(unresolved) = Violation::of_placeholder(subject.workload, "pull secret", field) {
        return Some(unresolved.beside_images());
    }
    if subject.is_listed(field.text, allowed) {
        return None;
    }
    let name = Name::of(field, subject.workload);
    let problem = format!("pull secret {name} is not in pullSecrets");
    let violation = Violation::of("pull-secret-not-allowed", field.at, problem, USE_ANOTHER)
        .with_name(Noun::Secret, name)
        .fixed_by(subject, || Some(Fix::add("pullSecrets", literal(name.shown()?)?)));
    Some(violation.beside_images())
}

/// `fit` is that of the best rule that names the Secret, if any does.
fn worded<'a>(secret: Secret<'a>, name: Name, fit: Option<ImageMatch>) -> Violation<'a> {
    let what = format!("Secret {name}");
    let (problem, way_out) = match fit {
        Some(ImageMatch::Unknown) => {
            let cause =
                "it is kept to certain images, and a reader's image is a placeholder or in a referenced template";
            return Violation::unresolved(secret.name.at, &what, cause);
        }
        Some(ImageMatch::No(Some(image))) => {
            (format!("is not allowed for the image {}, which can read it", quoted_image(image.text)), KEEP_APART)
        }
        Some(ImageMatch::No(None)) => {
            ("is kept to certain images, but would be sent to an address that the author chooses".into(), USE_ANOTHER)
        }
        None | Some(ImageMatch::Yes) => ("is not allowed for this resource".into(), USE_ANOTHER),
    };
    Violation::of("secret-not-allowed", secret.name.at, format!("{what} {problem}"), way_out).worded_as(what)
}

fn allowing<'a>(subject: Subject<'a>, secret: Secret<'a>, name: Name) -> Option<Fix> {
    let rule = NarrowRule::around(subject)?.with_name("secrets", name, subject)?;
    Some(match repositories(subject.workload, secret.read_by) {
        Some(images) => rule.with("images", images).into_fix(),
        None => rule.into_fix(),
    })
}
