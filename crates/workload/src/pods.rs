//! The pods that a resource makes, as a mesh's injector will see them.

use deputy_json::Json;

use crate::model::{Container, Field, Scope, Workload};

#[derive(Clone, Copy)]
pub struct Pod<'a> {
    workload: &'a Workload<'a>,
    /// None if the resource leaves its template out.
    template: Option<&'a Scope<'a>>,
    patch: Option<&'a Scope<'a>>,
}

impl<'a> Workload<'a> {
    /// Each template as it is, and under each of the resource's patches.
    pub fn pods(&'a self) -> Vec<Pod<'a>> {
        let scopes =
            |is_patch| self.scopes.iter().filter(move |scope| scope.is_pod && scope.merge.is_some() == is_patch);
        let mut templates: Vec<_> = scopes(false).map(Some).collect();
        if templates.is_empty() && !self.only_pulls_images {
            templates.push(None);
        }
        let patches: Vec<_> = [None].into_iter().chain(scopes(true).map(Some)).collect();
        let patched = |template| patches.iter().map(move |&patch| Pod { workload: self, template, patch });
        templates.into_iter().flat_map(patched).collect()
    }
}

impl<'a> Pod<'a> {
    /// Whether it is a Pod, which the injector has seen before this policy does, and not a template.
    pub fn is_injected(&self) -> bool {
        self.workload.is_pod
    }

    /// Its text may be empty.
    pub fn label(&self, key: &str) -> Option<Field<'a>> {
        self.mark(|scope| scope.labels, key)
    }

    /// Its text may be empty.
    pub fn annotation(&self, key: &str) -> Option<Field<'a>> {
        self.mark(|scope| scope.annotations, key)
    }

    fn mark(&self, map_of: fn(&Scope<'a>) -> Option<Json<'a>>, key: &str) -> Option<Field<'a>> {
        let entry = |scope: Option<&Scope<'a>>, key: &str| {
            map_of(scope?)?.written_members().filter(|(own, _)| *own == key).map(|(_, value)| value).last()
        };
        // A null in a patch deletes the entry, and a `$patch` directive the whole map.
        let inherited = || entry(self.template, key).filter(|_| entry(self.patch, "$patch").is_none());
        let at = entry(self.patch, key).or_else(inherited)?;
        Some(Field { at, text: at.as_str()? })
    }

    pub fn host_network(&self) -> Option<Json<'a>> {
        let flag = [self.patch, self.template].into_iter().find_map(|scope| scope?.host_network);
        flag.filter(|flag| flag.as_bool() == Some(true))
    }

    pub fn containers(&self) -> impl Iterator<Item = &'a Container<'a>> + use<'a> {
        let all = &self.workload.containers;
        [self.template, self.patch]
            .into_iter()
            .flatten()
            .filter_map(|scope| all.get(scope.containers.clone()))
            .flatten()
            .filter(|container| container.concerns_mesh)
    }
}
