//! Roles, and the rules that they come to once ClusterRoles are aggregated.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use deputy_core::{Cluster, Failure, Freshness, Lookup, quoted};
use deputy_json::{Json, Mismatch};
use deputy_patterns::Selector;
use k8s_openapi::api::rbac::v1::PolicyRule;

use crate::binding::RoleKey;
use crate::index::{CLUSTER_ROLES, Finder, ROLES, name_of, selectors};

pub(crate) type Rules = Rc<[PolicyRule]>;

impl RoleKey<'_> {
    pub(crate) fn lookup(&self) -> &'static Lookup {
        if self.namespace.is_empty() { &CLUSTER_ROLES } else { &ROLES }
    }
}

pub(crate) fn own_rules(role: Json) -> Result<Vec<PolicyRule>, Mismatch> {
    role.get("rules").map_or(Ok(Vec::new()), Json::read).map_err(|error| error.under("rules"))
}

/// The cluster's roles, of which one may be swapped for another version.
pub(crate) struct Roles<'a> {
    pub finder: Rc<Finder<'a>>,
    swapped: Option<(RoleKey<'a>, Option<Json<'a>>)>,
    resolved: RefCell<HashMap<RoleKey<'a>, Option<Rules>>>,
}

impl<'a> Roles<'a> {
    pub fn new(cluster: &'a dyn Cluster) -> Self {
        Self { finder: Rc::new(Finder::new(cluster)), swapped: None, resolved: RefCell::default() }
    }

    /// `None` takes the role away.
    pub fn swapping(&self, key: RoleKey<'a>, role: Option<Json<'a>>) -> Self {
        Self { finder: self.finder.clone(), swapped: Some((key, role)), resolved: RefCell::default() }
    }

    /// Takes all the rules of a role from a caller that has already read them.
    pub fn remember(&self, key: RoleKey<'a>, rules: Vec<PolicyRule>) {
        self.resolved.borrow_mut().insert(key, Some(rules.into()));
    }

    /// The rules of a role that is read uncached.
    pub fn fresh_rules(&self, key: RoleKey<'a>) -> Result<Option<Rules>, Failure> {
        let role = self.finder.cluster.get(key.lookup(), key.namespace, key.name, Freshness::Fresh)?;
        self.swapping(key, role).rules(key)
    }

    /// Some ClusterRoles in order of name, with the swapped one among them.
    fn with_swapped(&self, found: Vec<Json<'a>>) -> Vec<(RoleKey<'a>, Json<'a>)> {
        let mut roles: Vec<_> = found.into_iter().map(|role| (name_of(role), role)).collect();
        if let Some((key, role)) = self.swapped.filter(|(key, _)| key.namespace.is_empty()) {
            roles.retain(|(own, _)| *own != key);
            if let Some(role) = role {
                roles.insert(roles.partition_point(|(own, _)| *own < key), (key, role));
            }
        }
        roles
    }

    /// `None` if there is no such role.
    pub fn rules(&self, key: RoleKey<'a>) -> Result<Option<Rules>, Failure> {
        if let Some(known) = self.resolved.borrow().get(&key) {
            return Ok(known.clone());
        }
        let role = match self.swapped {
            Some((swapped, role)) if swapped == key => role,
            _ => self.finder.named(key.lookup(), key.namespace, key.name)?,
        };
        let rules = role.map(|role| self.aggregate(key, role)).transpose()?;
        self.resolved.borrow_mut().insert(key, rules.clone());
        Ok(rules)
    }

    /// A role holds its own rules until the controller replaces them with those that it selects, so both count.
    fn aggregate(&self, key: RoleKey<'a>, role: Json<'a>) -> Result<Rules, Failure> {
        let (mut rules, mut seen, mut unread) = (Vec::new(), HashSet::new(), vec![(key, role)]);
        seen.insert(key);
        while let Some((key, role)) = unread.pop() {
            let unreadable =
                |error| Failure { kind: key.lookup().kind, cause: format!("{}: {error}", quoted(key.name)) };
            rules.extend(own_rules(role).map_err(unreadable)?);
            let selectors = selectors(role).map_err(unreadable)?;
            if key.namespace.is_empty() && !selectors.is_empty() {
                let possible = self.with_swapped(self.finder.possible_parts(&selectors)?);
                unread
                    .extend(possible.into_iter().filter(|&(key, part)| selects(&selectors, part) && seen.insert(key)));
            }
        }
        Ok(rules.into())
    }

    /// A role, and every ClusterRole that takes in its rules, at any remove.
    pub fn with_aggregates(&self, key: RoleKey<'a>, role: Json<'a>) -> Result<HashSet<RoleKey<'a>>, Failure> {
        let (mut found, mut unvisited) = (HashSet::new(), vec![role]);
        found.insert(key);
        if !key.namespace.is_empty() {
            return Ok(found);
        }
        while let Some(part) = unvisited.pop() {
            for (key, role) in self.with_swapped(self.finder.possible_aggregates(part)?) {
                // Selectors that can't be read fail later, if anyone who matters is bound to them.
                if !found.contains(&key) && selectors(role).map_or(true, |selectors| selects(&selectors, part)) {
                    found.insert(key);
                    unvisited.push(role);
                }
            }
        }
        Ok(found)
    }
}

fn selects(selectors: &[Selector], role: Json) -> bool {
    selectors.iter().any(|selector| deputy_workload::selects(selector, role))
}
