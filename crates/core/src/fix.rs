//! What would allow a violation.

use std::collections::BTreeSet;

use deputy_patterns::{Glob, Image, ImagePattern};
use deputy_workload::{ContainerSet, ImageMatch, ImageTest, Kind, Workload};
use serde_json::{Map, Value};

use crate::name::Name;
use crate::policy::Subject;

/// A part of a policy's settings. Its lists add to those of the settings; its other values take their place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fix {
    settings: Map<String, Value>,
    is_for_operator: bool,
}

impl Fix {
    pub fn set(key: &str, value: impl Into<Value>) -> Self {
        Self { settings: Map::new(), is_for_operator: false }.and(key, value)
    }

    /// One more entry in a list.
    pub fn add(key: &str, entry: impl Into<Value>) -> Self {
        Self::set(key, [entry.into()])
    }

    pub fn and(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.settings.insert(key.into(), value.into());
        self
    }

    pub fn settings(&self) -> &Map<String, Value> {
        &self.settings
    }

    /// Whether it allows what only the operator gets, so that no Pod needs it.
    pub fn is_for_operator(&self) -> bool {
        self.is_for_operator
    }
}

impl Subject<'_> {
    /// Builds a fix only if someone asked. Nobody can in a module, so the code for it isn't in one.
    #[inline(always)]
    pub fn fix(&self, build: impl FnOnce() -> Option<Fix>) -> Option<Fix> {
        if cfg!(not(target_os = "wasi")) && self.wants_fixes { build() } else { None }
    }
}

/// An `allow` rule in the making.
pub struct NarrowRule {
    keys: Map<String, Value>,
    is_for_operator: bool,
}

impl NarrowRule {
    /// For the resource's namespace, since its Pods need the rule too. Without a namespace, for the resource alone.
    pub fn around(subject: Subject) -> Option<Self> {
        let rule = Self { keys: Map::new(), is_for_operator: false };
        let rule = match subject.resource.namespace {
            "" => rule.with("kinds", [subject.resource.kind]).with("names", [literal(subject.resource.name)?]),
            namespace => rule.with("namespaces", [literal(namespace)?]),
        };
        Some(if subject.workload.starts_no_pod() { rule.for_operator(subject) } else { rule })
    }

    /// What an operator reads is not thereby allowed to a Pod.
    pub fn for_operator(mut self, Subject { resource, .. }: Subject) -> Self {
        self.is_for_operator = true;
        let made = resource.declared.into_iter().flat_map(|kind| kind.makes).map(|&key| key.to_owned());
        let of_operators = made.filter(|key| Kind::with_key(key).is_none_or(|kind| !kind.is_built_in()));
        self.with("kinds", [resource.kind_key()].into_iter().chain(of_operators).collect::<Vec<_>>())
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.keys.insert(key.into(), value.into());
        self
    }

    /// Allows a Secret or an account. One that no output may show gets a wildcard, for the resource's kind alone.
    pub fn with_name(self, key: &str, name: Name, subject: Subject) -> Option<Self> {
        let pattern = match name.shown() {
            Some(text) => return Some(self.with(key, [literal(text)?])),
            None if name.text.contains('/') => "*/*",
            None => "*",
        };
        Some(self.with("kinds", [subject.resource.kind_key()]).with(key, [pattern]))
    }

    pub fn into_fix(self) -> Fix {
        Fix { is_for_operator: self.is_for_operator, ..Fix::add("allow", self.keys) }
    }
}

/// The name, if a pattern can spell it and mean nothing else.
pub fn literal(name: &str) -> Option<&str> {
    let is_plain = !name.contains(['$', '*']) && name.chars().all(is_storable);
    (is_plain && Glob::try_from(name.to_owned()).is_ok()).then_some(name)
}

/// Kubewarden writes settings as JSON, which leaves these characters as they are, and reads that back as YAML, which
/// refuses them or takes them for a line break.
pub fn is_storable(character: char) -> bool {
    !matches!(character, '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}')
}

pub fn image_pattern(text: String) -> Option<String> {
    ImagePattern::try_from(text.clone()).is_ok().then_some(text)
}

/// The repositories that some containers run, if all are known. Versions are left to the image allowlist.
pub fn repositories<'a>(workload: &Workload<'a>, who: ContainerSet<'a>) -> Option<Vec<String>> {
    let mut names = BTreeSet::new();
    let collect = |text| {
        let name = Image::parse(text).ok().and_then(|image| image_pattern(image.name()));
        name.map(|name| names.insert(name)).is_some()
    };
    let fit = ImageTest::new(workload, collect).fit(who);
    matches!(fit, ImageMatch::Yes).then(|| names.into_iter().collect())
}
