//! Who holds what, and what one would gain as another.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use deputy_core::{Cluster, quoted, some_of};
use deputy_manifests::Snapshot;
use deputy_rbac::{
    Binding, CLUSTER_ROLE_BINDINGS, Grant, Holder, Identity, Permission, ROLE_BINDINGS, Rbac, RoleKey, rule, shared,
};
use serde::Serialize;

const AUTHENTICATED: &str = "system:authenticated";
const ALL_ACCOUNTS: &str = "system:serviceaccounts";
const RBAC: &str = "rbac.authorization.k8s.io";

/// Each of these, held cluster-wide, leads to every other right: group, resources and verbs.
const AS_GOOD_AS_ADMIN: [(&str, &[&str], &[&str]); 6] = [
    (RBAC, &["clusterroles"], &["escalate", "bind"]),
    ("", &["users", "groups", "serviceaccounts"], &["impersonate"]),
    ("", &["serviceaccounts/token"], &["create"]),
    ("", &["nodes/proxy"], &["get", "create"]),
    ("admissionregistration.k8s.io", &["mutatingwebhookconfigurations"], &["create", "update", "patch"]),
    ("", &["pods/exec"], &["create"]),
];

/// The worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rank {
    ClusterAdmin,
    SecretsElsewhere,
    Other,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gain {
    pub rank: Rank,
    /// Each binding that gives something new, with the worst of it.
    pub grants: Vec<String>,
}

/// A user, a group or an account, with all that it holds.
pub struct Actor<'a> {
    pub holder: Holder<'a>,
    pub identity: Identity,
    pub grants: Vec<Grant<'a>>,
}

/// What a role gives beyond some others, the worst first.
type Surplus = Option<(Rank, String)>;
/// The roles that are held, the role that is gained, and whether that is cluster-wide and elsewhere.
type Comparison<'a> = (Vec<RoleKey<'a>>, RoleKey<'a>, [bool; 2]);

pub struct Rights<'a> {
    pub rbac: Rbac<'a>,
    /// Each subject's bindings.
    pub holders: BTreeMap<Holder<'a>, Vec<Binding<'a>>>,
    actors: RefCell<HashMap<Holder<'a>, Rc<Actor<'a>>>>,
    surpluses: RefCell<HashMap<Comparison<'a>, Surplus>>,
}

impl<'a> Rights<'a> {
    pub fn of(cluster: &'a Snapshot<'a>) -> Self {
        let mut holders: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for lookup in [&CLUSTER_ROLE_BINDINGS, &ROLE_BINDINGS] {
            for binding in cluster.list(lookup).unwrap_or_default().into_iter().map(Binding::stored) {
                binding.holders().for_each(|(holder, _)| holders.entry(holder).or_default().push(binding));
            }
        }
        Self { rbac: Rbac::new(cluster), holders, actors: RefCell::default(), surpluses: RefCell::default() }
    }

