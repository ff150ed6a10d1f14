//! One step: a subject writes a resource, and its operator lends it an account or a namespace's Secrets.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use deputy_check::deployed::Deployed;
use deputy_manifests::Manifest;
use deputy_rbac::{Binding, Grant, Holder, Permission, RoleKey};
use deputy_workload::operators::kubernetes::POD;
use deputy_workload::{Concerns, Nature};

use crate::candidate_fields::{CandidateField, CandidateFields};
use crate::kinds::Served;
use crate::rights::{Actor, Rights};
use crate::trial::{Aim, Outcome, Reason, Trials};
use crate::witness::{self, CodeFields, Witness};

const DEFAULT_ACCOUNT: &str = "default";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target<'a> {
    Account { namespace: &'a str, name: &'a str },
    Secrets { namespace: &'a str },
}

impl<'a> Target<'a> {
    pub fn namespace(self) -> &'a str {
        let (Self::Account { namespace, .. } | Self::Secrets { namespace }) = self;
        namespace
    }

    pub fn account(self) -> Option<Holder<'a>> {
        let Self::Account { namespace, name } = self else { return None };
        Some(Holder::Account { namespace, name })
    }
}

/// One kind that leads to the target.
pub struct Way<'a> {
    pub kind: &'a Served<'a>,
    pub field: &'a str,
    pub verb: &'static str,
    pub binding: Binding<'a>,
    pub outcome: Outcome<'a>,
}

pub struct Step<'a> {
    pub target: Target<'a>,
    /// The open ones first.
    pub ways: Vec<Way<'a>>,
}

impl Step<'_> {
    pub fn is_open(&self) -> bool {
        self.ways.first().is_some_and(|way| way.outcome.is_open())
    }
}

/// What a role lets its holder do to a kind, and to which object if not to any.
struct Write {
    kind: usize,
    verb: &'static str,
    name: Option<String>,
}

/// What is known of the cluster besides its RBAC.
#[derive(Default)]
pub struct Places<'a> {
    /// Each namespace's accounts.
    accounts: BTreeMap<&'a str, BTreeSet<&'a str>>,
    /// Those that exist, and not only in a binding.
    existing: BTreeSet<(&'a str, &'a str)>,
    /// By namespace and account, a Pod that runs as it.
    pods: BTreeMap<(&'a str, &'a str), Vec<&'a str>>,
}

impl<'a> Places<'a> {
    pub fn of(manifests: &[Manifest<'a>], rights: &Rights<'a>, default_namespace: &'a str) -> Self {
        let mut places = Self::default();
        for resource in
            manifests.iter().map(|manifest| manifest.resource(default_namespace)).filter(|one| one.declared.is_some())
        {
            let namespace = if resource.kind == "Namespace" { resource.name } else { resource.namespace };
            places.add(namespace, DEFAULT_ACCOUNT);
            if resource.kind == "ServiceAccount" {
                places.add(namespace, resource.name);
                places.existing.insert((namespace, resource.name));
            } else if resource.is(&POD) {
                let account =
                    Some(resource.object.text_at(&["spec", "serviceAccountName"])).filter(|name| !name.is_empty());
                places.pods.entry((namespace, account.unwrap_or(DEFAULT_ACCOUNT))).or_default().push(resource.name);
            }
        }
        for (namespace, name) in rights.holders.keys().filter_map(|holder| holder.accounts()) {
            namespace.into_iter().for_each(|namespace| places.add(namespace, name.unwrap_or(DEFAULT_ACCOUNT)));
        }
        if places.accounts.is_empty() {
            places.add(default_namespace, DEFAULT_ACCOUNT);
        }
        places
    }

    fn add(&mut self, namespace: &'a str, account: &'a str) {
        if !namespace.is_empty() {
            self.accounts.entry(namespace).or_default().extend([account, DEFAULT_ACCOUNT]);
        }
    }
}

pub struct Steps<'a> {
    pub rights: &'a Rights<'a>,
    pub places: Places<'a>,
    pub kinds: &'a [Served<'a>],
    /// For each kind, the policies with a rule for it.
    pub policies: &'a [Vec<&'a Deployed>],
    pub trials: Trials<'a>,
    /// An account that isn't listed doesn't exist.
    pub knows_all_accounts: bool,
    pub memory: Memory<'a>,
}

#[derive(Default)]
pub struct Memory<'a> {
    means: OnceCell<Vec<OnceCell<CandidateFields<'a>>>>,
    writes: RefCell<HashMap<RoleKey<'a>, Rc<[Write]>>>,
    steps: RefCell<HashMap<Holder<'a>, Rc<[Rc<Step<'a>>]>>>,
}

