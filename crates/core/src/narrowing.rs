//! Leaves other namespaces' rules out before a request's settings are loaded, since loading is most of what a rule costs.

use deputy_json::{Builder, Document, Json, Type};
use deputy_patterns::glob;

/// With fewer to leave out, the copy costs more than it saves.
const MIN_LEFT_OUT: usize = 4;

/// Whether a rule can hold for a request in this namespace.
pub fn reaches(rule: Json, namespace: Option<&str>) -> bool {
    let (Some(patterns), Some(namespace)) = (rule.get("namespaces"), namespace) else { return true };
    patterns.texts().any(|pattern| glob::matches(pattern, namespace))
}

/// One policy's settings with only the rules that reach a namespace. `None` if that is about all of them.
pub(crate) fn narrowed(settings: Json, namespace: Option<&str>) -> Option<Document<'static>> {
    let rules = settings.get("allow").filter(|rules| rules.type_of() == Type::List && namespace.is_some())?;
    // What is malformed stays, so that it is still refused.
    let is_kept = |rule: &Json| reaches(*rule, namespace) || rule.items_at(&["namespaces"]).next().is_none();
    let kept: Vec<_> = rules.items().filter(is_kept).collect();
    if rules.items().count() < kept.len() + MIN_LEFT_OUT {
        return None;
    }
    let mut builder = Builder::default();
    builder.object(|out| {
        for (key, value) in settings.written_members() {
            out.string(key);
            if key == "allow" { out.list(|out| kept.iter().for_each(|&rule| out.copy(rule))) } else { out.copy(value) }
        }
    });
    Some(builder.finish())
}
