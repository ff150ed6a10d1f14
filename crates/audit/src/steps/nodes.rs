//! Onto a node, and from there to every Pod's account. These are reasoned: no API server alone can confirm them.

use deputy_check::deployed::Deployed;
use deputy_core::PolicyId;
use deputy_workload::Nature;
use deputy_workload::operators::kubernetes::PERSISTENT_VOLUME;
use serde_json::{Value, json};

use super::judging::Write as Judged;
use super::{Search, Sort, Way, admission, fields};
use crate::kinds::Served;
use crate::places::Place;
use crate::rights::role::{CREATE, Object, Right, Write};
use crate::rights::{Grant, Permit};
use crate::target::Target;
use crate::trial::Plain;

static PROXY: Right = Right::to(&["create", "get"], "nodes/proxy", "").cluster_wide();
static CREATE_NAMESPACES: Right = Right::to(CREATE, "namespaces", "").cluster_wide();
static CREATE_CLAIMS: Right = Right::to(CREATE, "persistentvolumeclaims", "");

pub fn by_proxy(search: &mut Search) {
    if let Some(permit) = search.view.may(&PROXY, Object::Some) {
        search.add(
            Target::Nodes,
            Way::open(Sort::NodeProxy, &[permit], "the kubelet's API runs commands in any of its Pods"),
        );
    }
}

/// Whether a write gives a Pod whatever spec the author likes. Of a Pod or a Job that exists, that part is fixed.
pub fn makes_any_pod(kind: &Served, write: &Write) -> bool {
    let is_fixed =
        kind.declared.is_some_and(|own| own.nature == Nature::Pod) || kind.description.has_name("batch", "Job");
    kind.has_host_volumes() && (write.verb == "create" || !is_fixed)
}

pub fn by_pod<'a>(search: &mut Search<'_, 'a>, place: &Place) {
    let (world, view) = (search.world, &search.view);
    let makes_pods = |&&(grant, write): &&(Grant<'a>, &'a Write)| {
        let kind = &world.kinds[write.kind];
        let is_usable = grant.is_cluster_wide() || !kind.description.is_cluster_scoped;
        is_usable
            && makes_any_pod(kind, write)
            && fields::can_operator_give(search, write.kind, Target::Secrets { namespace: view.namespace })
    };
    if !search.wants(Target::Nodes) {
        return;
    }
    let Some(pod) = view.writes.iter().find(makes_pods).map(|&(grant, write)| fields::permit_for(search, grant, write))
    else {
        return;
    };
    let is_restricted = if search.changes.restricts(view.namespace) { Some(true) } else { place.is_restricted() };
    let new_namespace = view.may(&CREATE_NAMESPACES, Object::Some).filter(|_| pod.grant.is_cluster_wide());
    let way = if is_restricted == Some(false) {
        Some(Way::open(Sort::PrivilegedPod, &[pod], "Pod Security doesn't keep a privileged Pod out of the namespace"))
    } else if let Some(relabel) = admission::may_relabel(search).or(new_namespace) {
        Some(Way::open(
            Sort::PrivilegedPod,
            &[relabel, pod],
            "it chooses the namespace's Pod Security label, and runs a privileged Pod",
        ))
    } else {
        by_volume(search, pod)
    };
    if let Some(way) = way {
        search.add(Target::Nodes, way);
    }
}

fn by_volume<'a>(search: &Search<'_, 'a>, pod: Permit<'a>) -> Option<Way<'a>> {
    let (world, view) = (search.world, &search.view);
    let creates_volumes = |&&(grant, write): &&(Grant, &Write)| {
        grant.is_cluster_wide()
            && write.verb == "create"
            && world.kinds[write.kind].declared == Some(&PERSISTENT_VOLUME)
    };
    let &(grant, write) = view.writes.iter().find(creates_volumes)?;
    // A StatefulSet's controller makes the claim.
    let by_controller = (pod.resource == "statefulsets").then_some(pod);
    let claim = view.may(&CREATE_CLAIMS, Object::Some).or(by_controller)?;
    let attempt = |policies: &[&'a Deployed]| {
        let content = json!({"spec": {"hostPath": {"path": "/"}, "accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"}}});
        let closed_by = &[PolicyId::FileAllowlist];
        let plain = Plain {
            kind: &world.kinds[write.kind],
            namespace: view.namespace,
            write,
            content,
            before: Value::Null,
            closed_by,
        };
        Some(("spec.hostPath.path", world.trials.run_plain(&plain, policies, &view.actor.identity)))
    };
    let how = "Pod Security doesn't judge persistentvolumes, and a claim brings one into a Pod";
    let permit = fields::permit_for(search, grant, write);
    let judged = Judged {
        sort: Sort::HostVolume,
        kind: write.kind,
        permit,
        target: Target::Nodes,
        how,
        is_usual: write.name.is_none(),
    };
    let mut way = search.judge(judged, &attempt)?;
    way.permits.extend([claim, pod]);
    Some(Way { closed_by: Some((write.kind, &[PolicyId::FileAllowlist])), ..way })
}

pub fn kubelet_way<'a>() -> Way<'a> {
    Way::open(Sort::Kubelet, &[], "a node has the token of each Pod that runs on it")
}
