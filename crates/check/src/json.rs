//! The format of `check --output json`. The playground reads it too.

use deputy_manifests::Problem;
use serde::Serialize;
use serde_json::Value;

use crate::report::Report;
use crate::{Level, Located, Review};

#[derive(Serialize)]
pub struct JsonReport<'r> {
    summary: Summary,
    results: Vec<Judged<'r>>,
    unjudged: Vec<Place<'r>>,
    partial: &'r [String],
    skipped: usize,
    errors: &'r [Problem],
    notices: &'r [String],
}

#[derive(Serialize)]
struct Summary {
    manifests: usize,
    judged: usize,
    denied: usize,
    warnings: usize,
}

#[derive(Serialize)]
struct Judged<'r> {
    file: &'r str,
    line: u32,
    source: Option<&'r str>,
    resource: &'r str,
    accepted: bool,
    messages: &'r [String],
    findings: Vec<Finding<'r>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Finding<'r> {
    level: Level,
    line: u32,
    policy: &'r str,
    policy_namespace: Option<&'r str>,
    module: &'r str,
    code: &'r str,
    field: &'r str,
    value: Option<&'r str>,
    fix: Value,
    problem: &'r str,
    way_out: String,
    contact: Option<&'r str>,
}

#[derive(Serialize)]
struct Place<'r> {
    file: &'r str,
    line: u32,
    resource: &'r str,
}

impl<'r> JsonReport<'r> {
    pub fn of(report: &'r Report) -> Self {
        let place = |review: &'r Review| Place { file: review.file, line: review.line, resource: &review.resource };
        Self {
            summary: Summary {
                manifests: report.reviews.len(),
                judged: report.judged(),
                denied: report.denied(),
                warnings: report.warnings(),
            },
            results: report.reviews.iter().filter(|review| !review.findings.is_empty()).map(Judged::of).collect(),
            unjudged: report.unjudged().map(place).collect(),
            partial: &report.gaps,
            skipped: report.skipped,
            errors: &report.problems,
            notices: &report.notices,
        }
    }
}

impl<'r> Judged<'r> {
    fn of(review: &'r Review) -> Self {
        Self {
            file: review.file,
            line: review.line,
            source: if review.source.is_empty() { None } else { Some(review.source) },
            resource: &review.resource,
            accepted: !review.is_denied(),
            messages: &review.messages,
            findings: review.findings.iter().map(Finding::of).collect(),
        }
    }
}

impl<'r> Finding<'r> {
    fn of(located: &'r Located) -> Self {
        let finding = &located.finding;
        Self {
            level: located.level,
            line: located.line,
            policy: &located.policy,
            policy_namespace: located.policy_namespace.as_deref(),
            module: finding.policy,
            code: finding.code,
            field: &finding.path,
            value: finding.value.as_deref(),
            fix: located.fix(),
            problem: &finding.problem,
            way_out: finding.advice(),
            contact: finding.contact.as_deref(),
        }
    }
}
