//! An audit's paths as text, with each cause once.

use std::io::{self, Write};

use anstyle::AnsiColor;
use deputy_audit::{Audit, Cause, Detail, Party, PathReport};
use deputy_check::summary::counted;
use deputy_core::{escaped, some_of};

use crate::text::{BOLD, DIM};

const MAX_CAUSES: usize = 15;
const MAX_WAYS: usize = 3;
/// Of one cause's further paths, and of the subjects for whom it is the same.
const MAX_LINES: usize = 6;

pub fn write(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    let causes = audit.causes();
    let open = |party| causes.iter().filter(|cause| cause.is_open && cause.party == party).collect();
    for (title, causes, is_brief) in [
        ("What people can reach", open(Party::Person), false),
        ("What workloads' accounts can reach", open(Party::Workload), false),
        ("What operators can reach, mostly by design", open(Party::Operator), true),
        ("What Kubernetes' own parts can reach", open(Party::System), true),
        ("What policies close", causes.iter().filter(|cause| !cause.is_open).collect::<Vec<_>>(), true),
    ] {
        if causes.is_empty() {
            continue;
        }
        writeln!(out, "{BOLD}{title}{BOLD:#}\n")?;
        causes.iter().take(MAX_CAUSES).try_for_each(|cause| write_cause(audit, cause, is_brief, out))?;
        if causes.len() > MAX_CAUSES {
            writeln!(
                out,
                "And {}, which --output html and json have.\n",
                counted(causes.len() - MAX_CAUSES, "more cause")
            )?;
        }
    }
    Ok(())
}

fn write_cause(audit: &Audit, cause: &Cause, is_brief: bool, out: &mut dyn Write) -> io::Result<()> {
    let Some((&worst, rest)) = cause.paths.split_first() else { return Ok(()) };
    let path = audit.path(worst, Detail::Example);
    let colour = if cause.fails {
        AnsiColor::Red
    } else if cause.is_open {
        AnsiColor::Yellow
    } else {
        AnsiColor::Green
    };
    let colour = colour.on_default().bold();
    writeln!(
        out,
        "{colour}{}:{colour:#} {BOLD}{}{BOLD:#}{} {DIM}{}{DIM:#}",
        path.label(),
        path.headline(),
        if path.headline().ends_with(path.harm()) { String::new() } else { format!(" ({})", path.harm()) },
        path.id
    )?;
    path.remark().iter().try_for_each(|remark| writeln!(out, "  {remark}"))?;
    if is_brief {
        let ways = path.steps.iter().take(1).filter_map(|step| step.ways.first());
        ways.into_iter()
            .try_for_each(|way| writeln!(out, "  {}, through {}: {}", way.action(), way.binding, way.why))?;
        if rest.len() + cause.alike.len() > 0 {
            let alike =
                cause.alike.iter().take(MAX_WAYS).map(|&own| audit.path(own, Detail::Ways).subjects[0].title.clone());
            let more = (cause.alike.len() > MAX_WAYS).then(|| format!("{} more", cause.alike.len() - MAX_WAYS));
            let same = alike.chain(more).collect::<Vec<_>>().join(", ");
            let lesser = (!rest.is_empty()).then(|| format!("and {}", counted(rest.len(), "lesser path")));
            let parts: Vec<_> =
                lesser.into_iter().chain((!same.is_empty()).then(|| format!("the same for {same}"))).collect();
            writeln!(out, "  {DIM}{}{DIM:#}", parts.join("; "))?;
        }
        return writeln!(out);
    }
    write_steps(&path, out)?;
    write_lines(audit, "the same rights also give", rest, out, |path| {
        let way = path.steps.first().and_then(|step| step.ways.first());
        let how = way.map(|way| format!(": {}", way.action())).unwrap_or_default();
        format!(
            "{}{}{how}",
            path.steps.iter().map(|step| step.title.as_str()).collect::<Vec<_>>().join(", then "),
            others_of(path)
        )
    })?;
    write_lines(audit, "the same roles do the same elsewhere", &cause.alike, out, PathReport::headline)?;
    writeln!(out)
}

fn others_of(path: &PathReport) -> String {
    if path.other_count == 0 { String::new() } else { format!(", and {} more like it", path.other_count) }
}

fn write_steps(path: &PathReport, out: &mut dyn Write) -> io::Result<()> {
    let [subject] = &path.subjects;
    writeln!(out, "  as {}, through {}", subject.title, some_of(subject.bindings.iter().cloned()))?;
    for (position, step) in path.steps.iter().enumerate() {
        if let Some((before, way)) =
            position.checked_sub(1).and_then(|before| path.steps.get(before).zip(step.ways.first()))
        {
            let binding = if way.binding.is_empty() { String::new() } else { format!(", through {}", way.binding) };
            writeln!(out, "  then with {}{binding}", before.title)?;
        }
        for way in step.ways.iter().take(MAX_WAYS) {
            writeln!(
                out,
                "    {}: {}{}",
                way.action(),
                way.why,
                if way.is_reasoned { " (reasoned, not run)" } else { "" }
            )?;
            way.with.iter().try_for_each(|right| writeln!(out, "      with {right}"))?;
        }
        if step.ways.len() > MAX_WAYS {
            writeln!(out, "    and {}", counted(step.ways.len() - MAX_WAYS, "more way"))?;
        }
        if let Some(way) = step.ways.first().filter(|way| !way.witness.is_null()) {
            writeln!(out, "    {DIM}witness: {}{DIM:#}", escaped(&way.witness.to_string()))?;
        }
    }
    path.gains.iter().take(MAX_WAYS).try_for_each(|gain| writeln!(out, "  gains {gain}"))?;
    if path.other_count > 0 {
        let more = if path.other_count > MAX_WAYS {
            format!(", and {} more", path.other_count - MAX_WAYS)
        } else {
            String::new()
        };
        writeln!(out, "  and in the same way, {}{more}", path.others[..path.other_count.min(MAX_WAYS)].join(", "))?;
    }
    writeln!(out, "  to close it: {}", path.advice)
}

fn write_lines(
    audit: &Audit,
    title: &str,
    paths: &[usize],
    out: &mut dyn Write,
    line: impl Fn(&PathReport) -> String,
) -> io::Result<()> {
    if !paths.is_empty() {
        writeln!(out, "  {title}:")?;
    }
    for &position in paths.iter().take(MAX_LINES) {
        let path = audit.path(position, Detail::Ways);
        writeln!(out, "    {} {DIM}{}{DIM:#}", line(&path), path.id)?;
    }
    if paths.len() > MAX_LINES {
        writeln!(out, "    and {} more", paths.len() - MAX_LINES)?;
    }
    Ok(())
}
