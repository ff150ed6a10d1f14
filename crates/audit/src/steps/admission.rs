//! Admission itself: changing what others write, and getting out from under a policy.

use deputy_check::deployed::Deployed;
use deputy_core::quoted;
use deputy_manifests::kubewarden::GROUP as KUBEWARDEN;
use deputy_workload::NAME_LABEL;

use super::{Search, Sort, Way};
use crate::places::Place;
use crate::rights::Permit;
use crate::rights::role::{CHANGE, CREATE, Object, Right, WRITE};
use crate::target::Target;

const ADMISSION: &str = "admissionregistration.k8s.io";
const REMOVE: &[&str] = &["delete", "deletecollection", "patch", "update"];

static WRITE_WEBHOOKS: Right = Right::to(WRITE, "mutatingwebhookconfigurations", ADMISSION).cluster_wide();
static WRITE_MUTATIONS: Right = Right::to(WRITE, "mutatingadmissionpolicies", ADMISSION).cluster_wide();
static BIND_MUTATIONS: Right = Right::to(CREATE, "mutatingadmissionpolicybindings", ADMISSION).cluster_wide();
static WRITE_CLUSTER_POLICIES: Right = Right::to(WRITE, "clusteradmissionpolicies", KUBEWARDEN).cluster_wide();
static WRITE_POLICIES: Right = Right::to(WRITE, "admissionpolicies", KUBEWARDEN);

static REMOVE_WEBHOOKS: Right = Right::to(REMOVE, "validatingwebhookconfigurations", ADMISSION).cluster_wide();
static REMOVE_CLUSTER_POLICIES: Right = Right::to(REMOVE, "clusteradmissionpolicies", KUBEWARDEN).cluster_wide();
static REMOVE_POLICIES: Right = Right::to(REMOVE, "admissionpolicies", KUBEWARDEN);
static REMOVE_SERVERS: Right = Right::to(REMOVE, "policyservers", KUBEWARDEN).cluster_wide();
/// The API server stores the labels of a write to either subresource too.
static RELABEL: [Right; 3] = [
    Right::to(CHANGE, "namespaces", ""),
    Right::to(CHANGE, "namespaces/status", ""),
    Right::to(&["update"], "namespaces/finalize", ""),
];

pub fn in_cluster(search: &mut Search) {
    let may = |right| search.view.may(right, Object::Some);
    let in_cel = may(&WRITE_MUTATIONS).zip(may(&BIND_MUTATIONS)).map(|(write, bind)| vec![write, bind]);
    let in_code = [&WRITE_WEBHOOKS, &WRITE_CLUSTER_POLICIES].map(|right| may(right).map(|permit| vec![permit]));
    for permits in in_code.into_iter().chain([in_cel]).flatten() {
        let how = "it can change every Pod and binding that anyone writes";
        search.add(Target::ADMIN, Way::open(Sort::Admission, &permits, how));
    }
}

pub fn in_namespace<'a>(search: &mut Search<'_, 'a>, place: &'a Place<'a>) {
    let Some(permit) = search.view.may(&WRITE_POLICIES, Object::Some).filter(|_| !place.running.is_empty()) else {
        return;
    };
    for name in search.accounts(place) {
        let how = "a mutating policy can change every new Pod of the namespace, its account included";
        search.add(search.account(name), Way::open(Sort::Admission, &[permit], how));
    }
}

pub(super) fn may_relabel<'a>(search: &Search<'_, 'a>) -> Option<Permit<'a>> {
    RELABEL.iter().find_map(|right| search.view.may(right, Object::Named(search.view.namespace)))
}

pub(super) fn may_evade_any(search: &Search, policies: &[&Deployed]) -> bool {
    policies.iter().any(|policy| evasion(search, policy).is_some())
}

/// How the author can keep a policy from being called, as a sentence without its full stop.
pub(super) fn evasion(search: &Search, policy: &Deployed) -> Option<String> {
    let view = &search.view;
    let own_kind = if policy.namespace.is_some() { &REMOVE_POLICIES } else { &REMOVE_CLUSTER_POLICIES };
    let removal = view.may(own_kind, Object::Named(&policy.name)).or_else(|| view.may(&REMOVE_SERVERS, Object::Some));
    if let Some(permit) = removal.or_else(|| view.may(&REMOVE_WEBHOOKS, Object::Every)) {
        return Some(format!("policy {} would deny it, but the subject may {permit}", quoted(&policy.name)));
    }
    let label = policy.namespace_selector.requirements().iter().find(|requirement| requirement.key != NAME_LABEL)?;
    let permit = may_relabel(search)?;
    Some(format!(
        "policy {} selects the namespace by its label {}, and the subject may {permit}",
        quoted(&policy.name),
        quoted(&label.key)
    ))
}
