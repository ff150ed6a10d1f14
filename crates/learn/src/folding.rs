//! Makes rules outlast a release and a new tenant: any tag, and `${namespace}`.

use deputy_patterns::variable;
use serde_json::Value;

/// With fewer, that they look alike is chance.
pub const MIN_NAMESPACES: usize = 3;

fn texts_at<'r>(rule: &'r mut Value, key: &str) -> impl Iterator<Item = &'r mut String> + use<'r> {
    let items = rule.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten();
    items.filter_map(|item| if let Value::String(text) = item { Some(text) } else { None })
}

/// A pattern with no tag and no digest allows every one.
pub fn drop_tags(rule: &mut Value) {
    for image in texts_at(rule, "images") {
        image.truncate(image.find('@').unwrap_or(image.len()));
        let name = image.rfind('/').map_or(0, |slash| slash + 1);
        image.truncate(image[name..].find(':').map_or(image.len(), |colon| name + colon));
    }
}

/// The rule with the variable in place of a namespace's name, wherever that stands as a word of its own.
pub fn with_variable(rule: &Value, namespace: &str) -> Value {
    let mut rule = rule.clone();
    for key in ["images", "secrets", "serviceAccounts"] {
        for text in texts_at(&mut rule, key) {
            // Neither a registry nor a tag is a tenant's.
            let start = text.find('/').filter(|_| key == "images").unwrap_or(0);
            let end = text[start..].find([':', '@']).map_or(text.len(), |offset| start + offset);
            let is_edge = |beside: Option<char>| beside.is_none_or(|own| !own.is_ascii_alphanumeric());
            let found = text[start..end]
                .match_indices(namespace)
                .map(|(offset, _)| start + offset..start + offset + namespace.len());
            let words: Vec<_> = found
                .filter(|at| is_edge(text[..at.start].chars().last()) && is_edge(text[at.end..].chars().next()))
                .collect();
            words.into_iter().rev().for_each(|at| text.replace_range(at, variable::NAMESPACE));
        }
    }
    rule
}
