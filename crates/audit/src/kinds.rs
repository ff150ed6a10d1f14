//! The kinds that a cluster serves, and the fields through which each lends its operator's rights.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use deputy_check::deployed::Deployed;
use deputy_json::path::{Step, first_step};
use deputy_manifests::catalog::JUDGED;
use deputy_manifests::crd::{Crd, Found, Schema};
use deputy_manifests::{Manifest, Problem};
use deputy_teach::Taught;
use deputy_workload::cursor::{self, Cursor};
use deputy_workload::outline::{self, Leaf};
use deputy_workload::{Concerns, Crossing, CustomResource, Description, Kind, Nature, Role};
use serde_json::Value;

pub struct Served<'f> {
    pub description: Description<'f>,
    pub declared: Option<&'static Kind>,
    pub schema: Option<Schema<'f>>,
    /// Those that are served.
    pub versions: Vec<&'f str>,
    /// What its CRD has beyond the declaration, or else what the policies teach.
    pub taught: Vec<CustomResource>,
    /// The same, as settings.
    pub entries: Vec<Value>,
    fields: OnceCell<Vec<Field>>,
    lent_fields: OnceCell<Vec<(Role, String)>>,
    /// Whether it runs code, and whether its Pods can have any volume.
    pod_traits: OnceCell<[bool; 2]>,
}

#[derive(Clone)]
pub struct Field {
    pub leaf: Leaf,
    /// The taught path that it is, or is inside. Every policy reads a declared field.
    pub taught_as: Option<String>,
    /// The field beside it that names another namespace.
    pub namespace_at: Option<String>,
    /// The field beside it that says whether it is a Secret or an account.
    pub kind_at: Option<String>,
    /// It is an image with a command beside it.
    pub is_container: bool,
}

/// `is_named` tells whether a role names a resource, which is the only sign of an operator where its CRD is missing.
pub fn served<'f>(
    manifests: &[Manifest<'f>],
    policies: &'f [Deployed],
    is_named: &dyn Fn(&Description) -> bool,
) -> (Vec<Served<'f>>, Vec<Problem>) {
    let crds: BTreeMap<_, _> = manifests.iter().filter_map(Crd::of).map(|crd| (crd.description().key(), crd)).collect();
    let seen: BTreeSet<_> = manifests.iter().map(|manifest| (manifest.group, manifest.kind)).collect();
    let is_used = |kind: &Description| {
        crds.contains_key(&kind.key()) || seen.contains(&(kind.group, kind.name)) || is_named(kind)
    };
    let mut kinds: BTreeMap<String, Served> = BTreeMap::new();
    for kind in JUDGED.iter().filter(|kind| kind.is_built_in() || is_used(kind)) {
        kinds.insert(kind.key(), Served::new(kind.description, crds.get(&kind.key())));
    }

    let Taught { mut resources, problems, .. } = Taught::of(manifests);
    resources.retain(|entry| !entry["group"].as_str().is_some_and(deputy_manifests::kubewarden::is_of_reports));
    for entry in resources {
        let Ok(taught) = serde_json::from_value::<CustomResource>(entry.clone()) else { continue };
        let Some(crd) = crds.get(&taught.description().key()) else { continue };
        let own = kinds.entry(crd.description().key()).or_insert_with(|| Served::new(crd.description(), Some(crd)));
        own.taught.push(taught);
        own.entries.push(entry);
    }
    for taught in policies.iter().flat_map(|policy| policy.loaded.taught()) {
        let kind = taught.description();
        if !kind.plural.is_empty() && is_used(&kind) {
            let own = kinds.entry(kind.key()).or_insert_with(|| Served::new(kind, crds.get(&kind.key())));
            if own.entries.is_empty() && !own.taught.contains(taught) {
                own.taught.push(taught.clone());
            }
        }
    }
    (kinds.into_values().collect(), problems)
}

impl<'f> Served<'f> {
    fn new(description: Description<'f>, crd: Option<&Crd<'f>>) -> Self {
        Self {
            description: crd.map_or(description, Crd::description),
            declared: Kind::find(description.group, description.name),
            schema: crd.and_then(|crd| crd.schemas().first()?.1),
            versions: crd.map(|crd| crd.schemas().into_iter().map(|(name, _)| name).collect()).unwrap_or_default(),
            taught: Vec::new(),
            entries: Vec::new(),
            fields: OnceCell::new(),
            lent_fields: OnceCell::new(),
            pod_traits: OnceCell::new(),
        }
    }

    pub fn is_built_in(&self) -> bool {
        self.declared.is_some_and(Kind::is_built_in)
    }

    /// An Ingress or a ConfigMap means something only to certain operators, whose packs say what.
    pub fn lends_by_fields(&self) -> bool {
        !self.declared.is_some_and(|kind| kind.nature == Nature::RunsNoCode && kind.is_built_in())
    }

    fn pod_traits(&self) -> [bool; 2] {
        *self.pod_traits.get_or_init(|| {
            let makes_pods =
                self.declared.is_none_or(|kind| !matches!(kind.nature, Nature::RunsNoCode | Nature::Inert));
            let has_volumes = self.fields_of(Concerns::FILES).any(|field| field.leaf.path.ends_with("hostPath.path"));
            [makes_pods && self.fields_of(Concerns::IMAGES).next().is_some(), makes_pods && has_volumes]
        })
    }

    pub fn runs_code(&self) -> bool {
        self.pod_traits()[0]
    }

