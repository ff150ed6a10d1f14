//! Walks a resource along its shape.

use deputy_json::path::{self, Step};
use deputy_json::{Document, Json, Type};
use typed_arena::Arena;

use crate::container_set::ContainerSet;
use crate::model::{Container, Fault, Field, List, Scope, Unresolved, Workload};
use crate::patch::PatchCost;
use crate::shape::{Concerns, Crossing, KeyCase, Merge, Shape};

const MAX_CONTAINERS: usize = 5_000;
const MAX_TEMPLATES: usize = 10_000;
/// Of all lists and maps that are read, together.
const MAX_ENTRIES: usize = 100_000;
/// One fault is enough to deny, so a resource made of them isn't worth listing in full.
const MAX_FAULTS: usize = 1_000;

/// Holds what a [`Workload`] points to that isn't in the resource as it was written.
#[derive(Default)]
pub struct Scratch {
    arenas: std::cell::OnceCell<(Arena<Document<'static>>, Arena<String>)>,
}

impl Scratch {
    pub fn keep(&self, document: Document<'static>) -> Json<'_> {
        self.arenas.get_or_init(Default::default).0.alloc(document).root()
    }

    pub(crate) fn keep_text(&self, text: String) -> &str {
        self.arenas.get_or_init(Default::default).1.alloc(text)
    }
}

type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Reader<'a>, Json<'a>);

pub struct Reader<'a> {
    /// The resource's own.
    pub(crate) namespace: &'a str,
    pub(crate) found: Workload<'a>,
    pub(crate) scratch: &'a Scratch,
    pub(crate) here: Position<'a>,
    pub(crate) patch_cost: PatchCost,
    /// The values of another type than a guess took them for.
    pub(crate) misfits: Vec<Json<'a>>,
    entries: usize,
    stopped: bool,
}

