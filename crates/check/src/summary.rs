//! Many findings, grouped by what they are about.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Level, Located, Review};

/// The findings of one policy on one value.
pub struct Group<'r> {
    pub first: &'r Located,
    pub findings: usize,
    pub resources: Vec<&'r str>,
}

/// The largest first.
pub fn by_value<'r>(reviews: &'r [Review]) -> Vec<Group<'r>> {
    let mut groups: BTreeMap<_, Group> = BTreeMap::new();
    for review in reviews {
        for located @ Located { level, policy, finding, .. } in &review.findings {
            let key = (*level == Level::Warning, policy, finding.policy, finding.code, &finding.value);
            let group = groups.entry(key).or_insert(Group { first: located, findings: 0, resources: Vec::new() });
            group.findings += 1;
            if group.resources.last() != Some(&review.resource.as_str()) {
                group.resources.push(&review.resource);
            }
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| Reverse(group.findings));
    groups
}

/// `1 path`, `2 paths`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
