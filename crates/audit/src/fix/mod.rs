//! The few changes that close the most paths. Each is proven by auditing again with it, and those before it, applied.

mod candidates;
pub mod values;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

use deputy_check::deployed::Deployed;
use deputy_check::summary::counted;
use deputy_core::{escaped, quoted, some_of};
use deputy_manifests::kubewarden::LEFT_ALONE;
use deputy_manifests::to_serde;
use deputy_manifests::yaml::{self, Comments};
use deputy_rbac::Holder;
use serde::Serialize;
use serde_json::{Value, json};
use typed_arena::Arena;

use crate::graph::Graph;
use crate::paths::{Id, Path};
use crate::places::POD_SECURITY_LABEL;
use crate::rights::{BindingKey, Grant, reach_of};
use crate::target::Target;
use candidates::{Candidate, Candidates, can_label, is_in_use};
use values::Guard;

/// Each takes an audit of its own.
const MAX_TRIED: usize = 6;

/// What a proposal alters in the cluster.
#[derive(Clone, Default)]
pub struct Changes<'a> {
    unbound: HashSet<(BindingKey<'a>, Holder<'a>)>,
    restricted: BTreeSet<&'a str>,
    /// Each with the kinds that it has a rule for.
    policies: Vec<(&'a Deployed, Rc<BTreeSet<usize>>)>,
    /// Those policies exempt what these make.
    operators: BTreeSet<Holder<'a>>,
}

impl<'a> Changes<'a> {
    pub fn leaves_bound(&self, grant: &Grant<'a>, holder: Holder<'a>) -> bool {
        self.unbound.is_empty() || grant.binding_key().is_none_or(|binding| !self.unbound.contains(&(binding, holder)))
    }

    pub fn restricts(&self, namespace: &str) -> bool {
        self.restricted.contains(namespace)
    }

    pub fn policies_for(&self, kind: usize) -> impl Iterator<Item = &'a Deployed> {
        self.policies.iter().filter(move |(_, kinds)| kinds.contains(&kind)).map(|(policy, _)| *policy)
    }

    /// Whether the proposed policies may let its writes through.
    pub fn spares(&self, holder: Holder<'a>) -> bool {
        let is_kubernetes = matches!(
            holder,
            Holder::Account { namespace: LEFT_ALONE, .. } | Holder::User("system:kube-controller-manager")
        );
        !self.policies.is_empty() && (is_kubernetes || self.operators.contains(&holder))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// For `helm upgrade -f`.
    Values,
    /// For `kubectl apply -f`.
    Manifests,
    Command,
}

#[derive(Serialize)]
pub struct Change {
    pub title: String,
    /// What it takes from whom.
    pub takes: String,
    pub form: Form,
    pub apply: String,
    /// The ids of the paths that it closes, once those before it are applied.
    pub closes: Vec<String>,
}

/// What a path has in common with the one that it becomes, if a change only makes it less bad.
fn start_of<'a>(path: &Path<'a>) -> (Holder<'a>, Option<Target<'a>>, Option<Id>, bool) {
    match path.others {
        Some(_) => (path.subject, None, Some(path.id), false),
        None => (path.subject, Some(path.first().to), None, path.hops.len() > 1),
    }
}

/// `audit_with` finds the paths of the cluster with some changes.
pub fn propose<'a>(
    graph: &Graph<'a>,
    mut open: Vec<&Path<'a>>,
    arena: &'a Arena<Deployed>,
    audit_with: &dyn Fn(Changes<'a>) -> Vec<Path<'a>>,
) -> Vec<Change> {
    let (mut applied, mut tried, mut proposed) = (Changes::default(), BTreeSet::new(), Vec::new());
    applied.operators.clone_from(&graph.world.operators.accounts);
    let mut candidates = Candidates::of(graph, &open);
    while tried.len() < MAX_TRIED
        && let Some(candidate) = candidates.best(graph, &open, &tried).cloned()
    {
        let meant: Vec<_> = candidates.all[&candidate].iter().map(|&position| open[position]).collect();
        let mut changes = applied.clone();
        let change = match candidate {
            Candidate::Label => label(graph, &meant, &mut changes),
            Candidate::Values(guards) => enforce(graph, &candidates, guards, arena, &mut changes),
            Candidate::FromTarget(binding, account) => take_from_target(graph, binding, account, &mut changes),
            Candidate::FromSubjects(_) => take_from_subjects(graph, &meant, &mut changes),
        };
        tried.insert(candidate);
        let Some(change) = change else { continue };
        let left = audit_with(changes.clone());
        let left: HashSet<_> = left.iter().filter(|path| path.is_open()).map(start_of).collect();
        let closes: Vec<_> =
            open.extract_if(.., |path| !left.contains(&start_of(path))).map(|path| path.id.to_string()).collect();
        if !closes.is_empty() {
            proposed.push(Change { closes, ..change });
            applied = changes;
            candidates = Candidates::of(graph, &open);
        }
    }
    proposed
}

