//! Writes the tightest policy resources that accept a set of manifests.

mod draft;
mod known;
mod resource;

use deputy_core::{Descriptor, Finding, MAX_VIOLATIONS, Module, Request, Resource};
use deputy_json::Document;
use serde_json::Value;

use crate::file::{File, Problem};
use crate::manifest::{self};
use crate::snapshot::Snapshot;
use crate::yaml;
use draft::Draft;
use known::Known;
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
    let known = Known::of(&manifests);
    let resources: Vec<_> =
        manifests.iter().filter_map(|manifest| known.workload(manifest, default_namespace)).collect();

    let mut learned = Learned { yaml: String::new(), notices: Vec::new(), problems, workloads: resources.len() };
    for &policy in deputy::POLICIES {
        let Some(draft) = draft_of(policy, &known, &resources, &cluster) else { continue };
        learned.notices.extend(draft.notices(policy.name));
        learned.yaml += &written(policy, &draft, &known, &resources, registry);
    }
    learned
}

/// Judges with settings that allow nothing, and merges the fixes until all is accepted. Rules come before switches.
fn draft_of(policy: &'static Descriptor, known: &Known, resources: &[Resource], cluster: &Snapshot) -> Option<Draft> {
    let mut draft = Draft::new(serde_json::from_str(policy.strictest?).ok()?, known.taught_for(policy));
    let kinds = known.judged_by(policy);
    let is_judged = |resource: &&Resource| kinds.iter().any(|kind| kind.has_name(resource.group, resource.kind));
    let resources = &resources.iter().filter(is_judged).copied().collect::<Vec<_>>();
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

fn written(
    policy: &'static Descriptor,
    draft: &Draft,
    known: &Known,
    resources: &[Resource],
    registry: &str,
) -> String {
    let namespaces = resources.iter().map(|resource| resource.namespace).filter(|name| !name.is_empty()).collect();
    let resource =
        ClusterAdmissionPolicy::new(policy, registry, &known.judged_by(policy), &namespaces, draft.settings());
    let mut comments = draft.comments("/spec/settings");
    comments.insert("/spec/namespaceSelector".into(), vec!["Only the namespaces that this was learned from.".into()]);
    format!("---\n{}", yaml::document(&serde_json::to_value(resource).unwrap_or_default(), &comments))
}
