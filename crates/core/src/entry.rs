//! An entry of an `allow` list that takes bare patterns beside its rules.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::policy::Subject;
use crate::scope::Scope;

/// A rule whose main key is a list of patterns.
pub trait PatternRule {
    type Pattern: TryFrom<String, Error = String>;
    /// That key.
    const KEY: &'static str;

    fn patterns(&self) -> &[Self::Pattern];
    fn rule_scope(&self) -> Scope<'_>;
}

pub enum Entry<R: PatternRule> {
    Pattern(R::Pattern),
    Rule(Box<R>),
}

impl<R: PatternRule> Entry<R> {
    pub fn scope(&self) -> Scope<'_> {
        match self {
            Self::Pattern(_) => Scope::default(),
            Self::Rule(rule) => rule.rule_scope(),
        }
    }

    pub fn patterns(&self) -> &[R::Pattern] {
        match self {
            Self::Pattern(pattern) => std::slice::from_ref(pattern),
            Self::Rule(rule) => rule.patterns(),
        }
    }

    /// All that some entries allow for one resource.
    pub fn patterns_for<'e>(entries: &'e [Self], subject: Subject) -> Vec<&'e R::Pattern> {
        let mut allowed = Vec::with_capacity(entries.len());
        for entry in entries {
            match entry {
                Self::Pattern(pattern) => allowed.push(pattern),
                Self::Rule(rule) if rule.rule_scope().covers(subject) => allowed.extend(rule.patterns()),
                Self::Rule(_) => {}
            }
        }
        allowed
    }

    /// Those of them that may be named to whoever reads a denial.
    pub fn shown_to<'e>(entries: &'e [Self], subject: Subject) -> impl Iterator<Item = &'e R::Pattern> {
        entries.iter().filter(move |entry| entry.scope().may_be_shown_to(subject)).flat_map(Self::patterns)
    }

    /// By position, up to the last rule. Most lists have only bare patterns, which need no check.
    pub fn scopes(entries: &[Self]) -> Vec<Scope<'_>> {
        let end = entries.iter().rposition(|entry| matches!(entry, Self::Rule(_))).map_or(0, |last| last + 1);
        entries.iter().take(end).map(Self::scope).collect()
    }
}

/// `serde(untagged)` would copy each entry, and lose the cause of an error.
impl<'de, R: PatternRule + Deserialize<'de>> Deserialize<'de> for Entry<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntryVisitor(PhantomData))
    }
}

struct EntryVisitor<R>(PhantomData<R>);

impl<'de, R: PatternRule + Deserialize<'de>> Visitor<'de> for EntryVisitor<R> {
    type Value = Entry<R>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a string, or a rule with {}", R::KEY)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Entry<R>, E> {
        R::Pattern::try_from(text.to_owned()).map(Entry::Pattern).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Entry<R>, A::Error> {
        Box::deserialize(MapAccessDeserializer::new(members)).map(Entry::Rule)
    }
}

#[cfg(feature = "schema")]
impl<R: PatternRule<Pattern: schemars::JsonSchema> + schemars::JsonSchema> schemars::JsonSchema for Entry<R> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("EntryOf{}", R::KEY).into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"anyOf": [generator.subschema_for::<R::Pattern>(), generator.subschema_for::<R>()]})
    }
}
