//! Who holds what.

mod gain;
pub mod role;
mod view;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::rc::Rc;

use deputy_core::quoted;
use deputy_rbac::{Binding, Holder, Identity, RoleKey};

pub use gain::{Gains, Rank};
use role::{Role, Roles};
pub use view::{Permit, View};

use crate::witness::NAME;

const AUTHENTICATED: &str = "system:authenticated";
const UNAUTHENTICATED: &str = "system:unauthenticated";
pub const CLUSTER_ADMIN: RoleKey = RoleKey { namespace: "", name: "cluster-admin" };

/// A role, held somewhere.
#[derive(Clone, Copy)]
pub struct Grant<'a> {
    /// `None` for a role that a step has taken.
    pub binding: Option<Binding<'a>>,
    /// Empty for all.
    pub namespace: &'a str,
    pub key: RoleKey<'a>,
    pub role: &'a Role,
}

/// A binding's namespace and name.
pub type BindingKey<'a> = (&'a str, &'a str);

impl<'a> Grant<'a> {
    pub fn is_cluster_wide(&self) -> bool {
        self.namespace.is_empty()
    }

    pub fn binding_key(&self) -> Option<BindingKey<'a>> {
        self.binding.map(|binding| (binding.namespace, binding.name()))
    }

    /// `RoleBinding "x" to ClusterRole "y"`
    pub fn source(&self) -> String {
        self.binding.map_or(self.key.to_string(), |binding| binding.to_string())
    }
}

/// `in namespace "x"`, or `cluster-wide`.
pub fn reach_of(namespace: &str) -> String {
    if namespace.is_empty() { "cluster-wide".into() } else { format!("in namespace {}", quoted(namespace)) }
}

impl fmt::Display for Grant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.source(), reach_of(self.namespace))
    }
}

/// What the bindings that name one subject give it.
#[derive(Default)]
pub struct Holdings<'a> {
    pub cluster_wide: Vec<Grant<'a>>,
    pub by_namespace: BTreeMap<&'a str, Vec<Grant<'a>>>,
}

impl<'a> Holdings<'a> {
    pub fn add(&mut self, grant: Grant<'a>) {
        match grant.namespace {
            "" => self.cluster_wide.push(grant),
            namespace => self.by_namespace.entry(namespace).or_default().push(grant),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Grant<'a>> {
        self.cluster_wide.iter().chain(self.by_namespace.values().flatten())
    }

    /// Those that are bound there, or cluster-wide for the empty namespace.
    pub fn bound_in(&self, namespace: &str) -> &[Grant<'a>] {
        if namespace.is_empty() {
            &self.cluster_wide
        } else {
            self.by_namespace.get(namespace).map_or(&[], Vec::as_slice)
        }
    }
}

/// Someone who acts, with all that they hold.
pub struct Actor<'a> {
    pub identity: Identity,
    pub own: Rc<Holdings<'a>>,
    /// Those that the API server puts it in.
    pub groups: Vec<(Holder<'a>, Rc<Holdings<'a>>)>,
}

impl<'a> Actor<'a> {
    pub fn holdings(&self) -> impl Iterator<Item = &Rc<Holdings<'a>>> {
        [&self.own].into_iter().chain(self.groups.iter().map(|(_, holdings)| holdings))
    }

    /// All that hold in a namespace. For the empty one, those that hold cluster-wide.
    pub fn grants_in(&self, namespace: &str) -> impl Iterator<Item = &Grant<'a>> {
        let local = self.holdings().filter_map(move |holdings| holdings.by_namespace.get(namespace)).flatten();
        local.chain(self.holdings().flat_map(|holdings| &holdings.cluster_wide))
    }

    pub fn is_admin(&self) -> bool {
        self.grants_in("").any(|grant| grant.role.has_everything)
    }

    /// Someone whom nothing names, with these grants alone.
    pub fn holding(own: Holdings<'a>) -> Self {
        Self { identity: identity_of(Holder::User(NAME)), own: Rc::new(own), groups: Vec::new() }
    }
}

pub struct Rights<'a> {
    pub holders: BTreeMap<Holder<'a>, Rc<Holdings<'a>>>,
    groups: HashMap<&'a str, Rc<Holdings<'a>>>,
    actors: RefCell<HashMap<Holder<'a>, Rc<Actor<'a>>>>,
}

impl<'a> Rights<'a> {
    /// `is_bound` can take a subject off a binding.
    pub fn of(bindings: &[Binding<'a>], roles: &Roles<'a>, is_bound: impl Fn(&Grant<'a>, Holder<'a>) -> bool) -> Self {
        let mut holders: BTreeMap<_, Holdings> = BTreeMap::new();
        for &binding in bindings {
            let key = binding.role();
            let Some(role) = roles.get(key) else { continue };
            let grant = Grant { binding: Some(binding), namespace: binding.namespace, key, role };
            for (holder, _) in binding.holders().filter(|&(holder, _)| is_bound(&grant, holder)) {
                holders.entry(holder).or_default().add(grant);
            }
        }
        let holders: BTreeMap<_, _> = holders.into_iter().map(|(holder, own)| (holder, Rc::new(own))).collect();
        let mut groups = HashMap::new();
        for (holder, holdings) in &holders {
            if let Holder::Group(name) = holder {
                groups.insert(*name, Rc::clone(holdings));
            }
        }
        Self { holders, groups, actors: RefCell::default() }
    }

    pub fn actor(&self, holder: Holder<'a>) -> Rc<Actor<'a>> {
        let build = || {
            let identity = identity_of(holder);
            let bound = identity.groups.iter().filter_map(|name| self.groups.get_key_value(name.as_str()));
            let groups = bound.map(|(&name, holdings)| (Holder::Group(name), Rc::clone(holdings)));
            let groups = groups.filter(|(group, _)| *group != holder).collect();
            Rc::new(Actor { own: self.holders.get(&holder).cloned().unwrap_or_default(), groups, identity })
        };
        Rc::clone(self.actors.borrow_mut().entry(holder).or_insert_with(build))
    }
}

/// For a group, someone who is in it and nothing else.
fn identity_of(holder: Holder) -> Identity {
    let member = |user: &str, groups: &[&str]| Identity {
        user: user.into(),
        groups: groups.iter().map(|&group| group.into()).collect(),
    };
    match (holder, holder.accounts()) {
        (Holder::User("system:anonymous") | Holder::Group(UNAUTHENTICATED), _) => {
            member("system:anonymous", &[UNAUTHENTICATED])
        }
        (Holder::User(name), _) => member(name, &[AUTHENTICATED]),
        (_, Some((Some(namespace), name))) => Identity::of_account(namespace, name.unwrap_or(NAME)),
        (Holder::Group(name), _) => member(NAME, &[name, AUTHENTICATED]),
        (Holder::Account { namespace, name }, _) => Identity::of_account(namespace, name),
    }
}