fn label<'a>(graph: &Graph<'a>, paths: &[&Path<'a>], changes: &mut Changes<'a>) -> Option<Change> {
    let is_everywhere = paths.iter().any(|path| path.others.is_some());
    let starts: BTreeSet<_> = paths.iter().map(|path| path.first().lead.namespace).collect();
    let all = graph.world.places.all.keys().copied();
    let namespaces: Vec<_> =
        all.filter(|own| (is_everywhere || starts.contains(own)) && can_label(graph, own)).collect();
    changes.restricted.extend(&namespaces);
    Some(Change {
        title: format!("Enforce Pod Security's baseline in {}", some_of(namespaces.iter().map(|name| quoted(name)))),
        takes: "Nothing that runs there now is privileged, or uses the node's files, processes or network.".into(),
        form: Form::Command,
        apply: format!("kubectl label --overwrite namespace {} {POD_SECURITY_LABEL}=baseline\n", namespaces.join(" ")),
        closes: Vec::new(),
    })
}

fn enforce<'a>(
    graph: &Graph<'a>,
    candidates: &Candidates<'a>,
    guards: &[Guard],
    arena: &'a Arena<Deployed>,
    changes: &mut Changes<'a>,
) -> Option<Change> {
    let closings = &candidates.closings;
    for closing in guards.iter().filter_map(|guard| closings.0.get(guard)) {
        changes.policies.push((arena.alloc(closing.to_policy(graph.world)?), Rc::new(closing.kinds.clone())));
    }
    let takes = match guards {
        [Guard::Loans] => "Whatever uses these fields now needs a rule before its next change.",
        _ if guards.contains(&Guard::Code) => {
            "Each image and command of these kinds needs a rule before its next change."
        }
        _ => {
            "Nobody can name a further Secret or account there. A workload that has one of these paths' accounts needs a rule before its next change."
        }
    };
    Some(Change {
        title: "Enforce these chart values".into(),
        takes: takes.into(),
        form: Form::Values,
        apply: closings.to_values(graph.world, |guard| guards.contains(&guard))?,
        closes: Vec::new(),
    })
}

fn take_from_target<'a>(
    graph: &Graph<'a>,
    binding: BindingKey<'a>,
    account: Holder<'a>,
    changes: &mut Changes<'a>,
) -> Option<Change> {
    let grant = *graph.rights.holders.get(&account)?.all().find(|grant| grant.binding_key() == Some(binding))?;
    let remark = if is_in_use(graph, account) {
        "A workload uses it, and needs a narrower role in its place."
    } else {
        "No workload here uses it, though something outside may have its token."
    };
    let change = unbind(&[(grant, account)], changes)?;
    Some(Change { takes: format!("{} {remark}", change.takes), ..change })
}

/// A subject can have one step through several bindings, and only taking it off all of them closes that.
fn take_from_subjects<'a>(graph: &Graph<'a>, paths: &[&Path<'a>], changes: &mut Changes<'a>) -> Option<Change> {
    let mut taken: Vec<(Grant, Holder)> = Vec::new();
    for path in paths {
        let (subject, first) = (path.subject, path.first());
        let is_own =
            |grant: &Grant<'a>| grant.binding.is_some_and(|binding| binding.holders().any(|(own, _)| own == subject));
        loop {
            let is_taken = |grant: &Grant| {
                taken.iter().any(|(own, holder)| *holder == subject && own.binding_key() == grant.binding_key())
            };
            let ways =
                graph.ways_with(Target::Subject(subject), first.lead.namespace, first.to, &|grant| !is_taken(grant));
            let mut permits = ways.iter().filter(|way| way.is_open).flat_map(|way| &way.permits);
            let Some(permit) = permits.find(|permit| is_own(&permit.grant)) else { break };
            taken.push((permit.grant, subject));
        }
    }
    unbind(&taken, changes)
}

fn unbind<'a>(taken: &[(Grant<'a>, Holder<'a>)], changes: &mut Changes<'a>) -> Option<Change> {
    let mut grants = BTreeMap::new();
    for &(grant, holder) in taken {
        changes.unbound.insert((grant.binding_key()?, holder));
        grants.insert(grant.binding_key()?, grant);
    }
    let mut apply = String::new();
    for (&key, grant) in &grants {
        let binding = grant.binding?;
        let kept = binding.holders().filter(|&(holder, _)| !changes.unbound.contains(&(key, holder)));
        let subjects: Vec<_> = kept.map(|(_, subject)| to_serde(subject)).collect();
        let (kind, metadata) = match key {
            ("", name) => ("ClusterRoleBinding", json!({"name": name})),
            (namespace, name) => ("RoleBinding", json!({"name": name, "namespace": namespace})),
        };
        let role = binding.object.get("roleRef").map_or(Value::Null, to_serde);
        let manifest = json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": kind, "metadata": metadata, "roleRef": role, "subjects": subjects});
        apply += &format!("---\n{}", yaml::document(&manifest, &Comments::new()));
    }
    let holders: BTreeSet<_> = taken.iter().map(|(_, holder)| holder.to_string()).collect();
    let roles = some_of(grants.values().map(|grant| format!("{} {}", grant.key, reach_of(grant.namespace))));
    let bindings = if let [(grant, _)] = taken { grant.source() } else { counted(grants.len(), "binding") };
    (!taken.is_empty()).then(|| Change {
        title: escaped(&format!("Take {} off {bindings}", some_of(holders.into_iter()))),
        takes: escaped(&format!("That takes away all of {roles}.")),
        form: Form::Manifests,
        apply,
        closes: Vec::new(),
    })
}
