//! Writes the tightest policy resources that accept a set of manifests.

mod draft;
mod resource;

use std::collections::BTreeSet;

use deputy_core::{Descriptor, Finding, MAX_VIOLATIONS, Module, Request, Resource};
use deputy_json::Document;
use deputy_workload::Kind;
use serde_json::Value;

use crate::file::{File, Problem};
use crate::manifest::{self, Manifest};
use crate::snapshot::Snapshot;
use crate::{rules, yaml};
use draft::Draft;
use resource::ClusterAdmissionPolicy;

/// Where `make push` put the modules, unless the user says.
pub const DEFAULT_REGISTRY: &str = env!("DEPUTY_REGISTRY");

pub struct Learned {
    pub yaml: String,
    /// Why a policy had to be loosened.
    pub notices: Vec<String>,
    pub problems: Vec<Problem>,
    /// How many workloads it comes from.
    pub workloads: usize,
}

pub fn learn(files: &[File], default_namespace: &str, registry: &str) -> Learned {
    let (manifests, problems) = File::manifests_of(files);
    let cluster = Snapshot::new(manifests.iter().copied(), default_namespace);
    let carries = |kind: &&Kind| !deputy_workload::outline::carried(kind).is_empty();
    let workload_kinds: Vec<&Kind> = Kind::all().filter(carries).collect();
    let resources = manifests.iter().map(|manifest: &Manifest| manifest.resource(default_namespace));
    let resources: Vec<Resource> =
        resources.filter(|one| one.declared.is_some_and(|kind| workload_kinds.contains(&kind))).collect();

    let mut learned = Learned { yaml: String::new(), notices: Vec::new(), problems, workloads: resources.len() };
    for &policy in deputy::POLICIES {
        let Some(draft) = draft_of(policy, &resources, &cluster) else { continue };
        learned.notices.extend(draft.notices(policy.name));
        learned.yaml += &written(policy, &draft, &resources, registry);
    }
    learned
}

/// Judges with settings that allow nothing, and merges the fixes until all is accepted. Rules come before switches.
fn draft_of(policy: &'static Descriptor, resources: &[Resource], cluster: &Snapshot) -> Option<Draft> {
    let mut draft = Draft::new(serde_json::from_str(policy.strictest?).ok()?);
    loop {
        let denials = denials(policy, &draft.settings(), resources, cluster)?;
        let mut has_grown = false;
        for (title, finding) in &denials {
            has_grown |= finding.fix.as_ref().is_some_and(|fix| draft.add_entries(fix.settings(), title));
        }
        if has_grown {
            continue;
        }
        let mut causes: Vec<_> = denials
            .iter()
            .map(|(title, finding)| (format!("{title}: {}", finding.statement()), &finding.fix))
            .collect();
        causes.sort_by(|(one, _), (other, _)| one.cmp(other));
        for (cause, fix) in &causes {
            for (key, value) in fix.iter().flat_map(|fix| fix.settings()).filter(|(_, value)| !value.is_array()) {
                has_grown |= draft.switch(key, value, cause);
            }
        }
        if !has_grown {
            causes.first().map(|(cause, _)| draft.switch("action", &"warn".into(), cause));
            return draft.is_usable().then_some(draft);
        }
    }
}

/// Each with the title of its resource.
fn denials(
    policy: &'static Descriptor,
    settings: &Value,
    resources: &[Resource],
    cluster: &Snapshot,
) -> Option<Vec<(String, Finding)>> {
    let settings = Document::parse(settings.to_string()).ok()?;
    let pack = Module::Single(policy).load(Some(settings.root())).ok()?.with_fixes();
    let of_resource = |&new: &Resource| {
        let (verdict, title) =
            (pack.judge(&Request { new, old: None, user: None }, cluster, MAX_VIOLATIONS), manifest::title(&new));
        verdict.denials.listed.into_iter().map(move |finding| (title.clone(), finding))
    };
    Some(resources.iter().flat_map(of_resource).collect())
}

fn written(policy: &'static Descriptor, draft: &Draft, resources: &[Resource], registry: &str) -> String {
    // A rule for a CRD that isn't installed would drop the policy from audits.
    let seen: BTreeSet<_> = resources.iter().map(|resource| (resource.group, resource.kind)).collect();
    let is_installed = |kind: &&Kind| kind.is_built_in() || seen.contains(&(kind.group, kind.name));
    let kinds: Vec<_> = rules::judged_kinds(Module::Single(policy)).into_iter().filter(is_installed).collect();
    let namespaces = resources.iter().map(|resource| resource.namespace).filter(|name| !name.is_empty()).collect();
    let resource = ClusterAdmissionPolicy::new(policy, registry, &kinds, &namespaces, draft.settings());
    let mut comments = draft.comments("/spec/settings");
    comments.insert("/spec/namespaceSelector".into(), vec!["Only the namespaces that this was learned from.".into()]);
    format!("---\n{}", yaml::document(&serde_json::to_value(resource).unwrap_or_default(), &comments))
}
