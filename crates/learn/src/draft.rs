//! What one policy's settings gain, as the fixes of all resources are merged.

use std::collections::{BTreeMap, BTreeSet};

use deputy_check::unused::listed_key;
use deputy_core::{PolicyId, Resource, escaped, some_of};
use deputy_manifests::manifest;
use deputy_manifests::yaml::Comments;
use deputy_workload::Kind;
use deputy_workload::operators::kubernetes::POD;
use serde_json::{Map, Value, json};

use crate::{folding, widening};

const RULES: &str = "allow";
/// Kubernetes' own workloads, as a rule's `kinds`.
const OWN_WORKLOADS: [&str; 3] = ["core/*", "apps/*", "batch/*"];

/// What needs an entry in one namespace.
#[derive(Clone, Default)]
struct Need {
    kinds: BTreeSet<String>,
    needers: BTreeSet<String>,
}

/// An entry without its scope, and its needs by namespace. Only rules have one.
type Entry = (Value, BTreeMap<String, Need>);

#[derive(Default)]
pub struct Draft {
    /// Each list's entries, by their JSON.
    lists: BTreeMap<String, BTreeMap<String, Entry>>,
    /// Each loosened setting, and why.
    switches: BTreeMap<String, (Value, String)>,
    /// How many namespaces there are. What all of them need in one pattern, a new one gets too.
    everywhere: Option<usize>,
}

fn is_folded(rule: &Value) -> bool {
    rule.to_string().contains(deputy_patterns::variable::NAMESPACE)
}

/// An entry as it is written, and the resources that need it.
type Written<'d> = (Value, BTreeSet<&'d String>);

impl Draft {
    pub fn add(&mut self, policy: PolicyId, list: &str, mut entry: Value, resource: &Resource, is_for_operator: bool) {
        let namespace = match entry.as_object_mut().filter(|_| list == RULES) {
            Some(rule) if resource.namespace.is_empty() => {
                rule.extend([("kinds".into(), json!([resource.kind_key()])), ("names".into(), json!([resource.name]))]);
                ""
            }
            Some(rule) => {
                rule.retain(|key, _| key != "namespaces" && key != "kinds");
                resource.namespace
            }
            None => "",
        };
        // Pods have fields that surely hold names, so a wildcard for a hidden value is not for them.
        let mut kinds = if widening::hides_a_name(&entry) {
            BTreeSet::from([resource.kind_key()])
        } else if is_for_operator {
            let mut kinds = kinds_made_of(&resource.kind_key());
            kinds.retain(|key| {
                *key == resource.kind_key() || Kind::with_key(key).is_none_or(|kind| !kind.is_built_in())
            });
            kinds
        } else {
            kinds_made_of(&resource.kind_key())
        };
        if policy == PolicyId::ImageAllowlist && kinds.contains(&POD.key()) {
            kinds.retain(|key| Kind::with_key(key).is_none_or(|kind| !kind.is_built_in()));
            kinds.extend(OWN_WORKLOADS.map(Into::into));
        }
        entry.sort_all_objects();
        let (_, needs) =
            self.lists.entry(list.into()).or_default().entry(entry.to_string()).or_insert((entry, BTreeMap::new()));
        let need = needs.entry(namespace.into()).or_default();
        if !namespace.is_empty() {
            need.kinds.extend(kinds);
        }
        need.needers.insert(manifest::title(resource));
    }

    /// Writes once, with `${namespace}`, each rule that many namespaces need under their own names.
    pub fn fold(&mut self, everywhere: Option<usize>) {
        self.everywhere = everywhere;
        let Some(rules) = self.lists.get_mut(RULES) else { return };
        let mut patterns: BTreeMap<String, (Value, Vec<(String, String)>)> = BTreeMap::new();
        for (key, (rule, needs)) in &*rules {
            for namespace in needs.keys().filter(|namespace| !namespace.is_empty()) {
                let pattern = folding::with_variable(rule, namespace);
                if pattern != *rule {
                    patterns
                        .entry(pattern.to_string())
                        .or_insert((pattern, Vec::new()))
                        .1
                        .push((key.clone(), namespace.clone()));
                }
            }
        }
        for (key, (pattern, sources)) in
            patterns.into_iter().filter(|(_, (_, sources))| sources.len() >= folding::MIN_NAMESPACES)
        {
            let needs =
                sources.iter().filter_map(|(rule, namespace)| rules.get_mut(rule)?.1.remove_entry(namespace)).collect();
            rules.insert(key, (pattern, needs));
        }
    }

