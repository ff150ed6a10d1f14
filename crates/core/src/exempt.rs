//! Who and what a policy leaves alone.

use deputy_patterns::Globs;
use deputy_workload::{Nature, label_of};
use serde::Deserialize;

use crate::cluster::{Access, Cluster, Failure};
use crate::request::Request;
use crate::text::quoted;

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Exempt {
    pub users: Option<Globs>,
    pub groups: Option<Globs>,
    pub namespaces: Option<Globs>,
    /// Whoever RBAC grants this, in the request's namespace. It is asked only before a denial.
    pub permission: Option<Permission>,
    /// Users that carry out what was already judged: objects with a controller owner, and changes to status.
    pub controllers: Option<Globs>,
    /// Labels, as `key` or `key=value`, of Pods that another policy judges. It holds for those Pods and their
    /// workloads if they have a controller owner, and never for what a person sends.
    pub pod_labels: Option<Vec<String>>,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Permission {
    pub verb: String,
    #[serde(default)]
    pub group: String,
    pub resource: String,
}

impl Exempt {
    pub(crate) fn covers(&self, request: &Request) -> bool {
        let namespace = request.new.namespace;
        request.user.as_ref().is_some_and(|user| user.is_among(self.users.as_ref(), self.groups.as_ref()))
            || (!namespace.is_empty() && self.namespaces.as_ref().is_some_and(|exempt| exempt.matches(namespace)))
            || self.pod_labels.iter().flatten().any(|label| is_made_with(label, request))
    }

    pub(crate) fn covers_controller(&self, request: &Request, keeps_spec: &dyn Fn() -> bool) -> bool {
        request.user.as_ref().is_some_and(|user| user.is_among(self.controllers.as_ref(), None))
            && (request.new.controller().is_some() || keeps_spec())
    }

    /// If the requester holds the permission, the remark for what it lets through.
    pub(crate) fn privilege(&self, request: &Request, cluster: &dyn Cluster) -> Result<Option<String>, Failure> {
        let (Some(Permission { verb, group, resource }), Some(user)) = (&self.permission, &request.user) else {
            return Ok(None);
        };
        let namespace = request.new.namespace;
        let access = Access { user: user.name, groups: &user.groups, verb, group, resource, name: "", namespace };
        let remark =
            || format!("accepted through exempt.permission, since {} may {verb} {resource}", quoted(user.name));
        Ok(cluster.allows(access)?.then(remark))
    }
}

fn is_made_with(label: &str, Request { new, user, .. }: &Request) -> bool {
    let pod = match new.nature() {
        Nature::Pod => Some(new.object),
        Nature::Controller => new.object.at(&["spec", "template"]),
        _ => None,
    };
    let (key, wanted) = label.split_once('=').map_or((label, None), |(key, value)| (key, Some(value)));
    let is_program =
        |name: &str| name.starts_with("system:serviceaccount:") || name == "system:kube-controller-manager";
    pod.and_then(|pod| label_of(pod, key)).is_some_and(|value| wanted.is_none_or(|wanted| wanted == value))
        && new.controller().is_some()
        && user.as_ref().is_none_or(|user| is_program(user.name))
}
