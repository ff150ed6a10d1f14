//! What a subject holds.

use std::cell::{Cell, OnceCell};

use deputy_core::{Access, Cluster, Failure, Lookup, quoted, some_of};
use deputy_json::Json;
use deputy_workload::operators::kubernetes;
use k8s_openapi::api::rbac::v1::PolicyRule;

use crate::binding::{Binding, Identity};
use crate::permission::{Permission, shared};
use crate::roles::{Roles, Rules};

pub static ROLE_BINDINGS: Lookup = Lookup::list(&kubernetes::ROLE_BINDING, &["roleRef", "subjects"]);
pub static CLUSTER_ROLE_BINDINGS: Lookup = Lookup::list(&kubernetes::CLUSTER_ROLE_BINDING, &["roleRef", "subjects"]);

/// Two rules' long lists multiply. Past this many, the next permission counts as not excused.
const MAX_EXCUSED: usize = 10_000;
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
        let before = self.before.as_deref().unwrap_or_default();
        let is_excused =
            |permission: &Permission| excused.iter().copied().chain(before).any(|rule| permission.is_covered_by(rule));
        let added: Vec<&PolicyRule> = self.rules.iter().filter(|rule| !before.contains(rule)).collect();
        let given = sought.iter().flat_map(|sought| added.iter().flat_map(move |rule| shared(rule, sought)));
        let unexcused =
            given.enumerate().filter(|(position, permission)| *position >= MAX_EXCUSED || !is_excused(permission));
        let mut found = Vec::new();
        for (_, permission) in unexcused.take(MAX_FOUND) {
            if !found.contains(&permission) {
                found.push(permission);
            }
        }
        found
    }
}

/// The cluster's RBAC. It lists each kind at most once.
pub struct Rbac<'a> {
    cluster: &'a dyn Cluster,
    bindings: OnceCell<Result<Vec<Binding<'a>>, Failure>>,
    roles: Roles<'a>,
    fresh_reads: Cell<usize>,
}

impl<'a> Rbac<'a> {
    pub fn new(cluster: &'a dyn Cluster) -> Self {
        Self { cluster, bindings: OnceCell::new(), roles: Roles::new(cluster, None), fresh_reads: Cell::new(0) }
    }

    /// The bindings that `picks` takes, by namespace and name, so that messages are stable.
    pub(crate) fn bindings(&self, picks: impl FnMut(&&Binding<'a>) -> bool) -> Result<Vec<Binding<'a>>, Failure> {
        let all = self.bindings.get_or_init(|| {
            let namespaced =
                |object: Json<'a>| Binding { object, namespace: object.text_at(&["metadata", "namespace"]) };
            let cluster_wide =
                self.cluster.list(&CLUSTER_ROLE_BINDINGS)?.into_iter().map(|object| Binding { object, namespace: "" });
            Ok(cluster_wide.chain(self.cluster.list(&ROLE_BINDINGS)?.into_iter().map(namespaced)).collect())
        });
        let mut picked: Vec<_> = all.as_ref().map_err(Failure::clone)?.iter().filter(picks).copied().collect();
        picked.sort_unstable_by_key(|binding| (binding.namespace, binding.name()));
        Ok(picked)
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
        for binding in self.bindings(|binding| binding.holders().any(|(holder, _)| holder.includes(identity)))? {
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
