//! One policy's say on one request.

use deputy_workload::Concerns;

use crate::cluster::{Cluster, Failure};
use crate::fix::Fix;
use crate::policy::Subject;
use crate::report::{Report, Severity, Violation, code};
use crate::request::Request;
use crate::requester;
use crate::settings::{Action, Section};
use crate::text::quoted;
use crate::update::Update;
use crate::waiver::InScope;

pub(crate) struct Case<'c, 'a> {
    pub section: &'c Section,
    pub request: &'c Request<'a>,
    pub concerns: Concerns,
    pub is_known: bool,
    pub new: Subject<'a>,
    pub update: Option<Update<'c, 'a>>,
    pub keeps_spec: &'c dyn Fn() -> bool,
    pub cluster: &'c dyn Cluster,
}

#[derive(Default)]
pub(crate) struct Outcome<'a> {
    pub denials: Report<'a>,
    /// Denials that a waiver or a privilege let through.
    pub overridden: Report<'a>,
    pub warnings: Report<'a>,
}

pub(crate) fn judge<'a>(case: &Case<'_, 'a>) -> Outcome<'a> {
    let mut outcome = Outcome::default();
    case.check_resource(&mut outcome);
    // What can't be read in full is denied or excused as a whole, and isn't worth a look-up.
    let is_readable = case.is_known && !case.new.workload.faults.iter().any(|fault| fault.hides_the_rest);
    if is_readable && let Err(failure) = case.check_cluster(&mut outcome) {
        outcome.denials.add(Violation::of_failure(&failure));
    }
    if !outcome.denials.is_empty() && !case.section.waivers.is_empty() {
        let waivers = InScope::of(case.section.waivers.iter().map(|waiver| &**waiver), case.new);
        outcome.let_through(&|violation| waivers.excuse(violation));
    }
    for exempt in &case.section.exempt {
        if outcome.denials.is_empty() || case.section.action_on(&case.new.resource) == Action::Warn {
            break;
        }
        match exempt.privilege(case.request, case.cluster) {
            Ok(Some(remark)) => {
                outcome.let_through(&|violation| {
                    violation.remark.clone_from(&remark);
                    true
                });
            }
            Ok(None) => {}
            Err(failure) => outcome.denials.add(Violation::of_failure(&failure)),
        }
    }
    outcome
}

impl<'c, 'a> Case<'c, 'a> {
    /// The update, if the policy would have judged its old version.
    fn judged_update(&self) -> Option<Update<'c, 'a>> {
        self.update.filter(|update| !self.is_known || self.section.policy.concerns(&update.old.resource).is_some())
    }

    fn check_resource(&self, outcome: &mut Outcome<'a>) {
        let mut found = self.violations_of(self.new);
        if let Some(update) = self.judged_update().filter(|_| !found.is_empty()) {
            // Rules for certain authors count again only when the spec changes.
            let keeps_spec = (self.keeps_spec)();
            let before = self.violations_of(Subject { user: self.new.user.filter(|_| keeps_spec), ..update.old });
            let mut inherited;
            (found, inherited) = update.split(found, &before);
            if keeps_spec && found.is_empty() {
                inherited = self.violations_of(Subject { user: None, ..self.new });
            }
            // Whoever wrote these was asked then.
            inherited.violations.retain(|violation| !violation.depends_on_requester());
            outcome.warn_of(inherited);
        }
        requester::settle(&mut found, self.new, self.cluster);
        self.sort(found, outcome);
    }

