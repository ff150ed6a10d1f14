//! JUnit XML: a test case for each manifest.

use std::io::{self, Write};

use deputy_check::report::Report;
use deputy_check::{Level, Located, Review};
use deputy_core::escaped;
use deputy_manifests::Problem;
use serde::Serialize;

#[derive(Serialize)]
struct Suites {
    #[serde(flatten)]
    counts: Counts,
    testsuite: Suite,
}

#[derive(Clone, Copy, Serialize)]
struct Counts {
    #[serde(rename = "@tests")]
    tests: usize,
    #[serde(rename = "@failures")]
    failures: usize,
    #[serde(rename = "@errors")]
    errors: usize,
}

#[derive(Serialize)]
struct Suite {
    #[serde(rename = "@name")]
    name: &'static str,
    #[serde(flatten)]
    counts: Counts,
    #[serde(rename = "@skipped")]
    skipped: usize,
    testcase: Vec<Case>,
    #[serde(rename = "system-err", skip_serializing_if = "String::is_empty")]
    gaps: String,
}

#[derive(Default, Serialize)]
struct Case {
    #[serde(rename = "@classname")]
    classname: String,
    #[serde(rename = "@name")]
    name: String,
    #[serde(rename = "@file", skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(rename = "@line", skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Cause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<Cause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Cause>,
    #[serde(rename = "system-out", skip_serializing_if = "String::is_empty")]
    warnings: String,
}

#[derive(Serialize)]
struct Cause {
    #[serde(rename = "@message")]
    message: String,
    #[serde(rename = "$text", skip_serializing_if = "String::is_empty")]
    details: String,
}

impl Cause {
    fn of(message: &str) -> Self {
        Self { message: escaped(message), details: String::new() }
    }
}

impl Case {
    fn of_review(review: &Review) -> Self {
        let mut case = Self {
            classname: escaped(review.file),
            name: escaped(&review.resource),
            file: Some(escaped(review.file)),
            line: Some(review.line),
            warnings: lines(review, Level::Warning),
            ..Self::default()
        };
        if review.is_denied() {
            case.failure =
                Some(Cause { details: lines(review, Level::Denial), ..Cause::of(&review.messages.join(" ")) });
        } else if !review.is_judged {
            case.skipped = Some(Cause::of("no policy's rules and selectors take it"));
        }
        case
    }

    fn of_problem(problem: &Problem) -> Self {
        let file = escaped(&problem.file);
        Self { classname: file.clone(), name: file, error: Some(Cause::of(&problem.to_string())), ..Self::default() }
    }
}

fn lines(review: &Review, level: Level) -> String {
    let line = |one: &Located| escaped(&format!("{}:{}: {}", review.file, one.line, one.finding.sentence())) + "\n";
    review.findings.iter().filter(|one| one.level == level).map(line).collect()
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let errors = report.problems.len();
    let counts = Counts { tests: report.reviews.len() + errors, failures: report.denied(), errors };
    let cases = report.reviews.iter().map(Case::of_review).chain(report.problems.iter().map(Case::of_problem));
    let mut gaps = escaped(&report.gaps.join("; "));
    if !gaps.is_empty() {
        gaps.insert_str(0, "The result is partial: ");
    }
    let skipped = report.reviews.len() - report.judged();
    let suites =
        Suites { counts, testsuite: Suite { name: "deputy", counts, skipped, testcase: cases.collect(), gaps } };

    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let mut writer = quick_xml::Writer::new_with_indent(&mut *out, b' ', 2);
    writer.write_serializable("testsuites", &suites).map_err(io::Error::other)?;
    writeln!(out)
}
