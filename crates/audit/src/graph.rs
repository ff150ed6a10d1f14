//! One graph of every step. Its nodes are what can be held, and each edge is the first open way there, or a closed one.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use deputy_rbac::Holder;
use deputy_workload::Concerns;
use fnv::FnvHashMap;

use crate::authors::Author;
use crate::fix::Changes;
use crate::rights::role::Role;
use crate::rights::{Actor, Grant, Holdings, Rank, Rights, View};
use crate::steps::{self, Everywhere, Found, Lead, Search, Sort, Way};
use crate::target::Target;
use crate::world::World;

/// A position among the graph's targets.
pub type Node = usize;

#[derive(Clone, Copy)]
pub struct Edge<'a> {
    pub to: Node,
    pub lead: Lead<'a>,
}

/// Many subjects can have the same steps into every namespace. A hub has those steps once.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Hub<'a> {
    /// The steps of these cluster-wide roles. Constrained impersonation gives each holder targets of its own.
    ClusterWide {
        roles: Vec<*const Role>,
        author: Author,
        is_spared: bool,
        holder: Option<Holder<'a>>,
    },
    Referenced(Everywhere),
}

pub struct Graph<'a> {
    pub world: &'a World<'a>,
    pub changes: Changes<'a>,
    pub rights: Rights<'a>,
    pub targets: Vec<Target<'a>>,
    pub edges: Vec<Vec<Edge<'a>>>,
    nodes: FnvHashMap<Target<'a>, Node>,
    hubs: HashMap<Hub<'a>, Node>,
    taken_roles: RefCell<HashMap<Target<'a>, Rc<Actor<'a>>>>,
}

impl<'a> Graph<'a> {
    /// With all that the subjects can come to hold.
    pub fn from(subjects: &[Holder<'a>], world: &'a World<'a>, changes: Changes<'a>) -> Self {
        let rights = Rights::of(world.bindings, world.roles, |grant, holder| changes.leaves_bound(grant, holder));
        let (nodes, hubs, taken_roles) = Default::default();
        let mut graph =
            Self { world, changes, rights, targets: Vec::new(), edges: Vec::new(), nodes, hubs, taken_roles };
        for &subject in subjects {
            graph.add(Target::Subject(subject));
        }
        let mut node = 0;
        while let Some(&target) = graph.targets.get(node) {
            if !matches!(target, Target::Hub(_)) {
                graph.edges[node] = graph.edges_from(target);
            }
            node += 1;
        }
        graph
    }

    pub fn node(&self, target: Target<'a>) -> Option<Node> {
        self.nodes.get(&target).copied()
    }

    fn add(&mut self, target: Target<'a>) -> Node {
        *self.nodes.entry(target).or_insert_with(|| {
            self.targets.push(target);
            self.edges.push(Vec::new());
            self.targets.len() - 1
        })
    }

    /// `None` for a target that isn't someone's rights.
    pub fn actor(&self, target: Target<'a>) -> Option<Rc<Actor<'a>>> {
        let taken = |holdings: &dyn Fn() -> Holdings<'a>| {
            Rc::clone(
                self.taken_roles.borrow_mut().entry(target).or_insert_with(|| Rc::new(Actor::holding(holdings()))),
            )
        };
        match target {
            Target::Subject(holder) => Some(self.rights.actor(holder)),
            Target::Role { role: key, namespace } => Some(taken(&|| {
                let mut holdings = Holdings::default();
                self.world
                    .roles
                    .get(key)
                    .into_iter()
                    .for_each(|role| holdings.add(Grant { binding: None, namespace, key, role }));
                holdings
            })),
            Target::PartOf { subject, by } => Some(taken(&|| {
                steps::narrowed(subject, &self.rights.actor(subject), &self.rights.actor(by), self.world.roles)
            })),
            Target::Nodes | Target::Secrets { .. } | Target::Lent { .. } | Target::Hub(_) => None,
        }
    }

    fn search<'s>(&'s self, from: Target<'a>, view: View<'s, 'a>, found: Found<'a>) -> Search<'s, 'a> {
        let holder = if let Target::Subject(holder) = from { Some(holder) } else { None };
        Search {
            world: self.world,
            rights: &self.rights,
            changes: &self.changes,
            holder,
            view,
            found,
            authors: Default::default(),
        }
    }