impl<'a> Steps<'a> {
    /// Those that the bindings which name this very subject give it, and that lead to something it lacks.
    pub fn of(&self, holder: Holder<'a>) -> Rc<[Rc<Step<'a>>]> {
        let known = self.memory.steps.borrow().get(&holder).cloned();
        known.unwrap_or_else(|| {
            let steps: Rc<[_]> = self.find(&self.rights.actor(holder)).into_iter().map(Rc::new).collect();
            self.memory.steps.borrow_mut().insert(holder, Rc::clone(&steps));
            steps
        })
    }

    fn find(&self, actor: &Actor<'a>) -> Vec<Step<'a>> {
        let (mut ways, mut targets) = (BTreeMap::<(Target, usize), Way>::new(), HashMap::new());
        for grant in actor.grants.iter().filter(|grant| grant.binding.holders().any(|(own, _)| own == actor.holder)) {
            let home = grant.binding.namespace;
            for write in self
                .writes_of(grant)
                .iter()
                .filter(|write| home.is_empty() || !self.kinds[write.kind].description.is_cluster_scoped)
            {
                let means = self.means_of(write.kind);
                let crosses = home.is_empty()
                    || means
                        .accounts
                        .iter()
                        .chain(&means.secrets)
                        .any(|candidate| candidate.field.namespace_at.is_some());
                let namespaces: Vec<_> =
                    if crosses { self.places.accounts.keys().copied().collect() } else { vec![home] };
                for namespace in namespaces {
                    for &target in
                        Rc::clone(targets.entry(namespace).or_insert_with(|| self.targets_in(namespace, actor))).iter()
                    {
                        if ways.get(&(target, write.kind)).is_some_and(|way| way.outcome.is_open()) {
                            continue;
                        }
                        let way = self.way(actor, grant, write, target);
                        ways.extend(
                            way.filter(|way| way.outcome.is_open() || !ways.contains_key(&(target, write.kind)))
                                .map(|way| ((target, write.kind), way)),
                        );
                    }
                }
            }
        }
        let mut steps: BTreeMap<Target, Vec<Way>> = BTreeMap::new();
        ways.into_iter().for_each(|((target, _), way)| steps.entry(target).or_default().push(way));
        let step = |(target, mut ways): (_, Vec<Way<'a>>)| {
            ways.sort_by_key(|way| {
                (!way.outcome.is_open(), way.outcome.reason == Reason::Mendable, way.kind.description.is_cluster_scoped)
            });
            Step { target, ways }
        };
        steps.into_iter().map(step).collect()
    }

    fn means_of(&self, index: usize) -> &CandidateFields<'a> {
        let (kind, all) = (
            &self.kinds[index],
            self.memory.means.get_or_init(|| self.kinds.iter().map(|_| OnceCell::new()).collect()),
        );
        all[index].get_or_init(|| {
            CandidateFields::of(
                kind,
                &self.policies[index].iter().map(|policy| kind.reading_of(policy)).collect::<Vec<_>>(),
            )
        })
    }

    fn writes_of(&self, grant: &Grant<'a>) -> Rc<[Write]> {
        let find = || {
            let mut writes = Vec::new();
            for (index, kind) in self.kinds.iter().enumerate() {
                let (group, resource) = (kind.description.group, kind.description.plural);
                let covers = |verb, name| {
                    grant.rules().iter().any(|rule| Permission { group, resource, verb, name }.is_covered_by(rule))
                };
                // A request to create has no name yet, so a rule with names never allows it.
                writes.extend(covers("create", None).then_some(Write { kind: index, verb: "create", name: None }));
                let names = grant
                    .rules()
                    .iter()
                    .flat_map(|rule| rule.resource_names.iter().flatten())
                    .map(|name| Some(name.as_str()));
                let mut changes = [None].into_iter().chain(names).flat_map(|name| [("patch", name), ("update", name)]);
                writes.extend(changes.find(|&(verb, name)| covers(verb, name)).map(|(verb, name)| Write {
                    kind: index,
                    verb,
                    name: name.map(Into::into),
                }));
            }
            writes.into()
        };
        Rc::clone(self.memory.writes.borrow_mut().entry(grant.binding.role()).or_insert_with(find))
    }