/// What the value being read is inside of.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    pub concerns: Concerns,
    pub scope: usize,
    pub container: Option<usize>,
    pub merge: Option<Merge>,
    pub read_by: Option<ContainerSet<'a>>,
    pub list: List,
    pub key_case: KeyCase,
    /// No schema says that it is what it is read as, so it can't be malformed.
    pub is_guess: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(namespace: &'a str, object: Json<'a>, wanted: Concerns, scratch: &'a Scratch) -> Self {
        let here = Position {
            concerns: wanted,
            scope: 0,
            container: None,
            merge: None,
            read_by: None,
            list: List::Containers,
            key_case: KeyCase::MayCount,
            is_guess: false,
        };
        let found = Workload { scopes: vec![Scope { at: Some(object), ..Scope::default() }], ..Workload::default() };
        Self {
            namespace,
            found,
            scratch,
            here,
            patch_cost: PatchCost::default(),
            misfits: Vec::new(),
            entries: 0,
            stopped: false,
        }
    }

    pub(crate) fn walk(&mut self, shape: &Shape, value: Json<'a>) {
        let outside = self.here;
        match *shape {
            Shape::Fields(fields) => {
                let may_have = value.key_sieve();
                fields
                    .iter()
                    .filter(|(path, _)| may_have(path))
                    .for_each(|(path, shape)| self.follow(path, shape, value));
            }
            Shape::Only(concerns, inner) => {
                self.here.concerns &= concerns;
                if !self.here.concerns.is_empty() {
                    self.walk(inner, value);
                }
            }
            Shape::Pod(inner) | Shape::Shared(inner) => {
                if self.found.scopes.len() > MAX_TEMPLATES {
                    self.stop_at_limit(value, MAX_TEMPLATES, "templates and patches");
                }
                let (is_pod, first) = (matches!(shape, Shape::Pod(_)), self.found.containers.len());
                let (at, parent, merge) = (Some(value), Some(outside.scope), outside.merge);
                (self.here.scope, self.here.container) = (self.found.scopes.len(), None);
                self.found.scopes.push(Scope {
                    at,
                    parent,
                    is_pod,
                    merge,
                    containers: first..first,
                    ..Scope::default()
                });
                self.walk(inner, value);
                self.close_scope();
            }
            Shape::Container(inner) => {
                self.open_container(value);
                self.walk(inner, value);
            }
            Shape::Volume(inner) => {
                let volume = value.text_at(&["name"]);
                self.found.volumes.push((outside.scope, Field { at: value, text: volume }));
                self.found.mounts_are_unknown |= self.found.placeholders.are_in(volume);
                self.here.read_by = Some(match outside.merge {
                    None => ContainerSet::Mounting { scope: outside.scope, volume },
                    Some(_) => ContainerSet::All,
                });
                self.walk(inner, value);
            }
            Shape::ReadBy(who, inner) => {
                self.here.read_by = Some(who);
                self.walk(inner, value);
            }
            Shape::Merged(merge, inner) => {
                self.here.merge = outside.merge.filter(|&merge| merge != Merge::Defaults).or(Some(merge));
                self.walk(inner, value);
            }
            Shape::Patch(inner) => {
                if let Some(patch) = self.open_patch(value) {
                    (self.here.merge, self.here.key_case) = (Some(Merge::Patch), KeyCase::MayCount);
                    self.walk(inner, patch);
                }
            }
            Shape::Embedded(inner) => {
                (self.here.list, self.here.key_case) = (List::Injected, KeyCase::Counts);
                self.open_patch(value).into_iter().for_each(|content| self.walk(inner, content));
            }
            Shape::InTemplate(inner) => {
                self.here.concerns &= if self.found.is_pod { Concerns::MESH } else { Concerns::all() };
                if !self.here.concerns.is_empty() {
                    self.walk(inner, value);
                }
            }
            Shape::AnyCase(key_case, inner) => {
                self.here.key_case = key_case;
                self.walk(inner, value.ignoring_key_case());
            }
            Shape::Either(wanted, first, second) => {
                self.walk(if value.type_of() == wanted { first } else { second }, value)
            }
            Shape::Added(part) => part.additions().for_each(|addition| self.walk(addition.shape, value)),
            Shape::Placed(crossing, inner) => {
                let counts = crossing == Crossing::Always || self.namespace.is_empty();
                let namespace = value.get("namespace").filter(|_| counts).and_then(|at| self.text(at));
                self.in_namespace(namespace.map_or("", |name| name.text), &mut |reader| reader.walk(inner, value));
            }
            Shape::Ignored => {}
            Shape::Leaf(ref leaf) => {
                self.here.concerns &= leaf.concerns;
                if !self.here.concerns.is_empty() {
                    (leaf.read)(self, value);
                }
            }
        }
        self.here = outside;
    }

    /// Walks all that `path` leads to. The way there concerns only those whom the shape at its end concerns.
    fn follow(&mut self, path: &str, shape: &Shape, value: Json<'a>) {
        self.visit(path, shape.concerns(), value, &mut |reader, value| reader.walk(shape, value));
    }

    pub(crate) fn visit(&mut self, path: &str, concerns: Concerns, value: Json<'a>, read: Visit<'_, 'a>) {
        let outside = self.here.concerns;
        self.here.concerns &= concerns;
        if !self.here.concerns.is_empty() {
            self.step(path, read, value);
        }
        self.here.concerns = outside;
    }

    fn step(&mut self, path: &str, read: Visit<'_, 'a>, value: Json<'a>) {
        if self.stopped || value.is_null() {
            return;
        }
        let Some((step, rest)) = path::first_step(path) else {
            let outside = self.here;
            read(self, value);
            self.here = outside;
            return;
        };
        if !self.is(if step == Step::Items { Type::List } else { Type::Object }, value) {
            return;
        }
        match step {
            Step::Key(key) if value.ignores_key_case() => {
                for (position, inner) in value.get_in_any_case(key).enumerate() {
                    let is_odd = self.here.key_case == KeyCase::MayCount && inner.key() != key;
                    self.found.is_uncertain |= is_odd || position > 0;
                    if position == 0 || self.takes_entry(inner) {
                        self.step(rest, read, inner);
                    }
                }
            }
            Step::Key(key) => value.get(key).into_iter().for_each(|inner| self.step(rest, read, inner)),
            Step::Items => value.items().for_each(|inner| self.step_into_entry(rest, read, inner)),
            Step::Values => value.members().into_iter().for_each(|(_, inner)| self.step_into_entry(rest, read, inner)),
        }
    }

    fn step_into_entry(&mut self, path: &str, read: Visit<'_, 'a>, entry: Json<'a>) {
        if self.takes_entry(entry) {
            self.step(path, read, entry);
        }
    }

    /// Counts one entry of a list or a map. False once reading has stopped.
    #[inline]
    pub(crate) fn takes_entry(&mut self, entry: Json<'a>) -> bool {
        self.entries += 1;
        if self.entries == MAX_ENTRIES + 1 {
            self.stop_at_limit(entry, MAX_ENTRIES, "entries in its lists and maps");
        }
        !self.stopped
    }

    #[cold]
    pub(crate) fn stop_at_limit(&mut self, at: Json<'a>, limit: usize, things: &str) {
        self.stop(at, format!("the resource has more than the limit of {limit} {things}"), "Split it up");
    }

    pub(crate) fn close_scope(&mut self) {
        let end = self.found.containers.len();
        self.in_scope(|scope| scope.containers.end = end);
    }

    pub(crate) fn open_container(&mut self, value: Json<'a>) {
        if self.found.containers.len() == MAX_CONTAINERS {
            self.stop_at_limit(value, MAX_CONTAINERS, "containers");
        }
        if let Some(twin) = value.ignores_key_case().then(|| value.find_twin_key()).flatten() {
            self.fault(twin, "the key is given twice, if case is ignored".into(), "Keep one of them");
        }
        (self.here.container, self.here.read_by) = (Some(self.found.containers.len()), None);
        let Position { scope, merge, list, .. } = self.here;
        let (at, name) = (Some(value), value.text_at(&["name"]));
        self.found.containers.push(Container { at, scope, merge, name, list, ..Container::default() });
        if merge == Some(Merge::Patch) {
            self.read_container_deletions(value);
        }
    }

    pub(crate) fn in_scope(&mut self, change: impl FnOnce(&mut Scope<'a>)) {
        self.found.scopes.get_mut(self.here.scope).map(change);
    }

    pub(crate) fn in_container(&mut self, change: impl FnOnce(&mut Container<'a>)) {
        self.here.container.and_then(|index| self.found.containers.get_mut(index)).map(change);
    }

    /// Whether `value` has the type; a fault if not.
    #[inline]
    pub(crate) fn is(&mut self, expected: Type, value: Json<'a>) -> bool {
        let fits = value.type_of() == expected;
        if !fits {
            self.wrong_type(expected, value);
        }
        fits
    }

    #[cold]
    fn wrong_type(&mut self, expected: Type, value: Json<'a>) {
        if self.here.is_guess && !value.is_embedded() {
            return self.misfits.push(value);
        }
        let problem = format!("expected {}, found {}", expected.with_article(), value.type_of().with_article());
        self.fault(value, problem, "Correct the field's type");
    }

    /// The string in `value`, unless it is empty, which leaves the choice to the operator.
    pub(crate) fn text(&mut self, value: Json<'a>) -> Option<Field<'a>> {
        self.is(Type::String, value);
        value.as_str().filter(|text| !text.is_empty()).map(|text| Field { at: value, text })
    }

    pub(crate) fn is_true(&mut self, value: Json<'a>) -> bool {
        self.is(Type::Boolean, value) && value.as_bool() == Some(true)
    }

    pub(crate) fn unresolved(&mut self, at: Json<'a>, cause: &'static str) {
        self.found.unresolved.push(Unresolved { at, concerns: self.here.concerns & Concerns::LISTED, cause });
    }

    pub(crate) fn fault(&mut self, at: Json<'a>, problem: String, way_out: &'static str) {
        let concerns = self.here.concerns;
        let count = self.found.faults.len();
        // Several paths may lead through one bad value.
        match self.found.faults.last_mut().filter(|last| last.at.place() == at.place()) {
            Some(last) => last.concerns |= concerns,
            None if count == MAX_FAULTS => self.stop(at, problem, way_out),
            None => self.found.faults.push(Fault { at, concerns, problem, way_out, hides_the_rest: false }),
        }
    }

    pub(crate) fn stop(&mut self, at: Json<'a>, problem: String, way_out: &'static str) {
        if !std::mem::replace(&mut self.stopped, true) {
            self.found.faults.push(Fault { at, concerns: Concerns::all(), problem, way_out, hides_the_rest: true });
        }
    }
}
