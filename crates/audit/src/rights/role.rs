//! What one role allows, worked out once however many bindings it has.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use deputy_rbac::{Permission, PolicyRule, Rbac, RoleKey};
use typed_arena::Arena;

use crate::kinds::Served;

pub const CREATE: &[&str] = &["create"];
pub const CHANGE: &[&str] = &["patch", "update"];
pub const WRITE: &[&str] = &["create", "patch", "update"];
pub const READ: &[&str] = &["get", "list", "watch"];

/// Any of some verbs on one resource. Each is a `static`, and is told by its address.
pub struct Right {
    pub verbs: &'static [&'static str],
    pub resource: &'static str,
    pub group: &'static str,
    /// No RoleBinding gives it.
    pub is_cluster_wide: bool,
}

impl Right {
    pub const fn to(verbs: &'static [&'static str], resource: &'static str, group: &'static str) -> Self {
        Self { verbs, resource, group, is_cluster_wide: false }
    }

    pub const fn cluster_wide(self) -> Self {
        Self { is_cluster_wide: true, ..self }
    }
}

pub static READ_SECRETS: Right = Right::to(READ, "secrets", "");

/// Which objects a right is wanted for.
#[derive(Clone, Copy)]
pub enum Object<'n> {
    Every,
    Named(&'n str),
    /// At least one, whatever its name.
    Some,
}

/// What a role lets its holder do to a kind, and to which object if not to any.
pub struct Write {
    pub kind: usize,
    pub verb: &'static str,
    pub name: Option<String>,
    pub(super) resource: (String, String),
}

/// A verb, and the position of a rule that has it.
type Matches = Rc<[(&'static str, usize)]>;

pub struct Role {
    pub rules: Rc<[PolicyRule]>,
    pub writes: Vec<Write>,
    pub has_everything: bool,
    /// It only reads what leads nowhere, so no step starts from it.
    pub is_idle: bool,
    matches: RefCell<Vec<(&'static Right, Matches)>>,
}

fn entries(list: &Option<Vec<String>>) -> &[String] {
    list.as_deref().unwrap_or_default()
}

/// Whether a rule has a verb on a resource, for at least one object.
fn has(rule: &PolicyRule, verb: &str, resource: &str, group: &str) -> bool {
    let name = entries(&rule.resource_names).first().map(String::as_str);
    Permission { group, resource, verb, name }.is_covered_by(rule)
}

impl Role {
    pub fn new(rules: Rc<[PolicyRule]>, kinds: &[Served]) -> Self {
        let everything = Permission { group: "*", resource: "*", verb: "*", name: None };
        let only_reads = |rule: &PolicyRule| {
            let opens = ["secrets", "pods/exec", "pods/attach", "nodes/proxy"];
            rule.verbs.iter().all(|verb| READ.contains(&verb.as_str()))
                && !opens.iter().any(|resource| READ.iter().any(|verb| has(rule, verb, resource, "")))
        };
        let mut role = Self {
            has_everything: rules.iter().any(|rule| everything.is_covered_by(rule)),
            is_idle: rules.iter().all(only_reads),
            rules: Rc::clone(&rules),
            writes: Vec::new(),
            matches: RefCell::default(),
        };
        let groups: BTreeSet<_> = rules.iter().flat_map(|rule| entries(&rule.api_groups)).map(String::as_str).collect();
        for (position, kind) in kinds.iter().enumerate() {
            if !role.is_idle && (groups.contains(kind.description.group) || groups.contains("*")) {
                role.add_writes(position, kind);
            }
        }
        role
    }

    fn add_writes(&mut self, kind: usize, Served { description, .. }: &Served) {
        for verbs in [CREATE, CHANGE] {
            let mut names = Vec::new();
            for (verb, position) in self.rules_with(verbs, description.plural, description.group) {
                match entries(&self.rules[position].resource_names) {
                    [] => names.push((None, verb)),
                    listed => names.extend(listed.iter().map(|name| (Some(name.clone()), verb))),
                }
            }
            names.sort();
            names.dedup_by(|one, other| one.0 == other.0 || other.0.is_none());
            let resource = || (description.plural.into(), description.group.into());
            self.writes.extend(names.into_iter().map(|(name, verb)| Write { kind, verb, name, resource: resource() }));
        }
    }

    fn rules_with(&self, verbs: &'static [&'static str], resource: &str, group: &str) -> Vec<(&'static str, usize)> {
        let mut found = Vec::new();
        for &verb in verbs {
            for (position, rule) in self.rules.iter().enumerate() {
                if has(rule, verb, resource, group) {
                    found.push((verb, position));
                }
            }
        }
        found
    }

    fn matches(&self, right: &'static Right) -> Matches {
        let mut known = self.matches.borrow_mut();
        if let Some((_, matches)) = known.iter().find(|(own, _)| std::ptr::eq(*own, right)) {
            return Rc::clone(matches);
        }
        let matches: Matches = self.rules_with(right.verbs, right.resource, right.group).into();
        known.push((right, Rc::clone(&matches)));
        matches
    }

    /// The first of the right's verbs that it has.
    pub fn allows(&self, right: &'static Right, object: Object) -> Option<&'static str> {
        let takes_in = |position: usize| match (entries(&self.rules[position].resource_names), object) {
            ([], _) | (_, Object::Some) => true,
            (_, Object::Every) => false,
            (names, Object::Named(name)) => names.iter().any(|own| own == name),
        };
        self.matches(right).iter().find(|&&(_, position)| takes_in(position)).map(|&(verb, _)| verb)
    }

    pub fn may_patch(&self, resource: &str, group: &str, name: &str) -> bool {
        let patch = Permission { group, resource, verb: "patch", name: Some(name) };
        self.rules.iter().any(|rule| patch.is_covered_by(rule))
    }

    /// The objects that its rules for a right are kept to.
    pub fn names_for(&self, right: &'static Right) -> Vec<&str> {
        let matches = self.matches(right);
        let names = matches.iter().flat_map(|&(_, position)| entries(&self.rules[position].resource_names));
        names.map(String::as_str).collect()
    }
}

/// The cluster's roles.
pub struct Roles<'a> {
    pub rbac: Rbac<'a>,
    kinds: &'a [Served<'a>],
    arena: &'a Arena<Role>,
    known: RefCell<HashMap<RoleKey<'a>, Option<&'a Role>>>,
}

impl<'a> Roles<'a> {
    pub fn new(rbac: Rbac<'a>, kinds: &'a [Served<'a>], arena: &'a Arena<Role>) -> Self {
        Self { rbac, kinds, arena, known: RefCell::default() }
    }

    /// `None` for one that isn't there, or can't be read.
    pub fn get(&self, key: RoleKey<'a>) -> Option<&'a Role> {
        let read = || self.rbac.rules_of(key).ok().flatten().map(|rules| self.keep(rules));
        *self.known.borrow_mut().entry(key).or_insert_with(read)
    }

    pub fn keep(&self, rules: Rc<[PolicyRule]>) -> &'a Role {
        self.arena.alloc(Role::new(rules, self.kinds))
    }
}
