//! Finds bindings and roles without a pass over all of them, so that checking many objects takes linear time.

use std::cell::RefCell;
use std::collections::HashSet;

use deputy_core::{Cluster, Failure, Filing, Index, Key, Lookup};
use deputy_json::Json;
use deputy_patterns::{Operator, Selector};
use deputy_workload::operators::kubernetes;

use crate::binding::{Binding, Holder, RoleKey};

pub static ROLES: Lookup = Lookup::list(&kubernetes::ROLE, &["rules"]);
pub static CLUSTER_ROLES: Lookup = Lookup::list(&kubernetes::CLUSTER_ROLE, &["aggregationRule", "rules"]);
pub static ROLE_BINDINGS: Lookup = Lookup::list(&kubernetes::ROLE_BINDING, &["roleRef", "subjects"]);
pub static CLUSTER_ROLE_BINDINGS: Lookup = Lookup::list(&kubernetes::CLUSTER_ROLE_BINDING, &["roleRef", "subjects"]);

static BY_NAME: Index = Index { name: "name", keys: |object, file| file(Key::of(name_of(object))) };

static BY_HOLDER: Index = Index {
    name: "holder",
    keys: |object, file| Binding::stored(object).holders().for_each(|(holder, _)| file(Key::of(holder))),
};

static BY_ROLE: Index = Index { name: "role", keys: |object, file| file(Key::of(Binding::stored(object).role())) };

static BY_LABEL: Index = Index { name: "label", keys: |role, file| label_keys(role).into_iter().for_each(file) };

/// An aggregate, under the labels of which its parts must have one.
static BY_SELECTED_LABEL: Index = Index {
    name: "selected label",
    keys: |role, file| match selectors(role) {
        Ok(selectors) => selectors.iter().flat_map(selected_keys).for_each(file),
        Err(_) => file(any_label()),
    },
};

pub(crate) fn name_of(object: Json<'_>) -> RoleKey<'_> {
    RoleKey { namespace: object.text_at(&["metadata", "namespace"]), name: object.text_at(&["metadata", "name"]) }
}

pub(crate) fn selectors(role: Json) -> Result<Vec<Selector>, deputy_json::Mismatch> {
    let written = role.at(&["aggregationRule", "clusterRoleSelectors"]);
    written.map_or(Ok(Vec::new()), Json::read).map_err(|error| error.under("aggregationRule.clusterRoleSelectors"))
}

fn any_label() -> Key {
    Key::of(("", ""))
}

fn label_keys(role: Json) -> Vec<Key> {
    let labels = role.at(&["metadata", "labels"]).into_iter().flat_map(Json::written_members);
    labels.map(|(key, value)| Key::of((key, value.as_str().unwrap_or_default()))).chain([any_label()]).collect()
}

fn selected_keys(selector: &Selector) -> Vec<Key> {
    match selector.requirements().iter().find(|requirement| requirement.operator == Operator::In) {
        Some(listed) => listed.values.iter().map(|value| Key::of((listed.key.as_str(), value.as_str()))).collect(),
        None => vec![any_label()],
    }
}

/// Uses the cluster's indexes, or else lists a kind once and files it for this request.
pub struct Finder<'a> {
    pub(crate) cluster: &'a dyn Cluster,
    filed: RefCell<Vec<Filed<'a>>>,
}

struct Filed<'a> {
    id: (&'static str, &'static str),
    objects: Vec<Json<'a>>,
    filing: Filing,
}

impl<'a> Finder<'a> {
    pub fn new(cluster: &'a dyn Cluster) -> Self {
        Self { cluster, filed: RefCell::default() }
    }

    fn find(&self, lookup: &'static Lookup, index: &'static Index, key: Key) -> Result<Vec<Json<'a>>, Failure> {
        if let Some(found) = self.cluster.filed_under(lookup, index, key) {
            return Ok(found);
        }
        let (id, mut filed) = ((lookup.kind, index.name), self.filed.borrow_mut());
        if filed.iter().all(|one| one.id != id) {
            let objects = self.cluster.list(lookup)?;
            filed.push(Filed { id, filing: Filing::of(&objects, index), objects });
        }
        let Some(Filed { objects, filing, .. }) = filed.iter().find(|one| one.id == id) else { return Ok(Vec::new()) };
        Ok(filing.positions(key).filter_map(|position| objects.get(position).copied()).collect())
    }

    /// The objects under any of the keys, each once, by namespace and name, so that messages are stable.
    fn find_all(
        &self,
        lookups: &[&'static Lookup],
        index: &'static Index,
        keys: &[Key],
    ) -> Result<Vec<Json<'a>>, Failure> {
        let mut found = Vec::new();
        for lookup in lookups {
            for &key in keys {
                found.append(&mut self.find(lookup, index, key)?);
            }
        }
        let mut order: Vec<_> =
            found.iter().enumerate().map(|(position, &object)| (name_of(object), position)).collect();
        deputy_patterns::sort(&mut order);
        order.dedup_by_key(|(name, _)| *name);
        Ok(order.into_iter().filter_map(|(_, position)| found.get(position).copied()).collect())
    }

    /// One object, from the list of its kind.
    pub fn named(&self, lookup: &'static Lookup, namespace: &str, name: &str) -> Result<Option<Json<'a>>, Failure> {
        let wanted = RoleKey { namespace, name };
        Ok(self.find(lookup, &BY_NAME, Key::of(wanted))?.into_iter().find(|&object| name_of(object) == wanted))
    }

    fn bindings(
        &self,
        index: &'static Index,
        keys: &[Key],
        fits: &dyn Fn(&Binding) -> bool,
    ) -> Result<Vec<Binding<'a>>, Failure> {
        let found = self.find_all(&[&CLUSTER_ROLE_BINDINGS, &ROLE_BINDINGS], index, keys)?;
        Ok(found.into_iter().map(Binding::stored).filter(fits).collect())
    }

    pub(crate) fn bindings_for(&self, holders: &[Holder]) -> Result<Vec<Binding<'a>>, Failure> {
        let keys: Vec<_> = holders.iter().map(|&holder| Key::of(holder)).collect();
        self.bindings(&BY_HOLDER, &keys, &|binding| binding.holders().any(|(own, _)| holders.contains(&own)))
    }

    pub(crate) fn bindings_to(&self, roles: &HashSet<RoleKey>) -> Result<Vec<Binding<'a>>, Failure> {
        let keys: Vec<_> = roles.iter().map(|&role| Key::of(role)).collect();
        self.bindings(&BY_ROLE, &keys, &|binding| roles.contains(&binding.role()))
    }

    /// Every ClusterRole that the selectors take, among others.
    pub(crate) fn possible_parts(&self, selectors: &[Selector]) -> Result<Vec<Json<'a>>, Failure> {
        self.find_all(&[&CLUSTER_ROLES], &BY_LABEL, &selectors.iter().flat_map(selected_keys).collect::<Vec<_>>())
    }

    /// Every ClusterRole that selects this one, among others.
    pub(crate) fn possible_aggregates(&self, part: Json) -> Result<Vec<Json<'a>>, Failure> {
        self.find_all(&[&CLUSTER_ROLES], &BY_SELECTED_LABEL, &label_keys(part))
    }
}
