//! Describes the declarations, for the page of kinds and for webhook rules. No module links this.

use crate::kind::Kind;
use crate::shape::{Concerns, Crossing, Shape};
use crate::taught::Role;
use crate::{operators, parts};

pub struct Row {
    pub path: String,
    /// What the field holds, or the name of the part that it is.
    pub holds: &'static str,
    pub is_part: bool,
}

fn named_parts() -> impl Iterator<Item = &'static (&'static str, &'static Shape)> {
    parts::NAMED.iter().chain(operators::ALL.iter().flat_map(|operator| operator.parts))
}

/// Each named part, with its fields.
pub fn parts() -> impl Iterator<Item = (&'static str, Vec<Row>)> {
    named_parts().map(|(name, shape)| (*name, rows_inside(shape, "")))
}

pub fn fields(kind: &Kind) -> Vec<Row> {
    rows(kind.shape, "")
}

/// The concerns that a kind has judged fields for.
pub fn carried(kind: &Kind) -> Concerns {
    carried_by(kind.shape)
}

/// When an object has a field for some concerns, in CEL. Empty if every object of the kind is worth a webhook call.
pub fn conditions(kind: &Kind, concerns: Concerns) -> Vec<String> {
    let additions = kind.extensible().into_iter().flat_map(|part| part.additions());
    let own = additions.filter(|addition| carried_by(addition.shape).intersects(concerns));
    own.map(|addition| addition.sent_if.expression()).collect()
}

pub(crate) fn carried_by(shape: &'static Shape) -> Concerns {
    let (mut concerns, mut seen, mut unseen) = (Concerns::empty(), Vec::new(), vec![(shape, Concerns::all())]);
    while let Some((shape, mut within)) = unseen.pop() {
        if seen.contains(&(std::ptr::from_ref(shape), within)) {
            continue;
        }
        seen.push((shape, within));
        match shape {
            Shape::Leaf(leaf) => concerns |= within & leaf.holds.map_or(Concerns::empty(), |(concern, _)| concern),
            Shape::Only(only, _) => within &= *only,
            _ => {}
        }
        unseen.extend(children(shape).into_iter().map(|(_, child)| (child, within)));
    }
    concerns
}

pub(crate) fn children(shape: &'static Shape) -> Vec<(&'static str, &'static Shape)> {
    use Shape::*;
    match *shape {
        Fields(fields) => fields.to_vec(),
        Only(_, inner) | ReadBy(_, inner) | Merged(_, inner) | AnyCase(_, inner) => vec![("", inner)],
        Embedded(inner) | InTemplate(inner) => vec![("", inner)],
        Pod(inner) | Shared(inner) | Container(inner) | Volume(inner) | Patch(inner) => vec![("", inner)],
        Either(_, first, second) => vec![("", first), ("", second)],
        Added(part) => part.additions().map(|addition| ("", addition.shape)).collect(),
        Placed(_, inner) => vec![("", inner), ("namespace", &Ignored)],
        Leaf(_) | Ignored => Vec::new(),
    }
}

fn rows(shape: &'static Shape, path: &str) -> Vec<Row> {
    match named_parts().find(|(_, part)| std::ptr::eq(*part, shape)) {
        Some((name, _)) => vec![Row { path: path.into(), holds: name, is_part: true }],
        None => rows_inside(shape, path),
    }
}

fn rows_inside(shape: &'static Shape, path: &str) -> Vec<Row> {
    if let Shape::Leaf(leaf) = shape {
        return leaf.holds.iter().map(|(_, holds)| Row { path: path.into(), holds, is_part: false }).collect();
    }
    children(shape).into_iter().flat_map(|(step, child)| rows(child, &joined(path, step))).collect()
}

/// A field that holds one plain value of a concern.
#[derive(Clone)]
pub struct Leaf {
    pub path: String,
    pub concern: Concerns,
    pub holds: &'static str,
    /// The field beside it that names another namespace, and when that takes effect.
    pub namespace_at: Option<(String, Crossing)>,
}

/// Those of a kind, with every part written out. What is inside a patch, or inside a part of itself, is left out.
pub fn leaves(kind: &Kind) -> Vec<Leaf> {
    let mut found = Vec::new();
    add_leaves(kind.shape, "", Concerns::all(), &mut Vec::new(), &mut found);
    found
}

/// Those of a taught field.
pub fn leaves_of(role: Role, path: &str) -> Vec<Leaf> {
    let mut found = Vec::new();
    add_leaves(role.shape(true), path, Concerns::all(), &mut Vec::new(), &mut found);
    found
}

fn add_leaves(
    shape: &'static Shape,
    path: &str,
    mut within: Concerns,
    around: &mut Vec<*const Shape>,
    found: &mut Vec<Leaf>,
) {
    match shape {
        _ if around.contains(&std::ptr::from_ref(shape)) => return,
        Shape::Patch(_) | Shape::Embedded(_) => return,
        Shape::Only(only, _) => within &= *only,
        Shape::Leaf(leaf) => {
            let own = leaf.holds.filter(|(concern, _)| within.intersects(*concern));
            found.extend(own.map(|(concern, holds)| Leaf { path: path.into(), concern, holds, namespace_at: None }));
        }
        _ => {}
    }
    around.push(shape);
    let first = found.len();
    for (step, child) in children(shape) {
        add_leaves(child, &joined(path, step), within, around, found);
    }
    around.pop();
    if let Shape::Placed(crossing, _) = shape {
        for leaf in found.iter_mut().skip(first) {
            leaf.namespace_at = Some((joined(path, "namespace"), *crossing));
        }
    }
}

fn joined(path: &str, step: &str) -> String {
    let dot = if path.is_empty() || step.is_empty() || step.starts_with('[') { "" } else { "." };
    format!("{path}{dot}{step}")
}
