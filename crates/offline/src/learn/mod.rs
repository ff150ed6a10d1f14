//! Writes the tightest policy resources that accept a set of manifests.

mod needs;
mod yaml;

use std::collections::BTreeSet;
use std::fmt::Write;

use deputy_core::{Descriptor, Module, Request, Resource, escaped};
use deputy_workload::{Kind, NAME_LABEL};

use crate::file::{File, Problem};
use crate::manifest::{self, Manifest};
use crate::rules;
use crate::snapshot::Snapshot;
use needs::Needs;

/// Where `make push` put the modules, unless the user says.
pub const DEFAULT_REGISTRY: &str = "registry.example.com/deputy";

pub struct Learned {
    pub yaml: String,
    /// Why a policy had to be loosened.
    pub notices: Vec<String>,
    pub problems: Vec<Problem>,
    /// How many workloads it comes from.
    pub workloads: usize,
}

/// Tried in order, while the input is still denied. The last always ends that.
const RELAXATIONS: [(&str, &str); 3] = [
    ("unresolved: warn", "is unresolved"),
    ("requireExisting: false", "does not exist in every selected namespace"),
    ("action: warn", ""),
];

pub fn learn(files: &[File], default_namespace: &str, registry: &str) -> Learned {
    let (manifests, problems) = File::manifests_of(files);
    let cluster = Snapshot::new(manifests.iter().copied(), default_namespace);
    let carries = |kind: &&Kind| !deputy_workload::outline::carried(kind).is_empty();
    let workload_kinds: Vec<&Kind> = Kind::all().filter(carries).collect();
    let resources = manifests.iter().map(|manifest: &Manifest| manifest.resource(default_namespace));
    let resources: Vec<Resource> =
        resources.filter(|one| one.declared.is_some_and(|kind| workload_kinds.contains(&kind))).collect();
    let mut needs = Needs::default();
    resources.iter().for_each(|resource| needs.add(resource));

    let mut learned = Learned { yaml: String::new(), notices: Vec::new(), problems, workloads: resources.len() };
    for (name, settings) in needs.settings() {
        if let Some(Module::Single(policy)) = deputy::module(name) {
            let settings = relaxed(policy, settings, &resources, &cluster, &mut learned.notices);
            write_policy(&mut learned.yaml, policy, &settings, &resources, registry);
        }
    }
    learned
}

/// Some things no rule can allow: a placeholder, an image that doesn't parse. The settings say which.
fn relaxed(
    policy: &'static Descriptor,
    mut settings: String,
    resources: &[Resource],
    cluster: &Snapshot,
    notices: &mut Vec<String>,
) -> String {
    let mut causes = denials(policy, &settings, resources, cluster);
    for (relaxation, symptom) in RELAXATIONS {
        if let Some(cause) = causes.iter().filter(|cause| cause.contains(symptom)).min() {
            notices.push(format!("{} has \"{relaxation}\", for {cause}", policy.name));
            let _ = writeln!(settings, "# For {cause}\n{relaxation}");
            causes = denials(policy, &settings, resources, cluster);
        }
    }
    settings
}

fn denials(policy: &'static Descriptor, settings: &str, resources: &[Resource], cluster: &Snapshot) -> Vec<String> {
    let file = File::parse("", settings.into());
    let pack = match Module::Single(policy).load(file.first_document()) {
        Ok(pack) => pack,
        Err(error) => return vec![escaped(&error)],
    };
    let denials = |&new: &Resource| {
        let verdict = pack.judge(&Request { new, old: None, user: None }, cluster, deputy_core::MAX_LISTED);
        verdict
            .denials
            .listed
            .iter()
            .map(|finding| format!("{}: {}", manifest::title(&new), finding.statement()))
            .collect::<Vec<_>>()
    };
    resources.iter().flat_map(denials).collect()
}

fn write_policy(out: &mut String, policy: &'static Descriptor, settings: &str, resources: &[Resource], registry: &str) {
    // A rule for a CRD that isn't installed would drop the policy from audits.
    let seen: BTreeSet<_> = resources.iter().map(|resource| (resource.group, resource.kind)).collect();
    let is_installed = |kind: &&Kind| kind.is_built_in() || seen.contains(&(kind.group, kind.name));
    let kinds: Vec<_> = rules::judged_kinds(Module::Single(policy)).into_iter().filter(is_installed).collect();
    let namespaces: BTreeSet<_> =
        resources.iter().map(|resource| resource.namespace).filter(|name| !name.is_empty()).collect();
    let module =
        format!("registry://{}/{}:v{}", registry.trim_end_matches('/'), policy.name, env!("CARGO_PKG_VERSION"));

    let mut lines = vec![
        "---\napiVersion: policies.kubewarden.io/v1\nkind: ClusterAdmissionPolicy".to_owned(),
        format!(
            "metadata:\n  name: deputy-{}\nspec:\n  module: {}\n  mutating: false",
            policy.name,
            yaml::text(&module)
        ),
        "  # Only the namespaces that this was learned from.\n  namespaceSelector:\n    matchExpressions:".into(),
        match namespaces.is_empty() {
            true => format!("      - {{key: {NAME_LABEL}, operator: DoesNotExist}}"),
            false => format!("      - {{key: {NAME_LABEL}, operator: In, values: {}}}", yaml::list(namespaces)),
        },
        "  rules:".into(),
    ];
    for rule in rules::for_kinds(&kinds) {
        let [groups, versions, plurals, operations] =
            [rule.api_groups, rule.api_versions, rule.resources, rule.operations].map(yaml::list);
        lines.push(format!("    - apiGroups: {groups}\n      apiVersions: {versions}\n      resources: {plurals}\n      operations: {operations}"));
    }
    lines.extend((!policy.reads.is_empty()).then(|| "  contextAwareResources:".into()));
    lines.extend(
        policy
            .reads
            .iter()
            .map(|lookup| format!("    - {{apiVersion: {}, kind: {}}}", lookup.api_version(), lookup.kind)),
    );
    lines.push("  settings:".into());
    lines.extend(settings.lines().map(|line| format!("    {line}")));
    lines.iter().for_each(|line| out.extend([line, "\n"]));
}
