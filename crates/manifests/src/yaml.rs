//! Writes YAML with comments, which no serde crate does, and so that Kubernetes reads each text back as it was.

use std::collections::BTreeMap;
use std::fmt::Write;

use deputy_core::escaped;
use serde_json::Value;

/// By the JSON pointer of the key or item that each stands above.
pub type Comments = BTreeMap<String, Vec<String>>;

/// These keys come first, in this order, and the rest by the alphabet.
const KEY_ORDER: &[&str] = &[
    "apiVersion",
    "group",
    "kind",
    "version",
    "plural",
    "scope",
    "inVersions",
    "at",
    "metadata",
    "module",
    "policyServer",
    "mutating",
    "namespaceSelector",
    "matchConditions",
    "rules",
    "apiGroups",
    "apiVersions",
    "resources",
    "contextAwareResources",
    "key",
    "enabled",
    "kinds",
    "names",
    "namespaces",
    "registry",
    "repository",
    "secret",
    "pullSecret",
    "serviceAccount",
    "name",
    "secrets",
    "serviceAccounts",
    "images",
    "command",
    "args",
    "allow",
    "pullSecrets",
    "action",
    "presets",
    "policies",
];

pub fn document(value: &Value, comments: &Comments) -> String {
    lines(value, "", comments).into_iter().map(|line| line + "\n").collect()
}

fn lines(value: &Value, pointer: &str, comments: &Comments) -> Vec<String> {
    let mut entries: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(position, item)| (position.to_string(), item)).collect(),
        _ => value.as_object().into_iter().flatten().map(|(key, member)| (key.clone(), member)).collect(),
    };
    if value.is_object() {
        entries.sort_by_cached_key(|(key, _)| {
            (KEY_ORDER.iter().position(|own| own == key).unwrap_or(usize::MAX), key.clone())
        });
    }
    let mut written = Vec::new();
    for (key, own) in entries {
        let pointer = format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"));
        written.extend(entry(value.is_object().then_some(&key), own, &pointer, comments));
    }
    written
}

/// A key with its value, or with no key an item of a list.
pub(crate) fn entry(key: Option<&str>, value: &Value, pointer: &str, comments: &Comments) -> Vec<String> {
    let mut written: Vec<_> =
        comments.get(pointer).into_iter().flatten().map(|comment| format!("# {}", escaped(comment))).collect();
    let head = key.map_or("-".into(), |key| format!("{}:", name(key)));
    let inside = format!("{pointer}/");
    let has_comments = comments.range(inside.clone()..).next().is_some_and(|(own, _)| own.starts_with(&inside));
    if let Some(line) = on_one_line(value).filter(|_| !has_comments) {
        written.push(format!("{head} {line}"));
        return written;
    }
    let mut below = lines(value, pointer, comments).into_iter().peekable();
    let first = below.next_if(|first| key.is_none() && !first.starts_with('#'));
    written.push(first.map_or(head, |first| format!("- {first}")));
    written.extend(below.map(|line| format!("  {line}")));
    written
}

/// A scalar, a list of scalars, or an empty map.
fn on_one_line(value: &Value) -> Option<String> {
    match value {
        Value::Object(members) => members.is_empty().then(|| "{}".into()),
        Value::Array(items) => {
            let items: Option<Vec<_>> = items.iter().map(on_one_line).collect();
            Some(format!("[{}]", items?.join(", ")))
        }
        Value::String(text) => Some(name(text)),
        _ => Some(value.to_string()),
    }
}

/// Quoted, unless no version of YAML could take it for anything but text.
fn name(text: &str) -> String {
    let is_word = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"./-_".contains(&byte))
        && !["y", "n", "yes", "no", "on", "off", "true", "false", "null"].contains(&&*text.to_ascii_lowercase());
    if is_word {
        return text.into();
    }
    let mut written = String::from('"');
    for character in text.chars() {
        let _ = match character {
            '"' | '\\' => write!(written, "\\{character}"),
            // CI runners take `##[` for a command.
            '#' if written.ends_with('#') => write!(written, "\\u0023"),
            ' '..='~' => write!(written, "{character}"),
            '\n' => write!(written, "\\n"),
            ..='\u{ffff}' => write!(written, "\\u{:04x}", u32::from(character)),
            _ => write!(written, "\\U{:08x}", u32::from(character)),
        };
    }
    written + "\""
}
