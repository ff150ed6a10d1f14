//! Kinds that are declared in code, and the description that they share with taught ones.

use crate::additions::{Addition, Extensible};
use crate::placeholders::Placeholders;
use crate::shape::Shape;

/// How the API server serves a kind. It is all that a webhook rule needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Description<'a> {
    pub group: &'a str,
    /// The version that webhook rules name. The API server converts the others to it.
    pub version: &'a str,
    pub name: &'a str,
    pub plural: &'a str,
    pub is_cluster_scoped: bool,
}

impl Description<'_> {
    pub fn has_name(&self, group: &str, name: &str) -> bool {
        self.name == name && self.group == group
    }

    pub fn api_version(&self) -> String {
        api_version(self.group, self.version)
    }

    /// `group/Kind`, as settings and chart values write it.
    pub fn key(&self) -> String {
        kind_key(self.group, self.name)
    }
}

/// A kind that the pack knows, in every served version.
pub struct Kind {
    pub description: Description<'static>,
    /// The version that later releases of its operator store. It has fields that a conversion to `version` drops.
    pub newer_version: Option<&'static str>,
    /// Its operator's releases differ in the versions that they serve, so webhook rules take any.
    pub is_taken_in_any_version: bool,
    pub nature: Nature,
    /// Unless one of these fields is set, its operator acts with its own rights. The first names an account.
    pub own_rights_unless: &'static [&'static str],
    pub placeholders: Placeholders,
    /// The kinds that its controller makes of it, besides Pods. Each is `group/Kind`.
    pub makes: &'static [&'static str],
    /// A label of its Pods, where those show what its placeholders became.
    pub pod_label: Option<&'static str>,
    /// The label and value that its controller gives an old revision.
    pub superseded_label: Option<(&'static str, &'static str)>,
    /// What the API server needs of it beyond any schema: paths, and JSON in which `$name` and `$namespace` are its own.
    pub required: &'static [(&'static str, &'static str)],
    pub(crate) shape: &'static Shape,
}

impl std::ops::Deref for Kind {
    type Target = Description<'static>;

    fn deref(&self) -> &Self::Target {
        &self.description
    }
}

pub struct Operator {
    pub name: &'static str,
    pub kinds: &'static [&'static Kind],
    /// The shapes that the page of kinds describes once, and names from then on.
    pub(crate) parts: &'static [(&'static str, &'static Shape)],
    pub(crate) additions: &'static [Addition],
}

impl Operator {
    pub(crate) const fn new(name: &'static str, kinds: &'static [&'static Kind]) -> Self {
        Self { name, kinds, parts: &[], additions: &[] }
    }

    pub(crate) const fn with_parts(self, parts: &'static [(&'static str, &'static Shape)]) -> Self {
        Self { parts, ..self }
    }

    pub(crate) const fn adding(self, additions: &'static [Addition]) -> Self {
        Self { additions, ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    Pod,
    /// Its pods are made from its pod templates, as they stand.
    Controller,
    /// It adds containers to the pods that it selects.
    Injector,
    /// It names images and more, and nothing runs them.
    Inert,
    /// It starts no container: its operator does the work itself.
    RunsNoCode,
    Other,
}

impl Kind {
    pub(crate) const fn new(
        (group, version): (&'static str, &'static str),
        name: &'static str,
        plural: &'static str,
        shape: &'static Shape,
    ) -> Self {
        let description = Description { group, version, name, plural, is_cluster_scoped: false };
        Self {
            description,
            newer_version: None,
            is_taken_in_any_version: false,
            nature: Nature::Other,
            own_rights_unless: &[],
            placeholders: Placeholders::None,
            makes: &[],
            pod_label: None,
            superseded_label: None,
            required: &[],
            shape,
        }
    }

    /// A kind that starts no container, of an operator whose API still moves.
    pub(crate) const fn without_pods(
        api: (&'static str, &'static str),
        name: &'static str,
        plural: &'static str,
        shape: &'static Shape,
    ) -> Self {
        Self::new(api, name, plural, shape).running_no_code().in_any_version()
    }

    pub(crate) const fn in_any_version(self) -> Self {
        Self { is_taken_in_any_version: true, ..self }
    }

    pub(crate) const fn acting_as_itself_unless(self, fields: &'static [&'static str]) -> Self {
        Self { own_rights_unless: fields, ..self }
    }

    pub(crate) const fn is(self, nature: Nature) -> Self {
        Self { nature, ..self }
    }

    pub(crate) const fn making(self, makes: &'static [&'static str]) -> Self {
        Self { makes, ..self }
    }

    pub(crate) const fn labelling_pods(self, label: &'static str) -> Self {
        Self { pod_label: Some(label), ..self }
    }

    pub(crate) const fn superseded_if(self, label: &'static str, value: &'static str) -> Self {
        Self { superseded_label: Some((label, value)), ..self }
    }

    pub(crate) const fn requiring(self, required: &'static [(&'static str, &'static str)]) -> Self {
        Self { required, ..self }
    }

    pub(crate) const fn later(self, version: &'static str) -> Self {
        Self { newer_version: Some(version), ..self }
    }

    pub(crate) const fn cluster_scoped(self) -> Self {
        Self { description: Description { is_cluster_scoped: true, ..self.description }, ..self }
    }

    pub(crate) const fn with(self, placeholders: Placeholders) -> Self {
        Self { placeholders, ..self }
    }

    pub(crate) const fn running_no_code(self) -> Self {
        self.is(Nature::RunsNoCode)
    }

    /// For a kind whose only judged fields are those that packs add.
    pub fn extensible(&self) -> Option<Extensible> {
        match self.shape {
            Shape::Added(part) => Some(*part),
            _ => None,
        }
    }

    pub fn api_version(&self) -> String {
        self.description.api_version()
    }

    /// As its operator's latest release stores it.
    pub fn stored(&self) -> Description<'static> {
        Description { version: self.newer_version.unwrap_or(self.version), ..self.description }
    }
}

pub fn kind_key(group: &str, name: &str) -> String {
    format!("{}/{name}", if group.is_empty() { "core" } else { group })
}

pub fn api_version(group: &str, version: &str) -> String {
    if group.is_empty() { version.into() } else { format!("{group}/{version}") }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.description.has_name(other.group, other.name)
    }
}
