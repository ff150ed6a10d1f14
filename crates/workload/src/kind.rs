use crate::shape::Shape;

/// A kind that the pack knows, in every served version.
pub struct Kind {
    pub group: &'static str,
    /// The version that webhook rules name. The API server converts the others to it.
    pub version: &'static str,
    pub name: &'static str,
    pub plural: &'static str,
    pub nature: Nature,
    pub is_cluster_scoped: bool,
    pub placeholders: Placeholders,
    pub(crate) shape: &'static Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    Pod,
    /// Its pods are made from its pod templates, as they stand.
    Controller,
    /// It adds containers to the pods that it selects.
    Injector,
    Other,
}

/// How an operator marks what it fills in after admission.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Placeholders {
    #[default]
    None,
    /// `{{…}}`
    Braces,
    /// `$(params.x)`
    Dollars,
}

/// Stands for a `{{…}}` in a patch, which wouldn't parse with the braces. Unicode keeps it out of users' text.
pub const STAND_IN: char = '\u{fdd0}';

impl Placeholders {
    pub fn are_in(self, text: &str) -> bool {
        match self {
            Self::None => false,
            Self::Braces => text.contains("{{") || text.contains(STAND_IN),
            Self::Dollars => text.contains("$("),
        }
    }

    /// In a command, `$(NAME)` is the kubelet's; the operator's names have a dot or an index.
    pub(crate) fn are_in_word(self, text: &str) -> bool {
        let is_operators = |after: &str| after.split(')').next().is_some_and(|name| name.contains(['.', '[']));
        if self == Self::Dollars { text.split("$(").skip(1).any(is_operators) } else { self.are_in(text) }
    }
}

impl Kind {
    pub(crate) const fn new(
        (group, version): (&'static str, &'static str),
        name: &'static str,
        plural: &'static str,
        shape: &'static Shape,
    ) -> Self {
        let (nature, placeholders) = (Nature::Other, Placeholders::None);
        Self { group, version, name, plural, nature, is_cluster_scoped: false, placeholders, shape }
    }

    pub(crate) const fn is(self, nature: Nature) -> Self {
        Self { nature, ..self }
    }

    pub(crate) const fn cluster_scoped(self) -> Self {
        Self { is_cluster_scoped: true, ..self }
    }

    pub(crate) const fn with(self, placeholders: Placeholders) -> Self {
        Self { placeholders, ..self }
    }

    pub fn all() -> impl Iterator<Item = &'static Kind> {
        crate::operators::ALL.iter().flat_map(|operator| operator.kinds.iter().copied())
    }

    pub fn find(group: &str, name: &str) -> Option<&'static Kind> {
        Self::all().find(|kind| kind.name == name && kind.group == group)
    }

    /// Whether every cluster serves it.
    pub fn is_built_in(&self) -> bool {
        crate::operators::kubernetes::OPERATOR.kinds.contains(&self)
    }

    pub fn api_version(&self) -> String {
        api_version(self.group, self.version)
    }
}

pub fn api_version(group: &str, version: &str) -> String {
    if group.is_empty() { version.into() } else { format!("{group}/{version}") }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        (self.group, self.name) == (other.group, other.name)
    }
}
