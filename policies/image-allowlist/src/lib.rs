//! Every image must match an `allow` pattern and no `deny` pattern.

mod alternatives;
mod settings;

use deputy_core::fix::{NarrowRule, image_pattern};
use deputy_core::scope::Scope;
use deputy_core::{Descriptor, Fix, Judges, Noun, Policy, Report, Resource, Subject, Violation, quoted, quoted_image};
use deputy_json::Mismatch;
use deputy_patterns::{Image, ImagePattern};
use deputy_workload::{Concerns, Field};

use settings::Entry;
pub use settings::Settings;

pub static POLICY: Descriptor = Descriptor {
    name: "image-allowlist",
    section: "imageAllowlist",
    summary: "Allows only listed images, in Pods and in the custom resources that operators turn into Pods",
    judges: Judges::Carrying(Concerns::IMAGES),
    reads: &[],
    // The list can't be empty.
    strictest: Some(r#"{"allow": ["none.invalid/none"]}"#),
    reads_labels_of: &[],
    watches_controllers: false,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

const USE_ANOTHER: &str = "Use an allowed image, or ask the platform team to allow this one";
const PIN_IT: &str = "Pin the image to a digest";
const DROP_DIGEST: &str = "Drop the digest, or ask the platform team for a pattern that names it or ends in @*";

impl Policy for Settings {
    fn concerns(&self, _: &Resource) -> Option<Concerns> {
        Some(Concerns::IMAGES)
    }

    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let workload = subject.workload;
        let allowed = self.allowed_for(subject);
        let violation_of = |&image| {
            Violation::of_placeholder(workload, "image", image).or_else(|| self.violation_of(subject, &allowed, image))
        };
        report.extend(workload.images.iter().filter_map(violation_of));
        let tells_versions_apart = !workload.retags.is_empty() && self.tells_versions_apart(&allowed);
        for tag in workload.retags.iter().filter(|_| tells_versions_apart) {
            let what = format!("the image with the tag {}", quoted(tag.text));
            report.add(Violation::unresolved(
                tag.at,
                &what,
                "its repository is in the runtime, and tags or digests are restricted",
            ));
        }
    }

    fn alternatives(&self, subject: Subject, image: &str) -> Option<String> {
        alternatives::to(image, subject, &self.allow)
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        let rules_end = self.allow.iter().rposition(|entry| matches!(entry, Entry::Rule(_))).map_or(0, |last| last + 1);
        self.allow.iter().take(rules_end).map(Entry::scope).collect()
    }

    fn validate(&self) -> Result<(), Mismatch> {
        match self.allow.is_empty() {
            true => Err(Mismatch::new("an empty list denies every image; list at least one pattern").under("allow")),
            false => Ok(()),
        }
    }
}

impl Settings {
    fn allowed_for(&self, subject: Subject) -> Vec<&ImagePattern> {
        let mut allowed = Vec::with_capacity(self.allow.len());
        for entry in self.allow.iter() {
            match entry {
                Entry::Pattern(pattern) => allowed.push(pattern),
                Entry::Rule(rule) if rule.scope().covers(subject) => allowed.extend(rule.images.iter()),
                Entry::Rule(_) => {}
            }
        }
        allowed
    }

    fn violation_of<'a>(
        &self,
        subject: Subject,
        allowed: &[&ImagePattern],
        Field { at, text }: Field<'a>,
    ) -> Option<Violation<'a>> {
        let namespace = subject.workload.namespace;
        let allows = |image: &Image| allowed.iter().any(|pattern| pattern.allows_in(image, namespace));
        let refuse = |code, problem: &str, way_out| {
            let violation = Violation::of(code, at, format!("image {} {problem}", quoted_image(text)), way_out);
            violation.naming(Noun::Image, text).about(text.into())
        };
        let image = match Image::parse(text) {
            Ok(image) => image,
            Err(cause) => {
                return Some(refuse(
                    "image-invalid",
                    &format!("is not a valid reference: {cause}"),
                    "Correct the reference",
                ));
            }
        };
        if let Some(pattern) = self.deny.iter().find(|pattern| pattern.denies_in(&image, namespace)) {
            return Some(refuse(
                "image-denied",
                &format!("matches the denied pattern {}", quoted(pattern.as_str())),
                USE_ANOTHER,
            ));
        }
        let lacks_digest = self.require_digest && image.digest().is_none();
        if allows(&image) {
            return lacks_digest.then(|| refuse("image-without-digest", "has no digest", PIN_IT));
        }
        let is_tag_allowed = image.digest().is_some() && image.tag().is_some() && allows(&image.without_digest());
        let violation = match is_tag_allowed {
            true => refuse(
                "image-digest-not-allowed",
                "is allowed by its tag, but the runtime pulls the digest",
                DROP_DIGEST,
            ),
            false => refuse("image-not-allowed", "is not on the allowlist", USE_ANOTHER).with_alternatives(),
        };
        Some(violation.fixed_by(subject, || allowing(subject, &image).filter(|_| !lacks_digest)))
    }

    fn tells_versions_apart(&self, allowed: &[&ImagePattern]) -> bool {
        self.require_digest || allowed.iter().copied().chain(self.deny.iter()).any(ImagePattern::names_a_version)
    }
}

/// The runtime pulls by digest, if there is one.
fn allowing(subject: Subject, image: &Image) -> Option<Fix> {
    let exact = image.digest().map_or_else(|| image.to_string(), |digest| format!("{}@{digest}", image.name()));
    Some(NarrowRule::around(subject)?.with("images", [image_pattern(exact)?]).into_fix())
}
