//! Writes the tightest rules that accept a set of manifests.

mod draft;
mod folding;
mod history;
mod known;
mod learner;
mod passed_over;
mod presets;
mod resource;
mod stored;
mod values;
mod widening;

use std::collections::BTreeSet;

use deputy_check::Requester;
use deputy_check::deployed::{Deployed, Policies};
use deputy_check::routing::{Route, Router};
use deputy_check::unused::Needs;
use deputy_core::{escaped, some_of};
use deputy_manifests::kubewarden::{self, LEFT_ALONE};
use deputy_manifests::yaml::{self, Comments};
use deputy_manifests::{File, Manifest, Problem, editing, manifest};
use serde_json::{Value, json};

use history::History;
use known::Known;
use learner::Learner;
use passed_over::PassedOver;
pub use presets::{pod_label, resources_of as preset_resources};
use stored::Stored;

/// A placeholder, from which no policy-server can pull.
pub const DEFAULT_REGISTRY: &str = env!("DEPUTY_REGISTRY");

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
    /// An image's repository is allowed in place of its tag.
    pub any_tag: bool,
    pub update: Option<Update<'l>>,
}

/// A values file to bring up to date.
#[derive(Clone, Copy)]
pub struct Update<'u> {
    pub name: &'u str,
    pub text: &'u str,
    /// Also takes out the learned rules that nothing needs.
    pub prunes: bool,
}

#[derive(Default)]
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
    stored: &'s Stored,
    namespaces: BTreeSet<&'s str>,
    /// The other namespaces weren't read, so they can't be guarded.
    is_confined: bool,
    workloads: usize,
    passed: PassedOver,
}

impl<'l> Input<'l> {
    /// Policy resources, from files alone.
    pub fn of(files: &'l [File], default_namespace: &'l str) -> Self {
        Self {
            files,
            cluster: &[],
            default_namespace,
            only_namespace: None,
            registry: None,
            output: Output::Policies,
            policies: None,
            any_tag: false,
            update: None,
        }
    }

    pub fn learn(&self) -> Learned {
        let at_values = |problem: Problem| Problem {
            file: self.update.map(|update| update.name.into()).unwrap_or_default(),
            ..problem
        };
        self.try_to_learn().unwrap_or_else(|problems| Learned {
            problems: problems.into_iter().map(at_values).collect(),
            ..Learned::default()
        })
    }

    /// It fails only for the values that are to be updated.
    fn try_to_learn(&self) -> Result<Learned, Vec<Problem>> {
        let mut own = File::contents_of(self.files);
        let mut existing = File::contents_of(self.cluster);
        existing.manifests.extend(own.split_off_elsewhere(self.only_namespace));
        let all = [&existing.manifests[..], &own.manifests].concat();
        let written =
            editing::read("", self.update.map_or("", |update| update.text)).map_err(|problem| vec![problem])?;
        let stored = Stored::of(&written)?;
        let known = Known::of(&own.manifests, &all, stored.taught());
        let presets = match (self.policies, self.output) {
            (None, Output::Values) => presets::for_kinds_in(&own.manifests, &stored)?,
            _ => Policies::default(),
        };
        let deployed = &self.policies.unwrap_or(&presets).deployed;
        let router = Router::new(deployed, &all, self.default_namespace);
        let mut learners = self.learners(deployed, &known, &stored);

        let is_confined = self.only_namespace.is_some() && self.files.iter().any(File::is_stored);
        let (namespaces, passed) = Default::default();
        let mut seen = Seen { known: &known, stored: &stored, namespaces, is_confined, workloads: 0, passed };
        let requester = Requester::absent(self.default_namespace);
        self.teach(&mut learners, &own.manifests, (&router, &requester), &mut seen);
        let is_for_new_namespaces = self.output == Output::Values && self.policies.is_none() && self.update.is_none();
        for learner in &mut learners {
            learner.settle(&router.cluster);
            learner.fold(is_for_new_namespaces.then_some(seen.namespaces.len()));
        }

        let remarks = self.remarks(&learners, &router, &presets, &seen);
        let header: String = remarks.iter().map(|remark| format!("# Note: {remark}\n")).collect();
        let mut notices: Vec<_> = own.notices().chain(existing.notices()).chain(remarks).collect();
        notices.extend(learners.iter().flat_map(Learner::notices));
        if self.policies.is_some() && learners.iter().all(Learner::is_idle) {
            notices.push("the policies lack no rule for this input".into());
        }
        let yaml = match self.update {
            Some(update) => self.updated(update, &written, &learners, &router, &seen)?,
            None => header + &self.written(&learners, &seen),
        };
        let (problems, left_out) =
            ([own.problems, existing.problems].concat(), seen.passed.left_out.iter().cloned().collect());
        Ok(Learned { yaml, notices, problems, workloads: seen.workloads, left_out })
    }

