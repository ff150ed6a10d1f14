//! What the audit can't decide. It may hide a path, so the headline counts it.

use std::collections::{BTreeMap, BTreeSet};

use deputy_core::{escaped, quoted, some_of};
use deputy_rbac::Holder;
use deputy_workload::{Role, cursor};
use serde::Serialize;

use crate::controllers::pack::Gives;
use crate::graph::Graph;
use crate::steps::makes_any_pod;
use crate::subjects::Party;

#[derive(Serialize)]
pub struct Undecided {
    /// `group/Kind`
    pub kind: String,
    pub why: String,
    /// Those who may write it.
    pub subjects: Vec<String>,
}

pub fn find<'a>(graph: &Graph<'a>, subjects: &[Holder<'a>]) -> Vec<Undecided> {
    let world = graph.world;
    let (mut writers, mut unknown_namespaces) = (BTreeMap::<usize, BTreeSet<Holder>>::new(), BTreeSet::new());
    let mut pod_makers = BTreeSet::new();
    for &subject in subjects {
        let Some(own) =
            graph.rights.holders.get(&subject).filter(|own| own.all().any(|grant| !grant.role.writes.is_empty()))
        else {
            continue;
        };
        if Party::of(subject, world, &graph.rights) >= Party::Operator || graph.rights.actor(subject).is_admin() {
            continue;
        }
        for (grant, write) in own.all().flat_map(|grant| grant.role.writes.iter().map(move |write| (grant, write))) {
            let kind = &world.kinds[write.kind];
            if !kind.is_built_in() && (grant.is_cluster_wide() || !kind.description.is_cluster_scoped) {
                writers.entry(write.kind).or_default().insert(subject);
            }
            let is_unknown = world.places.all.get(grant.namespace).is_some_and(|place| place.is_restricted().is_none());
            if is_unknown && makes_any_pod(kind, write) {
                unknown_namespaces.insert(grant.namespace);
                pod_makers.insert(subject);
            }
        }
    }
    let titles = |holders: BTreeSet<Holder>| holders.iter().map(|holder| escaped(&holder.to_string())).collect();
    let mut found = Vec::new();
    for (kind, holders) in writers {
        if let Some(why) = doubt_about(graph, kind) {
            found.push(Undecided {
                kind: escaped(&world.kinds[kind].description.key()),
                why: escaped(&why),
                subjects: titles(holders),
            });
        }
    }
    if !unknown_namespaces.is_empty() {
        let names = some_of(unknown_namespaces.into_iter().map(quoted));
        let why = escaped(&format!(
            "the input lacks the Namespace {names}, so it isn't known whether Pod Security refuses a privileged Pod there"
        ));
        found.push(Undecided { kind: "core/Pod".into(), why, subjects: titles(pod_makers) });
    }
    found
}

fn doubt_about(graph: &Graph, kind: usize) -> Option<String> {
    let (served, operator) = (&graph.world.kinds[kind], &graph.world.operators.of_kind[kind]);
    if let Some(offer) = operator.loans.iter().find(|offer| {
        matches!(offer.loan.gives, Gives::OwnAccount) && offer.accounts.is_empty() && offer.flagged_account.is_none()
    }) {
        return Some(format!("{}, and the input doesn't show what its controller may do", offer.loan.how));
    }
    let is_unreadable = |role: Role| {
        matches!(role, Role::Templates | Role::OperatorScripts) || (role == Role::Untyped && !served.runs_code())
    };
    let fields = served.taught.iter().filter(|_| served.declared.is_none()).flat_map(cursor::fields);
    let unreadable: Vec<_> = fields.filter(|(role, _)| is_unreadable(*role)).map(|(_, path)| path).collect();
    let is_wide = |account: &&Holder| {
        graph.rights.holders.get(*account).is_some_and(|own| own.cluster_wide.iter().any(|grant| !grant.role.is_idle))
    };
    if operator.accounts.is_empty() {
        let lent = served
            .lent_fields()
            .iter()
            .filter(|(role, _)| *role != Role::Shared && !served.runs_code())
            .map(|(_, path)| path.clone());
        let paths: Vec<_> = unreadable.into_iter().chain(lent).collect();
        return (!paths.is_empty()).then(|| {
            format!(
                "its operator acts on {}, and the input doesn't show what that operator may do",
                some_of(paths.into_iter())
            )
        });
    }
    let wide = operator.accounts.iter().find(is_wide).filter(|_| !unreadable.is_empty())?;
    Some(format!(
        "Deputy can't read {}, and its operator, {wide}, has cluster-wide rights",
        some_of(unreadable.into_iter())
    ))
}
