//! The format of `audit --output json`.

use deputy_audit::{Audit, Change, Detail, Exception, Origin, Row, UNKNOWABLE, Undecided};
use deputy_check::Level;
use deputy_check::summary::Group;
use deputy_manifests::Problem;
use serde::Serialize;

use crate::sarif::Streamed;

#[derive(Serialize)]
struct JsonAudit<'r, P> {
    summary: Summary,
    report: &'r Origin,
    changes: &'r [Change],
    undecided: &'r [Undecided],
    values: Option<String>,
    coverage: &'r [Row],
    running: Vec<Running<'r>>,
    unjudged: Vec<&'r str>,
    exceptions: &'r [Exception],
    partial: &'r [String],
    unknowable: &'static str,
    errors: &'r [Problem],
    notices: &'r [String],
    paths: P,
}

#[derive(Serialize)]
struct Summary {
    open: usize,
    closed: usize,
    accepted: usize,
    new: Option<usize>,
    undecided: usize,
    policies: usize,
    headline: String,
}

/// The findings of one policy on one value, in what runs now.
#[derive(Serialize)]
struct Running<'r> {
    level: Level,
    policy: &'r str,
    module: &'r str,
    code: &'r str,
    value: Option<&'r str>,
    findings: usize,
    resources: Vec<&'r str>,
}

impl<'r> Running<'r> {
    fn of(Group { first, findings, resources }: Group<'r>) -> Self {
        let finding = &first.finding;
        let value = finding.value.as_deref();
        Self {
            level: first.level,
            policy: &first.policy,
            module: finding.policy,
            code: finding.code,
            value,
            findings,
            resources,
        }
    }
}

pub fn report(audit: &Audit) -> impl Serialize {
    let open = audit.open_paths();
    let unjudged = audit.running.iter().filter(|review| review.is_unjudged_workload);
    JsonAudit {
        summary: Summary {
            open,
            closed: audit.all_paths() - open,
            accepted: audit.accepted_paths(),
            new: audit.new_paths(),
            undecided: audit.undecided.len(),
            policies: audit.policies,
            headline: audit.headline(),
        },
        report: &audit.origin,
        changes: &audit.changes,
        undecided: &audit.undecided,
        values: audit.values(),
        coverage: &audit.coverage,
        running: audit.findings().into_iter().map(Running::of).collect(),
        unjudged: unjudged.map(|review| review.resource.as_str()).collect(),
        exceptions: &audit.exceptions,
        partial: &audit.gaps,
        unknowable: UNKNOWABLE,
        errors: &audit.problems,
        notices: &audit.notices,
        paths: Streamed(|| audit.paths(Detail::Full)),
    }
}
