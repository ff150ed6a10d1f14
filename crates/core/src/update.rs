//! UPDATE denies only what it adds.

use std::cell::{LazyCell, OnceCell};
use std::collections::HashMap;

use deputy_json::Span;
use deputy_workload::{Changes, ContainerSet, Impact, Spans, are_alike_apart_from};

use crate::policy::Subject;
use crate::report::{Excused, Report, Severity, Violation};

/// The fields that have a violation, in the old version and in the new.
pub(crate) struct Offences {
    old: Spans,
    new: Spans,
}

impl Offences {
    pub fn of(before: &[Violation], found: &[Violation]) -> Self {
        // What depends on the requester is neither known to be bad, nor to be a repair.
        let fields = |violations: &[Violation], counts_doubtful: bool| {
            let counts = |one: &&Violation| {
                one.severity != Severity::Warning && (counts_doubtful || !one.depends_on_requester())
            };
            Spans::of(&mut violations.iter().filter(counts).filter_map(|one| one.at))
        };
        Self { old: fields(before, false), new: fields(found, true) }
    }
}

/// What all policies that read a request alike share, each part worked out when it is first needed.
#[derive(Default)]
pub(crate) struct Shared {
    changes: OnceCell<Changes>,
    offences: OnceCell<Offences>,
}

#[derive(Clone, Copy)]
pub(crate) struct Update<'u, 'a> {
    pub old: Subject<'a>,
    pub new: Subject<'a>,
    pub shared: &'u Shared,
    /// Those of all policies in the module: to replace a Secret that one refuses is a repair to the others too.
    pub all_offences: &'u dyn Fn() -> Offences,
}

fn key<'v>(violation: &'v Violation) -> (&'v str, &'v str) {
    let hidden = if violation.depends_on_requester() { "ifRequesterMay" } else { &violation.hidden };
    (violation.gist.as_ref().unwrap_or(&violation.problem), hidden)
}

impl<'a> Update<'_, 'a> {
    pub fn changes(&self) -> &Changes {
        self.shared.changes.get_or_init(|| Changes::between(self.old.workload, self.new.workload))
    }

    fn impact(&self, before: &Report, found: &Report) -> Impact<'a, 'a> {
        let own = LazyCell::new(|| Offences::of(&before.violations, &found.violations));
        let is_repair = |old: Span, new: Span| {
            let all = [&*own, self.shared.offences.get_or_init(self.all_offences)];
            all.iter().any(|one| one.old.has(old)) && !all.iter().any(|one| one.new.has(new))
        };
        self.changes().impact(self.old.workload, self.new.workload, &is_repair)
    }

    /// Splits the new version's violations into those that it adds, and those that the old version had too.
    pub fn split(&self, found: Report<'a>, before: &Report<'a>) -> (Report<'a>, Report<'a>) {
        let Self { old, new, .. } = *self;
        let same_outside = |fields| are_alike_apart_from(old.resource.object, new.resource.object, fields);
        let reaches_further = match (&new.workload.reach, &old.workload.reach) {
            (Some(now), Some(before)) => !now.is_within(before),
            (now, _) => now.is_some(),
        };
        if reaches_further || (found.is_full() && !same_outside(&["metadata"])) {
            return (found, Report::default());
        }

        let mut old_counts: HashMap<(&str, &str), usize> = HashMap::new();
        before.violations.iter().for_each(|violation| *old_counts.entry(key(violation)).or_default() += 1);
        let mut impact = LazyCell::new(|| self.impact(before, &found));
        let mut is_excused = |violation: &'_ Violation<'a>, count: &mut usize| {
            let is_committed_anew = match violation.excused {
                _ if violation.depends_on_requester() => {
                    impact.reaches_all() || violation.at.is_some_and(|at| impact.touches(at))
                }
                Excused::Always => false,
                Excused::UntilChangeOutside(fields) => !same_outside(fields),
                _ if violation.at.is_some_and(|at| impact.touches(at)) => true,
                Excused::UntilChanged => false,
                Excused::UntilNewImage => impact.reaches_images(),
                Excused::UntilReached(ContainerSet::All) => impact.reaches_all(),
                Excused::UntilReached(who) => impact.reaches(who, violation.at),
            };
            *count -= usize::from(!is_committed_anew);
            !is_committed_anew
        };
        let mut excused = Vec::new();
        for violation in &found.violations {
            let count = old_counts.get_mut(&key(violation)).filter(|count| **count > 0);
            excused.push(count.is_some_and(|count| is_excused(violation, count)));
        }
        drop(impact);
        let (mut added, mut inherited) = (Report::default(), Report { dropped: found.dropped, ..Report::default() });
        for (violation, is_excused) in found.violations.into_iter().zip(excused) {
            if is_excused { &mut inherited } else { &mut added }.add(violation);
        }
        (added, inherited)
    }
}
