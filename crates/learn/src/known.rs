//! The kinds that `learn` can write rules for: the built-in ones, and those that the input's CRDs teach.

use std::collections::{BTreeMap, BTreeSet};

use deputy_check::rules;
use deputy_core::{Descriptor, Judges, Resource};
use deputy_manifests::catalog::{JUDGED, is_custom};
use deputy_manifests::crd::Crd;
use deputy_manifests::{Manifest, kubewarden};
use deputy_teach::Taught;
use deputy_workload::operators::kubernetes::{INGRESS, PERSISTENT_VOLUME};
use deputy_workload::{Concerns, CustomResource, Description, Kind, Scratch, kind_key};
use serde_json::Value;

pub struct Known<'f> {
    seen: BTreeSet<(&'f str, &'f str)>,
    defined: BTreeSet<(&'f str, &'f str)>,
    /// Only kinds that the input has objects of.
    taught: Vec<(CustomResource, Value)>,
    /// The kinds whose operator acts with its own rights for an object that names no account, as `group/Kind`.
    pub requiring_an_account: BTreeSet<String>,
    /// The stored kinds whose CRDs now teach something else.
    pub taught_otherwise: BTreeSet<String>,
}

impl<'f> Known<'f> {
    /// The definitions may be anywhere in `cluster`. A kind that is among `stored` stays as the user has it there.
    pub fn of(manifests: &[Manifest<'f>], cluster: &[Manifest<'f>], stored: &[Value]) -> Self {
        let seen: BTreeSet<_> = manifests.iter().map(|manifest| (manifest.group, manifest.kind)).collect();
        let name_of = |crd: &Crd<'f>| (crd.description().group, crd.description().name);
        let is_used = |crd: &Crd<'f>| seen.contains(&name_of(crd)) && !kubewarden::has_group(crd.description().group);
        let used: Vec<_> = cluster.iter().filter_map(Crd::of).filter(is_used).collect();
        let mut resources = Taught::of(&used.iter().map(|crd| crd.manifest).collect::<Vec<_>>()).resources;
        let key_of = |entry: &Value| {
            kind_key(entry["group"].as_str().unwrap_or_default(), entry["kind"].as_str().unwrap_or_default())
        };
        let stored_keys: BTreeSet<_> = stored.iter().map(key_of).collect();
        let replaced = resources.extract_if(.., |entry| stored_keys.contains(&key_of(entry)));
        let taught_otherwise = replaced.filter(|entry| !stored.contains(entry)).map(|entry| key_of(&entry)).collect();
        let seen_keys: BTreeSet<_> = seen.iter().map(|(group, kind)| kind_key(group, kind)).collect();
        resources.extend(stored.iter().filter(|entry| seen_keys.contains(&key_of(entry))).cloned());
        let typed = |value: Value| Some((serde_json::from_value(value.clone()).ok()?, value));
        let taught: Vec<_> = resources.into_iter().filter_map(typed).collect();
        let requiring_an_account = requiring_an_account(manifests, &taught);
        Self { taught, defined: used.iter().map(name_of).collect(), seen, requiring_an_account, taught_otherwise }
    }

    /// Whether anything says what is in it.
    pub fn is_described(&self, Resource { group, kind, declared, .. }: &Resource) -> bool {
        let is_looked_up =
            || rules::lookups(deputy::COMBINED).iter().any(|one| (one.group, one.kind) == (*group, *kind));
        declared.is_some() || !is_custom(group) || self.defined.contains(&(group, kind)) || is_looked_up()
    }

    /// Whether rules are learned from it. Most Services, ConfigMaps and ServiceAccounts need none.
    pub fn is_workload(&self, resource: &Resource) -> bool {
        match resource.declared {
            Some(kind) if kind.extensible().is_some() && *kind != INGRESS => {
                let scratch = Scratch::default();
                !deputy_workload::read(resource.object, Some(kind), &[], Concerns::LISTED, &scratch).is_empty()
            }
            Some(kind) if is_guarded(kind) => true,
            _ => self.entries_of(resource).next().is_some(),
        }
    }

