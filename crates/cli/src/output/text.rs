use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use deputy_core::escaped;
use deputy_offline::Level;
use deputy_offline::report::Report;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for (review, located) in report.findings() {
        let (word, colour) = match located.level {
            Level::Denial => ("denied", AnsiColor::Red.on_default().bold()),
            Level::Warning => ("warning", AnsiColor::Yellow.on_default().bold()),
        };
        let (file, line, finding) = (escaped(review.file), located.line, &located.finding);
        write!(out, "{BOLD}{file}:{line}:{BOLD:#} {colour}{word}:{colour:#} {}", review.resource)?;
        writeln!(out, " {DIM}[{}, policy {}]{DIM:#}", finding.policy, escaped(&located.policy))?;
        writeln!(out, "  {}\n  {}.", finding.statement(), finding.advice())?;
        if let Some(contact) = finding.contact.as_ref().filter(|_| located.level == Level::Denial) {
            writeln!(out, "  Contact: {contact}")?;
        }
        writeln!(out)?;
    }
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let (manifests, warnings) = (counted(report.reviews.len(), "manifest"), counted(report.warnings(), "warning"));
    let errors = if report.problems.is_empty() {
        String::new()
    } else {
        format!(", {}", counted(report.problems.len(), "error"))
    };
    writeln!(out, "{manifests}, {} judged, {} denied, {warnings}{errors}", report.judged(), report.denied())
}
