//! CustomResourceDefinitions, and the schemas in them.

use deputy_json::path::{Step, first_step};
use deputy_json::{Json, Type};
use deputy_workload::Description;

use crate::manifest::Manifest;

#[derive(Clone, Copy)]
pub struct Crd<'f> {
    pub manifest: Manifest<'f>,
}

impl<'f> Crd<'f> {
    pub fn of(manifest: &Manifest<'f>) -> Option<Self> {
        (manifest.kind == "CustomResourceDefinition").then_some(Self { manifest: *manifest })
    }

    /// The served ones, with the stored one first.
    fn versions(&self) -> Vec<Json<'f>> {
        let is = |version: &Json, flag| version.get(flag).and_then(Json::as_bool);
        let all = self.manifest.object.items_at(&["spec", "versions"]);
        let mut served: Vec<_> = all.filter(|version| is(version, "served") != Some(false)).collect();
        served.sort_by_key(|version| is(version, "storage") != Some(true));
        served
    }

    /// Served or not.
    pub fn listed_versions(&self) -> Vec<&'f str> {
        self.manifest.object.items_at(&["spec", "versions"]).map(|version| version.text_at(&["name"])).collect()
    }

    /// Of each served version. The first is the one that webhook rules name.
    pub fn schemas(&self) -> Vec<(&'f str, Option<Schema<'f>>)> {
        let schema = |version: Json<'f>| version.at(&["schema", "openAPIV3Schema"]).map(Schema);
        self.versions().into_iter().map(|version| (version.text_at(&["name"]), schema(version))).collect()
    }

    pub fn description(&self) -> Description<'f> {
        let text = |path: &[&str]| self.manifest.object.text_at(path);
        Description {
            group: text(&["spec", "group"]),
            version: self.versions().first().map_or("", |version| version.text_at(&["name"])),
            name: text(&["spec", "names", "kind"]),
            plural: text(&["spec", "names", "plural"]),
            is_cluster_scoped: text(&["spec", "scope"]) == "Cluster",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Schema<'f>(Json<'f>);

/// What a path comes to in a schema.
pub enum Found<'f> {
    Field(Schema<'f>),
    InsideUntyped,
    Nothing,
    /// The way there has a value of another type.
    Misfit,
}

impl<'f> Schema<'f> {
    /// `None` where it takes several.
    pub fn type_of(self) -> Option<Type> {
        let written = self.0.get("type");
        let name = written
            .into_iter()
            .flat_map(|one| one.items().chain([one]))
            .filter_map(Json::as_str)
            .find(|&name| name != "null");
        match name {
            Some("string") => Some(Type::String),
            Some("array") => Some(Type::List),
            Some("boolean") => Some(Type::Boolean),
            Some("integer" | "number") => Some(Type::Number),
            Some(_) => Some(Type::Object),
            None => self.0.get("properties").map(|_| Type::Object),
        }
    }

    pub fn is_text(self) -> bool {
        self.type_of() == Some(Type::String)
    }

    /// A string that may be more than one of a few words, a time or some bytes.
    pub fn is_free_text(self) -> bool {
        self.is_text()
            && self.0.get("enum").is_none()
            && !matches!(self.0.text_at(&["format"]), "byte" | "date-time" | "password")
    }

    pub fn choices(self) -> impl Iterator<Item = &'f str> {
        self.0.items_at(&["enum"]).filter_map(Json::as_str)
    }

    pub fn description(self) -> &'f str {
        self.0.text_at(&["description"])
    }

    pub fn property(self, key: &str) -> Option<Self> {
        self.0.at(&["properties", key]).map(Self)
    }

    pub fn has(self, key: &str) -> bool {
        self.property(key).is_some()
    }

    pub fn properties(self) -> Vec<(&'f str, Self)> {
        self.0
            .get("properties")
            .map(Json::members)
            .unwrap_or_default()
            .into_iter()
            .map(|(key, own)| (key, Self(own)))
            .collect()
    }

    pub fn required(self) -> impl Iterator<Item = &'f str> {
        self.0.items_at(&["required"]).filter_map(Json::as_str)
    }

    /// Such as `default` or `minimum`.
    pub fn keyword(self, name: &str) -> Option<Json<'f>> {
        self.0.get(name)
    }

    pub fn items(self) -> Option<Self> {
        self.inner("items")
    }

    pub fn values(self) -> Option<Self> {
        self.inner("additionalProperties")
    }

    fn inner(self, key: &str) -> Option<Self> {
        self.0.get(key).filter(|inner| inner.type_of() == Type::Object).map(Self)
    }

    /// The API server keeps fields in it that the schema doesn't name.
    pub fn is_untyped(self) -> bool {
        let is_set = |key| self.0.get(key).and_then(Json::as_bool) == Some(true);
        (is_set("x-kubernetes-preserve-unknown-fields") || is_set("additionalProperties"))
            && matches!(self.type_of(), None | Some(Type::Object | Type::List))
    }

    pub fn follow(self, path: &str) -> Found<'f> {
        let Some((step, rest)) = first_step(path) else { return Found::Field(self) };
        let (wanted, next) = match step {
            Step::Key(key) => (Type::Object, self.property(key).or(self.values())),
            Step::Values => (Type::Object, self.values().or(self.properties().first().map(|(_, first)| *first))),
            Step::Items => (Type::List, self.items()),
        };
        match next {
            _ if self.type_of().is_some_and(|own| own != wanted) => Found::Misfit,
            Some(next) => next.follow(rest),
            None if self.is_untyped() => Found::InsideUntyped,
            None => Found::Nothing,
        }
    }
}
