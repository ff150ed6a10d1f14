//! The kinds that `learn` can write rules for: the built-in ones, and those that the input's CRDs teach.

use std::collections::BTreeSet;

use deputy_core::{Descriptor, Judges, Resource};
use deputy_workload::{Concerns, CustomResource, Description, Kind, cursor, outline};
use serde_json::Value;

use crate::crd::Crd;
use crate::manifest::Manifest;
use crate::rules;
use crate::teach::Taught;

pub struct Known<'f> {
    seen: BTreeSet<(&'f str, &'f str)>,
    /// Only kinds that the input has objects of.
    taught: Vec<(CustomResource, Value)>,
}

impl<'f> Known<'f> {
    pub fn of(manifests: &[Manifest<'f>]) -> Self {
        let seen: BTreeSet<_> = manifests.iter().map(|manifest| (manifest.group, manifest.kind)).collect();
        let is_used = |manifest: &&Manifest<'f>| {
            Crd::of(manifest).map(|crd| crd.description()).is_some_and(|kind| seen.contains(&(kind.group, kind.name)))
        };
        let resources = Taught::of(&manifests.iter().filter(is_used).copied().collect::<Vec<_>>()).resources;
        let typed = |value: Value| Some((serde_json::from_value(value.clone()).ok()?, value));
        Self { taught: resources.into_iter().filter_map(typed).collect(), seen }
    }

    /// `None` for a kind that carries no workload.
    pub fn workload(&self, manifest: &Manifest<'f>, default_namespace: &'f str) -> Option<Resource<'f>> {
        let resource = manifest.resource(default_namespace);
        let taught = self
            .taught
            .iter()
            .map(|(one, _)| one.description())
            .find(|kind| kind.has_name(resource.group, resource.kind));
        let carries = taught.is_some() || resource.declared.is_some_and(|kind| !outline::carried(kind).is_empty());
        let namespace = if taught.is_some_and(|kind| kind.is_cluster_scoped) { "" } else { resource.namespace };
        carries.then_some(Resource { namespace, ..resource })
    }

    /// All entries of each kind that has a field for the policy.
    fn taught(&self, policy: &Descriptor) -> impl Iterator<Item = &(CustomResource, Value)> {
        let concerns = if let Judges::Carrying(concerns) = policy.judges { concerns } else { Concerns::empty() };
        let carries =
            |one: &&CustomResource| cursor::fields(one).iter().any(|(role, _)| role.carried().intersects(concerns));
        let kinds: BTreeSet<_> =
            self.taught.iter().map(|(one, _)| one).filter(carries).map(|one| (&one.group, &one.kind)).collect();
        self.taught.iter().filter(move |(one, _)| kinds.contains(&(&one.group, &one.kind)))
    }

    pub fn taught_for(&self, policy: &Descriptor) -> Vec<Value> {
        self.taught(policy).map(|(_, value)| value.clone()).collect()
    }

    /// A rule for a CRD that isn't installed would drop the policy from audits.
    pub fn judged_by(&self, policy: &Descriptor) -> Vec<Description<'_>> {
        let is_installed = |kind: &&Kind| kind.is_built_in() || self.seen.contains(&(kind.group, kind.name));
        let declared = Kind::all().filter(|kind| is_installed(kind) && rules::judges(policy, kind));
        let mut kinds: Vec<Description> = declared.map(|kind| kind.description).collect();
        for kind in self.taught(policy).map(|(one, _)| one.description()) {
            if !kinds.iter().any(|other| other.has_name(kind.group, kind.name)) {
                kinds.push(kind);
            }
        }
        kinds
    }
}
