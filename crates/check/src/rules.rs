//! Webhook rules: those that a module needs, and whether a policy's rules take a request.

use deputy_core::{Descriptor, Judges, Lookup, Module};
use deputy_workload::operators::kubernetes::{CONFIG_MAP, NAMESPACE, POD};
use deputy_workload::{Description, Kind, outline};
use k8s_openapi::api::admissionregistration::v1::RuleWithOperations;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rule {
    pub api_groups: Vec<String>,
    pub api_versions: Vec<String>,
    pub resources: Vec<String>,
    pub operations: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

/// What the API server matches rules against.
#[derive(Clone, Copy)]
pub struct RequestAttributes<'a> {
    pub group: &'a str,
    /// The request's own, and those that the API server would convert it to. None for any.
    pub versions: Option<&'a [&'a str]>,
    pub plural: &'a str,
    pub subresource: &'a str,
    pub operation: &'a str,
    pub is_namespaced: bool,
}

impl<'a> RequestAttributes<'a> {
    /// In any version.
    pub fn creating(kind: &Description<'a>) -> Self {
        let Description { group, plural, is_cluster_scoped, .. } = *kind;
        Self { group, versions: None, plural, subresource: "", operation: "CREATE", is_namespaced: !is_cluster_scoped }
    }
}

impl Rule {
    fn new(kind: &Description, resource: String, operations: &[&str]) -> Self {
        Self {
            api_groups: vec![kind.group.into()],
            api_versions: vec![kind.version.into()],
            resources: vec![resource],
            operations: operations.iter().map(|&operation| operation.into()).collect(),
            scope: None,
        }
    }

    /// Without CREATE, the audit scanner skips it; else it would drop the whole policy.
    fn for_subresource(kind: &Description, name: &str) -> Self {
        Self::new(kind, format!("{}/{name}", kind.plural), &["UPDATE"])
    }

    pub fn takes(&self, target: &RequestAttributes) -> bool {
        let fits = |entry: &str, wanted: &str| entry == "*" || entry == wanted;
        let lists = |entries: &[String], wanted: &str| entries.iter().any(|entry| fits(entry, wanted));
        let is_resource = |entry: &String| {
            let (plural, subresource) = entry.split_once('/').unwrap_or((entry, ""));
            fits(plural, target.plural) && fits(subresource, target.subresource)
        };
        lists(&self.api_groups, target.group)
            && target.versions.is_none_or(|versions| versions.iter().any(|version| lists(&self.api_versions, version)))
            && self.resources.iter().any(is_resource)
            && lists(&self.operations, target.operation)
            && self
                .scope
                .as_ref()
                .is_none_or(|scope| fits(scope, if target.is_namespaced { "Namespaced" } else { "Cluster" }))
    }
}

pub fn judges(policy: &Descriptor, kind: &Kind) -> bool {
    match policy.judges {
        Judges::Carrying(concerns) => outline::carried(kind).intersects(concerns),
        Judges::Where(picks) => picks(kind),
    }
}

pub fn judged_kinds(module: Module) -> Vec<&'static Kind> {
    Kind::all().filter(|kind| module.policies().iter().any(|policy| judges(policy, kind))).collect()
}

pub fn for_kinds(kinds: &[&Kind]) -> Vec<Rule> {
    for_descriptions(&kinds.iter().map(|kind| kind.stored()).collect::<Vec<_>>())
}

/// One rule for each group and version: the audit scanner needs every combination in a rule to exist.
pub fn for_descriptions(kinds: &[Description]) -> Vec<Rule> {
    let mut rules: Vec<Rule> = Vec::new();
    for kind in kinds {
        // The audit scanner ignores matchConditions, and skips a rule with a star.
        let is_conditional = Kind::find(kind.group, kind.name).is_some_and(|own| own.extensible().is_some());
        let kind = &Description { version: if is_conditional { "*" } else { kind.version }, ..*kind };
        match rules.iter_mut().find(|rule| rule.api_groups == [kind.group] && rule.api_versions == [kind.version]) {
            Some(rule) => rule.resources.push(kind.plural.into()),
            None => rules.push(Rule::new(kind, kind.plural.into(), &["CREATE", "UPDATE"])),
        }
    }
    for kind in kinds {
        for version in further_versions(kind) {
            rules.push(Rule::new(&Description { version, ..*kind }, kind.plural.into(), &["CREATE", "UPDATE"]));
        }
        rules.extend(subresources(kind).iter().map(|name| Rule::for_subresource(kind, name)));
    }
    rules
}

