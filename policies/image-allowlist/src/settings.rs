use std::fmt;

use deputy_core::scope::Scope;
use deputy_patterns::{ImagePattern, Patterns};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// The images that may run.
    pub allow: Patterns<Entry>,
    /// Wins over `allow`.
    #[serde(default)]
    pub deny: Patterns<ImagePattern>,
    /// Every image must be pinned to a digest.
    #[serde(default)]
    pub require_digest: bool,
}

#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Entry {
    Pattern(ImagePattern),
    Rule(Box<Rule>),
}

deputy_core::scoped_rule! {
    pub struct Rule {
        pub images: Patterns<ImagePattern>,
    }
}

impl Entry {
    pub fn scope(&self) -> Scope<'_> {
        match self {
            Self::Pattern(_) => Scope::default(),
            Self::Rule(rule) => rule.scope(),
        }
    }

    pub fn patterns(&self) -> &[ImagePattern] {
        match self {
            Self::Pattern(pattern) => std::slice::from_ref(pattern),
            Self::Rule(rule) => &rule.images,
        }
    }
}

/// `serde(untagged)` would copy each entry, and lose the cause of an error.
impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntryVisitor)
    }
}

struct EntryVisitor;

impl<'de> Visitor<'de> for EntryVisitor {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string, or a rule with images")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Entry, E> {
        ImagePattern::try_from(text.to_owned()).map(Entry::Pattern).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Entry, A::Error> {
        Box::deserialize(MapAccessDeserializer::new(members)).map(Entry::Rule)
    }
}
