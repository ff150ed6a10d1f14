//! What a step leads to.

use std::fmt;

use deputy_core::quoted;
use deputy_rbac::{Holder, RoleKey};

use crate::rights::{CLUSTER_ADMIN, Rank, reach_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target<'a> {
    /// A role's rights, in one namespace or, for the empty one, in all.
    Role {
        role: RoleKey<'a>,
        namespace: &'a str,
    },
    Subject(Holder<'a>),
    /// What constrained impersonation leaves of a subject's rights.
    PartOf {
        subject: Holder<'a>,
        by: Holder<'a>,
    },
    /// A Pod can ask for any node, so they are one target.
    Nodes,
    Secrets {
        namespace: &'a str,
    },
    /// Something of an operator's that leads no further: what it is, and the kind and name of the object that holds it.
    Lent {
        what: &'a str,
        kind: &'a str,
        name: &'a str,
        rank: Rank,
    },
    /// Stands for the many targets that some subjects share.
    Hub(usize),
}

impl<'a> Target<'a> {
    pub const ADMIN: Self = Self::Role { role: CLUSTER_ADMIN, namespace: "" };

    pub fn account(namespace: &'a str, name: &'a str) -> Self {
        Self::Subject(Holder::Account { namespace, name })
    }

    /// Empty for one that is in none.
    pub fn namespace(self) -> &'a str {
        match self {
            Self::Subject(Holder::Account { namespace, .. })
            | Self::Secrets { namespace }
            | Self::Role { namespace, .. } => namespace,
            _ => "",
        }
    }

    /// What it is, for the JSON.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Subject(Holder::Account { .. }) => "serviceAccount",
            Self::Subject(Holder::User(_)) => "user",
            Self::Subject(Holder::Group(_)) => "group",
            Self::Role { .. } | Self::PartOf { .. } => "rights",
            Self::Nodes => "nodes",
            Self::Secrets { .. } => "secrets",
            Self::Lent { .. } | Self::Hub(_) => "lent",
        }
    }
}

impl fmt::Display for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Role { role: CLUSTER_ADMIN, namespace: "" } => f.write_str("cluster-admin"),
            Self::Role { role: CLUSTER_ADMIN, namespace } => write!(f, "every right {}", reach_of(namespace)),
            Self::Role { role, namespace } => write!(f, "{role} {}", reach_of(namespace)),
            Self::Subject(holder) => holder.fmt(f),
            Self::PartOf { subject, .. } => write!(f, "some rights of {subject}"),
            Self::Nodes => f.write_str("the nodes"),
            Self::Secrets { namespace } => write!(f, "the Secrets of {}", quoted(namespace)),
            Self::Lent { what, kind: "", .. } => f.write_str(what),
            Self::Lent { what, kind, name: "", .. } => write!(f, "{what} of the operator of {kind}"),
            Self::Lent { what, kind, name, .. } => write!(f, "{what} of {kind} {}", quoted(name)),
            Self::Hub(_) => f.write_str("many targets"),
        }
    }
}
