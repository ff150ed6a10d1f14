//! Each violation's code and words, and the rule that would allow it.

use deputy_core::fix::{NarrowRule, literal};
use deputy_core::{Fix, Noun, Subject, Violation, quoted};
use deputy_json::Json;
use deputy_workload::{Field, SharedUse};

use crate::{ALL, is_plain_key};

fn rule_for(subject: Subject, key: &str, pattern: &str) -> Option<Fix> {
    Some(NarrowRule::around(subject)?.with(key, [pattern]).into_fix())
}

pub fn other_namespace<'a>(subject: Subject, name: Field<'a>) -> Violation<'a> {
    let problem = format!("it points into the namespace {}, which is not allowed for this resource", quoted(name.text));
    let way_out = "Point into the resource's own namespace, or ask the platform team to allow this one";
    Violation::of("namespace-not-allowed", name.at, problem, way_out)
        .naming(Noun::Namespace, name.text)
        .fixed_by(subject, || rule_for(subject, "otherNamespaces", name.text))
}

pub fn many_namespaces<'a>(subject: Subject, at: Json<'a>, how: &str) -> Violation<'a> {
    let value = at.as_str().map(|text| format!(", {},", quoted(text))).unwrap_or_default();
    let way_out = "Name each namespace, or ask the platform team for a rule with otherNamespaces: [\"*\"]";
    Violation::of("many-namespaces", at, format!("{how}{value} can stand for any namespace"), way_out)
        .naming(Noun::Namespace, ALL)
        .fixed_by(subject, || rule_for(subject, "otherNamespaces", ALL))
}

/// A value that is itself a pattern, as in an AppProject, needs that pattern.
fn as_pattern(value: &str) -> Option<&str> {
    literal(&value.replace('*', "x")).map(|_| value)
}

fn rule_for_use(subject: Subject, SharedUse { object, key }: SharedUse) -> Option<Fix> {
    let rule = NarrowRule::around(subject)?.with("shared", [as_pattern(object.text)?]);
    match key {
        Some(key) if key.text != ALL && is_plain_key(key.text) => {
            Some(rule.with("keys", [literal(key.text)?]).into_fix())
        }
        _ => Some(rule.into_fix()),
    }
}

pub fn key<'a>(subject: Subject, object: Field<'a>, key: Field<'a>) -> Violation<'a> {
    let what =
        if key.text == ALL { "a search through all keys".into() } else { format!("the key {}", quoted(key.text)) };
    let problem = format!("{what} of the shared object {} is not allowed for this resource", quoted(object.text));
    Violation::of(
        "key-not-allowed",
        key.at,
        problem,
        "Name a key that is allowed, or ask the platform team to allow this one",
    )
    .naming(Noun::SharedObject, object.text)
    .fixed_by(subject, || rule_for_use(subject, SharedUse { object, key: Some(key) }))
}

pub fn shared<'a>(subject: Subject, used: SharedUse<'a>) -> Violation<'a> {
    let object = used.object;
    let problem = format!("the shared object {} is not allowed for this resource", quoted(object.text));
    let way_out = "Use one that is allowed, or ask the platform team to allow this one";
    Violation::of("shared-not-allowed", object.at, problem, way_out)
        .naming(Noun::SharedObject, object.text)
        .with_alternatives()
        .fixed_by(subject, || rule_for_use(subject, used))
}

pub fn embedded<'a>(subject: Subject, kind: Field<'a>) -> Violation<'a> {
    let problem = format!("the operator would create an object of the kind {} with its own rights", quoted(kind.text));
    let way_out = "Create it yourself, or ask the platform team to list the kind under embedded";
    Violation::of("embedded-not-allowed", kind.at, problem, way_out)
        .naming(Noun::EmbeddedKind, kind.text)
        .fixed_by(subject, || rule_for(subject, "embedded", as_pattern(kind.text)?))
}
