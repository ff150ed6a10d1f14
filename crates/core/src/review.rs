//! The way of one request through a pack.

use deputy_json::Json;
use deputy_workload::{Concerns, CustomResource, Scratch, Workload};

use crate::cluster::Cluster;
use crate::judge::{self, Case, Outcome};
use crate::kinds;
use crate::module::{Pack, unreadable};
use crate::policy::Subject;
use crate::report::Report;
use crate::request::{Request, Resource};
use crate::settings::{Action, Section};
use crate::verdict::{Finding, Findings, Verdict};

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
}

impl Pack {
    /// Judges an admission request. Of each policy's findings, the first `max_listed` are worded; the rest, counted.
    pub fn review(&self, request: Json, cluster: &dyn Cluster, max_listed: usize) -> Verdict {
        match Request::read(request) {
            Ok(Some(request)) => self.judge(&request, cluster, max_listed),
            Ok(None) => Verdict::default(),
            Err(cause) => unreadable(self.name, cause),
        }
    }

    /// Like `review`, for a request that was read or made up already.
    pub fn judge(&self, request: &Request, cluster: &dyn Cluster, max_listed: usize) -> Verdict {
        let active: Vec<Active> = self.sections.iter().filter_map(|section| activate(section, request)).collect();
        let mut wanted = active.iter().fold(Concerns::empty(), |all, one| all | one.concerns);
        if request.old.is_some() && !wanted.is_empty() {
            // The UPDATE rule asks whether there is new code.
            wanted |= Concerns::IMAGES | Concerns::COMMANDS;
        }
        let scratch = Scratch::default();
        let mut readings: Vec<Reading> = Vec::new();
        for Active { taught, resource, .. } in &active {
            if readings.iter().all(|reading| reading.taught != taught) {
                let read = |object| deputy_workload::read(object, resource.declared, taught, wanted, &scratch);
                readings.push(Reading { taught, new: read(resource.object), old: request.old.map(read) });
            }
        }

        let mut verdict = Verdict::default();
        for Active { section, resource, taught, is_known, concerns } in &active {
            let Some(reading) = readings.iter().find(|reading| reading.taught == taught) else { continue };
            let new = Subject { resource: *resource, workload: &reading.new, user: request.user.as_ref() };
            let old = request.old.zip(reading.old.as_ref());
            let old = old.map(|(object, workload)| Subject {
                resource: Resource { object, ..*resource },
                workload,
                user: None,
            });
            let case = Case { section, request, concerns: *concerns, is_known: *is_known, new, old, cluster };
            let Outcome { denials, warnings } = judge::judge(&case);
            let list = |report: Report, findings: &mut Findings| {
                let word = |violation| Finding::new(section.descriptor, resource.object, violation);
                findings.listed.extend(report.violations.iter().take(max_listed).map(word));
                findings.total += report.violations.len() + report.dropped;
            };
            list(denials, if section.action == Action::Warn { &mut verdict.warnings } else { &mut verdict.denials });
            list(warnings, &mut verdict.warnings);
        }
        verdict
    }
}

fn activate<'a>(section: &'a Section, request: &Request<'a>) -> Option<Active<'a>> {
    let Resource { group, kind, .. } = request.new;
    let trusts_controllers = !section.descriptor.watches_controllers;
    if section.kinds.as_ref().is_some_and(|patterns| !kinds::matches(patterns, group, kind))
        || section
            .exempt
            .iter()
            .any(|exempt| exempt.covers(request) || (trusts_controllers && exempt.covers_controller(request)))
    {
        return None;
    }
    let taught: Vec<_> = section.taught.iter().filter(|one| one.group == group && one.kind == kind).collect();
    let resource = Resource { has_taught_pods: taught.iter().any(|one| one.has_pods()), ..request.new };
    let is_known = resource.declared.is_some() || !taught.is_empty();
    let concerns = if is_known { section.policy.concerns(&resource)? } else { Concerns::empty() };
    Some(Active { section, resource, taught, is_known, concerns })
}
