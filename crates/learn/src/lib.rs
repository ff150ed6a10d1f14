//! Writes the tightest rules that accept a set of manifests.

mod draft;
mod history;
mod known;
mod learner;
mod presets;
mod resource;
mod values;
mod widening;

use std::collections::{BTreeMap, BTreeSet};

use deputy_check::Requester;
use deputy_check::deployed::Policies;
use deputy_check::routing::{Route, Router};
use deputy_check::summary::counted;
use deputy_core::{Resource, escaped, some_of};
use deputy_manifests::kubewarden::LEFT_ALONE;
use deputy_manifests::yaml::{self, Comments};
use deputy_manifests::{File, Problem, manifest};
use serde_json::json;

use history::History;
use known::Known;
use learner::Learner;
pub use presets::resources_of as preset_resources;

/// A placeholder, from which no policy-server can pull.
pub const DEFAULT_REGISTRY: &str = env!("DEPUTY_REGISTRY");
/// All policies of a PolicyServer share one ConfigMap.
const MAX_SETTINGS_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Policies,
    /// For the Helm chart.
    Values,
}

pub struct Input<'l> {
    pub files: &'l [File],
    /// Objects that look-ups see, and that aren't learned from.
    pub cluster: &'l [File],
    pub default_namespace: &'l str,
    /// Of a live cluster, only the objects in this namespace are learned from.
    pub only_namespace: Option<&'l str>,
    /// Where the modules are, if the user said.
    pub registry: Option<&'l str>,
    pub output: Output,
    /// With these, only what they lack is written.
    pub policies: Option<&'l Policies>,
}

pub struct Learned {
    pub yaml: String,
    /// What is wider than the input, and what was left out.
    pub notices: Vec<String>,
    pub problems: Vec<Problem>,
    /// How many workloads it comes from.
    pub workloads: usize,
    /// Those that no rule can allow.
    pub left_out: Vec<String>,
}

/// What was learned from, for whoever writes it down.
struct Seen<'s> {
    known: &'s Known<'s>,
    namespaces: BTreeSet<&'s str>,
}

impl Input<'_> {
    pub fn learn(&self) -> Learned {
        let mut own = File::contents_of(self.files);
        let mut existing = File::contents_of(self.cluster);
        existing.manifests.extend(own.split_off_elsewhere(self.only_namespace));
        let all = [&existing.manifests[..], &own.manifests].concat();
        let known = Known::of(&own.manifests, &all);
        let presets = match (self.policies, self.output) {
            (None, Output::Values) => presets::for_kinds_in(&own.manifests),
            _ => Policies::default(),
        };
        let deployed = &self.policies.unwrap_or(&presets).deployed;
        let router = Router::new(deployed, &all, self.default_namespace);
        let mut learners: Vec<_> = match self.policies {
            Some(_) => deployed.iter().filter_map(Learner::of).collect(),
            None => deployed
                .iter()
                .filter_map(|policy| Learner::of_preset(policy, &known))
                .chain(Learner::new(&known))
                .collect(),
        };

        let requester = Requester::absent(self.default_namespace);
        let resources: Vec<_> =
            own.manifests.iter().map(|manifest| manifest.resource(self.default_namespace)).collect();
        let history = History::of(&resources);
        let (mut passed, mut namespaces, mut workloads) = (PassedOver::default(), BTreeSet::new(), 0);
        for manifest in own.manifests.iter().filter(|manifest| manifest.kind != "AdmissionReview") {
            let Ok(Some(submission)) = router.submission(manifest, &requester) else { continue };
            let resource = submission.request.new;
            let is_workload =
                known.is_workload(&resource) || (self.policies.is_some() && router.catalog.is_workload(&resource));
            let is_left_alone = router.unguarded.contains(resource.namespace)
                || (resource.namespace == LEFT_ALONE && self.policies.is_none());
            if is_workload && is_left_alone {
                *passed.left_alone.entry(escaped(resource.namespace)).or_default() += 1;
                continue;
            }
            if is_workload && history.has(&resource) {
                passed.old_revisions.insert(manifest::title(&resource));
                continue;
            }
            workloads += usize::from(is_workload);
            namespaces.extend(Some(resource.namespace).filter(|name| is_workload && !name.is_empty()));
            let mut routes =
                router.routes(learners.iter().filter_map(|learner| learner.deployed), &submission).into_iter();
            let is_presets = presets::owns(deployed, &resource);
            let taking = learners.iter_mut().filter(|learner| match learner.deployed {
                Some(_) => routes.next() != Some(Route::No),
                None => is_workload && !is_presets,
            });
            passed.note(
                &resource,
                is_workload,
                &known,
                learner::teach_all(taking.collect(), resource, &router.cluster),
            );
        }
        learners.iter_mut().for_each(|learner| learner.settle(&router.cluster));

        let mut notices: Vec<_> = own.notices().chain(existing.notices()).collect();
        let mut remarks = passed.remarks();
        remarks.extend(
            router.cluster.missed_rbac().then(|| "the input has no RBAC, so no account's rights were judged".into()),
        );
        remarks.extend(presets::assumptions(&presets));
        if self.registry.is_none() && self.policies.is_none() {
            remarks.push("this can't be installed, since it doesn't say where the modules are; give --registry".into());
        }
        let bytes: usize = learners.iter().map(|learner| learner.added().to_string().len()).sum();
        if bytes > MAX_SETTINGS_BYTES {
            remarks.push(format!("the rules come to {bytes} bytes, past the 1 MiB that one PolicyServer takes; learn some namespaces at a time"));
        }
        let header: String = remarks.iter().map(|remark| format!("# Note: {remark}\n")).collect();
        notices.extend(remarks.into_iter().chain(learners.iter().flat_map(Learner::notices)));

        let seen = Seen { known: &known, namespaces };
        let body = match (self.policies, self.output) {
            (None, Output::Policies) => {
                learners.iter().map(|learner| resource::all(learner, &seen, self.registry)).collect()
            }
            (None, Output::Values) => values::whole(&learners, &seen, self.registry),
            (Some(_), Output::Policies) => learners.iter().map(lacking).collect(),
            (Some(_), Output::Values) => values::additions(&learners),
        };
        if body.is_empty() && self.policies.is_some() {
            notices.push("the policies lack no rule for this input".into());
        }
        let problems = [own.problems, existing.problems].concat();
        Learned { yaml: header + &body, notices, problems, workloads, left_out: passed.left_out.into_iter().collect() }
    }
}

