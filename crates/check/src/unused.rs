//! Which rules and waivers the objects need: each is taken away, and the objects are judged again.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use deputy_core::{Cluster, MAX_VIOLATIONS, Module, Request, Resource, escaped, quoted};
use deputy_json::Document;
use deputy_manifests::Manifest;
use serde_json::{Value, json};

use crate::routing::{Route, Router};
use crate::{Policies, Requester};

/// The keys whose values a rule allows one by one. `images` comes last, since the others have it too.
const LISTED: [&str; 10] = [
    "secrets",
    "serviceAccounts",
    "otherNamespaces",
    "keys",
    "shared",
    "embedded",
    "addresses",
    "files",
    "identities",
    "images",
];

/// `None` for a command's rule, a waiver or a bare pattern, which stand or fall as one.
pub fn listed_key(rule: &Value) -> Option<&'static str> {
    let is_whole = ["command", "args", "script", "until"].iter().any(|key| rule.get(key).is_some());
    LISTED.into_iter().find(|key| !is_whole && rule.get(key).is_some_and(Value::is_array))
}

/// The namespaces that a rule is kept to. `None` if it has none, or a pattern among them.
pub(crate) fn namespaces_of(rule: &Value) -> Option<Vec<&str>> {
    let names: Vec<_> = rule.get("namespaces")?.as_array()?.iter().filter_map(Value::as_str).collect();
    (!names.is_empty() && !names.iter().any(|name| name.contains('*'))).then_some(names)
}

/// The chart narrows a rule's namespaces for each shard, and it is still one rule.
fn identity_of(rule: &Value) -> String {
    let mut rule = rule.clone();
    rule.as_object_mut().and_then(|members| members.remove("namespaces"));
    rule.sort_all_objects();
    rule.to_string()
}

/// For each rule, the namespaces that need it, with the positions of the values that each needs.
#[derive(Default)]
pub struct Needs(HashMap<String, BTreeMap<String, BTreeSet<usize>>>);

/// A rule and the JSON pointer of its list.
struct Placed {
    list: String,
    rule: Value,
}

/// A rule's position, and that of one of its values.
type Part = (usize, usize);

/// Takes the rules and waivers out of settings, and has all that is left deny.
fn take_rules(settings: &mut Value, pointer: &str, rules: &mut Vec<Placed>) {
    let Some(members) = settings.as_object_mut() else { return };
    members.retain(|key, _| key != "action" && key != "enforceNamespaces");
    for (key, value) in members {
        let list = format!("{pointer}/{key}");
        match value.as_array_mut() {
            Some(entries) if key == "allow" || key == "waivers" || pointer.ends_with("/allow") => {
                rules.extend(entries.drain(..).map(|rule| Placed { list: list.clone(), rule }));
            }
            _ => take_rules(value, &list, rules),
        }
    }
}

/// One namespace's objects, under one policy.
struct Trial<'t> {
    module: Module,
    bare: Value,
    rules: &'t [Placed],
    resources: &'t [Resource<'t>],
    cluster: &'t dyn Cluster,
}

impl Trial<'_> {
    /// How many policies are on, and how much they deny. A preset turns some off with their last rule.
    fn outcome(&self, kept: &BTreeSet<Part>) -> Option<(usize, usize)> {
        let (mut settings, kept) = (self.bare.clone(), Vec::from_iter(kept));
        for parts in kept.chunk_by(|one, other| one.0 == other.0) {
            let Placed { list, rule } = &self.rules[parts[0].0];
            let mut narrowed = rule.clone();
            if let Some(key) = listed_key(rule) {
                narrowed[key] = parts.iter().filter_map(|(_, value)| rule[key].get(value)).cloned().collect();
            }
            settings.pointer_mut(list)?.as_array_mut()?.push(narrowed);
        }
        let loaded = self.module.load(Some(Document::parse(settings.to_string()).ok()?.root())).ok()?;
        let denials = |&new: &Resource| {
            loaded.judge(&Request { new, old: None, user: None }, self.cluster, MAX_VIOLATIONS).denials.total
        };
        Some((loaded.policies().count(), self.resources.iter().map(denials).sum()))
    }

    /// Leaves out as many of some parts as change nothing: all at once, or else half by half.
    fn shed(&self, parts: &[Part], kept: &mut BTreeSet<Part>, with_all: Option<(usize, usize)>) {
        let fewer: BTreeSet<_> = kept.difference(&parts.iter().copied().collect()).copied().collect();
        if self.outcome(&fewer).is_some_and(|outcome| Some(outcome) == with_all) {
            *kept = fewer;
        } else if parts.len() > 1 {
            parts.chunks(parts.len().div_ceil(2)).for_each(|half| self.shed(half, kept, with_all));
        }
    }
}

