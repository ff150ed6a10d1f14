//! JUnit XML: a test case for each manifest.

use std::io::{self, Write};

use deputy_audit::picture::markup as xml;
use deputy_check::report::Report;
use deputy_check::{Level, Located, Review};

fn lines(review: &Review, level: Level) -> String {
    let line = |one: &Located| xml(&format!("{}:{}: {}", review.file, one.line, one.finding.sentence())) + "\n";
    review.findings.iter().filter(|one| one.level == level).map(line).collect()
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (errors, skipped) = (report.problems.len(), report.reviews.len() - report.judged());
    let counts =
        format!(r#"tests="{}" failures="{}" errors="{errors}""#, report.reviews.len() + errors, report.denied());
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, "<testsuites {counts}>\n<testsuite name=\"deputy\" {counts} skipped=\"{skipped}\">")?;
    for review in &report.reviews {
        let (file, name) = (xml(review.file), xml(&review.resource));
        write!(out, r#"  <testcase classname="{file}" name="{name}" file="{file}" line="{}">"#, review.line)?;
        if review.is_denied() {
            write!(
                out,
                r#"<failure message="{}">{}</failure>"#,
                xml(&review.messages.join(" ")),
                lines(review, Level::Denial)
            )?;
        } else if !review.is_judged {
            write!(out, r#"<skipped message="no policy's rules and selectors take it"/>"#)?;
        }
        let warnings = lines(review, Level::Warning);
        if !warnings.is_empty() {
            write!(out, "<system-out>{warnings}</system-out>")?;
        }
        writeln!(out, "</testcase>")?;
    }
    for problem in &report.problems {
        let (file, message) = (xml(&problem.file), xml(&problem.to_string()));
        writeln!(out, r#"  <testcase classname="{file}" name="{file}"><error message="{message}"/></testcase>"#)?;
    }
    if !report.gaps.is_empty() {
        writeln!(out, "  <system-err>The result is partial: {}</system-err>", xml(&report.gaps.join("; ")))?;
    }
    writeln!(out, "</testsuite>\n</testsuites>")
}
