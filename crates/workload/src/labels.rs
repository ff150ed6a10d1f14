//! An object's labels, and the selectors that take it.

use deputy_json::Json;
use deputy_patterns::Selector;

/// The API server gives every namespace this label.
pub const NAME_LABEL: &str = "kubernetes.io/metadata.name";

pub fn label_of<'a>(object: Json<'a>, key: &str) -> Option<&'a str> {
    object.at(&["metadata", "labels", key])?.as_str()
}

pub fn selects(selector: &Selector, object: Json) -> bool {
    selector.matches(|key| label_of(object, key))
}
