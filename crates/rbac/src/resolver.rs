//! What a subject holds.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use deputy_core::{Access, Cluster, Failure, Lookup, quoted, some_of};
use deputy_json::Json;
use deputy_workload::operators::kubernetes;
use k8s_openapi::api::rbac::v1::PolicyRule;

use crate::binding::{Binding, Holder, Identity};
use crate::permission::{Permission, may_share, shared, size};
use crate::roles::{Roles, Rules};

pub static ROLE_BINDINGS: Lookup = Lookup::list(&kubernetes::ROLE_BINDING, &["roleRef", "subjects"]);
pub static CLUSTER_ROLE_BINDINGS: Lookup = Lookup::list(&kubernetes::CLUSTER_ROLE_BINDING, &["roleRef", "subjects"]);

/// Two rules' long lists multiply. Past this many, the next permission counts as not excused.
const MAX_EXCUSED: usize = 10_000;
/// The same, for the entries of rules that those permissions are held against.
const MAX_COMPARED: usize = 500_000;
/// More than a message shows.
const MAX_FOUND: usize = 200;

const MAX_FRESH_READS: usize = 10;

/// The rules that one binding gives.
pub struct Grant<'a> {
    pub binding: Binding<'a>,
    pub(crate) rules: Rules,
    /// What it gave before the change that is being judged.
    pub(crate) before: Option<Rules>,
}

impl Grant<'_> {
    /// Whether it allows a request in `namespace`, which is empty for one across the cluster.
    pub fn allows(&self, permission: Permission, namespace: &str) -> bool {
        (self.binding.namespace.is_empty() || self.binding.namespace == namespace)
            && self.rules.iter().any(|rule| permission.is_covered_by(rule))
    }

    /// `"get pods" in namespace "x", through RoleBinding …`, with `remark` after the place.
    pub fn describe(&self, permissions: &[Permission], remark: &str) -> String {
        let listed = some_of(permissions.iter().map(|permission| quoted(&permission.to_string())));
        format!("{listed} {}{remark}, through {}", self.binding.reach(), self.binding)
    }

    /// What it newly gives of `sought`, and no rule of `excused` covers. In the order of `sought`.
    pub fn gives<'s>(&'s self, sought: &'s [PolicyRule], excused: &[&PolicyRule]) -> Vec<Permission<'s>> {
        let matters = |rule: &&PolicyRule| sought.iter().any(|sought| may_share(rule, sought));
        let before: Vec<_> = self.before.as_deref().unwrap_or_default().iter().filter(matters).collect();
        let is_old = |position: usize, rule| {
            before.get(position) == Some(&rule) || (before.len() <= MAX_FOUND && before.contains(&rule))
        };
        let added: Vec<_> =
            self.rules.iter().filter(matters).enumerate().filter(|&(position, rule)| !is_old(position, rule)).collect();
        let excusing = || excused.iter().chain(&before);
        let most = MAX_EXCUSED.min(MAX_COMPARED / excusing().map(|rule| size(rule)).sum::<usize>().max(1));
        let of_sought = |sought| {
            added
                .iter()
                .filter(move |(_, rule)| may_share(rule, sought))
                .flat_map(move |(_, rule)| shared(rule, sought))
        };
        let is_excused = |permission: &Permission| excusing().any(|rule| permission.is_covered_by(rule));
        let given = sought.iter().flat_map(of_sought).enumerate();
        let unexcused = given.filter(|(position, permission)| *position >= most || !is_excused(permission));
        let mut found = Vec::new();
        for (_, permission) in unexcused.take(MAX_FOUND) {
            if !found.contains(&permission) {
                found.push(permission);
            }
        }
        found
    }
}

/// Works out what a role gives once, however many bindings and subjects it has.
pub struct Gifts<'s> {
    sought: &'s [PolicyRule],
    known: Vec<Gift<'s>>,
}

