//! Tenants can't read the policies, so a denial names a few patterns that are theirs to use.

use deputy_patterns::{credentials, variable};

use crate::policy::Subject;
use crate::text::{quoted, some_of};

const SHOWN: usize = 3;

/// For patterns whose only variable is `${namespace}`. One with `${name}` matches nothing, and isn't shown.
pub fn among(patterns: &mut dyn Iterator<Item = &str>, denied: &str, subject: Subject) -> Option<String> {
    with_variables(patterns, denied, subject.workload.namespace, "")
}

/// For a controller's Pod, `${name}` is the name of what its author wrote.
pub fn among_secrets(patterns: &mut dyn Iterator<Item = &str>, denied: &str, subject: Subject) -> Option<String> {
    let name = subject.origins().last().map_or("", |origin| origin.name);
    with_variables(patterns, denied, subject.workload.namespace, name)
}

/// It isn't generic, so that a module has one copy of it.
fn with_variables(
    patterns: &mut dyn Iterator<Item = &str>,
    denied: &str,
    namespace: &str,
    name: &str,
) -> Option<String> {
    let filled = |pattern| {
        let in_namespace = variable::fill(pattern, variable::NAMESPACE, namespace)?;
        Some(variable::fill(&in_namespace, variable::NAME, name)?.into_owned())
    };
    as_written(&mut patterns.filter_map(filled), denied)
}

/// Those that start most like the denied value come first.
pub fn as_written(patterns: &mut dyn Iterator<Item = String>, denied: &str) -> Option<String> {
    let mut best: Vec<(usize, String)> = Vec::new();
    // A bare star is in a rule that something else narrows, and would only mislead.
    for pattern in patterns.filter(|pattern| !pattern.trim_matches('*').is_empty()) {
        let likeness = pattern.bytes().zip(denied.bytes()).take_while(|(own, other)| own == other).count();
        let position = best.partition_point(|(own, _)| *own >= likeness);
        if position < SHOWN && !best.iter().any(|(_, own)| *own == pattern) {
            best.insert(position, (likeness, pattern));
            best.truncate(SHOWN);
        }
    }
    if best.is_empty() {
        return None;
    }
    let shown = best.iter().map(|(_, pattern)| quoted(&credentials::mask_urls(pattern)));
    Some(format!("Allowed here, for example: {}", some_of(shown)))
}
