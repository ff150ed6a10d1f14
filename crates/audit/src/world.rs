//! All that an audit knows and no proposed change alters, with what has been worked out of it so far.

use std::cell::{OnceCell, RefCell};

use deputy_check::deployed::Deployed;
use deputy_check::rules::RequestAttributes;
use deputy_manifests::catalog::Catalog;
use deputy_rbac::Binding;
use deputy_workload::NAME_LABEL;
use fnv::FnvHashMap;

use crate::authors::{Author, Authors, asks_about_author};
use crate::candidate_fields::CandidateFields;
use crate::controllers::Operators;
use crate::kinds::Served;
use crate::places::Places;
use crate::rights::Gains;
use crate::rights::role::Roles;
use crate::target::Target;
use crate::trial::Trials;

/// So many take less time to try than to sort by namespace.
const FEW_POLICIES: usize = 4;

pub struct World<'a> {
    pub kinds: &'a [Served<'a>],
    /// In the order of `kinds`.
    pub guards: Vec<Guards<'a>>,
    pub bindings: &'a [Binding<'a>],
    pub roles: &'a Roles<'a>,
    pub places: &'a Places<'a>,
    pub operators: Operators<'a>,
    pub trials: Trials<'a>,
    pub authors: Authors<'a>,
    pub gains: Gains,
    /// An account that isn't listed doesn't exist.
    pub knows_all_accounts: bool,
    pub is_on_eks: bool,
    /// Every target is wanted, and not only the worst of each subject.
    pub is_exhaustive: bool,
    /// Whether each way that was tried is open. `None` where there is no such way.
    pub verdicts: RefCell<FnvHashMap<Question<'a>, Option<bool>>>,
}

/// All that a verdict on a way depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Question<'a> {
    pub kind: usize,
    pub creates: bool,
    pub written_in: &'a str,
    pub target: Target<'a>,
    pub author: Author,
    /// The proposed policy that it is put to, as well as the cluster's.
    pub proposal: Option<*const Deployed>,
}

/// The policies with a rule for one kind.
pub struct Guards<'a> {
    pub policies: Vec<&'a Deployed>,
    pub ask_about_author: bool,
    /// A change of an object gets the verdict that creating it would.
    pub judge_updates_alike: bool,
    candidates: OnceCell<CandidateFields<'a>>,
    by_namespace: RefCell<FnvHashMap<&'a str, Vec<&'a Deployed>>>,
}

/// Whether a policy has a rule for creating a kind, and for updating it.
pub fn operations_taken<'f>(policy: &Deployed, kind: &Served<'f>, catalog: &Catalog<'f>) -> [bool; 2] {
    let versions = catalog.versions_of(kind.description.group, kind.description.name);
    let creating =
        RequestAttributes { versions: versions.as_deref(), ..RequestAttributes::creating(&kind.description) };
    [creating, RequestAttributes { operation: "UPDATE", ..creating }]
        .map(|request| policy.rules.iter().any(|rule| rule.takes(&request)))
}

impl<'a> Guards<'a> {
    pub fn of(kind: &Served<'a>, policies: &'a [Deployed], catalog: &Catalog<'a>) -> Self {
        let mut guards = Self {
            policies: Vec::new(),
            ask_about_author: false,
            judge_updates_alike: true,
            candidates: OnceCell::new(),
            by_namespace: RefCell::default(),
        };
        for policy in policies {
            let [creating, updating] = operations_taken(policy, kind, catalog);
            if creating || updating {
                guards.policies.push(policy);
                guards.ask_about_author |= asks_about_author(policy);
                guards.judge_updates_alike &=
                    creating == updating && !policy.conditions.iter().any(|one| one.tells_updates_apart);
            }
        }
        guards
    }
}

impl<'a> World<'a> {
    pub fn candidates(&self, kind: usize) -> &CandidateFields<'a> {
        let (served, guards) = (&self.kinds[kind], &self.guards[kind]);
        let readings = || guards.policies.iter().map(|policy| served.reading_of(policy)).collect::<Vec<_>>();
        guards.candidates.get_or_init(|| CandidateFields::of(served, &readings()))
    }

    /// Without those whose selector leaves the namespace out by its name, as all shards but one do.
    pub fn policies_in(&self, kind: usize, namespace: &'a str) -> Vec<&'a Deployed> {
        let guards = &self.guards[kind];
        if guards.policies.len() <= FEW_POLICIES || self.kinds[kind].description.is_cluster_scoped {
            return guards.policies.clone();
        }
        let takes_it = |policy: &&Deployed| {
            let mut by_name = policy.namespace_selector.requirements().iter().filter(|own| own.key == NAME_LABEL);
            by_name.all(|requirement| requirement.admits(Some(namespace)))
        };
        let find = || guards.policies.iter().copied().filter(takes_it).collect();
        guards.by_namespace.borrow_mut().entry(namespace).or_insert_with(find).clone()
    }

    pub fn kind_named(&self, group: &str, name: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.description.has_name(group, name))
    }
}
