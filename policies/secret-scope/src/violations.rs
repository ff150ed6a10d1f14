//! Each violation's code and words, and the rule that would allow it.

use deputy_core::fix::{NarrowRule, literal, repositories};
use deputy_core::{Fix, Name, Noun, Subject, Violation, quoted_image};
use deputy_workload::{Field, ImageMatch, Secret};

const USE_ANOTHER: &str = "Use a Secret that is allowed for this resource, or ask the platform team to allow this one";
const KEEP_APART: &str =
    "Keep the Secret to the images that its rule lists, or ask the platform team to widen the rule";

/// `fit` is that of the best rule that names the Secret, if any does.
pub fn not_allowed<'a>(secret: Secret<'a>, name: Name, fit: Option<ImageMatch>) -> Violation<'a> {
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

pub fn rule_for<'a>(subject: Subject<'a>, secret: Secret<'a>, name: Name) -> Option<Fix> {
    let mut rule = NarrowRule::around(subject)?.with_name("secrets", name, subject)?;
    // Argo's executor is what sends an artifact's Secret, so its Pod has that too.
    if !secret.shows_in_pod && subject.resource.declared.is_none_or(|kind| kind.pod_label.is_none()) {
        rule = rule.for_operator(subject);
    }
    Some(match repositories(subject.workload, secret.read_by) {
        Some(images) => rule.with("images", images).into_fix(),
        None => rule.into_fix(),
    })
}

pub fn pull_secret_not_allowed<'a>(subject: Subject<'a>, field: Field<'a>) -> Violation<'a> {
    let name = Name::of(field, subject.workload);
    let problem = format!("pull secret {name} is not in pullSecrets");
    Violation::of("pull-secret-not-allowed", field.at, problem, USE_ANOTHER)
        .with_name(Noun::Secret, name)
        .fixed_by(subject, || Some(Fix::add("pullSecrets", literal(name.shown()?)?)))
}
