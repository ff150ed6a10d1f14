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
        self.containers
            .iter()
            .filter(|one| self.swaps_image(one))
            .flat_map(|container| container.images.iter().copied())
    }

    /// A step template leaves the image of a referenced step as it is.
    fn swaps_image(&self, fragment: &Container) -> bool {
        self.scopes.get(fragment.scope).is_some_and(|scope| scope.merge.is_some()) && self.lands_elsewhere(fragment)
    }

    /// What would run as an account that only a referenced template names: an image, or, with no text, a call.
    pub fn under_lent_account(&self) -> Vec<Field<'a>> {
        let is_lent = |scope: usize| {
            self.around(scope).any(|scope| scope.has_base)
                && !self.around(scope).any(|scope| scope.names_account && scope.merge.is_none())
        };
        let own = self.containers.iter().filter(|one| is_lent(one.scope) || self.swaps_image(one));
        let mut found: Vec<_> = own.flat_map(|one| one.images.iter().copied()).collect();
        if self.scopes.iter().any(|scope| scope.has_base && !scope.names_account) {
            let calls = self.references.iter().filter(|one| one.template.is_some_and(|template| !template.is_base));
            found.extend(calls.map(|one| Field { at: one.at, text: "" }));
        }
        found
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
            let is_elsewhere = if lands {
                !is_declared_in(mount.scope)
            } else {
                let has_base = self.around(mount.scope).any(|scope| scope.has_base);
                has_base && !self.indexes_around(mount.scope).any(is_declared_in)
            };
            let has_image = container.is_some_and(|one| !one.images.is_empty());
            found.extend(is_elsewhere.then_some(Intrusion::Mount(mount.at, mount.container.filter(|_| has_image))));
        }
        found.extend(self.fragment_shares_processes.map(Intrusion::Sharing));
        found
    }
}
