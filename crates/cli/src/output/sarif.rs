//! SARIF 2.1.0, for code scanning.

use std::collections::BTreeSet;

use deputy_core::Fix;
use deputy_offline::report::Report;
use deputy_offline::{Level, Located, Problem, Review};
use serde_json::{Value, json};

pub fn log(report: &Report) -> Value {
    let modules: BTreeSet<_> = report.findings().map(|(_, located)| located.finding.policy).collect();
    let notices = report.notices.iter().map(|notice| json!({"level": "note", "message": message(notice)}));
    let error = |one: &Problem| json!({"level": "error", "message": message(&one.message), "locations": [location(&one.file, one.line)]});
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "deputy",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": modules.iter().map(|module| json!({"id": module})).collect::<Vec<_>>(),
            }},
            "invocations": [{
                "executionSuccessful": report.problems.is_empty(),
                "toolExecutionNotifications": report.problems.iter().map(error).chain(notices).collect::<Vec<_>>(),
            }],
            "results": report.findings().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn result((review, Located { level, line, policy, finding }): (&Review, &Located)) -> Value {
    json!({
        "ruleId": finding.policy,
        "level": if *level == Level::Denial { "error" } else { "warning" },
        "message": message(&format!("{}: {} {}.", review.resource, finding.statement(), finding.advice())),
        "locations": [location(review.file, *line)],
        "properties": {
            "policy": policy,
            "resource": review.resource,
            "code": finding.code,
            "field": finding.path,
            "value": finding.value,
            "fix": finding.fix.as_ref().map(Fix::settings),
        },
    })
}

/// In SARIF's plain text, `[text](target)` is a link and `{0}` a placeholder.
fn message(text: &str) -> Value {
    json!({"text": text.replace("](", "\\](").replace('{', "{{").replace('}', "}}")})
}

fn location(file: &str, line: u32) -> Value {
    let encoded = |byte: u8| match byte {
        b'\\' if cfg!(windows) => "/".into(),
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'/' | b'.' | b'-' | b'_' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let uri: String = file.trim_start_matches("./").bytes().map(encoded).collect();
    json!({"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line.max(1)}}})
}
