//! What one actor would gain with another's rights.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use deputy_core::{quoted, some_of};
use deputy_rbac::{Holder, Permission, PolicyRule, rule, shared};
use serde::Serialize;

use super::role::{Object, READ_SECRETS, Role};
use super::{AUTHENTICATED, Actor, Grant, UNAUTHENTICATED, reach_of};

/// Long lists in one rule multiply. Past this many, the next permission counts as new.
const MAX_COMPARED: usize = 20_000;
/// More than a report shows.
const MAX_LISTED: usize = 100;

/// The worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rank {
    ClusterAdmin,
    SecretsElsewhere,
    Other,
}

pub struct Gains {
    everything: PolicyRule,
    /// Whether the last of some roles has anything that the others lack.
    compared: RefCell<HashMap<Vec<*const Role>, bool>>,
}

impl Default for Gains {
    fn default() -> Self {
        Self { everything: rule(&["*"], &["*"], &["*"]), compared: RefCell::default() }
    }
}

impl Grant<'_> {
    /// Kubernetes gives everyone a few harmless rights.
    pub fn is_stock(&self) -> bool {
        let is_everyone =
            |holder| matches!(holder, Holder::Group("system:serviceaccounts" | AUTHENTICATED | UNAUTHENTICATED));
        self.binding.is_some_and(|binding| {
            binding.name().starts_with("system:")
                && self.role.is_idle_but_for_reviews()
                && binding.holders().all(|(own, _)| is_everyone(own))
        })
    }
}

impl Role {
    fn is_idle_but_for_reviews(&self) -> bool {
        let is_review = |rule: &PolicyRule| rule.resources.iter().flatten().all(|name| name.starts_with("selfsubject"));
        self.is_idle || self.rules.iter().all(is_review)
    }
}

impl<'a> Actor<'a> {
    /// The empty namespace is all.
    pub fn reads_secrets(&self, namespace: &str) -> bool {
        self.grants_in(namespace).any(|grant| grant.role.allows(&READ_SECRETS, Object::Every).is_some())
    }

    /// Its grants, without those of the groups that the other is in too.
    fn grants_beyond(&self, other: &Self) -> impl Iterator<Item = &Grant<'a>> {
        let unshared = self.holdings().filter(|own| !other.holdings().any(|others| Rc::ptr_eq(own, others)));
        unshared.flat_map(|holdings| holdings.all()).filter(|grant| !grant.is_stock())
    }
}

impl Gains {
    /// `None` if `actor` holds all that `other` does. Secrets are elsewhere if they aren't in `home`.
    pub fn rank<'a>(&self, actor: &Actor<'a>, other: &Actor<'a>, home: &str) -> Option<Rank> {
        let mut worst = None;
        for grant in other.grants_beyond(actor) {
            let rank = rank_of(grant, actor, home);
            if worst.is_none_or(|worst| rank < worst) && (rank != Rank::Other || self.adds_anything(grant, actor)) {
                worst = Some(rank);
            }
        }
        worst.filter(|_| !actor.is_admin())
    }

    /// Each grant that gives something new, the worst first.
    pub fn describe<'a>(&self, actor: &Actor<'a>, other: &Actor<'a>, home: &str) -> Vec<String> {
        let mut found = Vec::new();
        for grant in other.grants_beyond(actor).filter(|grant| self.adds_anything(grant, actor)).take(MAX_LISTED) {
            let new = self.new_permissions(grant, actor).take(MAX_LISTED);
            let new: BTreeSet<_> = new.map(|one| (!matches!(one.resource, "*" | "secrets"), one)).collect();
            let words = new.iter().map(|(_, permission)| match permission {
                Permission { group: "*", resource: "*", verb: "*", name: None } => "every right".into(),
                _ => quoted(&permission.to_string()),
            });
            let text = format!("{} {}, through {}", some_of(words), reach_of(grant.namespace), grant.source());
            found.push((rank_of(grant, actor, home), text));
        }
        found.sort();
        found.into_iter().map(|(_, text)| text).collect()
    }

    fn adds_anything<'a>(&self, grant: &Grant<'a>, actor: &Actor<'a>) -> bool {
        let roles = actor.grants_in(grant.namespace).chain([grant]).map(|own| std::ptr::from_ref(own.role)).collect();
        *self.compared.borrow_mut().entry(roles).or_insert_with(|| self.new_permissions(grant, actor).next().is_some())
    }

    fn new_permissions<'s, 'a: 's>(
        &'s self,
        grant: &Grant<'a>,
        actor: &Actor<'a>,
    ) -> impl Iterator<Item = Permission<'s>> + use<'s, 'a> {
        let held: Rc<[&PolicyRule]> = actor.grants_in(grant.namespace).flat_map(|own| own.role.rules.iter()).collect();
        // An aggregated role has its parts' very rules.
        let rules: Vec<_> = grant.role.rules.iter().filter(|own| !held.contains(own)).collect();
        let all = rules.into_iter().flat_map(|own| shared(own, &self.everything)).enumerate();
        let is_new = move |(position, permission): &(usize, Permission)| {
            *position >= MAX_COMPARED || !held.iter().any(|own| permission.is_covered_by(own))
        };
        all.filter(is_new).map(|(_, permission)| permission)
    }
}

/// How bad a grant is by itself. What else it leads to is a matter of further steps.
fn rank_of<'a>(grant: &Grant<'a>, actor: &Actor<'a>, home: &str) -> Rank {
    let reads_secrets = grant.role.allows(&READ_SECRETS, Object::Some).is_some();
    if grant.namespace.is_empty() && grant.role.has_everything {
        Rank::ClusterAdmin
    } else if reads_secrets
        && (grant.namespace.is_empty() || grant.namespace != home)
        && !actor.reads_secrets(grant.namespace)
        && !holds_role(actor, grant)
    {
        Rank::SecretsElsewhere
    } else {
        Rank::Other
    }
}

fn holds_role<'a>(actor: &Actor<'a>, grant: &Grant<'a>) -> bool {
    actor.grants_in(grant.namespace).any(|own| std::ptr::eq(own.role, grant.role))
}