    fn edges_from(&mut self, from: Target<'a>) -> Vec<Edge<'a>> {
        if from == Target::Nodes {
            return self.edges_from_nodes();
        }
        let Some(actor) = self.actor(from).filter(|actor| !actor.is_admin()) else { return Vec::new() };
        let is_busy = |grants: &[Grant]| grants.iter().any(|grant| !grant.role.is_idle && !grant.is_stock());
        let is_named = self.world.authors.of_identity(&actor.identity, false) != Author::PLAIN;
        // A group's rights give a member more than they give the group, if they meet its own or a policy names it.
        let adds_to_groups = is_named || is_busy(&actor.own.cluster_wide);
        let mut namespaces = BTreeSet::new();
        for holdings in actor.holdings().take(if adds_to_groups { usize::MAX } else { 1 }) {
            namespaces.extend(holdings.by_namespace.iter().filter(|(_, grants)| is_busy(grants)).map(|(&own, _)| own));
        }

        let mut edges = Vec::new();
        let mut link = |to, sort, namespace| edges.push(Edge { to, lead: Lead { sort, namespace, is_open: true } });
        let has_wide_steps = adds_to_groups && actor.holdings().any(|holdings| is_busy(&holdings.cluster_wide));
        let hub = has_wide_steps.then(|| self.cluster_wide_hub(from, &actor));
        hub.into_iter().for_each(|hub| link(hub, Sort::Field, ""));
        for &(group, _) in &actor.groups {
            link(self.add(Target::Subject(group)), Sort::Membership, "");
        }
        let mut found = no_leads();
        for namespace in namespaces {
            let mut search = self.search(from, View::of(&actor, namespace), found);
            search.run();
            found = search.found;
        }
        if let Found::Leads { everywhere, .. } = &found {
            everywhere.iter().for_each(|&(what, home)| link(self.hub_of_references(what), Sort::Field, home));
        }
        let mut own = self.edges_of(found);
        own.retain(|edge| self.targets[edge.to] != from && !hub.is_some_and(|hub| self.leads_openly(hub, edge.to)));
        [own, edges].concat()
    }

    fn leads_openly(&self, hub: Node, to: Node) -> bool {
        let position = self.edges[hub].binary_search_by_key(&self.targets[to], |edge| self.targets[edge.to]);
        position.is_ok_and(|position| self.edges[hub][position].lead.is_open)
    }

    /// In the order of their targets.
    fn edges_of(&mut self, found: Found<'a>) -> Vec<Edge<'a>> {
        let Found::Leads { leads, .. } = found else { return Vec::new() };
        let mut leads: Vec<_> = leads.into_iter().collect();
        leads.sort_unstable_by_key(|(target, _)| *target);
        leads.into_iter().map(|(target, lead)| Edge { to: self.add(target), lead }).collect()
    }

    fn hub(&mut self, key: Hub<'a>, find: impl FnOnce(&Self) -> Found<'a>) -> Node {
        if let Some(&known) = self.hubs.get(&key) {
            return known;
        }
        let (found, hub) = (find(self), self.add(Target::Hub(self.hubs.len())));
        self.hubs.insert(key, hub);
        self.edges[hub] = self.edges_of(found);
        hub
    }

    fn cluster_wide_hub(&mut self, from: Target<'a>, actor: &Actor<'a>) -> Node {
        let (world, view) = (self.world, View::of(actor, ""));
        let roles: Vec<_> = actor.grants_in("").map(|grant| grant.role).collect();
        let holder = if let Target::Subject(holder) = from { Some(holder) } else { None };
        let is_alone = view.writes.iter().any(|(_, write)| world.guards[write.kind].ask_about_author);
        let is_spared = holder.is_some_and(|holder| self.changes.spares(holder));
        let is_constrained = roles
            .iter()
            .flat_map(|role| role.rules.iter())
            .flat_map(|rule| &rule.verbs)
            .any(|verb| verb.starts_with("impersonate-on:"));
        let author = world.authors.of_identity(&actor.identity, is_alone);
        let roles = roles.into_iter().map(std::ptr::from_ref).collect();
        let key = Hub::ClusterWide { roles, author, is_spared, holder: holder.filter(|_| is_constrained) };
        self.hub(key, |graph| {
            let mut search = graph.search(from, view, no_leads());
            search.run();
            // Whoever can make themselves cluster-admin needs no step in each namespace.
            let is_settled = matches!(&search.found, Found::Leads { leads, .. } if leads.contains_key(&Target::ADMIN));
            for &namespace in world.places.all.keys().filter(|_| !is_settled || world.is_exhaustive) {
                search.view.namespace = namespace;
                search.run();
            }
            search.found
        })
    }

    fn hub_of_references(&mut self, what: Everywhere) -> Node {
        self.hub(Hub::Referenced(what), |graph| {
            let (mut leads, lead) = (FnvHashMap::default(), Lead { sort: Sort::Field, namespace: "", is_open: true });
            for (&namespace, place) in &graph.world.places.all {
                match what {
                    Everywhere::Accounts => {
                        leads.extend(place.targets.iter().map(|name| (Target::account(namespace, name), lead)))
                    }
                    Everywhere::Secrets => leads.extend([(Target::Secrets { namespace }, lead)]),
                }
            }
            Found::Leads { leads, everywhere: Vec::new() }
        })
    }

    fn edges_from_nodes(&mut self) -> Vec<Edge<'a>> {
        let mut leads = FnvHashMap::default();
        for (&namespace, place) in &self.world.places.all {
            for running in place.running.iter().filter(|running| place.targets.contains(&running.account)) {
                leads.insert(
                    Target::account(namespace, running.account),
                    Lead { sort: Sort::Kubelet, namespace, is_open: true },
                );
            }
        }
        self.edges_of(Found::Leads { leads, everywhere: Vec::new() })
    }

    /// All ways from one target to another with the rights in a namespace, the open ones first.
    pub fn ways(&self, from: Target<'a>, namespace: &'a str, to: Target<'a>) -> Vec<Way<'a>> {
        self.ways_with(from, namespace, to, &|_| true)
    }

    /// The same, with only some of its grants.
    pub fn ways_with(
        &self,
        from: Target<'a>,
        namespace: &'a str,
        to: Target<'a>,
        is_kept: &dyn Fn(&Grant<'a>) -> bool,
    ) -> Vec<Way<'a>> {
        let Some(actor) = self.actor(from) else { return vec![steps::kubelet_way()] };
        let mut search =
            self.search(from, View::with_only(&actor, namespace, is_kept), Found::Ways { to, ways: Vec::new() });
        search.run();
        let Found::Ways { mut ways, .. } = search.found else { return Vec::new() };
        ways.sort_by_key(|way| (!way.is_open, way.is_doubtful()));
        let mut seen = BTreeSet::new();
        ways.retain(|way| {
            seen.insert((way.sort, way.how, way.permits.first().map(|permit| (permit.group, permit.resource))))
        });
        ways
    }

    /// Each kind with a field that could get a subject a target, and that field's concern.
    pub fn kinds_leading_to(&self, subject: Holder<'a>, namespace: &'a str, to: Target<'a>) -> Vec<(usize, Concerns)> {
        let actor = self.rights.actor(subject);
        steps::fields::kinds_leading_to(
            &self.search(Target::Subject(subject), View::of(&actor, namespace), no_leads()),
            to,
        )
    }

    /// How bad it is for an actor to get a target. `None` if it has that already. `home` is where the actor starts.
    pub fn gain(&self, actor: &Actor<'a>, target: Target<'a>, home: &str) -> Option<Rank> {
        match target {
            Target::Nodes => Some(Rank::SecretsElsewhere),
            Target::Secrets { namespace } if actor.reads_secrets(namespace) => None,
            Target::Secrets { namespace } => Some(if namespace == home { Rank::Other } else { Rank::SecretsElsewhere }),
            Target::Lent { rank, .. } => Some(rank),
            Target::Hub(_) => None,
            Target::Subject(_) | Target::Role { .. } | Target::PartOf { .. } => {
                let other = self.actor(target)?;
                let by_cloud = (!self.cloud_roles(target).is_empty() && other.identity.user != actor.identity.user)
                    .then_some(Rank::Other);
                self.world.gains.rank(actor, &other, home).or(by_cloud)
            }
        }
    }

    pub fn cloud_roles(&self, target: Target<'a>) -> &'a [String] {
        let Target::Subject(holder) = target else { return &[] };
        self.world.places.account(holder).map_or(&[], |account| &account.cloud_roles)
    }
}

fn no_leads<'a>() -> Found<'a> {
    Found::Leads { leads: FnvHashMap::default(), everywhere: Vec::new() }
}
