//! One page that loads nothing.

use std::io::{self, Write};

use deputy_audit::picture::{self, markup};
use deputy_audit::{Audit, CONCERNS, Cell, Detail, PathReport, Row, UNKNOWABLE, WayReport};
use deputy_check::Level;
use deputy_check::summary::counted;
use deputy_core::{quoted, some_of};
use std::collections::HashMap;

use super::text::byline;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// A browser takes long to lay out more.
const MAX_PATHS: usize = 5_000;
const MAX_WAYS: usize = 10;

pub fn write(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}"><title>Deputy audit</title><style>{STYLE}</style></head>
<body><main><h1>Who can become whom</h1><p id="headline">{}.</p>"#,
        audit.headline()
    )?;
    audit
        .gaps
        .iter()
        .try_for_each(|gap| writeln!(out, r#"<p class="gap">The result is partial: {}.</p>"#, markup(gap)))?;
    writeln!(out, r#"<p class="aside">{}. {UNKNOWABLE}</p>"#, markup(&byline(&audit.origin)))?;
    writeln!(
        out,
        r#"<form id="filter"><label>Who <input id="subject" type="search" list="subjects" placeholder="user/dana"></label>
<label>Goal <select id="goal"><option value="">any</option></select></label>
<label>Words <input id="words" type="search" placeholder="a namespace, a kind"></label>
<label><input id="only-open" type="checkbox"> Only what is open or unjudged</label> <output id="shown"></output>
<datalist id="subjects"></datalist></form>"#
    )?;
    if let Some(svg) = picture::svg(audit) {
        let caption = "A solid line is open, and a dashed one closed. Pick a subject or a goal to see its paths.";
        writeln!(
            out,
            r#"<figure><div id="worst">{svg}</div><div id="drawn"></div><figcaption>{caption}</figcaption></figure>"#
        )?;
    }
    write_changes(audit, out)?;
    writeln!(out, "<h2>Paths</h2>")?;
    let closers: HashMap<_, _> = (1..)
        .zip(&audit.changes)
        .flat_map(|(number, change)| change.closes.iter().map(move |id| (id, number)))
        .collect();
    audit
        .paths(Detail::Full)
        .take(MAX_PATHS)
        .try_for_each(|path| write_path(&path, closers.get(&path.id).copied(), out))?;
    if let Some(hidden) = audit.all_paths().checked_sub(MAX_PATHS).filter(|&hidden| hidden > 0) {
        writeln!(
            out,
            r#"<p class="gap">And {hidden} more, which <code>--output json</code> has. The filters don't see those.</p>"#
        )?;
    }
    audit
        .values()
        .iter()
        .try_for_each(|values| write_code("Chart values for all paths that a policy can close", values, out))?;
    if !audit.undecided.is_empty() {
        writeln!(out, "<h2>Undecided</h2>")?;
    }
    for one in &audit.undecided {
        writeln!(
            out,
            r#"<div class="item open"><p>{}: {}. It is written by:</p>{}</div>"#,
            markup(&one.kind),
            markup(&one.why),
            list(&one.subjects)
        )?;
    }
    write_coverage(&audit.coverage, out)?;
    write_running(audit, out)?;
    if !audit.notices.is_empty() {
        writeln!(out, "<h2>Notices</h2>{}", list(&audit.notices))?;
    }
    writeln!(out, "</main><script>{SCRIPT}</script></body></html>")
}

fn list<'t>(texts: impl IntoIterator<Item = &'t String>) -> String {
    format!("<ul>{}</ul>", texts.into_iter().map(|text| format!("<li>{}</li>", markup(text))).collect::<String>())
}

fn write_code(title: &str, code: &str, out: &mut dyn Write) -> io::Result<()> {
    let lines: Vec<_> = code.lines().map(markup).collect();
    writeln!(out, r#"<details class="code"><summary>{title}</summary><pre>{}</pre></details>"#, lines.join("\n"))
}

fn write_changes(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    let Some(headline) = audit.headline_of_changes() else { return Ok(()) };
    writeln!(out, r#"<h2>{headline}</h2><ol id="changes">"#)?;
    for (number, change) in (1..).zip(&audit.changes) {
        let (title, closed) = (markup(&change.title), counted(change.closes.len(), "path"));
        writeln!(
            out,
            r#"<li>{title}. {} <button type="button" value="{number}" aria-pressed="false">Show the {closed} that it closes</button>"#,
            markup(&change.takes)
        )?;
        write_code("What to apply", &change.apply, out)?;
        writeln!(out, "</li>")?;
    }
    writeln!(out, "</ol>")
}

/// The script reads its attributes: who it is for, what it gets on the way and how, and which change closes it.
fn write_path(path: &PathReport, closed_by: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    let [subject] = &path.subjects;
    let hops: Vec<_> = path
        .steps
        .iter()
        .map(|step| [step.ways.first().map(WayReport::action).unwrap_or_default(), step.title.clone()])
        .collect();
    writeln!(
        out,
        r#"<details class="path item {}" id="{}" data-subject="{}" data-harm="{harm}" data-hops="{}" data-change="{}"><summary><b>{}</b> <span>{}</span> <i>{harm}</i></summary>"#,
        path.state,
        path.id,
        markup(&subject.key),
        markup(&serde_json::to_string(&hops)?),
        closed_by.map(|number| number.to_string()).unwrap_or_default(),
        path.label(),
        markup(&path.headline()),
        harm = path.harm(),
    )?;
    path.remark().iter().try_for_each(|remark| writeln!(out, "<p>It is {}</p>", markup(remark)))?;
    for (number, step) in (1..).zip(&path.steps) {
        let words = |way: &WayReport| {
            let rights =
                [way.action()].into_iter().chain((!way.binding.is_empty()).then(|| format!("through {}", way.binding)));
            let rights: Vec<_> = rights.chain(way.with.iter().map(|right| format!("with {right}"))).collect();
            format!(
                "{}: {}; {}{}",
                way.state,
                rights.join(", "),
                way.why,
                if way.is_reasoned { " (reasoned, not run)" } else { "" }
            )
        };
        let mut ways: Vec<_> = step.ways.iter().take(MAX_WAYS).map(words).collect();
        ways.extend(
            (step.ways.len() > MAX_WAYS).then(|| format!("and {}", counted(step.ways.len() - MAX_WAYS, "more way"))),
        );
        writeln!(out, "<h3>Step {number}, to {}</h3>{}", markup(&step.title), list(&ways))?;
        let witness = step.ways.first().map(|way| &way.witness).filter(|witness| !witness.is_null());
        witness.iter().try_for_each(|witness| write_code("Witness", &format!("{witness:#}"), out))?;
    }
    writeln!(out, "<h3>What is gained</h3>{}", list(&path.gains))?;
    if path.other_count > 0 {
        writeln!(
            out,
            "<h3>{} reached in the same way</h3>{}",
            counted(path.other_count, "more target"),
            list(&path.others)
        )?;
    }
    if path.is_open() {
        writeln!(out, "<h3>How to close it</h3><p>{}</p>", markup(&path.advice))?;
    }
    path.values.iter().try_for_each(|values| write_code("Chart values that close it", values, out))?;
    writeln!(out, r#"<p class="aside">Its id is {}.</p></details>"#, path.id)
}

fn write_coverage(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let headings: String = CONCERNS.iter().map(|(name, _)| format!("<th>{name}</th>")).collect();
    writeln!(
        out,
        r#"<h2>Coverage</h2><div class="wide"><table id="coverage"><thead><tr><th>kind</th>{headings}<th>fields that no policy reads</th></tr></thead><tbody>"#
    )?;
    for row in rows {
        let cell = |cell: Option<Cell>| {
            cell.map_or("<td>–</td>".into(), |cell| format!(r#"<td class="{0}">{0}</td>"#, cell.word()))
        };
        let unread = match row.unread.len() {
            ..=3 => list(&row.unread),
            count => format!("<details><summary>{count} fields</summary>{}</details>", list(&row.unread)),
        };
        let class = if row.has_gap() { "item open" } else { "item" };
        writeln!(
            out,
            r#"<tr class="{class}"><th>{}</th>{}<td>{unread}</td></tr>"#,
            markup(&row.kind),
            row.concerns.map(cell).concat()
        )?;
    }
    writeln!(out, "</tbody></table></div>")
}

fn write_running(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<h2>What runs now</h2>")?;
    let unjudged = audit.running.iter().filter(|review| review.is_unjudged_workload).count();
    match audit.policies {
        0 => writeln!(out, "<p>There is no policy to hold it against.</p>")?,
        _ => writeln!(
            out,
            "<p>{} judged, and {} not.</p>",
            counted(audit.running.len() - unjudged, "object"),
            counted(unjudged, "workload")
        )?,
    }
    for group in audit.findings() {
        let (finding, noun) =
            (&group.first.finding, if group.first.level == Level::Denial { "denial" } else { "warning" });
        let value = finding.value.as_deref().map(quoted).unwrap_or_default();
        let resources = some_of(group.resources.iter().map(ToString::to_string));
        let text = format!(
            "{}: {} {value}, by {}, in {resources}",
            counted(group.findings, noun),
            finding.code,
            group.first.policy
        );
        writeln!(out, r#"<p class="item open">{}</p>"#, markup(&text))?;
    }
    writeln!(
        out,
        "<h2>Waivers and exemptions</h2>{}",
        if audit.exceptions.is_empty() { "<p>There are none.</p>" } else { "" }
    )?;
    for one in &audit.exceptions {
        let text = format!("{}: {}, in {}", one.sort, one.what, some_of(one.policies.iter().cloned()));
        writeln!(out, r#"<div class="item open"><p>{}</p>{}</div>"#, markup(&text), list(&one.holders))?;
    }
    Ok(())
}
