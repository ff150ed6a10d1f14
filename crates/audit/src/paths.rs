//! Paths: for each subject, each step that gains it something, and the chain to the worst that a step leads on to.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hasher;
use std::rc::Rc;

use deputy_rbac::Holder;

use crate::graph::{Edge, Graph, Node};
use crate::rights::{Actor, Rank};
use crate::routes::{self, Hop, Incoming, Routes, is_step};
use crate::steps::Sort;
use crate::subjects::{Goal, Named, Party};
use crate::target::Target;

pub struct Path<'a> {
    pub id: Id,
    pub subject: Holder<'a>,
    pub party: Party,
    /// Each later step is taken with what the one before it led to.
    pub hops: Vec<Hop<'a>>,
    pub rank: Rank,
    /// The other targets that the same rights reach, and that are as bad.
    pub others: Option<Rc<[Edge<'a>]>>,
}

/// The same from run to run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u64);

impl Id {
    fn of(subject: Holder, what: std::fmt::Arguments) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(format!("{} {what}", Named::text_of(subject)).as_bytes());
        Self(hasher.finish())
    }
}

impl std::fmt::Display for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        // YAML takes one that is all digits for a number.
        write!(f, "p{:016x}", self.0)
    }
}

impl<'a> Path<'a> {
    pub fn is_open(&self) -> bool {
        self.hops.iter().all(|hop| hop.lead.is_open)
    }

    /// A path has at least one.
    pub fn first(&self) -> Hop<'a> {
        self.hops[0]
    }

    /// Where its first step is taken. For cluster-wide rights, that is none.
    pub fn home(&self) -> &'a str {
        if self.others.is_some() && self.first().lead.namespace == self.first().to.namespace() {
            ""
        } else {
            self.first().lead.namespace
        }
    }
}

/// A hub's targets that are alike: in what they lead to, in what they are, and in whether they are open.
type Bundles<'a> = BTreeMap<(Rank, String, bool), Rc<[Edge<'a>]>>;

struct Finder<'g, 'a> {
    graph: &'g Graph<'a>,
    to_admin: Routes,
    to_secrets: Routes,
    bundles: RefCell<HashMap<Node, Rc<Bundles<'a>>>>,
    /// Someone who is logged in, and whom no binding names.
    nobody: Rc<Actor<'a>>,
}

/// The open ones first. Among those, people come first, and then the worst.
pub fn find<'a>(
    graph: &Graph<'a>,
    subjects: &[Holder<'a>],
    goal: Option<&'a Goal>,
    is_exhaustive: bool,
) -> Vec<Path<'a>> {
    let (incoming, nobody) = (Incoming::of(graph), graph.rights.actor(Holder::User(crate::witness::NAME)));
    let is_admin: Vec<_> =
        graph.targets.iter().map(|&target| graph.actor(target).is_some_and(|actor| actor.is_admin())).collect();
    let gets_secrets = |from: Node, edge: &Edge<'a>| {
        let (from, to) = (graph.targets[from], graph.targets[edge.to]);
        let home = if matches!(from, Target::Hub(_)) && !matches!(to, Target::Secrets { .. }) {
            to.namespace()
        } else {
            from.namespace()
        };
        graph.gain(&nobody, to, home) == Some(Rank::SecretsElsewhere)
    };
    let (to_admin, to_secrets) =
        (Routes::to(graph, &incoming, |_, edge| is_admin[edge.to]), Routes::to(graph, &incoming, gets_secrets));
    let finder = Finder { graph, to_admin, to_secrets, bundles: RefCell::default(), nobody };
    let is_goal = |node: Node| match goal {
        Some(Goal::Subject(named)) => graph.targets[node] == Target::Subject(named.holder()),
        _ => is_admin[node],
    };
    let to_goal = goal.map(|_| Routes::to(graph, &incoming, |_, edge| is_goal(edge.to)));

    let mut paths = Vec::new();
    for &subject in subjects {
        let Some(node) = graph.node(Target::Subject(subject)).filter(|&node| !graph.edges[node].is_empty()) else {
            continue;
        };
        match &to_goal {
            Some(routes) => paths.extend(finder.path_to_goal(subject, node, routes, &is_goal, is_exhaustive)),
            None if is_exhaustive => finder.add_all_of(subject, node, &mut paths),
            None => finder.add_worst_of(subject, node, &mut paths),
        }
    }
    paths.sort_by_key(|path| (!path.is_open(), path.party, path.rank, path.hops.len(), path.subject, path.first().to));
    paths
}

