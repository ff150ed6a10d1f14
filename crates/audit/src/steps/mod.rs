//! The steps from what someone holds to what they don't, with one file for each sort.

mod admission;
mod certificates;
mod cloud;
pub mod fields;
mod impersonation;
mod judging;
mod loans;
mod nodes;
mod pods;
mod roles;
mod taught_loans;
mod tokens;

use std::cell::OnceCell;

use deputy_core::PolicyId;
use deputy_rbac::Holder;
use fnv::FnvHashMap;
use serde::Serialize;

pub use cloud::AWS_AUTH;
pub use impersonation::narrowed;
pub use nodes::{kubelet_way, makes_any_pod};

use crate::authors::Author;
use crate::fix::Changes;
use crate::kinds::Served;
use crate::places::Place;
use crate::rights::{Permit, Rights, View};
use crate::target::Target;
use crate::trial::{Outcome, Reason};
use crate::world::World;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sort {
    Field,
    Loan,
    Exec,
    DebugContainer,
    TokenRequest,
    TokenSecret,
    ListedToken,
    Impersonation,
    Bind,
    Escalate,
    Certificate,
    Admission,
    PrivilegedPod,
    HostVolume,
    NodeProxy,
    Kubelet,
    AwsAuth,
    /// From a subject to a group that it is in, which is no step of its own.
    Membership,
}

impl Sort {
    /// Whether it needs a node or a cloud, so that no API server alone can confirm it.
    pub fn is_reasoned(self) -> bool {
        matches!(self, Self::PrivilegedPod | Self::HostVolume | Self::NodeProxy | Self::Kubelet | Self::AwsAuth)
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Field | Self::Loan => "Enforce a policy on this kind, or take away the right to write it.",
            Self::DebugContainer => {
                "Enforce image-allowlist, command-allowlist and secret-scope on Pods, or take the right away."
            }
            Self::Exec | Self::TokenRequest | Self::TokenSecret => {
                "Take this right away, or move the account into a namespace where nobody has it."
            }
            Self::ListedToken => "Delete the token's Secret, and use projected tokens.",
            Self::Impersonation | Self::Bind => "Keep the right to harmless names with resourceNames, or take it away.",
            Self::PrivilegedPod => {
                "Enforce Pod Security's baseline in the namespace, and let no tenant change its labels."
            }
            Self::HostVolume => "Enforce file-allowlist on PersistentVolumes, or take away the right to create them.",
            Self::Kubelet => "Close the step before this one.",
            Self::Escalate
            | Self::Certificate
            | Self::Admission
            | Self::NodeProxy
            | Self::AwsAuth
            | Self::Membership => "Take this right away.",
        }
    }
}

/// One means of taking a step.
pub struct Way<'a> {
    pub sort: Sort,
    /// The rights that it takes, the telling one first.
    pub permits: Vec<Permit<'a>>,
    pub how: &'a str,
    pub is_open: bool,
    /// For a loan, its kind and the policies that are meant to stop it.
    pub closed_by: Option<(usize, &'a [PolicyId])>,
    /// Only where a policy can have a say, and the way is to be explained.
    pub tried: Option<Box<Tried<'a>>>,
}

pub struct Tried<'a> {
    pub kind: &'a Served<'a>,
    pub field: &'a str,
    pub outcome: Outcome<'a>,
    /// How the author gets rid of a policy that would close it.
    pub evasion: Option<String>,
    pub advice: Option<&'a str>,
}

impl<'a> Way<'a> {
    /// One that no policy of Deputy's can close.
    fn open(sort: Sort, permits: &[Permit<'a>], how: &'a str) -> Self {
        Self { sort, permits: permits.to_vec(), how, is_open: true, closed_by: None, tried: None }
    }
}

impl Way<'_> {
    /// Whether others make a better example: its witness is refused for a detail, or its kind is in no namespace.
    pub fn is_doubtful(&self) -> bool {
        self.tried
            .as_ref()
            .is_some_and(|tried| tried.outcome.reason == Reason::Mendable || tried.kind.description.is_cluster_scoped)
    }
}

/// The first open way to a target, or else the first.
#[derive(Clone, Copy)]
pub struct Lead<'a> {
    pub sort: Sort,
    /// Where its rights are used.
    pub namespace: &'a str,
    pub is_open: bool,
}

/// Every account, or every namespace's Secrets, reached by one reference that can name any namespace.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Everywhere {
    Accounts,
    Secrets,
}

/// What a search for steps gathers.
pub enum Found<'a> {
    Leads {
        leads: FnvHashMap<Target<'a>, Lead<'a>>,
        everywhere: Vec<(Everywhere, &'a str)>,
    },
    /// All ways to one target, with their witnesses.
    Ways {
        to: Target<'a>,
        ways: Vec<Way<'a>>,
    },
}

/// The search for one actor's steps in one namespace, or outside any.
pub struct Search<'s, 'a> {
    pub world: &'a World<'a>,
    pub rights: &'s Rights<'a>,
    pub changes: &'s Changes<'a>,
    /// `None` for a role that was taken.
    pub holder: Option<Holder<'a>>,
    pub view: View<'s, 'a>,
    pub found: Found<'a>,
    /// As the policies see it: one that stands for all alike, and one that stands for it alone.
    pub authors: [OnceCell<Author>; 2],
}

impl<'a> Search<'_, 'a> {
    /// Those that no policy can close come first, so that a lead tells whether one could.
    pub fn run(&mut self) {
        impersonation::of_users_and_groups(self);
        roles::find(self);
        if self.view.namespace.is_empty() || self.explains() {
            certificates::find(self);
            admission::in_cluster(self);
            nodes::by_proxy(self);
        }
        let Some(place) = self.world.places.all.get(self.view.namespace) else { return };
        impersonation::of_accounts(self, place);
        tokens::by_request(self, place);
        pods::by_exec(self, place);
        admission::in_namespace(self, place);
        cloud::find(self);
        nodes::by_pod(self, place);
        tokens::by_secret(self, place);
        fields::find(self, place);
        pods::by_debug_container(self, place);
        loans::find(self);
        taught_loans::find(self);
    }

    fn wants(&self, target: Target<'a>) -> bool {
        match &self.found {
            Found::Leads { leads, .. } => leads.get(&target).is_none_or(|lead| !lead.is_open),
            Found::Ways { to, .. } => *to == target,
        }
    }

    fn explains(&self) -> bool {
        matches!(self.found, Found::Ways { .. })
    }

    fn add(&mut self, target: Target<'a>, way: Way<'a>) {
        match &mut self.found {
            Found::Leads { leads, .. } => {
                let lead = Lead { sort: way.sort, namespace: self.view.namespace, is_open: way.is_open };
                let known = leads.entry(target).or_insert(lead);
                if way.is_open && !known.is_open {
                    *known = lead;
                }
            }
            Found::Ways { to, ways } if *to == target => ways.push(way),
            Found::Ways { .. } => {}
        }
    }

    /// The accounts of this namespace that hold anything, and that exist or can be made.
    fn accounts(&self, place: &'a Place<'a>) -> Vec<&'a str> {
        let can_exist = |name: &&str| {
            !self.world.knows_all_accounts
                || *name == crate::places::DEFAULT_ACCOUNT
                || place.accounts.get(name).is_some_and(|account| account.object.is_some())
                || self.view.may(&tokens::CREATE_ACCOUNTS, crate::rights::role::Object::Named(name)).is_some()
        };
        place.targets.iter().copied().filter(can_exist).collect()
    }

    fn account(&self, name: &'a str) -> Target<'a> {
        Target::account(self.view.namespace, name)
    }
}
