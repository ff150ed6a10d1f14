//! Who a subject is, and how a user names one.

use std::str::FromStr;

use deputy_json::Json;
use deputy_manifests::kubewarden::LEFT_ALONE as KUBE_SYSTEM;
use deputy_rbac::Holder;
use serde::Serialize;

use crate::rights::Rights;
use crate::world::World;

/// The starts of the names that Kubernetes and the clouds give their own users, groups and bindings.
const RESERVED: [&str; 7] = ["system:", "kubeadm:", "eks:", "gce:", "gke:", "aks:", "aks-"];
/// The users that the clouds' control planes have besides.
const PROVIDERS_USERS: [&str; 5] =
    ["aksService", "masterclient", "nodeclient", "kube-apiserver", "kubelet-nodepool-bootstrap"];
/// The labels of what their add-on managers keep in place.
const MANAGED_LABELS: [&str; 3] =
    ["addonmanager.kubernetes.io/mode", "eks.amazonaws.com/component", "kubernetes.azure.com/managedby"];

/// In the order of a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Party {
    /// A user or a group.
    Person,
    /// A ServiceAccount that is none of the following.
    Workload,
    /// A ServiceAccount that handles a kind, or may write in every namespace.
    Operator,
    /// A part of Kubernetes, or of the cloud provider's control plane. An add-on that you installed is not.
    System,
}

impl Party {
    pub fn of<'a>(holder: Holder<'a>, world: &World<'a>, rights: &Rights<'a>) -> Self {
        let is_reserved = |name: &str| RESERVED.iter().any(|start| name.starts_with(start));
        let is_managed =
            |object: Json| MANAGED_LABELS.iter().any(|label| object.at(&["metadata", "labels", label]).is_some());
        let grants = || rights.holders.get(&holder).into_iter().flat_map(|holdings| holdings.all());
        let mut bindings = grants().filter_map(|grant| grant.binding);
        match holder {
            Holder::User("system:anonymous") | Holder::Group("system:unauthenticated") => Self::Person,
            Holder::Group(_) if holder.accounts().is_some() => Self::Person,
            Holder::User(name) | Holder::Group(name) if is_reserved(name) || PROVIDERS_USERS.contains(&name) => {
                Self::System
            }
            Holder::User(_) | Holder::Group(_) => Self::Person,
            Holder::Account { namespace: KUBE_SYSTEM, .. }
                if bindings.all(|own| is_reserved(own.name()) || is_managed(own.object)) =>
            {
                Self::System
            }
            Holder::Account { .. } if world.operators.accounts.contains(&holder) => Self::Operator,
            Holder::Account { .. }
                if grants().any(|grant| grant.is_cluster_wide() && !grant.role.writes.is_empty())
                    && world.places.runs_anything_as(holder) =>
            {
                Self::Operator
            }
            Holder::Account { .. } => Self::Workload,
        }
    }
}

/// `user/NAME`, `group/NAME` or `serviceaccount/NAMESPACE/NAME`.
#[derive(Clone)]
pub enum Named {
    User(String),
    Group(String),
    Account { namespace: String, name: String },
}

impl Named {
    pub fn holder(&self) -> Holder<'_> {
        match self {
            Self::User(name) => Holder::of_user(name),
            Self::Group(name) => Holder::Group(name),
            Self::Account { namespace, name } => Holder::Account { namespace, name },
        }
    }

    pub fn text_of(holder: Holder) -> String {
        match holder {
            Holder::User(name) => format!("user/{name}"),
            Holder::Group(name) => format!("group/{name}"),
            Holder::Account { namespace, name } => format!("serviceaccount/{namespace}/{name}"),
        }
    }
}

impl FromStr for Named {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (sort, rest) = text.split_once('/').unwrap_or_default();
        match (sort.to_ascii_lowercase().as_str(), rest.split_once('/')) {
            ("user", _) if !rest.is_empty() => Ok(Self::User(rest.into())),
            ("group", _) if !rest.is_empty() => Ok(Self::Group(rest.into())),
            ("serviceaccount" | "sa", Some((namespace, name))) if !namespace.is_empty() && !name.is_empty() => {
                Ok(Self::Account { namespace: namespace.into(), name: name.into() })
            }
            _ => Err("write user/NAME, group/NAME or serviceaccount/NAMESPACE/NAME"),
        }
    }
}

/// What `--to` asks for.
#[derive(Clone)]
pub enum Goal {
    ClusterAdmin,
    Subject(Named),
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "cluster-admin" {
            return Ok(Self::ClusterAdmin);
        }
        text.parse().map(Self::Subject).map_err(|forms| format!("{forms}, or cluster-admin"))
    }
}
