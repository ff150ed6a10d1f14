//! Roles, and the rules that they come to once ClusterRoles are aggregated.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use deputy_core::{Cluster, Failure, Freshness, Lookup, quoted};
use deputy_json::{Json, Mismatch};
use deputy_patterns::Selector;
use deputy_workload::operators::kubernetes;
use k8s_openapi::api::rbac::v1::PolicyRule;

use crate::binding::RoleKey;

pub static ROLES: Lookup = Lookup::list(&kubernetes::ROLE, &["rules"]);
pub static CLUSTER_ROLES: Lookup = Lookup::list(&kubernetes::CLUSTER_ROLE, &["aggregationRule", "rules"]);

pub(crate) type Rules = Rc<[PolicyRule]>;
type Index<'a> = BTreeMap<RoleKey<'a>, Json<'a>>;

impl RoleKey<'_> {
    pub(crate) fn lookup(&self) -> &'static Lookup {
        if self.namespace.is_empty() { &CLUSTER_ROLES } else { &ROLES }
    }
}

pub(crate) fn own_rules(role: Json) -> Result<Vec<PolicyRule>, Mismatch> {
    role.get("rules").map_or(Ok(Vec::new()), Json::read).map_err(|error| error.under("rules"))
}

pub(crate) fn selectors(role: Json) -> Result<Vec<Selector>, Mismatch> {
    let written = role.at(&["aggregationRule", "clusterRoleSelectors"]);
    written.map_or(Ok(Vec::new()), Json::read).map_err(|error| error.under("aggregationRule.clusterRoleSelectors"))
}

/// The cluster's roles, of which one may be swapped for another version. Each kind is listed only once it is needed.
pub(crate) struct Roles<'a> {
    cluster: &'a dyn Cluster,
    swapped: Option<(RoleKey<'a>, Option<Json<'a>>)>,
    namespaced: OnceCell<Result<Index<'a>, Failure>>,
    cluster_wide: OnceCell<Result<Index<'a>, Failure>>,
    resolved: RefCell<HashMap<RoleKey<'a>, Option<Rules>>>,
}

impl<'a> Roles<'a> {
    pub fn new(cluster: &'a dyn Cluster, swapped: Option<(RoleKey<'a>, Option<Json<'a>>)>) -> Self {
        Self {
            cluster,
            swapped,
            namespaced: OnceCell::new(),
            cluster_wide: OnceCell::new(),
            resolved: RefCell::default(),
        }
    }

    /// The rules of a role that is read uncached.
    pub fn fresh_rules(cluster: &'a dyn Cluster, key: RoleKey<'a>) -> Result<Option<Rules>, Failure> {
        let role = cluster.get(key.lookup(), key.namespace, key.name, Freshness::Fresh)?;
        Self::new(cluster, Some((key, role))).rules(key)
    }

    /// All roles of the same kind as `key`.
    fn index_like(&self, key: RoleKey) -> Result<&Index<'a>, Failure> {
        let is_namespaced = !key.namespace.is_empty();
        let index = if is_namespaced { &self.namespaced } else { &self.cluster_wide }.get_or_init(|| {
            let key_of = |role: Json<'a>| {
                let namespace = if is_namespaced { role.text_at(&["metadata", "namespace"]) } else { "" };
                RoleKey { namespace, name: role.text_at(&["metadata", "name"]) }
            };
            let mut index = Index::new();
            let swapped = self.swapped.filter(|(swapped, _)| swapped.lookup() == key.lookup());
            let listed = self.cluster.list(key.lookup())?.into_iter().map(|role| (key_of(role), role));
            let kept = listed.filter(|(key, _)| swapped.is_none_or(|(swapped, _)| swapped != *key));
            index.extend(kept.chain(swapped.and_then(|(key, role)| Some((key, role?)))));
            Ok(index)
        });
        index.as_ref().map_err(Failure::clone)
    }

    /// `None` if there is no such role.
    pub fn rules(&self, key: RoleKey<'a>) -> Result<Option<Rules>, Failure> {
        if let Some(known) = self.resolved.borrow().get(&key) {
            return Ok(known.clone());
        }
        let role = match self.swapped {
            Some((swapped, role)) if swapped == key => role,
            _ => self.index_like(key)?.get(&key).copied(),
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
                let parts = self.index_like(key)?.iter().filter(|(_, part)| selects(&selectors, **part));
                unread.extend(parts.map(|(key, part)| (*key, *part)).filter(|(key, _)| seen.insert(*key)));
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
        let aggregates = self.index_like(key)?.iter().map(|(key, role)| (*key, *role, selectors(*role)));
        let aggregates: Vec<_> =
            aggregates.filter(|(_, _, selectors)| !selectors.as_ref().is_ok_and(Vec::is_empty)).collect();
        while let Some(part) = unvisited.pop() {
            for (key, role, selectors) in &aggregates {
                // Selectors that can't be read fail later, if anyone who matters is bound to them.
                if selectors.as_ref().map_or(true, |selectors| selects(selectors, part)) && found.insert(*key) {
                    unvisited.push(*role);
                }
            }
        }
        Ok(found)
    }
}

fn selects(selectors: &[Selector], role: Json) -> bool {
    selectors.iter().any(|selector| deputy_workload::selects(selector, role))
}
