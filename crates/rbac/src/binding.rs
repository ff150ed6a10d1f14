//! Bindings, and who their subjects stand for.
//!
//! These are views of the JSON, since a verdict goes through every binding of the cluster and needs few of them.

use std::fmt;

use deputy_core::quoted;
use deputy_json::Json;

const ALL_ACCOUNTS: &str = "system:serviceaccounts";
const AUTHENTICATED: &str = "system:authenticated";
const ACCOUNT_USER_PREFIX: &str = "system:serviceaccount:";

/// Who makes a request.
pub struct Identity {
    pub user: String,
    pub groups: Vec<String>,
}

impl Identity {
    /// With an empty namespace, it holds only what every ServiceAccount does.
    pub fn of_account(namespace: &str, name: &str) -> Self {
        let groups = vec![ALL_ACCOUNTS.into(), format!("{ALL_ACCOUNTS}:{namespace}"), AUTHENTICATED.into()];
        Self { user: format!("{ACCOUNT_USER_PREFIX}{namespace}:{name}"), groups }
    }

    /// The subjects that stand for it.
    pub fn holders(&self) -> Vec<Holder<'_>> {
        [Holder::of_user(&self.user)].into_iter().chain(self.groups.iter().map(|group| Holder::Group(group))).collect()
    }
}

/// A binding's subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder<'a> {
    /// Written as a ServiceAccount, or as the user name of one.
    Account {
        namespace: &'a str,
        name: &'a str,
    },
    User(&'a str),
    Group(&'a str),
}

impl<'a> Holder<'a> {
    pub fn of_user(user: &'a str) -> Self {
        let account = user.strip_prefix(ACCOUNT_USER_PREFIX).and_then(|rest| rest.split_once(':'));
        account.map_or(Self::User(user), |(namespace, name)| Self::Account { namespace, name })
    }

    pub fn includes(self, identity: &Identity) -> bool {
        identity.holders().contains(&self)
    }

    /// The namespace and name of the ServiceAccounts that it includes, with `None` for any, if it includes some.
    pub fn accounts(self) -> Option<(Option<&'a str>, Option<&'a str>)> {
        match self {
            Self::Account { namespace, name } => Some((Some(namespace), Some(name))),
            Self::Group(ALL_ACCOUNTS | AUTHENTICATED) => Some((None, None)),
            Self::Group(group) => Some((Some(group.strip_prefix(ALL_ACCOUNTS)?.strip_prefix(':')?), None)),
            Self::User(_) => None,
        }
    }
}

impl fmt::Display for Holder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Account { namespace, name } => write!(f, "ServiceAccount {}", quoted(&format!("{namespace}/{name}"))),
            Self::User(name) => write!(f, "user {}", quoted(name)),
            Self::Group(name) => write!(f, "group {}", quoted(name)),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoleKey<'a> {
    /// Empty for a ClusterRole.
    pub namespace: &'a str,
    pub name: &'a str,
}

impl fmt::Display for RoleKey<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", if self.namespace.is_empty() { "ClusterRole" } else { "Role" }, quoted(self.name))
    }
}

#[derive(Clone, Copy)]
pub struct Binding<'a> {
    pub object: Json<'a>,
    /// Empty for a ClusterRoleBinding.
    pub namespace: &'a str,
}

impl<'a> Binding<'a> {
    pub fn stored(object: Json<'a>) -> Self {
        Self { object, namespace: object.text_at(&["metadata", "namespace"]) }
    }

    pub fn name(&self) -> &'a str {
        self.object.text_at(&["metadata", "name"])
    }

    pub fn role(&self) -> RoleKey<'a> {
        let namespace = if self.object.text_at(&["roleRef", "kind"]) == "Role" { self.namespace } else { "" };
        RoleKey { namespace, name: self.object.text_at(&["roleRef", "name"]) }
    }

    /// Each subject, and where it is written.
    pub fn holders(&self) -> impl Iterator<Item = (Holder<'a>, Json<'a>)> + use<'a> {
        let own_namespace = self.namespace;
        self.object.items_at(&["subjects"]).filter_map(move |subject| {
            let name = subject.text_at(&["name"]);
            let holder = match subject.text_at(&["kind"]) {
                "ServiceAccount" => {
                    let namespace =
                        [subject.text_at(&["namespace"]), own_namespace].into_iter().find(|one| !one.is_empty())?;
                    Holder::Account { namespace, name }
                }
                "User" => Holder::of_user(name),
                "Group" => Holder::Group(name),
                _ => return None,
            };
            Some((holder, subject))
        })
    }

    /// `in namespace "x"`, or `cluster-wide`.
    pub fn reach(&self) -> String {
        if self.namespace.is_empty() {
            "cluster-wide".into()
        } else {
            format!("in namespace {}", quoted(self.namespace))
        }
    }
}

/// `RoleBinding "x" to ClusterRole "y"`
impl fmt::Display for Binding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.namespace.is_empty() { "ClusterRoleBinding" } else { "RoleBinding" };
        write!(f, "{kind} {} to {}", quoted(self.name()), self.role())
    }
}
