//! Every image must match an `allow` pattern and no `deny` pattern.

mod alternatives;
mod settings;
mod violations;

use deputy_core::scope::Scope;
use deputy_core::{Descriptor, Judges, Policy, PolicyId, Report, Resource, Subject, Violation};
use deputy_patterns::{Image, ImagePattern};
use deputy_workload::{Concerns, Field};

use settings::Entry;
pub use settings::Settings;
pub use violations::{NOT_ALLOWED, WITHOUT_DIGEST};

pub static POLICY: Descriptor = Descriptor {
    id: PolicyId::ImageAllowlist,
    summary: "Allows only listed images, in Pods and in the custom resources that operators turn into Pods",
    judges: Judges::Carrying(Concerns::IMAGES),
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
        Some(Concerns::IMAGES)
    }

    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let workload = subject.workload;
        let allowed = Entry::patterns_for(&self.allow, subject);
        report.extend(workload.images.iter().filter_map(|&field| self.check_image(subject, &allowed, field)));
        if !workload.retags.is_empty() && self.tells_versions_apart(&allowed) {
            report.extend(workload.retags.iter().map(violations::tag_without_repository));
        }
    }

    fn alternatives(&self, subject: Subject, image: &str) -> Option<String> {
        alternatives::to(image, subject, &self.allow)
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        Entry::scopes(&self.allow)
    }
}

impl Settings {
    fn check_image<'a>(
        &self,
        subject: Subject<'a>,
        allowed: &[&ImagePattern],
        field: Field<'a>,
    ) -> Option<Violation<'a>> {
        if let Some(unresolved) = Violation::of_placeholder(subject.workload, "image", field) {
            return Some(unresolved);
        }
        let image = match Image::parse(field.text) {
            Ok(image) => image,
            Err(cause) => return Some(violations::invalid(field, &cause)),
        };
        let namespace = subject.workload.namespace;
        if let Some(pattern) = self.deny.iter().find(|pattern| pattern.denies_in(&image, namespace)) {
            return Some(violations::denied(field, pattern));
        }

        let is_allowed = |image: &Image| allowed.iter().any(|pattern| pattern.allows_in(image, namespace));
        let lacks_digest = self.require_digest && image.digest().is_none();
        if is_allowed(&image) {
            return lacks_digest.then(|| violations::without_digest(field));
        }
        let has_tag_and_digest = image.digest().is_some() && image.tag().is_some();
        let violation = if has_tag_and_digest && is_allowed(&image.without_digest()) {
            violations::digest_not_allowed(field)
        } else {
            violations::not_allowed(field)
        };
        if lacks_digest {
            // No rule would allow it.
            return Some(violation);
        }
        Some(violation.fixed_by(subject, || violations::rule_for(subject, &image)))
    }

    fn tells_versions_apart(&self, allowed: &[&ImagePattern]) -> bool {
        self.require_digest || allowed.iter().copied().chain(self.deny.iter()).any(ImagePattern::names_a_version)
    }
}
