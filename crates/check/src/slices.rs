//! One namespace's part of a policy's settings, so that a verdict doesn't go through every tenant's rules.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use deputy_core::{LoadedSettings, Module, Resource};
use deputy_json::Document;
use serde_json::Value;

/// With fewer rules, going through them takes less than loading a part.
const MIN_RULES: usize = 200;
/// Each part repeats what isn't a rule, such as the taught kinds.
const MAX_REPEATED_BYTES: usize = 4 << 20;

/// The JSON of one list of rules, by the namespaces that they name.
#[derive(Default)]
struct List {
    rules: Vec<String>,
    by_namespace: HashMap<String, Vec<usize>>,
    /// Those with no `namespaces`, or with a pattern there.
    others: Vec<usize>,
}

pub struct Slices {
    module: Module,
    /// The settings' JSON, in the pieces that stand before, between and after the lists.
    pieces: Vec<String>,
    lists: Vec<List>,
    kept: RefCell<HashMap<String, Rc<LoadedSettings>>>,
    pub gives_fixes: bool,
}

impl List {
    fn of(rules: &[Value]) -> Self {
        let mut list = Self::default();
        for (position, rule) in rules.iter().enumerate() {
            list.rules.push(rule.to_string());
            let Some(namespaces) = crate::unused::namespaces_of(rule) else {
                list.others.push(position);
                continue;
            };
            for &namespace in &namespaces {
                list.by_namespace.entry(namespace.into()).or_default().push(position);
            }
        }
        list
    }

    fn json_for(&self, namespace: &str) -> String {
        let mut positions = [&self.others[..], self.by_namespace.get(namespace).map_or(&[], Vec::as_slice)].concat();
        positions.sort_unstable();
        let rules: Vec<_> = positions.into_iter().map(|position| self.rules[position].as_str()).collect();
        format!("[{}]", rules.join(","))
    }
}

impl Slices {
    /// `None` for settings that are too small to gain by it.
    pub fn of(module: Module, settings: &Value) -> Option<Self> {
        let (pieces, kept) = (vec![String::new()], RefCell::default());
        let mut slices = Self { module, pieces, lists: Vec::new(), kept, gives_fixes: false };
        slices.add(settings);
        let count: usize = slices.lists.iter().map(|list| list.rules.len() - list.others.len()).sum();
        (count >= MIN_RULES).then_some(slices)
    }

    fn add(&mut self, settings: &Value) {
        let Some(members) = settings.as_object() else { return self.write(settings) };
        self.write("{");
        for (position, (key, value)) in members.iter().enumerate() {
            self.write(format_args!("{}{}:", if position == 0 { "" } else { "," }, Value::from(key.as_str())));
            match value.as_array() {
                Some(rules) if key == "allow" => {
                    self.lists.push(List::of(rules));
                    self.pieces.push(String::new());
                }
                _ => self.add(value),
            }
        }
        self.write("}");
    }

    fn write(&mut self, text: impl std::fmt::Display) {
        if let Some(piece) = self.pieces.last_mut() {
            let _ = write!(piece, "{text}");
        }
    }

    /// `None` for a cluster-wide resource, which a rule for any namespace can be for.
    pub fn for_resource(&self, Resource { namespace, .. }: &Resource) -> Option<Rc<LoadedSettings>> {
        if namespace.is_empty() {
            return None;
        }
        let mut kept = self.kept.borrow_mut();
        if let Some(known) = kept.get(*namespace) {
            return Some(Rc::clone(known));
        }
        let mut json = String::new();
        for (position, piece) in self.pieces.iter().enumerate() {
            json += piece;
            json.extend(self.lists.get(position).map(|list| list.json_for(namespace)));
        }
        let loaded = self.module.load(Some(Document::parse(json).ok()?.root())).ok()?;
        let loaded = Rc::new(if self.gives_fixes { loaded.with_fixes() } else { loaded });
        if kept.len() * self.pieces.iter().map(String::len).sum::<usize>() > MAX_REPEATED_BYTES {
            kept.clear();
        }
        kept.insert((*namespace).into(), Rc::clone(&loaded));
        Some(loaded)
    }
}
