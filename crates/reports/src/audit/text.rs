use std::io::{self, Write};

use deputy_audit::{Audit, CONCERNS, Cell, Origin, Row, State, UNKNOWABLE};
use deputy_check::summary::counted;
use deputy_core::{escaped, some_of};

use super::text_paths;
use crate::text::{BOLD, DIM, write_gaps, write_groups, write_some};

const MAX_CHANGE_LINES: usize = 40;

/// `Deputy 0.1.0, at 2027-01-31T18:00:00Z, on …`
pub fn byline(Origin { made_at, version, cluster }: &Origin) -> String {
    escaped(&format!("Deputy {version}, at {made_at}, on {cluster}"))
}

pub fn write(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BOLD}{}.{BOLD:#}\n{DIM}{}{DIM:#}\n", audit.headline(), byline(&audit.origin))?;
    text_paths::write(audit, out)?;
    if !audit.undecided.is_empty() {
        writeln!(out, "{BOLD}Undecided{BOLD:#}\n")?;
        for one in &audit.undecided {
            writeln!(out, "  {}: {}\n    written by {}", one.kind, one.why, some_of(one.subjects.iter().cloned()))?;
        }
        writeln!(out)?;
    }
    write_changes(audit, out)?;
    write_coverage(&audit.coverage, out)?;

    let findings = audit.findings();
    let unjudged = audit.running.iter().filter(|review| review.is_unjudged_workload).count();
    writeln!(out, "{BOLD}What runs now{BOLD:#}\n")?;
    write_groups(&findings, out)?;
    match audit.policies {
        0 => writeln!(out, "  There is no policy to hold it against.\n")?,
        _ => writeln!(
            out,
            "  {} judged, and {} not.\n",
            counted(audit.running.len() - unjudged, "object"),
            counted(unjudged, "workload")
        )?,
    }
    if !audit.exceptions.is_empty() {
        writeln!(out, "{BOLD}Waivers and exemptions{BOLD:#}\n")?;
        for one in &audit.exceptions {
            writeln!(out, "  {}: {} {DIM}[{}]{DIM:#}", one.sort, one.what, some_of(one.policies.iter().cloned()))?;
            write_some(one.holders.iter().cloned(), out)?;
        }
        writeln!(out)?;
    }
    write_gaps(&audit.gaps, out)?;
    writeln!(out, "{DIM}{UNKNOWABLE}{DIM:#}\n{BOLD}{}.{BOLD:#}", audit.headline())
}

fn write_changes(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    let Some(headline) = audit.headline_of_changes() else { return Ok(()) };
    writeln!(out, "{BOLD}{headline}{BOLD:#}\n")?;
    for (number, change) in (1..).zip(&audit.changes) {
        writeln!(
            out,
            "{number}. {}. It closes {}.\n   {}\n",
            change.title,
            counted(change.closes.len(), "path"),
            change.takes
        )?;
        if change.apply.lines().count() > MAX_CHANGE_LINES || change.apply.len() > 100 * MAX_CHANGE_LINES {
            writeln!(out, "   It is long: --output html and json have it.")?;
        } else {
            change.apply.lines().try_for_each(|line| writeln!(out, "   {line}"))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_coverage(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let width = rows.iter().map(|row| row.kind.len()).max().unwrap_or_default();
    let line = |kind: &str, cells: [&str; 4]| {
        format!("  {kind:width$}  {}", cells.map(|cell| format!("{cell:17}")).concat().trim_end())
    };
    writeln!(out, "{BOLD}Coverage{BOLD:#}\n\n{DIM}{}{DIM:#}", line("kind", CONCERNS.map(|(name, _)| name)))?;
    for row in rows {
        writeln!(out, "{}", line(&escaped(&row.kind), row.concerns.map(|cell| cell.map_or("-", Cell::word))))?;
        if !row.unread.is_empty() {
            writeln!(out, "    no policy reads {}", escaped(&some_of(row.unread.iter().cloned())))?;
        }
    }
    writeln!(out)
}

/// What a row lacks, without a full stop.
pub fn gap_of(row: &Row) -> String {
    let unjudged =
        CONCERNS.iter().zip(row.concerns).filter(|(_, cell)| cell.is_some_and(|cell| cell.state == State::Unjudged));
    let missed: Vec<_> =
        unjudged.map(|((name, _), _)| format!("its {name}")).chain(row.unread.iter().cloned()).collect();
    escaped(&format!("no policy judges {}", some_of(missed.into_iter())))
}
