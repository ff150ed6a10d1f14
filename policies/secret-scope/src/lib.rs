//! Every Secret reference must match one rule, and be read only by that rule's images.

mod settings;

use deputy_core::scope::Scope;
use deputy_core::{Descriptor, Judges, Policy, Report, Resource, Subject, Violation, quoted};
use deputy_json::Mismatch;
use deputy_workload::{Concerns, Fit, ImageRules, Secret};

pub use settings::Settings;
use settings::{Rule, lists};

pub static POLICY: Descriptor = Descriptor {
    name: "secret-scope",
    section: "secretScope",
    summary: "Allows a workload only listed Secrets, and only in the images that are trusted with them",
    judges: Judges::Carrying(Concerns::SECRETS),
    reads: &[],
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
        for &secret in &workload.secrets {
            let naming = rules.iter().filter(|rule| lists(&rule.secrets, secret.name.text, own_name));
            let violation = Violation::of_placeholder(workload, "Secret", secret.name).or_else(|| {
                violation_of(secret, images.best_fit(naming.map(|rule| rule.images.as_ref()), secret.read_by))
            });
            report.extend(violation.map(|violation| violation.beside(secret.read_by)));
        }

        let Some(allowed) = &self.pull_secrets else { return };
        for &name in &workload.pull_secrets {
            let unlisted = || {
                Violation::new(name.at, format!("pull secret {} is not in pullSecrets", quoted(name.text)), USE_ANOTHER)
            };
            let violation = Violation::of_placeholder(workload, "pull secret", name)
                .or_else(|| (!lists(allowed, name.text, own_name)).then(unlisted));
            report.extend(violation.map(|violation| violation.beside(deputy_workload::Who::All)));
        }
    }

    fn validate(&self) -> Result<(), Mismatch> {
        self.check_variables()
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        self.allow.iter().map(Rule::scope).collect()
    }
}

/// `fit` is that of the best rule that names the Secret, if any does.
fn violation_of<'a>(Secret { name, .. }: Secret<'a>, fit: Option<Fit>) -> Option<Violation<'a>> {
    let secret = || format!("Secret {}", quoted(name.text));
    let (problem, way_out) = match fit {
        Some(Fit::Yes) => return None,
        Some(Fit::Unknown) => {
            let cause =
                "it is kept to certain images, and a reader's image is a placeholder or in a referenced template";
            return Some(Violation::unresolved(name.at, &secret(), cause));
        }
        Some(Fit::No(Some(image))) => {
            (format!("is not allowed for the image {}, which can read it", quoted(image.text)), KEEP_APART)
        }
        Some(Fit::No(None)) => {
            ("is kept to certain images, but would be sent to an address that the author chooses".into(), USE_ANOTHER)
        }
        None => ("is not allowed for this resource".into(), USE_ANOTHER),
    };
    Some(Violation::new(name.at, format!("{} {problem}", secret()), way_out).worded_as(secret()))
}
