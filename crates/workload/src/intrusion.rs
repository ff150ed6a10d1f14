//! What a resource brings into the pods of a referenced template, whose Secrets and commands it doesn't show.

use std::collections::HashSet;

use deputy_json::Json;

use crate::model::{Container, Field, Workload};

pub enum Intrusion<'a> {
    /// It can take the place of an image there, or run beside it.
    Image(Field<'a>),
    /// It mounts a volume that only the template declares, in a container with an image of its own, if it is one.
    Mount(Json<'a>, Option<usize>),
    /// It lets the containers there see each other's processes.
    Sharing(Json<'a>),
}

impl<'a> Workload<'a> {
    /// The images that fragments put on the containers of a referenced template.
    pub fn swapped_images(&self) -> impl Iterator<Item = Field<'a>> {
        // A step template leaves the image of a referenced step as it is.
        let is_in_merged_scope =
            |one: &Container| self.scopes.get(one.scope).is_some_and(|scope| scope.merge.is_some());
        let swaps = move |one: &&Container| is_in_merged_scope(one) && self.lands_elsewhere(one);
        self.containers.iter().filter(swaps).flat_map(|container| container.images.iter().copied())
    }

    pub fn intrusions(&self) -> Vec<Intrusion<'a>> {
        if self.references.is_empty() && !self.scopes.iter().any(|scope| scope.has_base) {
            return Vec::new();
        }
        let overlaid = self.containers.iter().filter(|one| one.overlays).flat_map(|one| one.images.iter().copied());
        let mut found: Vec<_> = self.swapped_images().chain(overlaid).map(Intrusion::Image).collect();

        // A volume with only a name, or part of a Secret's source, is filled up by the template's.
        let is_whole = |volume: Json| {
            let mut sources = volume.written_members().filter(|(key, source)| *key != "name" && !source.is_null());
            sources.next().is_some_and(|(key, source)| match key {
                "secret" => source.get("secretName").is_some(),
                "projected" => source.get("sources").is_some(),
                _ => true,
            })
        };
        let mut declared = HashSet::new();
        declared.extend(self.volumes.iter().filter(|(_, one)| is_whole(one.at)).map(|(scope, one)| (one.text, *scope)));
        for mount in &self.mounts {
            let container = mount.container.and_then(|index| self.containers.get(index));
            let lands =
                container.map_or(mount.is_merged && !self.references.is_empty(), |one| self.lands_elsewhere(one));
            let is_declared_in = |scope| declared.contains(&(mount.volume, scope));
            // A template's own volume wins over one of the spec.
            let is_elsewhere = match lands {
                true => !is_declared_in(mount.scope),
                false => {
                    self.around(mount.scope).any(|scope| scope.has_base)
                        && !self.indexes_around(mount.scope).any(is_declared_in)
                }
            };
            let has_image = container.is_some_and(|one| !one.images.is_empty());
            found.extend(is_elsewhere.then_some(Intrusion::Mount(mount.at, mount.container.filter(|_| has_image))));
        }
        found.extend(self.fragment_shares_processes.map(Intrusion::Sharing));
        found
    }
}
