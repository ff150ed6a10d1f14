//! Chains of open steps through the graph: backwards from a goal, and forwards from a subject.

use std::collections::{HashSet, VecDeque};

use crate::graph::{Edge, Graph, Node};
use crate::steps::{Lead, Sort};
use crate::target::Target;

/// One step of a chain.
#[derive(Clone, Copy)]
pub struct Hop<'a> {
    pub to: Target<'a>,
    pub lead: Lead<'a>,
}

/// Whether an edge is a step, and not the way to a hub or to a group's rights.
pub fn is_step(graph: &Graph, edge: &Edge) -> bool {
    edge.lead.sort != Sort::Membership && !matches!(graph.targets[edge.to], Target::Hub(_))
}

/// The steps among some edges. One out of a hub is taken where the edge into the hub says, if that says.
pub fn hops<'a>(graph: &Graph<'a>, edges: &[Edge<'a>]) -> Vec<Hop<'a>> {
    let (mut hops, mut written_in) = (Vec::new(), "");
    for edge in edges {
        if is_step(graph, edge) {
            let namespace = if written_in.is_empty() { edge.lead.namespace } else { written_in };
            hops.push(Hop { to: graph.targets[edge.to], lead: Lead { namespace, ..edge.lead } });
        }
        written_in = if is_step(graph, edge) { "" } else { edge.lead.namespace };
    }
    hops
}

/// For each node, the open edges into it: the node that each is from, and its position there.
pub struct Incoming(Vec<Vec<(u32, u32)>>);

impl Incoming {
    pub fn of(graph: &Graph) -> Self {
        let mut incoming = vec![Vec::new(); graph.targets.len()];
        for (from, edges) in (0..).zip(&graph.edges) {
            for (position, edge) in (0..).zip(edges).filter(|(_, edge)| edge.lead.is_open) {
                incoming[edge.to].push((from, position));
            }
        }
        Self(incoming)
    }
}

/// For each node that leads to a goal: the position of the edge to take, and whether that is the last.
pub struct Routes(Vec<Option<(usize, bool)>>);

impl Routes {
    /// `is_last` tells whether a step from a node gets the goal.
    pub fn to<'a>(graph: &Graph<'a>, incoming: &Incoming, is_last: impl Fn(Node, &Edge<'a>) -> bool) -> Self {
        let mut next = Vec::new();
        for (from, edges) in graph.edges.iter().enumerate() {
            let last = edges.iter().position(|edge| edge.lead.is_open && is_step(graph, edge) && is_last(from, edge));
            next.push(last.map(|position| (position, true)));
        }
        let mut unvisited: VecDeque<_> = (0..next.len()).filter(|&node| next[node].is_some()).collect();
        while let Some(node) = unvisited.pop_front() {
            for &(from, position) in &incoming.0[node] {
                let (from, position) = (from as usize, position as usize);
                if next[from].is_none() {
                    next[from] = Some((position, false));
                    // Only steps count towards a chain's length.
                    if is_step(graph, &graph.edges[from][position]) {
                        unvisited.push_back(from)
                    } else {
                        unvisited.push_front(from)
                    }
                }
            }
        }
        Self(next)
    }

    pub fn has(&self, node: Node) -> bool {
        self.0[node].is_some()
    }

    /// Empty if the node doesn't lead to the goal.
    pub fn from<'a>(&self, graph: &Graph<'a>, mut node: Node) -> Vec<Edge<'a>> {
        let mut edges = Vec::new();
        while let Some((position, is_last)) = self.0[node] {
            let edge = graph.edges[node][position];
            edges.push(edge);
            if is_last {
                break;
            }
            node = edge.to;
        }
        edges
    }
}

/// Calls `visit` with a short chain to each target that open steps lead to, until it returns false.
pub fn each_chain_from<'a>(graph: &Graph<'a>, start: Node, visit: &mut dyn FnMut(&[Edge<'a>]) -> bool) {
    // Each edge that was taken, with the position of the one before it.
    let mut taken: Vec<(Edge, Option<usize>)> = Vec::new();
    let (mut seen, mut unvisited) = (HashSet::from([start]), VecDeque::from([(start, None)]));
    while let Some((node, before)) = unvisited.pop_front() {
        for edge in graph.edges[node].iter().filter(|edge| edge.lead.is_open && seen.insert(edge.to)) {
            taken.push((*edge, before));
            let last = Some(taken.len() - 1);
            if !is_step(graph, edge) {
                unvisited.push_front((edge.to, last));
                continue;
            }
            unvisited.push_back((edge.to, last));
            let mut chain: Vec<_> =
                std::iter::successors(last, |&position| taken[position].1).map(|position| taken[position].0).collect();
            chain.reverse();
            if !visit(&chain) {
                return;
            }
        }
    }
}