/// Where no one version has every field and is served by every release, each write must come as it was sent.
pub fn further_versions(kind: &Description) -> &'static [&'static str] {
    let declared = Kind::find(kind.group, kind.name);
    if declared.is_some_and(|own| own.newer_version.is_some() || own.is_taken_in_any_version) { &["*"] } else { &[] }
}

/// Keeps away the Ingresses, Services, ConfigMaps and ServiceAccounts that have no field for a policy.
pub fn conditions(policy: &Descriptor, kinds: &[&Kind]) -> Vec<Value> {
    let Judges::Carrying(concerns) = policy.judges else { return Vec::new() };
    let mut conditions = Vec::new();
    for kind in kinds {
        let tests = outline::conditions(kind, concerns);
        if !tests.is_empty() {
            let (name, other_kind) = condition_start(kind);
            conditions.push(json!({"name": name, "expression": format!("{other_kind} || {}", tests.join(" || "))}));
        }
    }
    conditions
}

/// The name of a kind's condition, and the test that lets other kinds through.
pub fn condition_start(kind: &Kind) -> (String, String) {
    let other_kind = format!("request.kind.kind != '{}' || request.kind.group != '{}'", kind.name, kind.group);
    (format!("{}-with-a-judged-field", kind.plural), other_kind)
}

/// Those that bring a workload in.
pub fn subresources(kind: &Description) -> &'static [&'static str] {
    if *kind == POD.description { &["ephemeralcontainers"] } else { &[] }
}

/// Those through which the API server stores labels.
pub fn labelling_subresources(kind: &Kind) -> &'static [&'static str] {
    match kind {
        _ if *kind == POD => &["status"],
        _ if *kind == NAMESPACE => &["status", "finalize"],
        _ => &[],
    }
}

/// All that a module's metadata asks for. It can't hold `matchConditions`, and without one, a rule for `pods/status`
/// would bring every write of every kubelet, and one for ConfigMaps all that is in them.
pub fn for_module(module: Module) -> Vec<Rule> {
    let mut kinds = judged_kinds(module);
    kinds.retain(|&kind| *kind != CONFIG_MAP);
    let mut rules = for_kinds(&kinds);
    for kind in module.policies().iter().flat_map(|policy| policy.reads_labels_of).filter(|&&kind| *kind != POD) {
        rules.extend(labelling_subresources(kind).iter().map(|name| Rule::for_subresource(kind, name)));
    }
    rules
}

impl From<Rule> for RuleWithOperations {
    fn from(Rule { api_groups, api_versions, resources, operations, scope }: Rule) -> Self {
        let [api_groups, api_versions, resources, operations] =
            [api_groups, api_versions, resources, operations].map(Some);
        Self { api_groups, api_versions, resources, operations, scope }
    }
}

/// The kinds that a module looks up, each once.
pub fn lookups(module: Module) -> Vec<&'static Lookup> {
    let mut lookups: Vec<_> =
        module.policies().iter().flat_map(|policy| policy.reads).map(|need| need.lookup).collect();
    lookups.sort_by_key(|lookup| (lookup.group, lookup.kind, !lookup.is_listed));
    lookups.dedup_by_key(|lookup| (lookup.group, lookup.kind));
    lookups
}

/// The same, as a policy's `contextAwareResources`.
pub fn context_aware_resources(module: Module) -> Vec<Value> {
    lookups(module).iter().map(|lookup| json!({"apiVersion": lookup.api_version(), "kind": lookup.kind})).collect()
}