    pub fn actor(&self, holder: Holder<'a>) -> Rc<Actor<'a>> {
        let build = || {
            let identity = identity_of(holder);
            Rc::new(Actor { holder, grants: self.rbac.held_by(&identity).unwrap_or_default(), identity })
        };
        Rc::clone(self.actors.borrow_mut().entry(holder).or_insert_with(build))
    }

    /// Whether it is a part of Kubernetes itself. An add-on in kube-system is not.
    pub fn is_component(&self, holder: Holder) -> bool {
        let is_reserved = |name: &str| name.starts_with("system:") || name.starts_with("kubeadm:");
        match holder {
            Holder::Account { namespace, .. } => {
                namespace == "kube-system"
                    && self.holders.get(&holder).into_iter().flatten().all(|binding| is_reserved(binding.name()))
            }
            Holder::User(name) => is_reserved(name) && name != "system:anonymous",
            Holder::Group(name) => is_reserved(name) && holder.accounts().is_none() && name != "system:unauthenticated",
        }
    }

    /// The roles that bindings name, and that aren't there.
    pub fn missing_roles(&self) -> BTreeSet<String> {
        let mut missing = BTreeSet::new();
        for (&holder, bindings) in &self.holders {
            let actor = self.actor(holder);
            let held: BTreeSet<_> = actor.grants.iter().map(|grant| grant.binding.role()).collect();
            missing.extend(
                bindings.iter().map(Binding::role).filter(|role| !held.contains(role)).map(|role| role.to_string()),
            );
        }
        missing
    }

    /// What an account holds, and the actor doesn't. Secrets are elsewhere if they aren't in `home`.
    pub fn gain(&self, actor: &Actor<'a>, account: &Actor<'a>, home: &str) -> Option<Gain> {
        // Kubernetes gives every account a few harmless rights.
        let is_stock = |grant: &Grant| {
            grant.binding.name().starts_with("system:")
                && grant.binding.holders().all(|(own, _)| {
                    matches!(own, Holder::Group(ALL_ACCOUNTS | AUTHENTICATED | "system:unauthenticated"))
                })
        };
        let mut found = Vec::new();
        for grant in account.grants.iter().filter(|grant| !is_stock(grant)) {
            let namespace = grant.binding.namespace;
            let held: Vec<_> = actor
                .grants
                .iter()
                .filter(|own| own.binding.namespace.is_empty() || own.binding.namespace == namespace)
                .collect();
            let place = [namespace.is_empty(), namespace != home];
            let key = (held.iter().map(|own| own.binding.role()).collect(), grant.binding.role(), place);
            let mut surpluses = self.surpluses.borrow_mut();
            let surplus = surpluses.entry(key).or_insert_with(|| surplus(grant, &held, place));
            found.extend(surplus.iter().map(|(rank, listed)| {
                (*rank, format!("{listed} {}, through {}", grant.binding.reach(), grant.binding))
            }));
        }
        found.sort();
        Some(Gain { rank: found.first()?.0, grants: found.into_iter().map(|(_, text)| text).collect() })
    }
}

impl Actor<'_> {
    /// The empty namespace is all.
    pub fn may(&self, verb: &str, resource: &str, namespace: &str) -> bool {
        self.grants.iter().any(|grant| grant.allows(Permission { group: "", resource, verb, name: None }, namespace))
    }

    pub fn reads_secrets(&self, namespace: &str) -> bool {
        ["get", "list"].iter().any(|verb| self.may(verb, "secrets", namespace))
    }
}

/// For a group, someone who is in it and nothing else.
fn identity_of(holder: Holder) -> Identity {
    let member = |user: &str, groups: &[&str]| Identity {
        user: user.into(),
        groups: groups.iter().map(|&group| group.into()).collect(),
    };
    match (holder, holder.accounts()) {
        (Holder::User("system:anonymous") | Holder::Group("system:unauthenticated"), _) => {
            member("system:anonymous", &["system:unauthenticated"])
        }
        (Holder::User(name), _) => member(name, &[AUTHENTICATED]),
        (_, Some((Some(namespace), name))) => Identity::of_account(namespace, name.unwrap_or(super::witness::NAME)),
        (Holder::Group(name), _) => member(super::witness::NAME, &[name, AUTHENTICATED]),
        (Holder::Account { namespace, name }, _) => Identity::of_account(namespace, name),
    }
}

fn surplus(grant: &Grant, held: &[&Grant], [is_cluster_wide, is_elsewhere]: [bool; 2]) -> Surplus {
    /// Long lists in one rule multiply.
    const MAX_COMPARED: usize = 20_000;
    if held.iter().any(|own| own.binding.role() == grant.binding.role()) {
        return None;
    }
    let everything = rule(&["*"], &["*"], &["*"]);
    let is_held =
        |permission: &Permission| held.iter().flat_map(|own| own.rules()).any(|rule| permission.is_covered_by(rule));
    let rank_of = |&Permission { group, resource, verb, name }: &Permission| {
        let takes_in = |(own_group, resources, verbs): (&str, &[&str], &[&str])| {
            [own_group, "*"].contains(&group)
                && (resource == "*" || resources.contains(&resource))
                && (verb == "*" || verbs.contains(&verb))
        };
        if is_cluster_wide && name.is_none() && AS_GOOD_AS_ADMIN.into_iter().any(takes_in) {
            Rank::ClusterAdmin
        } else if is_elsewhere && takes_in(("", &["secrets"], &["get", "list", "watch"])) {
            Rank::SecretsElsewhere
        } else {
            Rank::Other
        }
    };
    let all = grant.rules().iter().flat_map(|own| shared(own, &everything)).take(MAX_COMPARED);
    let new: BTreeSet<_> =
        all.filter(|permission| !is_held(permission)).map(|permission| (rank_of(&permission), permission)).collect();
    let word = |(_, permission): &(Rank, Permission)| match permission {
        Permission { group: "*", resource: "*", verb: "*", name: None } => "every right".into(),
        _ => quoted(&permission.to_string()),
    };
    Some((new.first()?.0, some_of(new.iter().map(word))))
}
