//! The way of one request through a module.

use std::cell::LazyCell;

use deputy_json::Json;
use deputy_workload::{Concerns, CustomResource, Scratch, Workload};

use crate::cluster::Cluster;
use crate::judge::{self, Case, Outcome};
use crate::kinds;
use crate::module::{LoadedSettings, unreadable};
use crate::policy::Subject;
use crate::report::Report;
use crate::request::{Request, Resource};
use crate::settings::{Action, Section};
use crate::update::{Offences, Shared, Update};
use crate::verdict::Verdict;
use crate::wording::Wording;

/// A section that has a say in this request.
struct Active<'a> {
    section: &'a Section,
    resource: Resource<'a>,
    taught: Vec<&'a CustomResource>,
    is_known: bool,
    concerns: Concerns,
}

/// Both versions of the resource, read once for all sections that declare its kind alike.
struct Reading<'a> {
    taught: &'a [&'a CustomResource],
    new: Workload<'a>,
    old: Option<Workload<'a>>,
    shared: Shared,
}

impl Reading<'_> {
    /// Sections share what the top of the settings teaches, so its address tells.
    fn is_for(&self, taught: &[&CustomResource]) -> bool {
        self.taught.iter().map(|&one| std::ptr::from_ref(one)).eq(taught.iter().map(|&one| std::ptr::from_ref(one)))
    }
}

impl LoadedSettings {
    /// Judges an admission request. Of each policy's findings, the first `max_listed` are worded; the rest, counted.
    pub fn review(&self, request: Json, cluster: &dyn Cluster, max_listed: usize) -> Verdict {
        match Request::read(request) {
            Ok(Some(request)) => self.judge(&request, cluster, max_listed),
            Ok(None) => Verdict::default(),
            Err(cause) => unreadable(self.name, cause),
        }
    }

    /// The policies that would judge a request: those that don't exempt it, and that its kind concerns.
    pub fn judging(&self, request: &Request) -> impl Iterator<Item = &Section> {
        let is_active = |section: &&Section| activate(section, request, &|| request.keeps_spec()).is_some();
        self.sections.iter().filter(is_active)
    }

    /// Like `review`, for a request that was read or made up already.
    pub fn judge(&self, request: &Request, cluster: &dyn Cluster, max_listed: usize) -> Verdict {
        let keeps_spec = LazyCell::new(|| request.keeps_spec());
        let keeps_spec = &|| *keeps_spec;
        let active: Vec<_> =
            self.sections.iter().filter_map(|section| activate(section, request, keeps_spec)).collect();
        let mut wanted = active.iter().fold(Concerns::empty(), |all, one| all | one.concerns);
        if request.old.is_some() && !wanted.is_empty() {
            wanted |= Concerns::CONTENT | Concerns::CHANGES;
        }
        let scratch = Scratch::default();
        let mut readings: Vec<Reading> = Vec::new();
        for Active { taught, resource, .. } in &active {
            if !readings.iter().any(|reading| reading.is_for(taught)) {
                let read = |object| {
                    deputy_workload::read_in(resource.namespace, object, resource.declared, taught, wanted, &scratch)
                };
                let (new, old) = (read(resource.object), request.old.map(read));
                readings.push(Reading { taught, new, old, shared: Shared::default() });
            }
        }

        let mut verdict = Verdict::default();
        for Active { section, resource, taught, is_known, concerns } in &active {
            let Some(reading) = readings.iter().find(|reading| reading.is_for(taught)) else { continue };
            let (user, wants_fixes) = (request.user.as_ref(), self.gives_fixes);
            let new = Subject { resource: *resource, workload: &reading.new, user, wants_fixes };
            let old = request.old.zip(reading.old.as_ref());
            let old = old.map(|(object, workload)| Subject {
                resource: Resource { object, ..*resource },
                workload,
                user: None,
                wants_fixes: false,
            });
            let all_offences = &|| offences_of(&active, old.unwrap_or(new), new);
            let update = old.map(|old| Update { old, new, shared: &reading.shared, all_offences });
            let (concerns, is_known) = (*concerns, *is_known);
            let case = Case { section, request, concerns, is_known, new, update, keeps_spec, cluster };
            let Outcome { denials, overridden, warnings } = judge::judge(&case);
            let mut wording = Wording::new(section, new, max_listed);
            wording.list(overridden, &mut verdict.warnings);
            wording.list(
                denials,
                if section.action_on(resource) == Action::Warn { &mut verdict.warnings } else { &mut verdict.denials },
            );
            wording.list(warnings, &mut verdict.warnings);
        }
        verdict
    }
}

/// The Secrets, accounts, addresses and the like that any policy refuses without a look-up.
fn offences_of<'a>(active: &[Active], old: Subject<'a>, new: Subject<'a>) -> Offences {
    let [before, found] = [old, new].map(|subject| {
        let mut violations = Vec::new();
        for one in
            active.iter().filter(|one| one.concerns.intersects(Concerns::SECRETS | Concerns::ACCOUNTS | Concerns::LENT))
        {
            let mut report = Report::default();
            one.section.policy.check(subject, &mut report);
            violations.append(&mut report.violations);
        }
        violations
    });
    Offences::of(&before, &found)
}

fn activate<'a>(section: &'a Section, request: &Request<'a>, keeps_spec: &dyn Fn() -> bool) -> Option<Active<'a>> {
    let Resource { group, kind, .. } = request.new;
    let trusts_controllers = !section.descriptor.watches_controllers;
    if section.kinds.as_ref().is_some_and(|patterns| !kinds::matches(patterns, group, kind))
        || section.exempt.iter().any(|exempt| {
            exempt.covers(request) || (trusts_controllers && exempt.covers_controller(request, keeps_spec))
        })
    {
        return None;
    }
    let taught: Vec<_> =
        section.taught.iter().map(|one| &**one).filter(|one| one.description().has_name(group, kind)).collect();
    let resource = Resource { has_taught_pods: taught.iter().any(|one| one.has_pods()), ..request.new };
    let is_known = resource.declared.is_some() || !taught.is_empty();
    let concerns = if is_known { section.policy.concerns(&resource)? } else { Concerns::empty() };
    Some(Active { section, resource, taught, is_known, concerns })
}
