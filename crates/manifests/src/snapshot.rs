//! Manifests, standing in for the cluster that look-ups read.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use deputy_core::{Access, Cluster, Failure, Filing, Freshness, Index, Key, Lookup, escaped};
use deputy_json::{Document, Json};
use deputy_rbac::{CLUSTER_ROLE_BINDINGS, ROLE_BINDINGS, Rbac};
use deputy_workload::operators::kubernetes::NAMESPACE;
use serde_json::Value;

use crate::manifest::Manifest;

/// By namespace, and then by name.
type Objects<'f> = BTreeMap<&'f str, BTreeMap<&'f str, Stored<'f>>>;

struct Stored<'f> {
    written: Json<'f>,
    /// With the metadata that the API server would add.
    completed: OnceCell<Option<Document<'static>>>,
}

pub struct Snapshot<'f> {
    kinds: BTreeMap<(&'f str, &'f str), Objects<'f>>,
    /// By group, kind and the index's name.
    filed: RefCell<BTreeMap<[&'static str; 3], Filed>>,
    absent: RefCell<BTreeSet<String>>,
    missed_rbac: Cell<bool>,
}

/// The namespace and name of each object of a kind, and their positions by key.
type Filed = (Vec<(String, String)>, Filing);

impl<'f> Snapshot<'f> {
    /// Of two objects with one name, the later counts.
    pub fn new(manifests: impl IntoIterator<Item = Manifest<'f>>, default_namespace: &'f str) -> Self {
        let mut kinds: BTreeMap<_, Objects> = BTreeMap::new();
        for resource in manifests.into_iter().map(|manifest| manifest.resource(default_namespace)) {
            let stored = Stored { written: resource.object, completed: OnceCell::new() };
            kinds
                .entry((resource.group, resource.kind))
                .or_default()
                .entry(resource.namespace)
                .or_default()
                .insert(resource.name, stored);
        }
        Self { kinds, filed: RefCell::default(), absent: RefCell::default(), missed_rbac: Cell::new(false) }
    }

    /// What was looked up and isn't there.
    pub fn absent(&self) -> Vec<String> {
        self.absent.borrow().iter().cloned().collect()
    }

    pub fn has_rbac(&self) -> bool {
        self.objects(&ROLE_BINDINGS).or(self.objects(&CLUSTER_ROLE_BINDINGS)).is_some()
    }

    /// Whether bindings were looked up, and there are none at all.
    pub fn missed_rbac(&self) -> bool {
        self.missed_rbac.get()
    }

    fn objects(&self, lookup: &Lookup) -> Option<&Objects<'f>> {
        self.kinds.get(&(lookup.group, lookup.kind))
    }
}

impl Stored<'_> {
    fn object(&self, lookup: &Lookup, namespace: &str, name: &str) -> Json<'_> {
        let completed = self.completed.get_or_init(|| {
            let mut object: Value = serde_json::from_str(&self.written.to_string()).ok()?;
            let metadata = object.get_mut("metadata")?.as_object_mut()?;
            metadata.extend([("name".into(), name.into()), ("namespace".into(), namespace.into())]);
            if lookup.kind == NAMESPACE.name {
                let mut labels = metadata.get("labels").and_then(Value::as_object).cloned().unwrap_or_default();
                labels.insert(deputy_workload::NAME_LABEL.into(), name.into());
                metadata.insert("labels".into(), labels.into());
            }
            Document::parse(object.to_string()).ok()
        });
        completed.as_ref().map_or(self.written, Document::root)
    }
}

impl Cluster for Snapshot<'_> {
    fn get(
        &self,
        lookup: &'static Lookup,
        namespace: &str,
        name: &str,
        _: Freshness,
    ) -> Result<Option<Json<'_>>, Failure> {
        let stored = self.objects(lookup).and_then(|objects| objects.get(namespace)?.get(name));
        if stored.is_none() {
            let slash = if namespace.is_empty() { "" } else { "/" };
            self.absent.borrow_mut().insert(escaped(&format!("{} {namespace}{slash}{name}", lookup.kind)));
        }
        Ok(stored.map(|stored| stored.object(lookup, namespace, name)))
    }

    fn list(&self, lookup: &'static Lookup) -> Result<Vec<Json<'_>>, Failure> {
        let Some(objects) = self.objects(lookup) else {
            if [&ROLE_BINDINGS, &CLUSTER_ROLE_BINDINGS].contains(&lookup) && !self.has_rbac() {
                self.missed_rbac.set(true);
            } else {
                self.absent.borrow_mut().insert(format!("any {}", lookup.kind));
            }
            return Ok(Vec::new());
        };
        let each = objects
            .iter()
            .flat_map(|(namespace, named)| named.iter().map(move |(name, stored)| (namespace, name, stored)));
        Ok(each.map(|(namespace, name, stored)| stored.object(lookup, namespace, name)).collect())
    }

    fn filed_under(&self, lookup: &'static Lookup, index: &'static Index, key: Key) -> Option<Vec<Json<'_>>> {
        let (objects, mut filed) = (self.objects(lookup)?, self.filed.borrow_mut());
        let (names, filing) = filed.entry([lookup.group, lookup.kind, index.name]).or_insert_with(|| {
            let names = objects
                .iter()
                .flat_map(|(&namespace, named)| named.keys().map(move |&name| (namespace.into(), name.into())));
            (names.collect(), Filing::of(&self.list(lookup).unwrap_or_default(), index))
        });
        let object = |position: usize| {
            let (namespace, name) = names.get(position)?;
            Some(objects.get(&**namespace)?.get(&**name)?.object(lookup, namespace, name))
        };
        Some(filing.positions(key).filter_map(object).collect())
    }

    fn allows(&self, access: Access) -> Result<bool, Failure> {
        Rbac::new(self).allows(access)
    }
}
