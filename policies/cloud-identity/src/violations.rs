//! Each violation's code and words, and the rule that would allow it.

use deputy_core::fix::{NarrowRule, literal};
use deputy_core::{Noun, Subject, Violation, quoted};
use deputy_json::Json;
use deputy_patterns::file;
use deputy_workload::Field;

/// AWS takes no longer ARN.
const MAX_IDENTITY_BYTES: usize = 2_048;

/// Anything else may be a pasted key, or may make a `*` match a second role: Google's and Azure's go into URLs.
pub fn can_be_identity(text: &str) -> bool {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_graphic() && !b"{}\"?#%".contains(&byte));
    text.len() <= MAX_IDENTITY_BYTES && is_plain && !file::has_parent_segment(text)
}

pub fn invalid(identity: Field<'_>) -> Violation<'_> {
    let problem = "the value is not the name of a cloud role".into();
    Violation::of("identity-invalid", identity.at, problem, "Name one role, with no spaces or .. segments")
        .about(identity.text.into())
}

pub fn not_allowed<'a>(subject: Subject, identity: Field<'a>) -> Violation<'a> {
    let problem = format!("cloud role {} is not allowed for this resource", quoted(identity.text));
    let way_out = "Use an allowed role, or ask the platform team to allow this one";
    let rule = || Some(NarrowRule::around(subject)?.with("identities", [literal(identity.text)?]).into_fix());
    Violation::of("identity-not-allowed", identity.at, problem, way_out)
        .naming(Noun::Identity, identity.text)
        .about(identity.text.into())
        .with_alternatives()
        .fixed_by(subject, rule)
}

pub fn ambient<'a>(subject: Subject, at: Json<'a>) -> Violation<'a> {
    let problem = "it names no credentials of its own, so the operator would use its own".into();
    let way_out = "Name your own credentials, or ask the platform team for a rule with ambient: true";
    let rule = || Some(NarrowRule::around(subject)?.with("ambient", true).into_fix());
    Violation::of("ambient-not-allowed", at, problem, way_out).fixed_by(subject, rule)
}
