//! The changes that might close open paths, each with a guess at how much it closes and what it takes from people.

use std::collections::{BTreeMap, BTreeSet};

use deputy_manifests::kubewarden::LEFT_ALONE;
use deputy_rbac::Holder;
use deputy_workload::can_be_namespace;

use super::values::{Closings, Guard};
use crate::graph::Graph;
use crate::paths::Path;
use crate::rights::{BindingKey, Rank};
use crate::steps::Sort;
use crate::subjects::Party;
use crate::target::Target;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Candidate<'a> {
    /// Pod Security's baseline, where nothing that runs would break it.
    Label,
    Values(&'static [Guard]),
    /// Takes a binding from the account that paths end at.
    FromTarget(BindingKey<'a>, Holder<'a>),
    /// Takes the subjects of this binding off it, and off their others that give the same.
    FromSubjects(BindingKey<'a>),
}

const VALUES: [&[Guard]; 3] =
    [&[Guard::Accounts, Guard::Secrets], &[Guard::Loans], &[Guard::Accounts, Guard::Code, Guard::Secrets]];

/// For each candidate, the positions of the paths that it is meant to close.
pub struct Candidates<'a> {
    pub all: BTreeMap<Candidate<'a>, Vec<usize>>,
    pub closings: Closings<'a>,
}

impl<'a> Candidates<'a> {
    pub fn of(graph: &Graph<'a>, paths: &[&Path<'a>]) -> Self {
        let (mut all, mut closings) = (BTreeMap::<_, Vec<_>>::new(), Closings::default());
        for (position, path) in paths.iter().enumerate() {
            let guards = closings.add(graph, path);
            let values =
                VALUES.into_iter().find(|own| !guards.is_empty() && guards.iter().all(|guard| own.contains(guard)));
            let is_theirs = path.party < Party::Operator;
            let first = path.first().lead;
            let candidates = [
                values.map(Candidate::Values),
                (first.sort == Sort::PrivilegedPod && can_label(graph, first.namespace)).then_some(Candidate::Label),
                cause_of(graph, path).filter(|_| is_theirs).map(Candidate::FromSubjects),
                from_target(graph, path),
            ];
            candidates.into_iter().flatten().for_each(|candidate| all.entry(candidate).or_default().push(position));
        }
        Self { all, closings }
    }

    /// The one that closes most for what it takes. A path to cluster-admin counts for many others.
    pub fn best(
        &self,
        graph: &Graph<'a>,
        paths: &[&Path<'a>],
        tried: &BTreeSet<Candidate<'a>>,
    ) -> Option<&Candidate<'a>> {
        let weight = |&position: &usize| match paths[position].rank {
            Rank::ClusterAdmin => 8,
            Rank::SecretsElsewhere => 3,
            Rank::Other => 1,
        };
        let worth = |(candidate, positions): &(&Candidate<'a>, &Vec<usize>)| {
            1_000 * positions.iter().map(weight).sum::<usize>() / cost_of(candidate, graph)
        };
        self.all
            .iter()
            .rev()
            .filter(|(candidate, _)| !tried.contains(candidate))
            .max_by_key(worth)
            .map(|(candidate, _)| candidate)
    }
}

/// How much it takes from anyone, as a rough multiple of a label that refuses nothing which runs now.
fn cost_of<'a>(candidate: &Candidate<'a>, graph: &Graph<'a>) -> usize {
    match *candidate {
        Candidate::Label => 1,
        Candidate::Values(guards) if guards.contains(&Guard::Code) => 5,
        Candidate::Values(_) => 2,
        Candidate::FromTarget(_, account) if is_in_use(graph, account) => 16,
        Candidate::FromTarget(..) => 4,
        Candidate::FromSubjects(_) => 8,
    }
}

pub fn is_in_use(graph: &Graph, account: Holder) -> bool {
    let Holder::Account { namespace, name } = account else { return true };
    let is_named = graph.world.places.all.get(namespace).is_some_and(|place| place.used_accounts.contains(name));
    is_named || graph.world.places.runs_anything_as(account)
}

pub fn can_label(graph: &Graph, namespace: &str) -> bool {
    let Some(place) = graph.world.places.all.get(namespace) else { return false };
    let is_open = place.is_restricted() == Some(false) && !graph.changes.restricts(namespace);
    let is_left_alone = namespace == LEFT_ALONE || graph.world.operators.run_in(namespace);
    is_open
        && !is_left_alone
        && can_be_namespace(namespace)
        && !place.running.iter().any(|running| running.may_break_baseline())
}

/// The first of the subject's own bindings that lets it write anything where the path starts.
pub fn cause_of<'a>(graph: &Graph<'a>, path: &Path<'a>) -> Option<BindingKey<'a>> {
    let own = graph.rights.holders.get(&path.subject)?;
    let mut grants = own.bound_in(path.home()).iter().chain(&own.cluster_wide);
    grants.find(|grant| !grant.role.is_idle && !grant.is_stock())?.binding_key()
}

/// An operator and Kubernetes itself need their rights.
fn from_target<'a>(graph: &Graph<'a>, path: &Path<'a>) -> Option<Candidate<'a>> {
    let Target::Subject(account @ Holder::Account { .. }) = path.hops.last()?.to else { return None };
    let mut grants = graph.rights.holders.get(&account)?.all();
    let telling = if path.rank == Rank::ClusterAdmin {
        grants.find(|grant| grant.role.has_everything)
    } else {
        grants.next().filter(|_| grants.next().is_none())
    };
    let binding = telling?.binding_key()?;
    let is_needed =
        graph.world.operators.may_include(account) || Party::of(account, graph.world, &graph.rights) == Party::System;
    (!is_needed).then_some(Candidate::FromTarget(binding, account))
}