    /// The first cause in the alphabet is kept, so that the order of the input doesn't show.
    pub fn switch(&mut self, key: &str, value: &Value, cause: String) {
        let (_, kept) = self.switches.entry(key.into()).or_insert_with(|| (value.clone(), cause.clone()));
        *kept = cause.min(std::mem::take(kept));
    }

    pub fn unswitch(&mut self, key: &str) {
        self.switches.remove(key);
    }

    pub fn has_rules(&self) -> bool {
        self.lists.contains_key(RULES)
    }

    pub fn is_empty(&self) -> bool {
        self.lists.is_empty() && self.switches.is_empty()
    }

    /// Namespaces share a rule only where they need it for the same kinds.
    fn written(&self, list: &str) -> Vec<Written<'_>> {
        let mut written: BTreeMap<String, Written> = BTreeMap::new();
        for (entry, needs) in self.lists.get(list).into_iter().flat_map(BTreeMap::values) {
            let mut by_kinds: BTreeMap<_, (Vec<&String>, Vec<&String>)> = BTreeMap::new();
            for (namespace, Need { kinds, needers }) in needs {
                let (namespaces, all_needers) = by_kinds.entry(kinds).or_default();
                namespaces.push(namespace);
                all_needers.extend(needers);
            }
            for (kinds, (namespaces, needers)) in by_kinds {
                let mut entry = entry.clone();
                if !kinds.is_empty() {
                    (entry["kinds"], entry["namespaces"]) = (json!(kinds), json!(namespaces));
                }
                if namespaces.len() >= self.everywhere.unwrap_or(usize::MAX) && is_folded(&entry) {
                    entry.as_object_mut().and_then(|members| members.remove("namespaces"));
                }
                // Rules of one scope that differ only in these are joined.
                let joined = listed_key(&entry).filter(|_| list == RULES);
                let values = joined.map(|key| (key, std::mem::replace(&mut entry[key], json!([]))));
                let (own, all_needers) =
                    written.entry(format!("{namespaces:?}{entry}")).or_insert((entry, BTreeSet::new()));
                if let Some((key, Value::Array(values))) = values {
                    own[key].as_array_mut().into_iter().for_each(|list| list.extend_from_slice(&values));
                }
                all_needers.extend(needers);
            }
        }
        written.into_values().collect()
    }

    /// A fix that stands for all.
    pub fn added(&self) -> Map<String, Value> {
        let lists = self
            .lists
            .keys()
            .map(|list| (list.clone(), self.written(list).into_iter().map(|(entry, _)| entry).collect()));
        lists.chain(self.switches.iter().map(|(key, (value, _))| (key.clone(), value.clone()))).collect()
    }

    /// `pointer_of` says where each key stands.
    pub fn comments(&self, pointer_of: &dyn Fn(&str) -> String) -> Comments {
        let mut comments = Comments::new();
        for list in self.lists.keys() {
            for (position, (entry, needers)) in self.written(list).into_iter().enumerate() {
                let caution = widening::of(list, &entry).map(|how| format!("Caution: this {how}."));
                let lines = [some_of(needers.into_iter().cloned())].into_iter().chain(caution);
                comments.insert(format!("{}/{position}", pointer_of(list)), lines.collect());
            }
        }
        for (key, (_, cause)) in &self.switches {
            comments.insert(pointer_of(key), vec![format!("Caution: this is loosened for {cause}")]);
        }
        comments
    }

    pub fn notices(&self, policy: &str) -> Vec<String> {
        let mut notices = Vec::new();
        for list in self.lists.keys() {
            for (entry, needers) in self.written(list) {
                let what = if list == RULES { "rule".into() } else { format!("entry of {list}") };
                let notice =
                    |how| escaped(&format!("{policy}: the {what} for {} {how}", some_of(needers.into_iter().cloned())));
                notices.extend(widening::of(list, &entry).map(notice));
            }
        }
        let switched = |(key, (value, cause)): (&String, &(Value, String))| {
            format!("{policy} has \"{key}: {}\", for {cause}", value.to_string().trim_matches('"'))
        };
        notices.into_iter().chain(self.switches.iter().map(switched)).collect()
    }
}

/// A kind as `group/Kind`, and all that come of it. A rule has to hold for those too, or the resource gets no Pod.
fn kinds_made_of(key: &str) -> BTreeSet<String> {
    let mut kinds = BTreeSet::from([key.to_owned(), POD.key()]);
    if let Some(kind) = Kind::with_key(key) {
        kinds.extend(kind.makes.iter().flat_map(|made| kinds_made_of(made)));
    }
    kinds
}
