//! The worst paths, drawn: who writes which kind, to get what.

use std::fmt::Write;

use deputy_check::summary::counted;
use deputy_core::escaped;

use crate::{Audit, Detail, PathReport};

/// More can't be followed by eye.
const MAX_DRAWN: usize = 8;
const ROW: usize = 64;
const BOX: usize = 48;
const TOP: usize = 28;
/// Each column's heading, left edge and width.
const COLUMNS: [(&str, usize, usize); 3] = [("Who", 1, 270), ("may use", 330, 300), ("and so gets", 690, 308)];
const STYLE: &str = "text{font:13px system-ui,sans-serif;fill:#1b1f24}.small,.heading{font-size:12px;fill:#57606a}.name{font-weight:600}\
    rect{fill:#fff;stroke:#8c959f}path{fill:none;stroke-width:2}\
    .open rect{fill:#fff1f0;stroke:#b42318}.open path{stroke:#b42318}.closed rect{fill:#effaf2;stroke:#1a7f37}.closed path{stroke:#1a7f37;stroke-dasharray:5 4}\
    .paper{fill:#fff;stroke:none}";

/// Text for HTML or XML.
pub fn markup(text: &str) -> String {
    escaped(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

struct Node {
    lines: [String; 2],
    /// A kind is drawn once for each subject, or each would seem to get what the others do.
    owner: Option<usize>,
    /// Whether an open path goes through it.
    is_open: bool,
}

/// An SVG that needs nothing else. `None` without paths.
pub fn svg(audit: &Audit) -> Option<String> {
    let (mut columns, mut edges) = (<[Vec<Node>; 3]>::default(), Vec::new());
    let paths: Vec<_> = audit.paths(Detail::Ways).take(MAX_DRAWN).collect();
    for path in &paths {
        let mut rows = [0; 3];
        for (column, (lines, nodes)) in boxes(path)?.into_iter().zip(&mut columns).enumerate() {
            let owner = (column == 1).then_some(rows[0]);
            rows[column] = nodes.iter().position(|own| own.lines == lines && own.owner == owner).unwrap_or(nodes.len());
            match nodes.get_mut(rows[column]) {
                Some(own) => own.is_open |= path.is_open(),
                None => nodes.push(Node { lines, owner, is_open: path.is_open() }),
            }
        }
        edges.extend([(0, rows[0], rows[1], path.is_open()), (1, rows[1], rows[2], path.is_open())]);
    }
    let height = TOP + ROW * columns.iter().map(Vec::len).max().filter(|&rows| rows > 0)?;
    let label = format!("The worst {} of {}", paths.len(), counted(audit.all_paths(), "path"));
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 {height}" role="img" aria-label="{label}"><style>{STYLE}</style><rect class="paper" width="1000" height="{height}"/>"#
    );
    let class = |is_open| if is_open { "open" } else { "closed" };
    // An open edge is drawn over a closed one.
    edges.sort_by_key(|edge| edge.3);
    for (column, from, to, is_open) in edges {
        let (left, right) = (COLUMNS[column].1 + COLUMNS[column].2, COLUMNS[column + 1].1);
        let ([from, to], middle) = ([from, to].map(|row| TOP + row * ROW + BOX / 2), left.midpoint(right));
        let _ = write!(
            svg,
            r#"<g class="{}"><path d="M{left} {from}C{middle} {from} {middle} {to} {right} {to}"/></g>"#,
            class(is_open)
        );
    }
    for ((heading, x, width), nodes) in COLUMNS.into_iter().zip(columns) {
        let _ = write!(svg, r#"<text class="heading" x="{}" y="16">{heading}</text>"#, x + 10);
        for (row, Node { lines: [name, detail], is_open, .. }) in nodes.into_iter().enumerate() {
            let (y, whole) = (TOP + row * ROW, markup(&format!("{name}, {detail}")));
            let (name, detail) =
                (markup(&shortened(&name, (width - 20) / 8)), markup(&shortened(&detail, (width - 20) * 2 / 13)));
            let _ = write!(
                svg,
                r#"<g class="{}"><title>{whole}</title><rect x="{x}" y="{y}" width="{width}" height="{BOX}" rx="6"/><text class="name" x="{left}" y="{}">{name}</text><text class="small" x="{left}" y="{}">{detail}</text></g>"#,
                class(is_open),
                y + 20,
                y + 38,
                left = x + 10
            );
        }
    }
    Some(svg + "</svg>")
}

fn boxes(path: &PathReport) -> Option<[[String; 2]; 3]> {
    let (subject, first, last) = (path.subjects.first()?, path.steps.first()?, path.steps.last()?);
    let and_more = |count: usize| if count > 1 { format!(", and {} more", count - 1) } else { String::new() };
    let name =
        subject.namespace.as_ref().map_or(subject.name.clone(), |namespace| format!("{namespace}/{}", subject.name));
    let way = first.ways.first()?;
    let target = match &last.service_account {
        Some(name) => format!("{}/{name}", last.namespaces.first()?),
        None if last.gets == "secrets" => {
            format!("Secrets of {}{}", last.namespaces.first()?, and_more(last.namespaces.len()))
        }
        None => last.title.clone(),
    };
    let distance = if path.steps.len() > 1 { format!(", in {} steps", path.steps.len()) } else { String::new() };
    Some([
        [name, subject.kind.into()],
        if way.field.is_empty() {
            [way.action(), way.why.clone()]
        } else {
            [format!("{}{}", way.kind.rsplit('/').next()?, and_more(first.ways.len())), way.field.clone()]
        },
        [target, format!("{}: {}{distance}", path.state, path.harm())],
    ])
}

/// The end of a field or a name tells more than its middle.
fn shortened(text: &str, most: usize) -> String {
    let count = text.chars().count();
    if count <= most {
        return text.into();
    }
    let start = most / 3;
    text.chars().take(start).chain(['…']).chain(text.chars().skip(count - (most - start - 1))).collect()
}
