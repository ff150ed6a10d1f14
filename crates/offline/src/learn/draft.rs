//! One policy's settings, as they grow from its fixes.

use std::collections::{BTreeMap, BTreeSet};

use deputy_core::some_of;
use deputy_patterns::MAX_PATTERNS;
use serde_json::{Map, Value};

use crate::yaml::Comments;

/// Rules that differ only in this are joined.
const NAMESPACES: &str = "namespaces";

/// An entry of a list, and the resources that need it.
struct Entry {
    value: Value,
    namespaces: BTreeSet<String>,
    needers: BTreeSet<String>,
}

pub struct Draft {
    strictest: Value,
    taught: Vec<Value>,
    /// Each list's entries, by their JSON.
    lists: BTreeMap<String, BTreeMap<String, Entry>>,
    /// Each loosened setting, and why.
    switches: BTreeMap<String, (Value, String)>,
}

impl Draft {
    pub fn new(strictest: Value, taught: Vec<Value>) -> Self {
        Self { strictest, taught, lists: BTreeMap::new(), switches: BTreeMap::new() }
    }

    /// Adds a fix's entries to the lists, and tells whether one was new.
    pub fn add_entries(&mut self, fix: &Map<String, Value>, needer: &str) -> bool {
        let mut has_grown = false;
        for (key, entries) in fix {
            for mut value in entries.as_array().into_iter().flatten().cloned() {
                let namespaces = value.get_mut(NAMESPACES).map(Value::take).unwrap_or_default();
                value.sort_all_objects();
                let entry = self.lists.entry(key.clone()).or_default().entry(value.to_string()).or_insert_with(|| {
                    has_grown = true;
                    Entry { value, namespaces: BTreeSet::new(), needers: BTreeSet::new() }
                });
                for namespace in namespaces.as_array().into_iter().flatten().filter_map(Value::as_str) {
                    has_grown |= entry.namespaces.insert(namespace.into());
                }
                entry.needers.insert(needer.into());
            }
        }
        has_grown
    }

    /// Tells whether it wasn't set before.
    pub fn switch(&mut self, key: &str, value: &Value, cause: &str) -> bool {
        let is_new = !self.switches.contains_key(key);
        self.switches.entry(key.into()).or_insert_with(|| (value.clone(), cause.into()));
        is_new
    }

    /// False while a list that can't be empty has only its stand-in.
    pub fn is_usable(&self) -> bool {
        let mut lists = self.strictest.as_object().into_iter().flatten();
        lists.all(|(key, list)| list.get(0).is_none() || self.lists.contains_key(key))
    }

    pub fn settings(&self) -> Value {
        let mut settings = self.strictest.clone();
        for (key, entries) in &self.lists {
            settings[key] = entries.values().take(MAX_PATTERNS).map(Entry::to_value).collect();
        }
        self.switches.iter().for_each(|(key, (value, _))| settings[key] = value.clone());
        if !self.taught.is_empty() {
            settings["customResources"] = self.taught.clone().into();
        }
        settings
    }

    /// For settings that stand at `pointer`.
    pub fn comments(&self, pointer: &str) -> Comments {
        let mut comments = Comments::new();
        for (key, entries) in &self.lists {
            for (position, entry) in entries.values().enumerate() {
                comments.insert(format!("{pointer}/{key}/{position}"), vec![some_of(entry.needers.iter().cloned())]);
            }
        }
        for (key, (_, cause)) in &self.switches {
            comments.insert(format!("{pointer}/{key}"), vec![format!("For {cause}")]);
        }
        comments
    }

    pub fn notices(&self, policy: &str) -> impl Iterator<Item = String> {
        self.switches.iter().map(move |(key, (value, cause))| {
            format!("{policy} has \"{key}: {}\", for {cause}", value.to_string().trim_matches('"'))
        })
    }
}

impl Entry {
    fn to_value(&self) -> Value {
        let mut value = self.value.clone();
        if !self.namespaces.is_empty() {
            value[NAMESPACES] = self.namespaces.iter().map(String::as_str).collect();
        }
        value
    }
}