    pub fn has_host_volumes(&self) -> bool {
        self.pod_traits()[1]
    }

    /// Of a kind without a pack, the taught fields for what else an operator lends, by role.
    pub fn lent_fields(&self) -> &[(Role, String)] {
        use Role::{Addresses, AllNamespaces, CloudIdentities, Files, Manifests, Namespaces, Shared};
        self.lent_fields.get_or_init(|| {
            let taught = self
                .taught
                .iter()
                .filter(|taught| self.declared.is_none() && taught.holds_in(self.description.version));
            let mut fields: Vec<_> = taught.flat_map(cursor::fields).collect();
            fields.retain(|(role, _)| {
                matches!(role, Namespaces | AllNamespaces | Shared | Manifests | Addresses | Files | CloudIdentities)
            });
            fields.sort_by_key(|(role, path)| (*role, path.len()));
            fields
        })
    }

    pub fn type_at(&self, path: &str) -> Option<deputy_json::Type> {
        match self.schema?.follow(path) {
            Found::Field(schema) => schema.type_of(),
            _ => None,
        }
    }

    /// Those that its CRD has, the plainest first.
    pub fn fields(&self) -> &[Field] {
        self.fields.get_or_init(|| {
            let plain = |leaf: Leaf| {
                let counts = |(_, crossing): &(String, Crossing)| {
                    *crossing == Crossing::Always || self.description.is_cluster_scoped
                };
                let namespace_at = leaf.namespace_at.clone().filter(counts).map(|(path, _)| path);
                Field { leaf, taught_as: None, namespace_at, kind_at: None, is_container: false }
            };
            let mut fields: Vec<_> = self.declared.into_iter().flat_map(outline::leaves).map(plain).collect();
            for taught in self.taught.iter().filter(|taught| taught.holds_in(self.description.version)) {
                for (role, path) in cursor::fields(taught).into_iter().filter(|(role, _)| *role != Role::Untyped) {
                    let names_it = |at: &str, key| cursor::below(at, key) == path;
                    let reference =
                        taught.references.iter().find(|one| one.names().any(|(_, key)| names_it(one.at.as_str(), key)));
                    let beside = |key: Option<&str>| Some(cursor::below(reference?.at.as_str(), key?));
                    let namespace_at = beside(reference.and_then(|one| one.namespace.as_deref()));
                    let kind_at = beside(reference.and_then(|one| one.kind.as_deref()));
                    let field = |leaf| Field {
                        leaf,
                        taught_as: Some(path.clone()),
                        namespace_at: namespace_at.clone(),
                        kind_at: kind_at.clone(),
                        is_container: false,
                    };
                    fields.extend(outline::leaves_of(role, &path).into_iter().map(field));
                }
            }
            let is_there = |path: &str| {
                self.schema.is_none_or(|schema| {
                    path.starts_with("metadata")
                        || matches!(schema.follow(path), Found::Field(_) | Found::InsideUntyped)
                })
            };
            fields.retain(|field| is_there(&field.leaf.path));
            let commands: BTreeSet<_> =
                fields.iter().filter_map(|field| field.leaf.path.strip_suffix("command")).map(str::to_owned).collect();
            fields.iter_mut().for_each(|field| {
                field.is_container = field.leaf.path.strip_suffix("image").is_some_and(|start| commands.contains(start))
            });
            fields.sort_by_cached_key(|field| (!field.is_container, oddness(&field.leaf.path)));
            fields
        })
    }

    pub fn fields_of(&self, concern: Concerns) -> impl Iterator<Item = &Field> {
        self.fields().iter().filter(move |field| field.leaf.concern.contains(concern))
    }

    /// What one policy reads of it.
    pub fn reading_of(&self, policy: &Deployed) -> Reading {
        let is_its = |one: &&CustomResource| one.description().has_name(self.description.group, self.description.name);
        let taught: Vec<_> = policy.loaded.taught().filter(is_its).collect();
        // It refuses a kind that it doesn't know as a whole.
        Reading((self.declared.is_some() || !taught.is_empty()).then(|| Cursor::at_top(self.declared, &taught)))
    }
}

pub struct Reading(Option<Cursor>);

impl Reading {
    pub fn has(&self, field: &Field) -> bool {
        field.taught_as.is_none() || self.has_path(&field.leaf.path)
    }

    pub fn has_path(&self, path: &str) -> bool {
        let Some(top) = &self.0 else { return true };
        let mut steps = steps_of(path);
        steps.next().is_some_and(|first| steps.fold(top.after(first), |cursor, step| cursor.after(step)).is_read())
    }
}

pub fn steps_of(path: &str) -> impl Iterator<Item = Step<'_>> {
    std::iter::successors(first_step(path), |(_, rest)| first_step(rest)).map(|(step, _)| step)
}

/// A witness reads best in a field that people use, and a volume needs a mount besides.
fn oddness(path: &str) -> (bool, bool, bool, bool, usize, usize) {
    let is_rare = ["status.", "metadata.", "nitContainers", "ephemeralContainers", "Defaults", "sidecars"]
        .iter()
        .any(|part| path.contains(part));
    let is_indirect = path.contains("volumes[]") || path.contains("rtifact") || path.ends_with(".serviceAccount");
    let is_secondary = path.contains("env[]") || path.contains("Probe.") || path.contains("lifecycle.");
    (is_rare, !path.contains(".envFrom[]"), is_indirect, is_secondary, steps_of(path).count(), path.len())
}
