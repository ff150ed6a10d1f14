//! Paths: the steps from a subject to what it gains, followed through accounts, with equal ones joined.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;

use deputy_rbac::Holder;

use crate::rights::{Actor, Gain, Rank};
use crate::steps::{Step, Steps, Target, Way};
use crate::trial::Outcome;

/// Each account on a chain has paths of its own, which tell the rest.
const MAX_CHAINS_FROM_ACCOUNT: usize = 3;

pub struct Path<'a> {
    /// Each with its own first step, which has its bindings.
    pub subjects: Vec<(Holder<'a>, Rc<Step<'a>>)>,
    /// Each later step is taken as the account that the one before it led to.
    pub steps: Vec<Rc<Step<'a>>>,
    /// The other namespaces whose Secrets are reached in the same way.
    pub also_in: Vec<&'a str>,
    pub gain: Gain,
}

impl Path<'_> {
    pub fn is_open(&self) -> bool {
        self.steps.iter().all(|step| step.is_open())
    }
}

type Chain<'a> = Vec<Rc<Step<'a>>>;
/// Steps, each with how bad its target is.
type Ranked<'a> = Rc<[(Rank, Rc<Step<'a>>)]>;

/// The open ones first, and then the worst.
pub fn find<'a>(steps: &Steps<'a>, subjects: impl Iterator<Item = Holder<'a>>) -> Vec<Path<'a>> {
    let mut search = Search { steps, ranked: HashMap::new(), onward: HashMap::new() };
    let mut joined: BTreeMap<_, Path> = BTreeMap::new();
    for subject in subjects {
        for path in search.paths_of(subject) {
            let shape: Vec<_> = path.steps.iter().map(|step| (step.target, shape_of(step))).collect();
            match joined.entry((!path.is_open(), path.gain.clone(), path.steps.len(), shape, path.also_in.clone())) {
                Entry::Occupied(mut own) => own.get_mut().subjects.extend(path.subjects),
                Entry::Vacant(place) => drop(place.insert(path)),
            }
        }
    }
    joined.into_values().collect()
}

/// What tells one step's ways from another's. Paths that are joined share their witnesses, apart from the namespace.
fn shape_of(step: &Step) -> Vec<String> {
    let shape = |Way { kind, field, verb, outcome: Outcome { reason, policy, witness }, .. }: &Way| {
        let image = witness.image.as_ref().map(|(_, image)| image.replace(witness.namespace, ""));
        let policy = policy.map(|policy| &policy.name);
        let code: Vec<_> = witness.code.iter().map(|(_, words)| words).collect();
        format!(
            "{} {field} {verb} {reason:?} {policy:?} {image:?} {code:?} {:?} {}",
            kind.description.key(),
            witness.name,
            witness.disguise.is_some()
        )
    };
    step.ways.iter().map(shape).collect()
}

struct Search<'s, 'a> {
    steps: &'s Steps<'a>,
    /// An account's steps, and its groups'.
    ranked: HashMap<Holder<'a>, Ranked<'a>>,
    onward: HashMap<Holder<'a>, Rc<[Chain<'a>]>>,
}

