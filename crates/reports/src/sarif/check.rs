//! A check as SARIF: a result for each finding.

use std::collections::BTreeSet;

use deputy_check::report::Report;
use deputy_check::{Level, Located, Review};
use serde::Serialize;
use serde_json::Value;

use super::{Location, Log, MAX_RESULTS, Message, Remarks, Rule, SarifResult, Severity, Streamed};

const HELP: &str = "Change the field as the message says, or ask the platform team for the rule in the result's fix.";

#[derive(Serialize)]
struct Properties<'r> {
    policy: &'r str,
    resource: &'r str,
    code: &'r str,
    field: &'r str,
    value: Option<&'r str>,
    fix: Value,
}

pub fn log(report: &Report) -> impl Serialize {
    let modules: BTreeSet<_> = report.findings().map(|(_, located)| located.finding.policy).collect();
    let unjudged = report.unjudged().map(|review| format!("no policy judged {}", review.resource));
    let notices = report.notices.iter().cloned().chain(unjudged).collect();
    let remarks = Remarks { problems: &report.problems, gaps: &report.gaps, notices };
    let at = move |level| report.findings().filter(move |(_, located)| located.level == level);
    let results = move || at(Level::Denial).chain(at(Level::Warning)).take(MAX_RESULTS).map(result);
    Log::new(modules.into_iter().map(rule).collect(), remarks, Streamed(results))
}

fn rule(module: &'static str) -> Rule {
    let policy = deputy::POLICIES.iter().find(|policy| policy.name() == module);
    let summary = policy.map_or("Judges a request", |policy| policy.summary);
    Rule::new(module, &format!("Deputy's {module} refuses it"), &format!("{summary}."), HELP)
}

fn result<'r>((review, located): (&'r Review, &'r Located)) -> SarifResult<Properties<'r>> {
    let finding = &located.finding;
    SarifResult {
        rule_id: finding.policy,
        level: if located.level == Level::Denial { Severity::Error } else { Severity::Warning },
        message: Message::of(&format!("{}: {} {}.", review.resource, finding.statement(), finding.advice())),
        locations: [Location::of(review.file, review.source, located.line)],
        extras: Default::default(),
        properties: Properties {
            policy: &located.policy,
            resource: &review.resource,
            code: finding.code,
            field: &finding.path,
            value: finding.value.as_deref(),
            fix: located.fix(),
        },
    }
}
