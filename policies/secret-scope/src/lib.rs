//! Every Secret reference must match one rule, and be read only by that rule's images.

mod settings;

use deputy_core::fix::{NarrowRule, literal, repositories};
use deputy_core::scope::Scope;
use deputy_core::{Descriptor, Fix, Judges, Noun, Policy, Report, Resource, Shortfall, Subject, Violation, quoted};
use deputy_json::Mismatch;
use deputy_workload::{Concerns, Fit, ImageRules, Intrusion, Secret};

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
        let (workload, own_name) = (subject.workload, subject.resource.name);
        let rules: Vec<&Rule> = self.allow.iter().filter(|rule| rule.scope().covers(subject)).collect();
        let mut images = ImageRules::new(workload);
        report.extend(workload.secrets.iter().filter_map(|&secret| {
            let mut refusal = || {
                let naming =
                    rules.iter().filter(|rule| rule.secrets.lists(secret.name.text, workload.namespace, own_name));
                let terms = naming.map(|rule| (rule.images.as_ref(), rule.if_requester_may.as_ref()));
                let Shortfall { fit, verbs } = Shortfall::of(terms, secret.read_by, &mut images)?;
                let violation = violation_of(secret, fit).fixed_by(subject, || allowing(subject, secret));
                // The API server can't be asked about a name that isn't known yet, and no waiver can list it.
                Some(match workload.placeholders.are_in(secret.name.text) {
                    true => violation.with_value(secret.name.text),
                    false => violation.naming(Noun::Secret, secret.name.text).unless_requester_may(verbs.into_iter()),
                })
            };
            let violation = match Violation::of_placeholder(workload, "Secret", secret.name) {
                // No policy on Pods will see what it becomes, so a rule has to allow it as it is written.
                Some(unresolved) if !secret.shows_in_pod => refusal().or(Some(unresolved)),
                unresolved => unresolved.or_else(refusal),
            };
            Some(violation?.beside(secret.read_by))
        }));
        self.check_intrusions(subject, &mut images, report);

        let Some(allowed) = &self.pull_secrets else { return };
        report.extend(workload.pull_secrets.iter().filter_map(|&name| {
            let unlisted = || {
                let problem = format!("pull secret {} is not in pullSecrets", quoted(name.text));
                Violation::of("pull-secret-not-allowed", name.at, problem, USE_ANOTHER)
                    .naming(Noun::Secret, name.text)
                    .fixed_by(subject, || Some(Fix::add("pullSecrets", literal(name.text)?)))
            };
            let violation = Violation::of_placeholder(workload, "pull secret", name)
                .or_else(|| (!allowed.lists(name.text, workload.namespace, own_name)).then(unlisted));
            Some(violation?.beside_images())
        }));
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

/// `fit` is that of the best rule that names the Secret, if any does.
fn violation_of<'a>(Secret { name, .. }: Secret<'a>, fit: Option<Fit>) -> Violation<'a> {
    let secret = || format!("Secret {}", quoted(name.text));
    let (problem, way_out) = match fit {
        Some(Fit::Unknown) => {
            let cause =
                "it is kept to certain images, and a reader's image is a placeholder or in a referenced template";
            return Violation::unresolved(name.at, &secret(), cause);
        }
        Some(Fit::No(Some(image))) => {
            (format!("is not allowed for the image {}, which can read it", quoted(image.text)), KEEP_APART)
        }
        Some(Fit::No(None)) => {
            ("is kept to certain images, but would be sent to an address that the author chooses".into(), USE_ANOTHER)
        }
        None | Some(Fit::Yes) => ("is not allowed for this resource".into(), USE_ANOTHER),
    };
    Violation::of("secret-not-allowed", name.at, format!("{} {problem}", secret()), way_out).worded_as(secret())
}

fn allowing<'a>(subject: Subject<'a>, Secret { name, read_by, .. }: Secret<'a>) -> Option<Fix> {
    let name = literal(name.text).filter(|name| !subject.workload.placeholders.are_in(name))?;
    let rule = NarrowRule::around(subject)?.with("secrets", [name]);
    Some(match repositories(subject.workload, read_by) {
        Some(images) => rule.with("images", images).into_fix(),
        None => rule.into_fix(),
    })
}