/// It is no manifest, so that nobody applies it over the whole policy.
fn lacking(learner: &Learner) -> String {
    let Some(policy) = learner.deployed.filter(|_| !learner.is_idle()) else { return String::new() };
    let mut comments: Comments = learner.comments("/settings");
    comments.insert(
        "/settings".into(),
        vec!["Add the entries of each list to the policy's own, and set the other values.".into()],
    );
    format!("---\n{}", yaml::document(&json!({"policy": policy.name, "settings": learner.added()}), &comments))
}

/// What gave no rule.
#[derive(Default)]
struct PassedOver {
    /// How many workloads each such namespace has.
    left_alone: BTreeMap<String, usize>,
    old_revisions: BTreeSet<String>,
    left_out: BTreeSet<String>,
    unknown_kinds: BTreeSet<String>,
    unjudged: BTreeSet<String>,
}

impl PassedOver {
    fn note(&mut self, resource: &Resource, is_workload: bool, known: &Known, outcome: Result<bool, String>) {
        match outcome {
            Ok(true) => false,
            Ok(false) if is_workload => self.unjudged.insert(manifest::title(resource)),
            Ok(false) if !known.is_described(resource) => {
                self.unknown_kinds.insert(escaped(&format!("{}/{}", resource.group, resource.kind)))
            }
            Ok(false) => false,
            Err(cause) => self.left_out.insert(format!("{}: {cause}", manifest::title(resource))),
        };
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        for (namespace, &count) in &self.left_alone {
            remarks.push(format!("{namespace} is left alone, with its {}", counted(count, "workload")));
        }
        if !self.old_revisions.is_empty() {
            let some = some_of(self.old_revisions.iter().cloned());
            remarks.push(format!(
                "old revisions and what is being deleted give no rule, so a rollback may need one: {some}"
            ));
        }
        remarks.extend(
            self.unknown_kinds
                .iter()
                .map(|kind| format!("{kind} was skipped, so its Pods may lack rules; add its CRD to the input")),
        );
        if !self.unjudged.is_empty() {
            remarks.push(format!("no policy takes {}", some_of(self.unjudged.iter().cloned())));
        }
        remarks.extend(self.left_out.iter().map(|one| format!("left out, since no rule can allow it: {one}")));
        remarks
    }
}
