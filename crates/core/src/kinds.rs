//! Patterns for kinds: `Kind`, or `group/Kind`.

use deputy_json::Mismatch;
use deputy_patterns::{Globs, glob};
use deputy_workload::{CustomResource, Kind};

pub fn matches(patterns: &Globs, group: &str, kind: &str) -> bool {
    patterns.0.iter().any(|pattern| pattern_matches(pattern.as_str(), group, kind))
}

fn pattern_matches(pattern: &str, group: &str, kind: &str) -> bool {
    let (group_pattern, kind_pattern) = pattern.split_once('/').unwrap_or(("*", pattern));
    glob::matches(kind_pattern, kind) && glob::matches(group_pattern, if group.is_empty() { "core" } else { group })
}

/// A misspelt kind would switch a policy or a rule off without a word.
pub(crate) fn check(patterns: &Globs, taught: &[CustomResource]) -> Result<(), Mismatch> {
    let problem = |problem: String| Err(Mismatch::new(problem).under("kinds"));
    if patterns.is_empty() {
        return problem("an empty list matches no kind; leave it out to mean every kind".into());
    }
    for pattern in patterns.0.iter().map(|pattern| pattern.as_str()) {
        let mut known = Kind::all().map(|kind| kind.description).chain(taught.iter().map(CustomResource::description));
        if !known.any(|kind| pattern_matches(pattern, kind.group, kind.name)) {
            return problem(format!(
                "\"{pattern}\" matches no known kind; write Kind or group/Kind, or declare it in customResources"
            ));
        }
    }
    Ok(())
}
