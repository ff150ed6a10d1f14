//! The rules in force, for `check --print-rules`.

use deputy_manifests::yaml::{self, Comments};
use deputy_patterns::credentials::{self, HIDDEN};
use serde_json::{Value, json};

use crate::Policies;

/// A YAML document for each policy, with its preset written out.
pub fn print(policies: &Policies) -> String {
    let mut text = String::new();
    for policy in &policies.deployed {
        let mut document = json!({"policy": policy.name, "settings": policy.settings});
        hide_credentials(&mut document);
        text += "---\n";
        text += &yaml::document(&document, &Comments::new());
    }
    text
}

/// A rule can spell out a password, and this text ends up in logs.
fn hide_credentials(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(hide_credentials),
        Value::Object(members) => {
            let mut words = Vec::new();
            for (key, member) in members {
                if !matches!(key.as_str(), "command" | "args") {
                    hide_credentials(member);
                } else if let Value::Array(items) = member {
                    let position = if key == "command" { 0 } else { words.len() };
                    words.splice(position..position, items.iter_mut());
                }
            }
            let texts: Vec<_> = words.iter().filter_map(|word| word.as_str()).collect();
            let masked = credentials::mask_words(&texts, HIDDEN);
            for (word, masked) in words.into_iter().zip(masked) {
                // A wildcard in a password's place is none.
                if word.as_str().is_some_and(|text| text.trim_end_matches('*') != masked.trim_end_matches(HIDDEN)) {
                    *word = masked.into();
                }
            }
        }
        _ => {}
    }
}
