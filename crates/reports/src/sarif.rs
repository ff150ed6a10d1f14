//! SARIF 2.1.0, for code scanning.

use std::collections::BTreeSet;
use std::path::Path;

use deputy_check::report::Report;
use deputy_check::{Level, Located, Review};
use deputy_manifests::{Problem, STDIN};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

const HELP: &str = "Change the field as the message says, or ask the platform team for the rule in the result's fix.";

/// GitHub refuses a whole run that has more.
pub const MAX_RESULTS: usize = 25_000;
static NOT_IN_A_PATH: AsciiSet = NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
static NOT_IN_AN_ABSOLUTE_PATH: AsciiSet = NOT_IN_A_PATH.remove(b':');

/// What to tell of a run with this many results, if some are left out.
pub fn overflow(results: usize) -> Option<String> {
    let left_out = results.checked_sub(MAX_RESULTS).filter(|&count| count > 0)?;
    Some(format!(
        "SARIF has only the {MAX_RESULTS} gravest results that GitHub takes; --output json has {left_out} more"
    ))
}

#[derive(Serialize)]
pub struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<R>; 1],
}

#[derive(Serialize)]
struct Run<R> {
    tool: Value,
    invocations: Value,
    results: R,
}

/// A list whose items are made as they are written, so that all of them are never in memory.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// What a run has to say besides its results.
pub struct Remarks<'r> {
    pub problems: &'r [Problem],
    pub gaps: &'r [String],
    pub notices: Vec<String>,
}

impl<R> Log<R> {
    pub fn new(rules: Vec<Value>, Remarks { problems, gaps, notices }: Remarks, results: R) -> Self {
        let error = |one: &Problem| json!({"level": "error", "message": message(&one.message), "locations": [location(&one.file, one.line)]});
        let gaps = gaps
            .iter()
            .map(|gap| json!({"level": "warning", "message": message(&format!("The result is partial: {gap}"))}));
        let notices = notices.iter().map(|notice| json!({"level": "note", "message": message(notice)}));
        let notifications: Vec<_> = problems.iter().map(error).chain(gaps).chain(notices).collect();
        let run = Run {
            tool: json!({"driver": {"name": "deputy", "version": env!("CARGO_PKG_VERSION"), "rules": rules}}),
            invocations: json!([{"executionSuccessful": problems.is_empty(), "toolExecutionNotifications": notifications}]),
            results,
        };
        Self { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }
    }
}

/// With all that GitHub requires.
pub fn rule(id: &str, short: &str, full: &str, help: &str) -> Value {
    json!({"id": id, "name": id, "shortDescription": {"text": short}, "fullDescription": {"text": full}, "help": {"text": help}})
}

pub fn log(report: &Report) -> Log<impl Serialize> {
    let modules: BTreeSet<_> = report.findings().map(|(_, located)| located.finding.policy).collect();
    let describe = |name: &str| {
        let summary = deputy::POLICIES
            .iter()
            .find(|policy| policy.name == name)
            .map_or("Judges a request", |policy| policy.summary);
        rule(name, &format!("Deputy's {name} refuses it"), &format!("{summary}."), HELP)
    };
    let unjudged = report.unjudged().map(|review| format!("no policy judged {}", review.resource));
    let remarks = Remarks {
        problems: &report.problems,
        gaps: &report.gaps,
        notices: report.notices.iter().cloned().chain(unjudged).collect(),
    };
    let at = move |level| report.findings().filter(move |(_, located)| located.level == level);
    let results = move || at(Level::Denial).chain(at(Level::Warning)).take(MAX_RESULTS).map(result);
    Log::new(modules.into_iter().map(describe).collect(), remarks, Streamed(results))
}

fn result((review, located @ Located { level, line, policy, finding, .. }): (&Review, &Located)) -> Value {
    json!({
        "ruleId": finding.policy,
        "level": if *level == Level::Denial { "error" } else { "warning" },
        "message": message(&format!("{}: {} {}.", review.resource, finding.statement(), finding.advice())),
        "locations": [place(review.file, review.source, *line)],
        "properties": {
            "policy": policy,
            "resource": review.resource,
            "code": finding.code,
            "field": finding.path,
            "value": finding.value,
            "fix": located.fix(),
        },
    })
}

/// In SARIF's plain text, `[text](target)` is a link, `{0}` a placeholder, and a backslash an escape.
pub fn message(text: &str) -> Value {
    json!({"text": text.replace('\\', "\\\\").replace("](", "\\](").replace('{', "{{").replace('}', "}}")})
}

/// A pipe is in no repository. Helm names the template, though not its line.
pub fn place(file: &str, source: &str, line: u32) -> Value {
    if file == STDIN && !source.is_empty() { location(source, 1) } else { location(file, line) }
}

fn location(file: &str, line: u32) -> Value {
    let path = if cfg!(windows) { file.replace('\\', "/") } else { file.into() };
    // Without a scheme, GitHub takes a path to be inside the repository.
    let uri = if Path::new(file).is_absolute() {
        format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), &NOT_IN_AN_ABSOLUTE_PATH))
    } else {
        utf8_percent_encode(path.trim_start_matches("./"), &NOT_IN_A_PATH).to_string()
    };
    json!({"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line.max(1)}}})
}
