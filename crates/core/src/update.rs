//! UPDATE denies only what it adds.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use deputy_workload::{CodeChange, Who};

use crate::policy::Subject;
use crate::report::{Excused, Report, Severity, Violation};

/// The violations of both versions that say the same.
#[derive(Default)]
struct Alike<'a> {
    old_count: usize,
    old_beside: Vec<Who<'a>>,
    new_beside: Vec<Who<'a>>,
}

fn key<'v>(violation: &'v Violation) -> (&'v str, &'v str) {
    (violation.gist.as_ref().unwrap_or(&violation.problem), &violation.hidden)
}

fn beside<'a>(violation: &Violation<'a>) -> Option<Who<'a>> {
    if let Excused::UntilNewCode(who) = violation.excused { Some(who) } else { None }
}

/// Splits the new version's violations into those that it adds, and those that the old version had too.
pub(crate) fn split<'a>(
    found: Report<'a>,
    new: Subject<'a>,
    before: &Report<'a>,
    old: Subject<'a>,
) -> (Report<'a>, Report<'a>) {
    let same_outside = |fields| new.resource.object.equals_apart_from(old.resource.object, fields);
    let reaches_further = match (&new.workload.reach, &old.workload.reach) {
        (Some(now), Some(before)) => !now.is_within(before),
        (now, _) => now.is_some(),
    };
    if reaches_further || (found.dropped > 0 && !same_outside(&["metadata"])) {
        return (found, Report::default());
    }

    let mut groups: BTreeMap<(&str, &str), Alike> = BTreeMap::new();
    for violation in &before.violations {
        let alike = groups.entry(key(violation)).or_default();
        alike.old_count += 1;
        alike.old_beside.extend(beside(violation));
    }
    for violation in &found.violations {
        groups.entry(key(violation)).or_default().new_beside.extend(beside(violation));
    }
    let mut code = LazyCell::new(|| CodeChange::new(old.workload, new.workload));
    for Alike { old_count, old_beside, new_beside } in groups.values_mut().filter(|alike| alike.old_count > 0) {
        if !new_beside.is_empty() && code.gains(old_beside, new_beside) {
            *old_count = 0;
        }
    }

    let keeps_parameters = new.workload.parameters == old.workload.parameters;
    let mut is_excused = |violation| {
        let Some(alike) = groups.get_mut(&key(violation)).filter(|alike| alike.old_count > 0) else { return false };
        alike.old_count -= 1;
        match violation.excused {
            Excused::UntilChangeOutside(fields) => same_outside(fields),
            _ => violation.severity != Severity::Unresolved || keeps_parameters,
        }
    };
    let excused: Vec<bool> = found.violations.iter().map(&mut is_excused).collect();
    let (mut added, mut inherited) = (Report::default(), Report { dropped: found.dropped, ..Report::default() });
    for (violation, is_excused) in found.violations.into_iter().zip(excused) {
        if is_excused { &mut inherited } else { &mut added }.add(violation);
    }
    (added, inherited)
}
