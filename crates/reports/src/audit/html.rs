//! One page that loads nothing.

use std::io::{self, Write};

use deputy_audit::picture::{self, markup};
use deputy_audit::{Audit, CONCERNS, Cell, PathReport, Row, UNKNOWABLE};
use deputy_check::Level;
use deputy_check::summary::counted;
use deputy_core::{quoted, some_of};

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
    writeln!(out, r#"<p class="aside">{UNKNOWABLE}</p>"#)?;
    if let Some(svg) = picture::svg(audit) {
        writeln!(
            out,
            "<figure>{svg}<figcaption>The worst paths. A solid line is open, and a dashed one closed.</figcaption></figure>"
        )?;
    }
    writeln!(
        out,
        r#"<form id="filter"><label>Filter <input id="words" type="search" size="26" placeholder="a user, a namespace, a kind"></label>
<label><input id="only-open" type="checkbox"> Only what is open or unjudged</label> <output id="shown"></output></form><h2>Paths</h2>"#
    )?;
    audit.paths(1).take(MAX_PATHS).try_for_each(|path| write_path(&path, out))?;
    if let Some(hidden) = audit.paths(0).len().checked_sub(MAX_PATHS).filter(|&hidden| hidden > 0) {
        writeln!(out, r#"<p class="gap">And {hidden} more, which <code>--output json</code> has.</p>"#)?;
    }
    audit.values().iter().try_for_each(|values| write_code("Chart values that close all open paths", values, out))?;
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

fn write_path(path: &PathReport, out: &mut dyn Write) -> io::Result<()> {
    let kinds = some_of(
        path.steps
            .iter()
            .take(1)
            .flat_map(|step| &step.ways)
            .map(|way| way.kind.clone())
            .collect::<Vec<_>>()
            .into_iter(),
    );
    writeln!(
        out,
        r#"<details class="path item {0}"><summary><b>{0}</b> <span>{1}, through {2}</span> <i>{3}</i></summary>"#,
        path.state,
        markup(&path.headline()),
        markup(&kinds),
        path.harm()
    )?;
    let subjects: Vec<_> =
        path.subjects.iter().map(|one| format!("{}, through {}", one.title, one.bindings.join(" and "))).collect();
    writeln!(out, "<h3>Who</h3>{}", list(&subjects))?;
    for (number, step) in (1..).zip(&path.steps) {
        let way = |way: &deputy_audit::WayReport| {
            format!("{}: {}, through {}; {}", way.state, way.action(), way.binding, way.why)
        };
        let mut ways: Vec<_> = step.ways.iter().take(MAX_WAYS).map(way).collect();
        ways.extend(
            (step.ways.len() > MAX_WAYS).then(|| format!("and {}", counted(step.ways.len() - MAX_WAYS, "more kind"))),
        );
        writeln!(out, "<h3>Step {number}, to {}</h3>{}", markup(&step.title), list(&ways))?;
        step.ways.iter().take(1).try_for_each(|way| write_code("Witness", &format!("{:#}", way.witness), out))?;
    }
    writeln!(out, "<h3>What is gained</h3>{}", list(&path.gains))?;
    path.values.iter().try_for_each(|values| write_code("Chart values that close it", values, out))?;
    writeln!(out, "</details>")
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
