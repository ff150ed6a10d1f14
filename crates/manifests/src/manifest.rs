//! One Kubernetes object in a file.

use deputy_core::{Resource, escaped};
use deputy_json::{Json, Type};
use deputy_workload::Kind;

use crate::catalog::is_custom;
use crate::documents::Parsed;
use crate::file::{File, Problem};

/// What some files came to.
#[derive(Default)]
pub struct Contents<'f> {
    pub manifests: Vec<Manifest<'f>>,
    pub problems: Vec<Problem>,
    /// Parts that are no manifest.
    pub skipped: Vec<Problem>,
    /// Lists, and files that were named, with nothing in them.
    pub empty: Vec<Problem>,
    /// A sentence on the files in folders that are other tools'.
    pub foreign: Option<String>,
}

impl<'f> Contents<'f> {
    /// Takes out what a live cluster has outside one namespace, and returns it.
    pub fn split_off_elsewhere(&mut self, namespace: Option<&str>) -> Vec<Manifest<'f>> {
        let is_elsewhere = |manifest: &mut Manifest| {
            manifest.is_stored
                && namespace.is_some_and(|own| manifest.object.text_at(&["metadata", "namespace"]) != own)
        };
        self.manifests.extract_if(.., is_elsewhere).collect()
    }

    pub fn notices(&self) -> impl Iterator<Item = String> {
        self.empty.iter().chain(&self.skipped).map(Problem::to_string).chain(self.foreign.clone())
    }
}

#[derive(Clone, Copy)]
pub struct Manifest<'f> {
    pub file: &'f str,
    /// The template that Helm made it from, if it says.
    pub source: &'f str,
    pub group: &'f str,
    pub version: &'f str,
    pub kind: &'f str,
    pub object: Json<'f>,
    /// It comes from a live cluster.
    pub is_stored: bool,
    /// The line of each of the object's values and keys.
    lines: &'f [u32],
}

impl<'f> Manifest<'f> {
    pub fn collect(file: &'f File, Parsed { document, lines, source, .. }: &'f Parsed, contents: &mut Contents<'f>) {
        let root = document.root();
        let mut unread = vec![(root, "", "")];
        while let Some((object, implied_version, implied_kind)) = unread.pop() {
            let or = |key, implied| Some(object.text_at(&[key])).filter(|text| !text.is_empty()).unwrap_or(implied);
            let (api_version, kind) = (or("apiVersion", implied_version), or("kind", implied_kind));
            let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
            let lines = lines.get(root.nodes_before(object).unwrap_or_default()..).unwrap_or_default();
            let manifest =
                Self { file: &file.name, source, group, version, kind, object, is_stored: file.is_stored(), lines };

            // kubectl takes anything with items for a list. The API server leaves the kind off a list's items.
            let items = object.get("items").filter(|items| items.type_of() == Type::List && !kind.is_empty());
            if let Some(items) = items.or((object.type_of() == Type::List).then_some(object)) {
                let (first, item_kind) = (unread.len(), kind.strip_suffix("List").unwrap_or(kind));
                unread.extend(items.items().map(|item| (item, api_version, item_kind)));
                unread[first..].reverse();
                if unread.len() == first {
                    contents.empty.push(manifest.problem("the list is empty".into()));
                }
            } else if is_list(group, kind) && object.written("items").is_some_and(Json::is_null) {
                contents.empty.push(manifest.problem("the list is empty".into()));
            } else if is_list(group, kind) {
                contents.problems.push(manifest.problem(format!("the {kind} has no list under the key items")));
            } else if !api_version.is_empty() && !kind.is_empty() {
                contents.manifests.push(manifest);
            } else if let Some(lack) = lack_of(object, api_version, kind) {
                contents.problems.push(manifest.problem(lack));
            } else if !object.is_null() {
                contents.skipped.push(manifest.problem("skipped, since it has no apiVersion and kind".into()));
            }
        }
    }

    /// The line of the value that has `offset` values and keys before it.
    pub fn line(&self, offset: usize) -> u32 {
        self.lines.get(offset).copied().unwrap_or(1)
    }

    /// The line of a value of the object.
    pub fn line_of(&self, value: Json) -> u32 {
        self.line(self.object.nodes_before(value).unwrap_or_default())
    }

    pub fn problem(&self, message: String) -> Problem {
        Problem { file: self.file.into(), line: self.line(0), message }
    }

    /// Its name, or the start of the one that the API server would generate.
    pub fn name(&self) -> &'f str {
        let mut names = ["name", "generateName"].into_iter().map(|key| self.object.text_at(&["metadata", key]));
        names.find(|name| !name.is_empty()).unwrap_or_default()
    }

    pub fn resource(&self, default_namespace: &'f str) -> Resource<'f> {
        let own = self.object.text_at(&["metadata", "namespace"]);
        Resource::new(
            self.group,
            self.kind,
            if own.is_empty() { default_namespace } else { own },
            self.name(),
            self.object,
        )
    }
}

/// An operator's own kind can end in `List` too.
fn is_list(group: &str, kind: &str) -> bool {
    kind.strip_suffix("List")
        .is_some_and(|item| item.is_empty() || !is_custom(group) || Kind::find(group, item).is_some())
}

/// What is missing, if the document was meant for a manifest.
fn lack_of(object: Json, api_version: &str, kind: &str) -> Option<String> {
    if object.as_str().is_some_and(|text| text.contains("apiVersion:") || text.starts_with("kind:")) {
        return Some("the document is one text; put a space after each key's colon".into());
    }
    let has = |key| object.ignoring_key_case().get(key).is_some();
    let is_meant = ["apiVersion", "kind", "metadata", "spec"].into_iter().filter(|key| has(key)).count() > 1;
    let missing = match (api_version, kind) {
        ("", "") => "apiVersion and no kind",
        ("", _) => "apiVersion",
        _ => "kind",
    };
    is_meant.then(|| format!("the object has no {missing}"))
}

/// `Deployment team-a/web`
pub fn title(resource: &Resource) -> String {
    let slash = if resource.namespace.is_empty() { "" } else { "/" };
    escaped(&format!("{} {}{slash}{}", resource.kind, resource.namespace, resource.name))
}