impl Needs {
    /// `resources` are those that a policy with these settings takes.
    pub fn add(&mut self, module: Module, settings: &Value, resources: &[Resource], cluster: &dyn Cluster) {
        let (mut bare, mut rules) = (settings.clone(), Vec::new());
        take_rules(&mut bare, "", &mut rules);
        bare["action"] = "deny".into();
        let (mut scoped, mut unscoped) = (HashMap::<&str, Vec<usize>>::new(), Vec::new());
        for (position, Placed { rule, .. }) in rules.iter().enumerate() {
            match namespaces_of(rule) {
                Some(names) => names.into_iter().for_each(|name| scoped.entry(name).or_default().push(position)),
                None => unscoped.push(position),
            }
        }
        let mut resources = resources.to_vec();
        resources.sort_by_key(|resource| resource.namespace);
        for resources in resources.chunk_by(|one, other| one.namespace == other.namespace) {
            let namespace = resources[0].namespace;
            // Of two rules that allow one thing, the wider is left. A cluster-wide object can be in any namespace.
            let positions = match namespace {
                "" => (0..rules.len()).collect(),
                _ => [scoped.get(namespace).map_or(&[][..], Vec::as_slice), &unscoped].concat(),
            };
            let count = |rule: &Value| {
                listed_key(rule).and_then(|key| rule[key].as_array()).map_or(1, |values| values.len().max(1))
            };
            let parts: Vec<Part> =
                positions.iter().flat_map(|&own| (0..count(&rules[own].rule)).map(move |value| (own, value))).collect();
            let trial = Trial { module, bare: taught_only_for(&bare, resources), rules: &rules, resources, cluster };
            let mut kept = parts.iter().copied().collect();
            let with_all = trial.outcome(&kept);
            trial.shed(&parts, &mut kept, with_all);
            for (position, value) in kept {
                let namespaces = self.0.entry(identity_of(&rules[position].rule)).or_default();
                namespaces.entry(namespace.into()).or_default().insert(value);
            }
        }
    }

    /// A rule without the values and namespaces that nothing needs. `None` if nothing needs any of it.
    pub fn needed_part(&self, rule: &Value) -> Option<Value> {
        let (needs, mut needed) = (self.0.get(&identity_of(rule))?, rule.clone());
        let mut values: BTreeSet<usize> = BTreeSet::new();
        match namespaces_of(rule).filter(|_| !needs.contains_key("")) {
            Some(mut names) => {
                names.retain(|&name| needs.contains_key(name));
                values.extend(names.iter().flat_map(|&name| &needs[name]));
                needed["namespaces"] = json!(names);
            }
            None => values.extend(needs.values().flatten()),
        }
        if let Some(key) = listed_key(rule) {
            needed[key] = values.iter().filter_map(|&position| rule[key].get(position)).cloned().collect();
        }
        (!values.is_empty()).then_some(needed)
    }
}

/// Each trial loads the settings again, and a rule needs only the name of a kind that isn't there.
fn taught_only_for(settings: &Value, resources: &[Resource]) -> Value {
    let mut settings = settings.clone();
    for entry in settings.get_mut("customResources").and_then(Value::as_array_mut).into_iter().flatten() {
        if !resources.iter().any(|resource| entry["kind"] == resource.kind) {
            *entry = json!({"group": entry["group"], "kind": entry["kind"]});
        }
    }
    settings
}

/// A line for each rule or waiver that no object needs, and for each part of one.
pub fn lines(
    policies: &Policies,
    manifests: &[Manifest],
    cluster: &[Manifest],
    default_namespace: &str,
) -> Vec<String> {
    let (router, requester) =
        (Router::new(&policies.deployed, cluster, default_namespace), Requester::absent(default_namespace));
    let mut taken = vec![Vec::new(); policies.deployed.len()];
    for submission in manifests.iter().filter_map(|manifest| router.submission(manifest, &requester).ok()?) {
        for (route, resources) in router.routes(&policies.deployed, &submission).into_iter().zip(&mut taken) {
            resources.extend((route != Route::No).then_some(submission.request.new));
        }
    }
    let mut needs = Needs::default();
    for (policy, resources) in policies.deployed.iter().zip(&taken) {
        needs.add(policy.module, policy.as_written(), resources, &router.cluster);
    }

    let (mut lines, mut seen) = (Vec::new(), BTreeSet::new());
    for policy in &policies.deployed {
        let mut rules = Vec::new();
        take_rules(&mut policy.as_written().clone(), "", &mut rules);
        for Placed { list, rule } in rules.into_iter().filter(|placed| seen.insert(placed.rule.to_string())) {
            let place = format!("policy {}, {}", quoted(&policy.name), list[1..].replace('/', "."));
            let Some(needed) = needs.needed_part(&rule) else {
                lines.push(format!("{place}: nothing needs {rule}"));
                continue;
            };
            for key in listed_key(&rule).into_iter().chain(["namespaces"]).filter(|&key| rule[key] != needed[key]) {
                let is_needed = |value: &&Value| needed[key].as_array().is_some_and(|kept| kept.contains(value));
                let unneeded: Value =
                    rule[key].as_array().into_iter().flatten().filter(|value| !is_needed(value)).cloned().collect();
                let mut rest = needed.clone();
                rest.as_object_mut().and_then(|members| members.remove(key));
                lines.push(format!("{place}: nothing needs the {key} {unneeded} of the rule with {rest}"));
            }
        }
    }
    lines.iter().map(|line| escaped(line)).collect()
}
