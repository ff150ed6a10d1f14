use std::io::{self, Write};

use anstyle::AnsiColor;
use deputy_audit::{Audit, CONCERNS, Cell, PathReport, Row, State, UNKNOWABLE};
use deputy_check::summary::counted;
use deputy_core::{escaped, some_of};

use crate::text::{BOLD, DIM, write_gaps, write_groups, write_some};

const MAX_PATHS: usize = 30;
const MAX_WAYS: usize = 3;
const MAX_VALUES_LINES: usize = 80;

pub fn write(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    let total = audit.paths(0).len();
    if total > 0 {
        writeln!(out, "{BOLD}Paths{BOLD:#}\n")?;
    }
    audit.paths(1).take(MAX_PATHS).try_for_each(|path| write_path(&path, out))?;
    if total > MAX_PATHS {
        writeln!(out, "And {} more, which --output html and json have.\n", total - MAX_PATHS)?;
    }
    match audit.values() {
        Some(values) if values.lines().count() <= MAX_VALUES_LINES => {
            writeln!(out, "{BOLD}Chart values that close them{BOLD:#}\n\n{values}")?
        }
        Some(_) => writeln!(out, "The chart values that close them are long: --output html and json have them.\n")?,
        None => {}
    }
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

fn write_path(path: &PathReport, out: &mut dyn Write) -> io::Result<()> {
    let colour = if path.is_open() { AnsiColor::Red } else { AnsiColor::Green }.on_default().bold();
    writeln!(out, "{colour}{}:{colour:#} {BOLD}{}{BOLD:#} ({})", path.state, path.headline(), path.harm())?;
    for subject in path.subjects.iter().take(MAX_WAYS) {
        writeln!(out, "  as {}, through {}", subject.title, some_of(subject.bindings.iter().cloned()))?;
    }
    for (position, step) in path.steps.iter().enumerate() {
        if let Some((before, way)) =
            position.checked_sub(1).and_then(|before| path.steps.get(before).zip(step.ways.first()))
        {
            writeln!(out, "  then as {}, through {}", before.title, way.binding)?;
        }
        step.ways.iter().take(MAX_WAYS).try_for_each(|way| writeln!(out, "    {}: {}", way.action(), way.why))?;
        if step.ways.len() > MAX_WAYS {
            writeln!(out, "    and {}", counted(step.ways.len() - MAX_WAYS, "more kind"))?;
        }
        if let Some(way) = step.ways.first().filter(|_| path.is_open()) {
            writeln!(out, "    {DIM}witness: {}{DIM:#}", escaped(&way.witness.to_string()))?;
        }
    }
    path.gains.iter().take(MAX_WAYS).try_for_each(|gain| writeln!(out, "  gains {gain}"))?;
    writeln!(out)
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