impl<'a> Finder<'_, 'a> {
    /// `None` if the chain gains the subject nothing.
    fn path(&self, subject: Holder<'a>, edges: &[Edge<'a>]) -> Option<Path<'a>> {
        let hops = routes::hops(self.graph, edges);
        let (first, last) = (hops.first()?, hops.last()?);
        if hops.iter().any(|hop| hop.to == Target::Subject(subject)) {
            return None;
        }
        let rank = self.graph.gain(&self.graph.rights.actor(subject), last.to, first.lead.namespace)?;
        Some(self.path_of_rank(subject, hops, rank))
    }

    fn path_of_rank(&self, subject: Holder<'a>, hops: Vec<Hop<'a>>, rank: Rank) -> Path<'a> {
        // Which of several equally bad ends a chain takes can change with the cluster.
        let id = Id::of(subject, format_args!("{} {rank:?} {}", hops[0].to, hops.len() > 1));
        Path { id, subject, party: Party::of(subject, self.graph.world, &self.graph.rights), hops, rank, others: None }
    }

    /// The step alone if it is a gain, and the chain from it if that ends worse.
    fn paths_by(&self, subject: Holder<'a>, start: &[Edge<'a>]) -> [Option<Path<'a>>; 2] {
        let (direct, Some(last)) = (self.path(subject, start), start.last()) else { return [None, None] };
        let is_worse = |path: &Path| direct.as_ref().is_none_or(|direct| path.rank < direct.rank);
        let leading = [&self.to_admin, &self.to_secrets].into_iter().filter(|routes| routes.has(last.to));
        let mut chains =
            leading.filter_map(|routes| self.path(subject, &[start, &routes.from(self.graph, last.to)].concat()));
        let chain = chains.find(is_worse);
        [direct, chain]
    }

    fn add_worst_of(&self, subject: Holder<'a>, node: Node, paths: &mut Vec<Path<'a>>) {
        for &edge in self.graph.edges[node].iter().filter(|edge| edge.lead.sort != Sort::Membership) {
            if !is_step(self.graph, &edge) {
                self.add_bundled(subject, edge, paths);
                continue;
            }
            let found = self.paths_by(subject, &[edge]);
            if found.iter().all(Option::is_none) && edge.lead.is_open {
                // An account with no more rights than the subject can be one that a policy allows more.
                routes::each_chain_from(self.graph, edge.to, &mut |rest| {
                    let path = self.path(subject, &[&[edge], rest].concat());
                    let is_missing = path.is_none();
                    paths.extend(path);
                    is_missing
                });
            }
            paths.extend(found.into_iter().flatten());
        }
    }

    /// One path stands for all that are alike, so that its id outlasts the namespaces that come and go.
    fn add_bundled(&self, subject: Holder<'a>, link: Edge<'a>, paths: &mut Vec<Path<'a>>) {
        let mut listed = Vec::new();
        for ((_, what, _), edges) in self.bundles_of(link.to).iter() {
            let elsewhere = edges.iter().filter(|edge| {
                self.graph.targets[edge.to].namespace() != link.lead.namespace || link.lead.namespace.is_empty()
            });
            let mut worst =
                elsewhere.filter_map(|&edge| self.paths_by(subject, &[link, edge]).into_iter().flatten().last());
            let Some(mut path) = worst.next() else { continue };
            if matches!(path.first().to, Target::Secrets { .. }) {
                path.rank = Rank::SecretsElsewhere;
            }
            path.id = Id::of(subject, format_args!("every {what} from {:?} {:?}", link.lead.namespace, path.rank));
            if !listed.contains(&path.id) {
                listed.push(path.id);
                paths.push(Path { others: Some(Rc::clone(edges)), ..path });
            }
        }
    }

    fn bundles_of(&self, hub: Node) -> Rc<Bundles<'a>> {
        let sort = || {
            let mut bundles: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for &edge in &self.graph.edges[hub] {
                let target = self.graph.targets[edge.to];
                let own = self.graph.gain(&self.nobody, target, target.namespace()).unwrap_or(Rank::Other);
                let onward = [(&self.to_admin, Rank::ClusterAdmin), (&self.to_secrets, Rank::SecretsElsewhere)];
                let rank =
                    onward.into_iter().find(|(routes, _)| routes.has(edge.to)).map_or(own, |(_, rank)| rank.min(own));
                let what = if let Target::Lent { .. } = target { target.to_string() } else { target.noun().into() };
                bundles.entry((rank, what, !edge.lead.is_open)).or_default().push((own != rank, edge));
            }
            let shortest_first = |mut edges: Vec<(bool, Edge<'a>)>| {
                edges.sort_by_key(|(is_chain, _)| *is_chain);
                edges.into_iter().map(|(_, edge)| edge).collect()
            };
            Rc::new(bundles.into_iter().map(|(key, edges)| (key, shortest_first(edges))).collect())
        };
        Rc::clone(self.bundles.borrow_mut().entry(hub).or_insert_with(sort))
    }

    /// The closed steps that a subject has itself, or through a hub or a group.
    fn closed_starts(&self, node: Node) -> Vec<Vec<Edge<'a>>> {
        let mut starts = Vec::new();
        for &edge in &self.graph.edges[node] {
            if !is_step(self.graph, &edge) {
                starts.extend(self.closed_starts(edge.to).into_iter().map(|rest| [vec![edge], rest].concat()));
            } else if !edge.lead.is_open {
                starts.push(vec![edge]);
            }
        }
        starts
    }

    /// A path to each gain, and each closed step.
    fn add_all_of(&self, subject: Holder<'a>, node: Node, paths: &mut Vec<Path<'a>>) {
        let mut add = |edges: &[Edge<'a>]| {
            if let Some(mut path) = self.path(subject, edges) {
                if let [first, .., last] = path.hops[..] {
                    path.id = Id::of(subject, format_args!("{} to {}", first.to, last.to));
                }
                paths.push(path);
            }
            true
        };
        routes::each_chain_from(self.graph, node, &mut add);
        for start in self.closed_starts(node) {
            add(&start);
        }
    }

    /// What only a group of the subject's can reach is that group's path, unless the subject was asked for.
    fn path_to_goal(
        &self,
        subject: Holder<'a>,
        node: Node,
        routes: &Routes,
        is_goal: &dyn Fn(Node) -> bool,
        is_asked_for: bool,
    ) -> Option<Path<'a>> {
        let mut edges = routes.from(self.graph, node);
        if edges.is_empty() {
            edges =
                self.closed_starts(node).into_iter().find(|start| start.last().is_some_and(|edge| is_goal(edge.to)))?;
        }
        if is_goal(node) || (edges.first()?.lead.sort == Sort::Membership && !is_asked_for) {
            return None;
        }
        self.path(subject, &edges)
            .or_else(|| Some(self.path_of_rank(subject, routes::hops(self.graph, &edges), Rank::Other)))
    }
}