    fn targets_in(&self, namespace: &'a str, actor: &Actor<'a>) -> Rc<[Target<'a>]> {
        let mut has_unbound = false;
        let mut is_worth = |name: &&'a str| {
            let holder = Holder::Account { namespace, name };
            let is_there = !self.knows_all_accounts
                || *name == DEFAULT_ACCOUNT
                || self.places.existing.contains(&(namespace, name));
            // Accounts that no binding names hold the same, so one stands for all.
            let is_repeat = *name != DEFAULT_ACCOUNT
                && !self.rights.holders.contains_key(&holder)
                && std::mem::replace(&mut has_unbound, true);
            (is_there || actor.may("create", "serviceaccounts", namespace))
                && !is_repeat
                && self.rights.gain(actor, &self.rights.actor(holder), namespace).is_some()
        };
        let accounts = self.places.accounts.get(namespace).into_iter().flatten().copied().filter(&mut is_worth);
        let secrets = (!actor.reads_secrets(namespace)).then_some(Target::Secrets { namespace });
        accounts.map(|name| Target::Account { namespace, name }).chain(secrets).collect()
    }

    /// The first open one of a kind's fields, or else the first.
    fn way(&self, actor: &Actor<'a>, grant: &Grant<'a>, write: &Write, target: Target<'a>) -> Option<Way<'a>> {
        let (kind, means, namespace) = (&self.kinds[write.kind], self.means_of(write.kind), target.namespace());
        let written_in = Some(grant.binding.namespace).filter(|home| !home.is_empty()).unwrap_or(namespace);
        let mut existing = (write.verb != "create").then(|| write.name.as_deref().unwrap_or_default());
        let (nature, none) = (kind.declared.map(|own| own.nature), &[][..]);
        let (name, candidates) = match target {
            // Of a Job nothing can be changed, and of a Pod only the images.
            _ if existing.is_some() && kind.description.has_name("batch", "Job") => return None,
            Target::Secrets { .. } if existing.is_some() && nature == Some(Nature::Pod) => return None,
            Target::Account { name, .. } if existing.is_some() && nature == Some(Nature::Pod) => {
                existing = Some(
                    self.places
                        .pods
                        .get(&(namespace, name))?
                        .iter()
                        .find(|&&pod| write.name.as_deref().is_none_or(|own| own == pod))?,
                );
                (name, [&means.images[..], none])
            }
            Target::Secrets { .. } => (witness::NAME, [&means.secrets[..], none]),
            Target::Account { name: DEFAULT_ACCOUNT, .. } => (DEFAULT_ACCOUNT, [&means.images[..], none]),
            // A sidecar gets the token of the pod that it lands in.
            Target::Account { name, .. }
                if nature == Some(Nature::Injector) && self.places.pods.contains_key(&(namespace, name)) =>
            {
                (name, [&means.images[..], &means.accounts])
            }
            Target::Account { name, .. } => (name, [&means.accounts[..], none]),
        };
        let mut closed = None;
        for &candidate in candidates
            .into_iter()
            .flatten()
            .filter(|candidate| written_in == namespace || candidate.field.namespace_at.is_some())
        {
            let is_fixed = existing.is_some() && nature == Some(Nature::Pod);
            let candidate =
                if is_fixed { CandidateField { code: CodeFields::default(), ..candidate } } else { candidate };
            let outcome = self.outcome_of(
                &Aim { kind, candidate, written_in, namespace, name, existing: existing.map(Into::into) },
                write.kind,
                actor,
            );
            let is_by_command = candidate.field.leaf.concern == Concerns::IMAGES && outcome.is_open();
            let field =
                outcome.witness.code.last().filter(|_| is_by_command).map_or(candidate.field, |(field, _)| field);
            let way = Way { kind, field: &field.leaf.path, verb: write.verb, binding: grant.binding, outcome };
            if way.outcome.is_open() {
                return Some(way);
            }
            closed = closed.or(Some(way));
        }
        closed
    }

    /// A placeholder that the first tier leaves to the Pod opens the way, unless a policy denies that Pod.
    fn outcome_of(&self, aim: &Aim<'a>, kind: usize, actor: &Actor) -> Outcome<'a> {
        let outcome = self.trials.run(aim, &self.policies[kind], Some(&actor.identity));
        let bypass = || {
            let (metadata, witness) =
                Trials::with_placeholder(aim, outcome.witness.clone()).filter(|_| !outcome.is_open())?;
            let bypass = Some(self.trials.judge(aim, witness, &self.policies[kind], Some(&actor.identity)))
                .filter(|one| one.is_open() && one.reason != Reason::Mendable)?;
            let pod = self.kinds.iter().position(|kind| kind.declared == Some(&POD))?;
            let means = self.means_of(pod);
            let candidate =
                *if aim.candidate.field.leaf.concern == Concerns::ACCOUNTS { &means.accounts } else { &means.secrets }
                    .first()?;
            let image = candidate.image.zip(outcome.witness.image.clone()).map(|(field, (_, image))| (field, image));
            let witness = Witness {
                namespace: aim.namespace,
                named: Some((candidate.field, aim.name.into(), "")),
                image,
                disguise: Some(metadata),
                ..Witness::default()
            };
            let aim = Aim { kind: &self.kinds[pod], candidate, existing: None, ..*aim };
            self.trials.judge(&aim, witness, &self.policies[pod], None).is_open().then_some(bypass)
        };
        bypass().unwrap_or(outcome)
    }
}