/// A grant, what was excused, and what it gave.
type Gift<'s> = (&'s Grant<'s>, Vec<&'s PolicyRule>, Rc<[Permission<'s>]>);

impl<'s> Gifts<'s> {
    pub fn of(sought: &'s [PolicyRule]) -> Self {
        Self { sought, known: Vec::new() }
    }

    /// As [`Grant::gives`].
    pub fn given_by(&mut self, grant: &'s Grant<'s>, excused: Vec<&'s PolicyRule>) -> Rc<[Permission<'s>]> {
        let is_same = |(other, others, _): &&(&Grant, Vec<&PolicyRule>, _)| {
            Rc::ptr_eq(&other.rules, &grant.rules) && *others == excused
        };
        if let Some((_, _, given)) = self.known.iter().find(is_same) {
            return given.clone();
        }
        let given: Rc<[_]> = grant.gives(self.sought, &excused).into();
        self.known.push((grant, excused, given.clone()));
        given
    }
}

/// The cluster's RBAC. It lists each kind at most once.
pub struct Rbac<'a> {
    cluster: &'a dyn Cluster,
    bindings: OnceCell<Result<Vec<Binding<'a>>, Failure>>,
    /// Each subject of each binding.
    holders: OnceCell<Vec<(Holder<'a>, Binding<'a>)>>,
    roles: Roles<'a>,
    fresh_reads: Cell<usize>,
}

impl<'a> Rbac<'a> {
    pub fn new(cluster: &'a dyn Cluster) -> Self {
        Self {
            cluster,
            bindings: OnceCell::new(),
            holders: OnceCell::new(),
            roles: Roles::new(cluster, None),
            fresh_reads: Cell::new(0),
        }
    }

    fn all_bindings(&self) -> Result<&[Binding<'a>], Failure> {
        let all = self.bindings.get_or_init(|| {
            let namespaced =
                |object: Json<'a>| Binding { object, namespace: object.text_at(&["metadata", "namespace"]) };
            let cluster_wide =
                self.cluster.list(&CLUSTER_ROLE_BINDINGS)?.into_iter().map(|object| Binding { object, namespace: "" });
            Ok(cluster_wide.chain(self.cluster.list(&ROLE_BINDINGS)?.into_iter().map(namespaced)).collect())
        });
        all.as_deref().map_err(Failure::clone)
    }

    pub(crate) fn bindings(&self, picks: impl FnMut(&&Binding<'a>) -> bool) -> Result<Vec<Binding<'a>>, Failure> {
        Ok(in_order(self.all_bindings()?.iter().filter(picks).copied().collect()))
    }

    /// Answers a SubjectAccessReview.
    pub fn allows(&self, access: Access) -> Result<bool, Failure> {
        let identity =
            Identity { user: access.user.into(), groups: access.groups.iter().map(|&group| group.into()).collect() };
        let name = Some(access.name).filter(|name| !name.is_empty());
        let permission = Permission { group: access.group, resource: access.resource, verb: access.verb, name };
        Ok(self.held_by(&identity)?.iter().any(|grant| grant.allows(permission, access.namespace)))
    }

    /// All that `identity` holds, in any namespace. A binding to a role that doesn't exist gives nothing.
    pub fn held_by(&self, identity: &Identity) -> Result<Vec<Grant<'a>>, Failure> {
        let mut grants = Vec::new();
        let all = self.all_bindings()?;
        let holders = self.holders.get_or_init(|| {
            all.iter().flat_map(|&binding| binding.holders().map(move |(holder, _)| (holder, binding))).collect()
        });
        let own = identity.holders();
        for binding in
            in_order(holders.iter().filter(|(holder, _)| own.contains(holder)).map(|(_, binding)| *binding).collect())
        {
            let mut rules = self.roles.rules(binding.role())?;
            // The list lags, so a role may have come a moment after it. A few are read again.
            if rules.is_none() && self.fresh_reads.replace(self.fresh_reads.get() + 1) < MAX_FRESH_READS {
                rules = Roles::fresh_rules(self.cluster, binding.role())?;
            }
            grants.extend(rules.map(|rules| Grant { binding, rules, before: None }));
        }
        Ok(grants)
    }
}

/// By namespace and name, so that messages are stable.
fn in_order(mut bindings: Vec<Binding>) -> Vec<Binding> {
    bindings.dedup_by_key(|binding| binding.object.place());
    bindings.sort_unstable_by_key(|binding| (binding.namespace, binding.name()));
    bindings
}