    fn learners<'t>(&self, deployed: &'t [Deployed], known: &'t Known<'t>, stored: &Stored) -> Vec<Learner<'t>> {
        let mut learners: Vec<_> = match self.policies {
            Some(_) => deployed.iter().filter_map(Learner::of).collect(),
            None => {
                let own = Learner::new(known, stored.own_settings(), presets::pod_labels(deployed));
                deployed.iter().filter_map(|policy| Learner::of_preset(policy, known)).chain(own).collect()
            }
        };
        learners.iter_mut().for_each(|learner| learner.allows_any_tag = self.any_tag);
        learners
    }

    /// Puts each workload to the learners that take it.
    fn teach<'t>(
        &self,
        learners: &mut [Learner<'t>],
        manifests: &[Manifest<'t>],
        (router, requester): (&Router<'t>, &'t Requester),
        seen: &mut Seen<'t>,
    ) where
        'l: 't,
    {
        let resources: Vec<_> = manifests.iter().map(|manifest| manifest.resource(self.default_namespace)).collect();
        let history = History::of(&resources);
        for manifest in manifests.iter().filter(|manifest| manifest.kind != "AdmissionReview") {
            let Ok(Some(submission)) = router.submission(manifest, requester) else { continue };
            let resource = submission.request.new;
            let is_workload =
                seen.known.is_workload(&resource) || (self.policies.is_some() && router.catalog.is_workload(&resource));
            let is_left_alone = router.unguarded.contains(resource.namespace)
                || (resource.namespace == LEFT_ALONE && self.policies.is_none());
            if is_workload && is_left_alone {
                *seen.passed.left_alone.entry(escaped(resource.namespace)).or_default() += 1;
                continue;
            }
            if is_workload && history.has(&resource) {
                seen.passed.old_revisions.insert(manifest::title(&resource));
                continue;
            }
            seen.workloads += usize::from(is_workload);
            seen.namespaces.extend(Some(resource.namespace).filter(|name| is_workload && !name.is_empty()));
            let deployed = || learners.iter().filter_map(|learner| learner.deployed);
            let (mut routes, is_presets) =
                (router.routes(deployed(), &submission).into_iter(), presets::owns(deployed(), &resource));
            let taking = learners.iter_mut().filter(|learner| match learner.deployed {
                Some(_) => routes.next() != Some(Route::No),
                None => is_workload && !is_presets,
            });
            let outcome = learner::teach_all(taking.collect(), resource, &router.cluster);
            seen.passed.note(&resource, is_workload, seen.known, outcome);
        }
    }

    fn remarks(&self, learners: &[Learner], router: &Router, presets: &Policies, seen: &Seen) -> Vec<String> {
        let mut remarks = seen.passed.remarks();
        remarks.extend(
            router.cluster.missed_rbac().then(|| "the input has no RBAC, so no account's rights were judged".into()),
        );
        remarks.extend(presets::assumptions(presets));
        if self.registry.is_none() && self.policies.is_none() && self.update.is_none() {
            remarks.push("this can't be installed, since it doesn't say where the modules are; give --registry".into());
        }
        if !seen.known.taught_otherwise.is_empty() {
            let kinds = escaped(&some_of(seen.known.taught_otherwise.iter().cloned()));
            remarks.push(format!(
                "the CRDs of {kinds} teach other fields than the values have; delete those entries to get them"
            ));
        }
        let unguarded: Vec<_> =
            seen.namespaces.iter().filter(|name| seen.stored.leaves_out(name)).map(|name| escaped(name)).collect();
        if !unguarded.is_empty() {
            let names = some_of(unguarded.into_iter());
            remarks.push(format!(
                "policies.learned.namespaces leaves out {names}; delete that list to guard every namespace"
            ));
        }
        let bytes: usize = learners.iter().map(|learner| learner.added().to_string().len()).sum();
        if bytes > kubewarden::MAX_SERVER_BYTES {
            remarks.push(format!("the rules for the PolicyServer come to {bytes} bytes, {}", kubewarden::WAY_OUT));
        }
        remarks
    }

    fn written(&self, learners: &[Learner], seen: &Seen) -> String {
        match (self.policies, self.output) {
            (None, Output::Policies) => {
                learners.iter().map(|learner| resource::all(learner, seen, self.registry)).collect()
            }
            (None, Output::Values) => {
                let values = values::whole(json!({}), learners, seen, self.registry);
                yaml::document(&values.tree, &values.comments)
            }
            (Some(_), Output::Policies) => learners.iter().map(lacking).collect(),
            (Some(_), Output::Values) => values::additions(learners),
        }
    }

    fn updated(
        &self,
        update: Update,
        written: &Value,
        learners: &[Learner],
        router: &Router,
        seen: &Seen,
    ) -> Result<String, Vec<Problem>> {
        let mut kept = written.clone();
        if update.prunes {
            let mut needs = Needs::default();
            learners.iter().for_each(|learner| learner.add_needs(&mut needs, &router.cluster));
            stored::prune(&mut kept, &needs);
        }
        let values = values::whole(kept, learners, seen, self.registry);
        let cause = "it can't be edited in place; write it in YAML's block style, with no alias of a learned list";
        editing::rewrite(update.text, written, &values.tree, &values.comments)
            .ok_or_else(|| stored::problem(cause.into()))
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