impl<'a> Search<'_, 'a> {
    fn paths_of(&mut self, subject: Holder<'a>) -> Vec<Path<'a>> {
        let (actor, first_steps) = (self.steps.rights.actor(subject), self.steps.of(subject));
        let mut chains: BTreeMap<Target, Chain> =
            first_steps.iter().map(|step| (step.target, vec![Rc::clone(step)])).collect();
        let is_open = |chain: &Chain| chain.iter().all(|step| step.is_open());
        for first in first_steps.iter() {
            for rest in
                first.target.account().map(|account| self.onward_from(account)).iter().flat_map(|chains| chains.iter())
            {
                let (chain, Some(last)) = ([&[Rc::clone(first)], &rest[..]].concat(), rest.last()) else { continue };
                if chains.get(&last.target).is_none_or(|known| is_open(&chain) && !is_open(known)) {
                    chains.insert(last.target, chain);
                }
            }
        }

        let (mut paths, mut by_ways): (Vec<Path>, HashMap<_, usize>) = Default::default();
        for (target, steps) in chains {
            let (Some(first), Some(gain)) = (steps.first(), self.gain(&actor, target, &steps)) else { continue };
            if let (Target::Secrets { namespace }, [only]) = (target, &steps[..]) {
                let bindings: Vec<_> =
                    only.ways.iter().map(|way| (way.binding.namespace, way.binding.name())).collect();
                let position = *by_ways.entry((gain.rank, shape_of(only), bindings)).or_insert(paths.len());
                if let Some(same) = paths.get_mut(position) {
                    same.also_in.push(namespace);
                    continue;
                }
            }
            paths.push(Path { subjects: vec![(subject, Rc::clone(first))], steps, also_in: Vec::new(), gain });
        }
        paths
    }

    fn gain(&self, actor: &Actor<'a>, target: Target<'a>, chain: &Chain<'a>) -> Option<Gain> {
        let (rights, first) = (self.steps.rights, chain.first()?);
        let home = first.ways.first()?.binding.namespace;
        match target.account() {
            Some(account) => rights.gain(
                actor,
                &rights.actor(account),
                if home.is_empty() { first.target.namespace() } else { home },
            ),
            None => {
                let rank = if target.namespace() == home { Rank::Other } else { Rank::SecretsElsewhere };
                (!actor.reads_secrets(target.namespace())).then(|| Gain { rank, grants: Vec::new() })
            }
        }
    }

    fn ranked(&mut self, account: Holder<'a>) -> Ranked<'a> {
        if let Some(known) = self.ranked.get(&account) {
            return Rc::clone(known);
        }
        let (rights, mut found) = (self.steps.rights, Vec::new());
        let actor = rights.actor(account);
        let holders = actor.grants.iter().flat_map(|grant| grant.binding.holders()).map(|(holder, _)| holder);
        let holders: BTreeSet<_> = holders.filter(|holder| holder.includes(&actor.identity)).collect();
        for step in holders.into_iter().flat_map(|holder| self.steps.of(holder).to_vec()) {
            found.extend(self.gain(&actor, step.target, &vec![Rc::clone(&step)]).map(|gain| (gain.rank, step)));
        }
        found.sort_by_key(|(rank, _)| *rank);
        Rc::clone(self.ranked.entry(account).or_insert(found.into()))
    }

    /// The worst that an account can go on to: by open steps if any lead anywhere, and the shortest of each.
    fn onward_from(&mut self, account: Holder<'a>) -> Rc<[Chain<'a>]> {
        if let Some(known) = self.onward.get(&account) {
            return Rc::clone(known);
        }
        let mut chains = self.worst_from(account, true);
        if chains.is_empty() {
            chains = self.worst_from(account, false);
        }
        Rc::clone(self.onward.entry(account).or_insert(chains.into()))
    }

    fn worst_from(&mut self, start: Holder<'a>, only_open: bool) -> Vec<Chain<'a>> {
        // Each step that was taken, with the position of the one before it.
        let mut taken: Vec<(Rank, Rc<Step>, Option<usize>)> = Vec::new();
        let (mut seen, mut unvisited) = (HashSet::new(), VecDeque::from([(start, None)]));
        // Whoever gets to cluster-admin needs no other path.
        'search: while let Some((account, before)) = unvisited.pop_front() {
            for (rank, step) in self.ranked(account).iter().filter(|(_, step)| !only_open || step.is_open()) {
                if step.target.account() != Some(start) && seen.insert(step.target) {
                    unvisited.extend(step.target.account().map(|next| (next, Some(taken.len()))));
                    taken.push((*rank, Rc::clone(step), before));
                    if *rank == Rank::ClusterAdmin {
                        break 'search;
                    }
                }
            }
        }
        let mut order: Vec<_> = (0..taken.len()).collect();
        order.sort_by_key(|&position| taken[position].0);
        let chain_to = |last: usize| {
            let mut chain: Chain = std::iter::successors(Some(last), |&position| taken[position].2)
                .map(|position| Rc::clone(&taken[position].1))
                .collect();
            chain.reverse();
            chain
        };
        order.into_iter().take(MAX_CHAINS_FROM_ACCOUNT).map(chain_to).collect()
    }
}
