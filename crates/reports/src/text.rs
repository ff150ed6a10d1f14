use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use deputy_check::report::Report;
use deputy_check::summary::{self, Group, counted};
use deputy_check::{Level, Located, Review};
use deputy_core::{escaped, quoted, some_of};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
/// Fewer findings fit on a screen or two.
const MANY_FINDINGS: usize = 10;
const MAX_LINES: usize = 20;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for (review, located) in report.findings() {
        let (word, colour) = match located.level {
            Level::Denial => ("denied", AnsiColor::Red.on_default().bold()),
            Level::Warning => ("warning", AnsiColor::Yellow.on_default().bold()),
        };
        let (file, line, finding) = (file_of(review), located.line, &located.finding);
        write!(out, "{BOLD}{file}:{line}:{BOLD:#} {colour}{word}:{colour:#} {}", review.resource)?;
        writeln!(out, " {DIM}[{}, policy {}]{DIM:#}", finding.policy, escaped(&located.policy))?;
        writeln!(out, "  {}\n  {}.", finding.statement(), finding.advice())?;
        if let Some(contact) = finding.contact.as_ref().filter(|_| located.level == Level::Denial) {
            writeln!(out, "  Contact: {contact}")?;
        }
        writeln!(out)?;
    }
    if report.findings().nth(MANY_FINDINGS).is_some() {
        writeln!(out, "{BOLD}By policy and value:{BOLD:#}")?;
        write_groups(&summary::by_value(&report.reviews), out)?;
        writeln!(out)?;
    }
    let unjudged: Vec<_> = report.unjudged().collect();
    if !unjudged.is_empty() {
        writeln!(out, "{BOLD}No policy judged {}:{BOLD:#}", counted(unjudged.len(), "workload"))?;
        write_some(
            unjudged.iter().map(|review| format!("{} ({}:{})", review.resource, escaped(review.file), review.line)),
            out,
        )?;
        writeln!(out)?;
    }
    write_gaps(&report.gaps, out)?;
    let (manifests, warnings) = (counted(report.reviews.len(), "manifest"), counted(report.warnings(), "warning"));
    let errors = if report.problems.is_empty() {
        String::new()
    } else {
        format!(", {}", counted(report.problems.len(), "error"))
    };
    writeln!(out, "{manifests}, {} judged, {} denied, {warnings}{errors}", report.judged(), report.denied())
}

/// GitHub's runner takes a line that starts with `::` for a command.
fn file_of(review: &Review) -> String {
    let start = if review.file.trim_start().starts_with("::") { "./" } else { "" };
    format!("{start}{}", escaped(review.file))
}

pub fn write_gaps(gaps: &[String], out: &mut dyn Write) -> io::Result<()> {
    gaps.iter().try_for_each(|gap| writeln!(out, "{BOLD}The result is partial:{BOLD:#} {gap}."))
}

pub fn write_groups(groups: &[Group], out: &mut dyn Write) -> io::Result<()> {
    let line = |Group { first: Located { level, policy, finding, .. }, findings, resources }: &Group| {
        let counted = counted(*findings, if *level == Level::Denial { "denial" } else { "warning" });
        let value = finding.value.as_deref().map(|value| format!(" {}", quoted(value))).unwrap_or_default();
        let resources = some_of(resources.iter().map(ToString::to_string));
        format!(
            "{counted}: {}{value} {DIM}[{}, policy {}]{DIM:#} in {resources}",
            finding.code,
            finding.policy,
            escaped(policy)
        )
    };
    write_some(groups.iter().map(line), out)
}

/// The first lines of a list, and a count of the rest.
pub fn write_some(lines: impl ExactSizeIterator<Item = String>, out: &mut dyn Write) -> io::Result<()> {
    let hidden = lines.len().saturating_sub(MAX_LINES);
    lines.take(MAX_LINES).try_for_each(|line| writeln!(out, "  - {line}"))?;
    if hidden > 0 { writeln!(out, "  and {hidden} more, which --output json has") } else { Ok(()) }
}