    fn entries_of(&self, resource: &Resource) -> impl Iterator<Item = &Value> {
        let own = self.taught.iter().filter(|(one, _)| one.description().has_name(resource.group, resource.kind));
        own.map(|(_, value)| value)
    }

    pub fn taught_of(&self, resource: &Resource) -> Vec<Value> {
        self.entries_of(resource).cloned().collect()
    }

    pub fn all_taught(&self) -> Vec<Value> {
        self.taught.iter().map(|(_, value)| value.clone()).collect()
    }

    /// All entries of each kind that has a field for the policy.
    fn taught(&self, policy: &Descriptor) -> impl Iterator<Item = &(CustomResource, Value)> {
        let concerns = if let Judges::Carrying(concerns) = policy.judges { concerns } else { Concerns::empty() };
        let carrying = self.taught.iter().map(|(one, _)| one).filter(|one| one.carried().intersects(concerns));
        let kinds: BTreeSet<_> = carrying.map(|one| (&one.group, &one.kind)).collect();
        self.taught.iter().filter(move |(one, _)| kinds.contains(&(&one.group, &one.kind)))
    }

    pub fn taught_for(&self, policy: &Descriptor) -> Vec<Value> {
        self.taught(policy).map(|(_, value)| value.clone()).collect()
    }

    /// A rule for a CRD that isn't installed would drop the policy from audits.
    pub fn judged_by(&self, policy: &Descriptor) -> Vec<Description<'_>> {
        let is_installed = |kind: &Kind| {
            (kind.is_built_in() && kind.extensible().is_none()) || self.seen.contains(&(kind.group, kind.name))
        };
        let declared = Kind::all().filter(|kind| is_installed(kind) && is_guarded(kind) && rules::judges(policy, kind));
        let mut kinds: Vec<Description> = declared.map(|kind| kind.description).collect();
        for kind in self.taught(policy).map(|(one, _)| one.description()) {
            if !kinds.iter().any(|other| other.has_name(kind.group, kind.name)) {
                kinds.push(kind);
            }
        }
        kinds
    }
}

/// Provisioners write PersistentVolumes, under new names and paths that no learned rule could foresee.
fn is_guarded(kind: &Kind) -> bool {
    JUDGED.contains(&kind) && *kind != PERSISTENT_VOLUME
}

/// A pack says so. Of a taught kind, the sign is that it runs no code, and that each object names an account in its spec.
fn requiring_an_account(manifests: &[Manifest], taught: &[(CustomResource, Value)]) -> BTreeSet<String> {
    let mut kinds: BTreeMap<String, bool> = BTreeMap::new();
    for manifest in manifests.iter().filter(|manifest| is_custom(manifest.group)) {
        let key = kind_key(manifest.group, manifest.kind);
        if let Some(kind) = Kind::find(manifest.group, manifest.kind) {
            kinds.insert(key, !kind.own_rights_unless.is_empty());
            continue;
        }
        let is_its = |one: &&CustomResource| one.description().has_name(manifest.group, manifest.kind);
        let own: Vec<_> = taught.iter().map(|(one, _)| one).filter(is_its).collect();
        let scratch = Scratch::default();
        let workload = deputy_workload::read(manifest.object, None, &own, Concerns::ACCOUNTS, &scratch);
        let is_in_spec = |field: &str| field.trim_end_matches(".name").matches(['.', '[']).count() == 1;
        let names_one = workload.main_account.is_some_and(|(field, is_named)| is_named && is_in_spec(&field));
        *kinds.entry(key).or_insert(true) &= names_one && !own.iter().any(|one| one.runs_code());
    }
    kinds.into_iter().filter(|(_, is_required)| *is_required).map(|(key, _)| key).collect()
}
