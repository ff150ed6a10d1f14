//! The pods that a resource makes, as a mesh's injector will see them.

use deputy_json::Json;

use crate::model::{Container, Field, List, Scope, Workload};

/// A template is judged again under each patch. This bounds the bytes of its labels, annotations and containers in all.
const MAX_PATCHED_BYTES: usize = 2 << 20;
const BYTES_PER_POD: usize = 1024;

#[derive(Clone, Copy)]
pub struct Pod<'a> {
    workload: &'a Workload<'a>,
    /// None if the resource leaves its template out.
    template: Option<&'a Scope<'a>>,
    patch: Option<&'a Scope<'a>>,
}

impl<'a> Workload<'a> {
    /// Each template under each patch that a mesh could notice, and as it is if any of its pods has none.
    pub fn pods(&'a self) -> Vec<Pod<'a>> {
        let mut templates: Vec<_> = self.pod_scopes(false).map(Some).collect();
        if templates.is_empty() && !self.only_pulls_images {
            templates.push(None);
        }
        let mut patches: Vec<_> = self.pod_scopes(true).map(Some).collect();
        if patches.len() < self.variants || self.variants == 0 {
            patches.insert(0, None);
        }
        let patched = |template| patches.iter().map(move |&patch| Pod { workload: self, template, patch });
        templates.into_iter().flat_map(patched).collect()
    }

    /// The limit that `pods` would pass, if any.
    pub fn limit_of_pods(&self) -> Option<&'static str> {
        let patches = self.pod_scopes(true).count();
        let weight = |scope: &Scope| {
            let containers = self.containers.get(scope.containers.clone()).unwrap_or_default();
            let documents = scope.documents.iter().map(|(_, document)| *document);
            let read = [scope.labels, scope.annotations].into_iter().chain(containers.iter().map(|one| one.at));
            BYTES_PER_POD + read.flatten().chain(documents).map(Json::weight).sum::<usize>()
        };
        let bytes = || self.pod_scopes(false).map(weight).sum::<usize>().max(BYTES_PER_POD);
        (patches > 1 && bytes().saturating_mul(patches) > MAX_PATCHED_BYTES)
            .then_some("its template, counted once for each patch, passes the limit of 2097152 bytes")
    }

    fn pod_scopes(&self, is_patch: bool) -> impl Iterator<Item = &Scope<'a>> {
        let is_noticed = |patch: &Scope| {
            let is_named_like_a_proxy =
                |one: &Container| ["istio-", "linkerd-"].iter().any(|start| one.name.starts_with(start));
            [patch.labels, patch.annotations, patch.host_network].iter().any(Option::is_some)
                || patch.drops_labels
                || patch.drops_annotations
                || self.containers.get(patch.containers.clone()).unwrap_or_default().iter().any(is_named_like_a_proxy)
        };
        self.scopes
            .iter()
            .filter(move |one| one.is_pod && one.merge.is_some() == is_patch && (!is_patch || is_noticed(one)))
    }
}

impl<'a> Pod<'a> {
    /// Its template, if the resource has one.
    pub fn at(&self) -> Option<Json<'a>> {
        self.template?.at
    }

    /// Whether it is a Pod, which the injector has seen before this policy does, and not a template.
    pub fn is_injected(&self) -> bool {
        self.workload.is_pod
    }

    /// Its text may be empty.
    pub fn label(&self, key: &str) -> Option<Field<'a>> {
        self.mark(|scope| (scope.labels, scope.drops_labels), key)
    }

    /// Its text may be empty.
    pub fn annotation(&self, key: &str) -> Option<Field<'a>> {
        self.mark(|scope| (scope.annotations, scope.drops_annotations), key)
    }

    /// What an annotation that holds JSON or YAML says.
    pub fn annotated_document(&self, key: &str) -> Option<Json<'a>> {
        let written = self.annotation(key)?.at.span();
        let documents = [self.patch, self.template].into_iter().flatten().flat_map(|scope| &scope.documents);
        documents.filter(|(own, document)| *own == key && document.span() == written).map(|(_, one)| *one).next()
    }

    fn mark(&self, map_of: fn(&Scope<'a>) -> (Option<Json<'a>>, bool), key: &str) -> Option<Field<'a>> {
        let entry = |scope: Option<&Scope<'a>>, key: &str| map_of(scope?).0?.written(key);
        // A null in a patch deletes the entry.
        let inherited = || entry(self.template, key).filter(|_| !self.patch.is_some_and(|patch| map_of(patch).1));
        let at = entry(self.patch, key).or_else(inherited)?;
        Some(Field { at, text: at.as_str()? })
    }

    pub fn host_network(&self) -> Option<Json<'a>> {
        let flag = [self.patch, self.template].into_iter().find_map(|scope| scope?.host_network);
        flag.filter(|flag| flag.as_bool() == Some(true))
    }

    pub fn containers(&self) -> impl Iterator<Item = &'a Container<'a>> + use<'a> {
        self.written_containers().filter(|container| container.list != List::Injected)
    }

    /// What the author says of containers that the injector adds. A Pod keeps that in an annotation.
    pub fn overrides(&self) -> impl Iterator<Item = &'a Container<'a>> + use<'a> {
        let is_injected = self.is_injected();
        self.written_containers().filter(move |container| !is_injected || container.list == List::Injected)
    }

    fn written_containers(&self) -> impl Iterator<Item = &'a Container<'a>> + use<'a> {
        let all = &self.workload.containers;
        [self.template, self.patch]
            .into_iter()
            .flatten()
            .filter_map(|scope| all.get(scope.containers.clone()))
            .flatten()
    }
}
