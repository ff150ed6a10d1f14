//! How each kind is served, by the best source at hand.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use deputy_core::Resource;
use deputy_json::Json;
use deputy_workload::{CustomResource, Description, Kind, Nature, outline};

use crate::crd::Crd;
use crate::kubewarden;
use crate::manifest::Manifest;

/// The declared kinds that have a field for an allowlist.
pub static JUDGED: LazyLock<Vec<&Kind>> =
    LazyLock::new(|| Kind::all().filter(|kind| !outline::carried(kind).is_empty()).collect());

/// Those of them that start containers, or lend them something.
pub static WORKLOADS: LazyLock<Vec<&Kind>> =
    LazyLock::new(|| JUDGED.iter().copied().filter(|kind| kind.nature != Nature::RunsNoCode).collect());

/// Whether a group is an operator's, and not Kubernetes' or Kubewarden's own.
pub fn is_custom(group: &str) -> bool {
    let is_own = group.strip_suffix(".k8s.io").is_some_and(|name| OWN_GROUPS.contains(&name));
    group.contains('.') && !is_own && !kubewarden::has_group(group) && group != "kustomize.config.k8s.io"
}

const OWN_GROUPS: [&str; 17] = [
    "admission",
    "admissionregistration",
    "apiextensions",
    "apiregistration",
    "authentication",
    "authorization",
    "certificates",
    "coordination",
    "discovery",
    "events",
    "flowcontrol.apiserver",
    "networking",
    "node",
    "rbac.authorization",
    "resource",
    "scheduling",
    "storage",
];

fn has_image(object: Json) -> bool {
    let parts = object.written_members().filter(|(key, _)| !matches!(*key, "metadata" | "status"));
    parts.flat_map(|(_, part)| part.descendants()).any(|inner| inner.get("image").is_some())
}

pub struct Catalog<'f> {
    described: BTreeMap<(&'f str, &'f str), Description<'f>>,
    taught: BTreeSet<(&'f str, &'f str)>,
    definitions: BTreeMap<(&'f str, &'f str), Crd<'f>>,
}

impl<'f> Catalog<'f> {
    /// A declaration in code wins over a CustomResourceDefinition among the manifests, and that over the settings.
    pub fn new(taught: impl Iterator<Item = &'f CustomResource>, manifests: &[Manifest<'f>]) -> Self {
        let mut taught: Vec<_> = taught.map(CustomResource::description).collect();
        taught.sort_by_key(|kind| (!kind.plural.is_empty(), kind.is_cluster_scoped));
        let by_name = |crd: Crd<'f>| ((crd.description().group, crd.description().name), crd);
        let definitions: BTreeMap<_, _> = manifests.iter().filter_map(Crd::of).map(by_name).collect();
        let defined = definitions.values().map(Crd::description);
        let names = taught.iter().map(|kind| (kind.group, kind.name)).collect();
        let as_served = |kind: &'static Kind| match definitions.get(&(kind.group, kind.name)) {
            Some(crd) if !crd.listed_versions().contains(&kind.stored().version) => kind.description,
            _ => kind.stored(),
        };
        let all = taught.into_iter().chain(defined).chain(Kind::all().map(as_served));
        let described = all.map(|kind| ((kind.group, kind.name), kind)).collect();
        Self { described, taught: names, definitions }
    }

    /// The versions that the API server can convert a kind to. `None` if nothing here says.
    pub fn versions_of(&self, group: &'f str, kind: &'f str) -> Option<Vec<&'f str>> {
        if let Some(built_in) = Kind::find(group, kind).filter(|kind| kind.is_built_in()) {
            return Some(vec![built_in.version]);
        }
        self.definitions.get(&(group, kind)).map(Crd::listed_versions)
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Crd<'f>> {
        self.definitions.values()
    }

    pub fn find(&self, group: &'f str, kind: &'f str) -> Option<Description<'f>> {
        self.described.get(&(group, kind)).copied()
    }

    /// Whether it can name an image, a command, a Secret or an account. Of a kind that nothing declares, only an
    /// image tells.
    pub fn is_workload(&self, resource: &Resource) -> bool {
        match resource.declared {
            Some(kind) if WORKLOADS.contains(&kind) => true,
            Some(kind) => !kind.is_built_in() && self.taught.contains(&(kind.group, kind.name)),
            None => {
                self.taught.contains(&(resource.group, resource.kind))
                    || (is_custom(resource.group) && has_image(resource.object))
            }
        }
    }

    /// A guess, where nothing states it.
    pub fn plural_of(&self, group: &'f str, kind: &'f str) -> Cow<'f, str> {
        let stated = self.find(group, kind).map(|kind| kind.plural).filter(|plural| !plural.is_empty());
        stated.map_or_else(|| guess_plural(kind).into(), Cow::from)
    }
}

/// The plural that kubectl would guess for a kind that nothing declares.
pub fn guess_plural(kind: &str) -> String {
    let singular = kind.to_lowercase();
    match singular.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if singular.ends_with('s') => singular + "es",
        _ => singular + "s",
    }
}
