//! Follows declarations step by step without an object, to tell which fields they read. No module links this.

use deputy_json::Json;
use deputy_json::path::{Step, first_step};

use crate::kind::Kind;
use crate::outline::{carried_by, children};
use crate::reader::{Reader, Scratch};
use crate::shape::{Concerns, Shape};
use crate::taught::{CustomResource, Role};

/// A place in a resource, with all that goes on from there.
#[derive(Clone, Default)]
pub struct Cursor {
    /// The rest of each path, and the shape at its end.
    ways: Vec<(String, &'static Shape)>,
    is_judged: bool,
    /// It is inside a field that is read whole.
    is_inside: bool,
}

impl Cursor {
    pub fn at_top(kind: Option<&Kind>, taught: &[&CustomResource]) -> Self {
        let mut cursor = Self::default();
        kind.into_iter().for_each(|kind| cursor.enter(kind.shape));
        for (role, path) in taught.iter().flat_map(|resource| fields(resource)) {
            cursor.ways.push((path, if role.is_searched() { &WHOLE } else { role.shape(true) }));
        }
        cursor
    }

    /// Adds that the value here has this role.
    pub fn take(&mut self, role: Role) {
        self.enter(role.shape(true));
    }

    fn enter(&mut self, shape: &'static Shape) {
        match shape {
            Shape::Leaf(leaf) => self.is_judged |= leaf.holds.is_some(),
            Shape::Patch(_) | Shape::Embedded(_) | Shape::Ignored => self.is_inside = true,
            _ => {
                for (path, child) in children(shape) {
                    if path.is_empty() { self.enter(child) } else { self.ways.push((path.into(), child)) }
                }
            }
        }
    }

    pub fn after(&self, step: Step) -> Self {
        let mut next = Self { is_inside: self.is_inside, ..Self::default() };
        for (path, shape) in &self.ways {
            match first_step(path).filter(|(own, _)| *own == step || (*own == Step::Values && step != Step::Items)) {
                Some((_, "")) => next.enter(shape),
                Some((_, rest)) => next.ways.push((rest.into(), shape)),
                None => {}
            }
        }
        next
    }

    pub fn is_read(&self) -> bool {
        self.is_judged || self.is_inside
    }

    /// Whether it, or anything inside it, is read.
    pub fn leads_on(&self) -> bool {
        self.is_read() || !self.ways.is_empty()
    }
}

static WHOLE: Shape = Shape::Patch(&crate::parts::NO_WORKLOAD);

/// Every field that a taught kind names, with its whole path.
pub fn fields(resource: &CustomResource) -> Vec<(Role, String)> {
    let mut fields: Vec<_> = resource.paths().map(|(role, path)| (role, path.to_owned())).collect();
    for parts in &resource.image_parts {
        fields.extend(parts.keys().into_iter().flatten().map(|key| (Role::Images, below(parts.at.as_str(), key))));
    }
    for reference in &resource.references {
        fields.extend(reference.names().map(|(role, key)| (role, below(reference.at.as_str(), key))));
    }
    for shared in &resource.shared {
        fields.push((Role::Shared, shared.at.as_str().into()));
    }
    fields
}

/// The path to one key of the object at `path`.
pub fn below(path: &str, key: &str) -> String {
    let is_plain = deputy_json::path::is_valid(key) && !key.contains(['.', '[']);
    if !is_plain {
        return format!("{path}[\"{key}\"]");
    }
    if path.is_empty() { key.into() } else { format!("{path}.{key}") }
}

impl Role {
    /// The concerns that it has judged fields for.
    pub fn carried(self) -> Concerns {
        if self.is_searched() { Concerns::LISTED } else { carried_by(self.shape(true)) }
    }

    /// Whether a value can be read in this role without a fault.
    pub fn takes(self, value: Json) -> bool {
        let scratch = Scratch::default();
        let mut reader = Reader::new("", value, Concerns::all(), &scratch);
        reader.walk(self.shape(true), value);
        reader.found.faults.is_empty()
    }
}
