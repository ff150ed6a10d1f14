//! Patterns for kinds: `Kind`, or `group/Kind`.

use std::rc::Rc;

use deputy_json::Mismatch;
use deputy_patterns::{Globs, glob};
use deputy_workload::{CustomResource, Kind};

pub fn matches(patterns: &Globs, group: &str, kind: &str) -> bool {
    patterns.0.iter().any(|pattern| pattern_matches(pattern.as_str(), group, kind))
}

pub fn pattern_matches(pattern: &str, group: &str, kind: &str) -> bool {
    let (group_pattern, kind_pattern) = pattern.split_once('/').unwrap_or(("*", pattern));
    glob::matches(kind_pattern, kind) && glob::matches(group_pattern, if group.is_empty() { "core" } else { group })
}

/// A misspelt kind would switch a policy or a rule off without a word.
pub(crate) fn check(patterns: &Globs, taught: &[Rc<CustomResource>]) -> Result<(), Mismatch> {
    if patterns.is_empty() {
        return Err(Mismatch::new("an empty list matches no kind; leave it out to mean every kind").under("kinds"));
    }
    check_known(patterns, taught).map_err(|error| error.under("kinds"))
}

pub(crate) fn check_known(patterns: &Globs, taught: &[Rc<CustomResource>]) -> Result<(), Mismatch> {
    for pattern in patterns.0.iter().map(|pattern| pattern.as_str()) {
        let mut known = Kind::all().map(|kind| kind.description).chain(taught.iter().map(|one| one.description()));
        if !known.any(|kind| pattern_matches(pattern, kind.group, kind.name)) {
            return Err(Mismatch::new(format!(
                "\"{pattern}\" matches no known kind; write Kind or group/Kind, or declare it in customResources"
            )));
        }
    }
    Ok(())
}
