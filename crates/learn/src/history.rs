//! What controllers keep of earlier revisions. A rule for that would bring back what the team has taken away.

use std::collections::{HashMap, HashSet};

use deputy_core::Resource;
use deputy_json::Json;
use deputy_workload::are_alike_apart_from;

/// A namespace, a kind and a name.
type Key<'f> = (&'f str, &'f str, &'f str);
/// A Knative Revision has a Deployment, that a ReplicaSet, and that Pods.
const MAX_OWNERS: usize = 4;

pub struct History<'f> {
    superseded: HashSet<Key<'f>>,
    controllers: HashMap<Key<'f>, Key<'f>>,
}

impl<'f> History<'f> {
    pub fn of(resources: &[Resource<'f>]) -> Self {
        let cron_jobs = resources.iter().filter(|resource| resource.kind == "CronJob");
        let cron_jobs: HashMap<_, _> = cron_jobs.map(|resource| (key_of(resource), resource.object)).collect();
        let mut history = Self { superseded: HashSet::new(), controllers: HashMap::new() };
        for resource in resources {
            let Some(owner) = resource.controller() else { continue };
            let owner = (resource.namespace, owner.text_at(&["kind"]), owner.text_at(&["name"]));
            history.controllers.insert(key_of(resource), owner);
            if is_superseded(resource, cron_jobs.get(&owner).copied()) {
                history.superseded.insert(key_of(resource));
            }
        }
        history
    }

    /// Whether it is an old revision, or comes from one, or is being deleted.
    pub fn has(&self, resource: &Resource<'f>) -> bool {
        let line = std::iter::successors(Some(key_of(resource)), |key| self.controllers.get(key).copied());
        resource.object.at(&["metadata", "deletionTimestamp"]).is_some()
            || line.take(MAX_OWNERS).any(|key| self.superseded.contains(&key))
    }
}

fn key_of<'f>(resource: &Resource<'f>) -> Key<'f> {
    (resource.namespace, resource.kind, resource.name)
}

/// For a resource that has a controller.
fn is_superseded(resource: &Resource, cron_job: Option<Json>) -> bool {
    let object = resource.object;
    match (resource.group, resource.kind) {
        ("apps", "ReplicaSet") | ("", "ReplicationController") => {
            object.at(&["spec", "replicas"]).and_then(Json::scalar) == Some("0")
        }
        ("batch", "Job") => {
            let current = cron_job.and_then(|owner| owner.at(&["spec", "jobTemplate", "spec", "template", "spec"]));
            let own = object.at(&["spec", "template", "spec"]);
            current.zip(own).is_some_and(|(current, own)| !are_alike_apart_from(current, own, &[]))
        }
        _ => match resource.declared.and_then(|kind| kind.superseded_label) {
            Some((label, value)) => resource.label(label).and_then(Json::as_str) == Some(value),
            None => false,
        },
    }
}
