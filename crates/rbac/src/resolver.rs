//! What a subject holds, and who holds a permission.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;

use deputy_core::{Access, Cluster, Failure};

use crate::PolicyRule;
use crate::binding::{Identity, RoleKey};
use crate::grant::Grant;
use crate::index::{CLUSTER_ROLES, ROLES, name_of};
use crate::permission::Permission;
use crate::roles::Roles;

const MAX_FRESH_READS: usize = 10;

/// The cluster's RBAC.
pub struct Rbac<'a> {
    roles: Roles<'a>,
    fresh_reads: Cell<usize>,
}

impl<'a> Rbac<'a> {
    pub fn new(cluster: &'a dyn Cluster) -> Self {
        Self { roles: Roles::new(cluster), fresh_reads: Cell::new(0) }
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
        for binding in self.roles.finder.bindings_for(&identity.holders())? {
            let mut rules = self.roles.rules(binding.role())?;
            // The list lags, so a role may have come a moment after it. A few are read again.
            if rules.is_none() && self.fresh_reads.replace(self.fresh_reads.get() + 1) < MAX_FRESH_READS {
                rules = self.roles.fresh_rules(binding.role())?;
            }
            grants.extend(rules.map(|rules| Grant { binding, rules, before: None }));
        }
        Ok(grants)
    }

    /// What a role gives, with those that it aggregates. `None` if there is no such role.
    pub fn rules_of(&self, role: RoleKey<'a>) -> Result<Option<Rc<[PolicyRule]>>, Failure> {
        self.roles.rules(role)
    }

    /// Who holds a permission: each binding that gives it, in any namespace, with its subjects.
    pub fn granting(&self, permission: Permission) -> Result<Vec<Grant<'a>>, Failure> {
        let (finder, mut giving) = (&self.roles.finder, HashSet::new());
        for key in
            [finder.cluster.list(&CLUSTER_ROLES)?, finder.cluster.list(&ROLES)?].concat().into_iter().map(name_of)
        {
            if self.roles.rules(key)?.is_some_and(|rules| rules.iter().any(|rule| permission.is_covered_by(rule))) {
                giving.insert(key);
            }
        }
        let mut grants = Vec::new();
        for binding in finder.bindings_to(&giving)? {
            grants.extend(self.roles.rules(binding.role())?.map(|rules| Grant { binding, rules, before: None }));
        }
        Ok(grants)
    }
}
