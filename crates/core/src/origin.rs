//! What Kubernetes' own controllers made a resource from. A rule for a Deployment has to hold for its Pods too.

use deputy_json::Json;
use deputy_patterns::{Globs, glob};

use crate::policy::Subject;
use crate::request::Resource;

/// A resource by its kind and name.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub group: &'a str,
    pub kind: &'a str,
    pub name: &'a str,
}

impl<'a> Subject<'a> {
    /// The resource itself, its controller, and that one's. Anyone can write an owner, so it counts only in a
    /// controller's request, or where there is no author.
    pub(crate) fn origins(self) -> impl Iterator<Item = Origin<'a>> {
        let Resource { group, kind, name, .. } = self.resource;
        let owners = std::iter::once_with(move || {
            let is_trusted = self.user.is_none_or(|user| is_controller_of_kubernetes(user.name));
            let owner = if is_trusted { controller_of(&self.resource) } else { None };
            [owner, owner.and_then(|owner| owner_of(owner, &self.resource))]
        });
        [Origin { group, kind, name }].into_iter().chain(owners.flatten().flatten())
    }

    /// Whether some patterns list a Secret, with `${name}` and `${namespace}` filled in.
    pub fn is_listed(self, secret: &str, patterns: &Globs) -> bool {
        let lists = |name| patterns.lists(secret, self.workload.namespace, name);
        lists(self.resource.name) || (patterns.has_variables() && self.origins().skip(1).any(|owner| lists(owner.name)))
    }
}

fn is_controller_of_kubernetes(user: &str) -> bool {
    user == "system:kube-controller-manager" || glob::matches("system:serviceaccount:kube-system:*-controller", user)
}

fn controller_of<'a>(resource: &Resource<'a>) -> Option<Origin<'a>> {
    let owner = resource.controller()?;
    let group = owner.text_at(&["apiVersion"]).split_once('/').map_or("", |(group, _)| group);
    let is_built_in = matches!(group, "" | "apps" | "batch");
    is_built_in.then(|| Origin { group, kind: owner.text_at(&["kind"]), name: owner.text_at(&["name"]) })
}

/// A Pod doesn't name its owner's owner. A Deployment adds a hash to its name, and a CronJob the minute.
fn owner_of<'a>(owner: Origin<'a>, pod: &Resource<'a>) -> Option<Origin<'a>> {
    const MIN_MINUTE_DIGITS: usize = 8;
    let (name, suffix) = owner.name.rsplit_once('-')?;
    let kind = match owner.kind {
        "ReplicaSet" if pod.label("pod-template-hash").and_then(Json::as_str) == Some(suffix) => "Deployment",
        "Job" if suffix.len() >= MIN_MINUTE_DIGITS && suffix.bytes().all(|byte| byte.is_ascii_digit()) => "CronJob",
        _ => return None,
    };
    Some(Origin { group: owner.group, kind, name })
}
