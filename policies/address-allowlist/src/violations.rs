//! Each violation's code and words, and the rule that would allow it. None holds a user, a password or a query.

use deputy_core::fix::{NarrowRule, literal};
use deputy_core::{Fix, Noun, Subject, Violation, code, quoted, without_credentials};
use deputy_patterns::address::AddressError;
use deputy_patterns::{Address, AddressPattern, credentials};
use deputy_workload::Field;

const USE_ANOTHER: &str = "Use an allowed address, or ask the platform team to allow this one";

fn of<'a>(field: Field<'a>, address: &Address, code: &'static str, problem: &str) -> Violation<'a> {
    let text = address.to_string();
    let problem = format!("address {} {problem}", quoted(&without_credentials(&text)));
    Violation::of(code, field.at, problem, USE_ANOTHER).naming(Noun::Address, text).about(field.text.into())
}

pub fn invalid(field: Field<'_>, cause: AddressError) -> Violation<'_> {
    // A password can be anywhere in what doesn't parse.
    let shown = if field.at.as_str().is_some_and(|whole| whole.contains(['@', '='])) {
        credentials::HIDDEN.into()
    } else {
        without_credentials(field.text)
    };
    let problem = format!("address {} matches no rule, since {cause}", quoted(&shown));
    Violation::of("address-invalid", field.at, problem, "Write it as a plain URL, or as host:port")
        .with_value(shown)
        .about(field.text.into())
}

pub fn denied<'a>(field: Field<'a>, address: &Address, pattern: &AddressPattern) -> Violation<'a> {
    of(field, address, "address-denied", &format!("matches the denied pattern {}", quoted(pattern.as_str())))
}

pub fn not_allowed<'a>(subject: Subject, field: Field<'a>, address: &Address, is_path_known: bool) -> Violation<'a> {
    let problem = if is_path_known { "is not on the allowlist" } else { "is not on the allowlist with any path" };
    of(field, address, "address-not-allowed", problem)
        .with_alternatives()
        .fixed_by(subject, || rule_for(subject, address))
}

pub fn too_many<'a>(limit: usize) -> Violation<'a> {
    Violation::of(
        code::OVER_LIMIT,
        None,
        format!("the resource has more than the limit of {limit} addresses"),
        "Split it up",
    )
}

/// It takes any path, since a webhook's path can be its password.
fn rule_for(subject: Subject, address: &Address) -> Option<Fix> {
    let pattern = if address.host.is_empty() { address.to_string() } else { address.origin() };
    AddressPattern::try_from(literal(&pattern)?.to_owned()).ok()?;
    Some(NarrowRule::around(subject)?.with("addresses", [pattern]).into_fix())
}
