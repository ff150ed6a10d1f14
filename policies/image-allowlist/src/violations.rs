//! Each violation's code and words, and the rule that would allow it.

use std::fmt::Display;

use deputy_core::fix::{NarrowRule, image_pattern};
use deputy_core::{Fix, Noun, Subject, Violation, quoted, quoted_image};
use deputy_patterns::{Image, ImagePattern};
use deputy_workload::Field;

pub const NOT_ALLOWED: &str = "image-not-allowed";
pub const WITHOUT_DIGEST: &str = "image-without-digest";

const USE_ANOTHER: &str = "Use an allowed image, or ask the platform team to allow this one";

fn of<'a>(image: Field<'a>, code: &'static str, problem: &str, way_out: &'static str) -> Violation<'a> {
    let violation = Violation::of(code, image.at, format!("image {} {problem}", quoted_image(image.text)), way_out);
    violation.naming(Noun::Image, image.text).about(image.text.into())
}

pub fn invalid<'a>(image: Field<'a>, cause: &dyn Display) -> Violation<'a> {
    of(image, "image-invalid", &format!("is not a valid reference: {cause}"), "Correct the reference")
}

pub fn denied<'a>(image: Field<'a>, pattern: &ImagePattern) -> Violation<'a> {
    of(image, "image-denied", &format!("matches the denied pattern {}", quoted(pattern.as_str())), USE_ANOTHER)
}

pub fn without_digest(image: Field<'_>) -> Violation<'_> {
    of(image, WITHOUT_DIGEST, "has no digest", "Pin the image to a digest")
}

pub fn digest_not_allowed(image: Field<'_>) -> Violation<'_> {
    let way_out = "Drop the digest, or ask the platform team for a pattern that names it or ends in @*";
    of(image, "image-digest-not-allowed", "is allowed by its tag, but the runtime pulls the digest", way_out)
}

pub fn not_allowed(image: Field<'_>) -> Violation<'_> {
    of(image, NOT_ALLOWED, "is not on the allowlist", USE_ANOTHER).with_alternatives()
}

pub fn tag_without_repository<'a>(tag: &Field<'a>) -> Violation<'a> {
    let what = format!("the image with the tag {}", quoted(tag.text));
    Violation::unresolved(tag.at, &what, "its repository is in the runtime, and tags or digests are restricted")
}

pub fn rule_for(subject: Subject, image: &Image) -> Option<Fix> {
    let exact = match image.digest() {
        // The runtime pulls by it, whatever the tag is.
        Some(digest) => format!("{}@{digest}", image.name()),
        None => image.to_string(),
    };
    Some(NarrowRule::around(subject)?.with("images", [image_pattern(exact)?]).into_fix())
}