    fn check_cluster(&self, outcome: &mut Outcome<'a>) -> Result<(), Failure> {
        let (policy, update) = (&self.section.policy, self.judged_update());
        let mut of_change = Report::default();
        let checked = policy.check_change(self.update.map(|update| update.old), self.new, self.cluster, &mut of_change);
        self.sort(of_change, outcome);
        checked?;
        let brings_work = |update: &Update| policy.guards_whole_spec() && !update.changes().is_empty();
        if update.is_some_and(|update| policy.reads_alike(update.old, self.new) && !brings_work(&update)) {
            return Ok(());
        }
        let mut found = Report::default();
        policy.check_in_cluster(self.new, self.cluster, &mut found)?;
        if let Some(update) = update.filter(|_| !found.is_empty()) {
            let (mut before, inherited);
            before = Report::default();
            policy.check_in_cluster(update.old, self.cluster, &mut before)?;
            (found, inherited) = update.split(found, &before);
            outcome.warn_of(inherited);
        }
        self.sort(found, outcome);
        Ok(())
    }

    /// All that can be said without a look-up.
    fn violations_of(&self, subject: Subject<'a>) -> Report<'a> {
        let mut report = Report::default();
        if !self.is_known {
            let resource = subject.resource;
            let name = quoted(format!("{}/{}", resource.group, resource.kind).trim_start_matches('/'));
            let way_out =
                "Ask the platform team to declare it in customResources, or to take it out of the policy's rules";
            report.add(
                Violation::of(code::UNKNOWN_KIND, None, format!("the kind {name} is unknown"), way_out)
                    .with_value(resource.kind)
                    .near(None, &["kind"])
                    .hiding_all_but(&["metadata", "status"]),
            );
            return report;
        }
        for fault in subject.workload.faults.iter().filter(|fault| fault.concerns.intersects(self.concerns)) {
            let code = if fault.hides_the_rest { code::OVER_LIMIT } else { code::MALFORMED };
            let violation = Violation::of(code, fault.at, fault.problem.clone(), fault.way_out);
            report.add(if fault.hides_the_rest {
                violation.hiding_all_but(&["metadata"])
            } else {
                violation.until_changed()
            });
        }
        self.section.policy.check(subject, &mut report);
        let unresolved = subject.workload.unresolved.iter().filter(|one| one.concerns.intersects(self.concerns));
        report.extend(unresolved.map(|one| Violation::unresolved(one.at, "what it brings in", one.cause)));
        report
    }

    fn sort(&self, report: Report<'a>, outcome: &mut Outcome<'a>) {
        if report.is_full() {
            let problem = format!("the resource has more than the limit of {} violations", crate::MAX_VIOLATIONS);
            outcome.denials.add(Violation::of(code::OVER_LIMIT, None, problem, "Repair it, or split it up"));
        }
        for mut violation in report.violations {
            if violation.severity == Severity::Unresolved && violation.fix.is_none() {
                let is_denied = self.section.unresolved == Action::Deny;
                violation = violation.fixed_by(self.new, || is_denied.then(|| Fix::set("unresolved", "warn")));
            }
            let denies = match violation.severity {
                Severity::Denial => true,
                Severity::Unresolved => self.section.unresolved == Action::Deny,
                Severity::Warning => false,
            };
            if denies { &mut outcome.denials } else { &mut outcome.warnings }.add(violation);
        }
    }
}

impl<'a> Outcome<'a> {
    fn let_through(&mut self, is_excused: &dyn Fn(&mut Violation<'a>) -> bool) {
        let Report { violations, dropped } = std::mem::take(&mut self.denials);
        for mut violation in violations {
            let is_let_through = is_excused(&mut violation);
            violation.has_alternatives &= !is_let_through;
            if is_let_through { &mut self.overridden } else { &mut self.denials }.add(violation);
        }
        // What didn't fit shares the fate of the violation that says so.
        if self.denials.is_empty() { &mut self.overridden } else { &mut self.denials }.dropped += dropped;
    }

    fn warn_of(&mut self, inherited: Report<'a>) {
        self.warnings.dropped += inherited.dropped;
        for mut violation in inherited.violations {
            if violation.severity != Severity::Warning {
                violation.remark = "accepted, since it was so before this update".into();
            }
            self.warnings.add(violation);
        }
    }
}
