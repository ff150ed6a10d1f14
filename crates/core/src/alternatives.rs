//! Tenants can't read the policies, so a denial names a few patterns that are theirs to use.

use deputy_patterns::{credentials, variable};

use crate::policy::Subject;
use crate::text::{quoted, some_of};

const SHOWN: usize = 3;

/// Those that start most like the denied value come first. It isn't generic, so that a module has one copy of it.
pub fn among(patterns: &mut dyn Iterator<Item = &str>, denied: &str, subject: Subject) -> Option<String> {
    let mut best: Vec<(usize, String)> = Vec::new();
    // For a controller's Pod, the name of what its author wrote.
    let name = subject.origins().last().map_or("", |origin| origin.name);
    // A bare star is in a rule that something else narrows, and would only mislead.
    for pattern in patterns.filter(|pattern| !pattern.trim_matches('*').is_empty()) {
        let Some(pattern) = variable::fill(pattern, variable::NAMESPACE, subject.workload.namespace) else { continue };
        let Some(pattern) = variable::fill(&pattern, variable::NAME, name) else { continue };
        let likeness = pattern.bytes().zip(denied.bytes()).take_while(|(own, other)| own == other).count();
        let position = best.partition_point(|(own, _)| *own >= likeness);
        if position < SHOWN && !best.iter().any(|(_, own)| *own == pattern) {
            best.insert(position, (likeness, pattern.into_owned()));
            best.truncate(SHOWN);
        }
    }
    if best.is_empty() {
        return None;
    }
    let shown = best.iter().map(|(_, pattern)| quoted(&credentials::mask_urls(pattern)));
    Some(format!("Allowed here, for example: {}", some_of(shown)))
}
