//! Which of a policy's look-ups some kinds and settings call for.

use deputy_core::{ASKS_AUTHORIZER, Descriptor, Lookup, When};
use deputy_json::path::{Step, first_step};
use deputy_workload::Kind;
use serde_json::Value;

pub fn lookups(policy: &Descriptor, kinds: &[&Kind], settings: &Value) -> Vec<&'static Lookup> {
    let needed = policy.reads.iter().filter(|need| {
        (need.kinds.is_empty() || need.kinds.iter().any(|kind| kinds.contains(kind)))
            && need.when.is_none_or(|condition| holds(condition, settings))
    });
    needed.map(|need| need.lookup).collect()
}

/// For the settings of any module.
pub fn asks_authorizer(settings: &Value) -> bool {
    let mut sections = settings.as_object().into_iter().flat_map(|members| members.values()).chain([settings]);
    sections.any(|section| ASKS_AUTHORIZER.iter().any(|&condition| holds(condition, section)))
}

fn holds(condition: When, settings: &Value) -> bool {
    let is = |path, text: &str| any_at(settings, path, &|value| value.to_string().trim_matches('"') == text);
    match condition {
        When::Has(path) => any_at(settings, path, &|value| !value.is_null()),
        When::Is(path, text) => is(path, text),
        When::IsNot(path, text) => !is(path, text),
    }
}

fn any_at(value: &Value, path: &str, fits: &dyn Fn(&Value) -> bool) -> bool {
    match first_step(path) {
        None => fits(value),
        Some((Step::Key(key), rest)) => any_at(&value[key], rest, fits),
        Some((_, rest)) => value.as_array().into_iter().flatten().any(|item| any_at(item, rest, fits)),
    }
}
