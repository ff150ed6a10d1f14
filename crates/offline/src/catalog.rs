//! How each kind is served, by the best source at hand.

use std::borrow::Cow;
use std::collections::BTreeMap;

use deputy_workload::{CustomResource, Description, Kind};

use crate::crd::Crd;
use crate::manifest::Manifest;
use crate::rules::guess_plural;

pub(crate) struct Catalog<'f>(BTreeMap<(&'f str, &'f str), Description<'f>>);

impl<'f> Catalog<'f> {
    /// A declaration in code wins over a CustomResourceDefinition among the manifests, and that over the settings.
    pub fn new(taught: impl Iterator<Item = &'f CustomResource>, manifests: &[Manifest<'f>]) -> Self {
        let mut taught: Vec<_> = taught.map(CustomResource::description).collect();
        taught.sort_by_key(|kind| (!kind.plural.is_empty(), kind.is_cluster_scoped));
        let defined = manifests.iter().filter_map(Crd::of).map(|crd| crd.description());
        let all = taught.into_iter().chain(defined).chain(Kind::all().map(|kind| kind.description));
        Self(all.map(|kind| ((kind.group, kind.name), kind)).collect())
    }

    pub fn find(&self, group: &'f str, kind: &'f str) -> Option<Description<'f>> {
        self.0.get(&(group, kind)).copied()
    }

    /// A guess, where nothing states it.
    pub fn plural_of(&self, group: &'f str, kind: &'f str) -> Cow<'f, str> {
        let stated = self.find(group, kind).map(|kind| kind.plural).filter(|plural| !plural.is_empty());
        stated.map_or_else(|| guess_plural(kind).into(), Cow::from)
    }
}
