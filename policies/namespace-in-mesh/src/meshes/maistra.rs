//! Maistra, which is OpenShift Service Mesh 2: Istio's sidecars, in the namespaces of a member roll.

use deputy_core::{Cluster, Failure, Freshness, Lookup, Report, Violation, quoted};
use deputy_json::Json;
use deputy_workload::Pod;

use super::Mesh;
use super::istio::{INJECT, Istio, NAMESPACE_INJECTION, inject_mark};
use crate::namespace::{Namespace, outside};
use crate::proxy::bypass;
use crate::settings::{Level, Settings};

pub static MEMBER_ROLLS: Lookup = Lookup {
    group: "maistra.io",
    version: "v1",
    kind: "ServiceMeshMemberRoll",
    plural: "servicemeshmemberrolls",
    fields: &[
        "spec.members",
        "status.configuredMembers",
        "status.members",
        "status.pendingMembers",
        "status.terminatingMembers",
    ],
    is_listed: false,
};

pub struct Maistra;

impl Mesh for Maistra {
    fn is_opted_out(&self, pod: &Pod) -> bool {
        Istio.is_opted_out(pod)
    }

    fn check_pod<'a>(&self, settings: &Settings, pod: &Pod<'a>, report: &mut Report<'a>) {
        if !settings.auto_inject && inject_mark(pod).is_none_or(|mark| mark.text.is_empty()) {
            let problem = "the pod does not opt in, and membership alone injects no proxy".into();
            report.add(
                Violation::of(
                    "opt-in-missing",
                    None,
                    problem,
                    "Annotate the pod with sidecar.istio.io/inject: \"true\"",
                )
                .near(pod.at(), &["metadata", "annotations"]),
            );
        }
        let app = pod.label("app").filter(|app| app.text == "istiod");
        report.extend(app.map(|app| bypass("app", app, "makes the injector skip the pod")));
        Istio.check_pod(settings, pod, report);
    }

    fn check_enrolment<'a>(
        &self,
        settings: &Settings,
        _: &Pod<'a>,
        name: &str,
        cluster: &dyn Cluster,
    ) -> Result<Option<Violation<'a>>, Failure> {
        let roll = |freshness| cluster.get(&MEMBER_ROLLS, &settings.control_plane_namespace, "default", freshness);
        let is_known = roll(Freshness::Cached)?.is_some_and(|roll| lists(roll, &["status", "configuredMembers"], name));
        if !is_known && let Some(violation) = why_no_member(settings, roll(Freshness::Fresh)?, name) {
            return Ok(Some(violation));
        }
        if settings.require == Level::Membership {
            return Ok(None);
        }
        // The cached labels of a namespace that has just been enrolled are out of date too.
        let veto_in = |freshness| Ok::<_, Failure>(Namespace::read(name, cluster, freshness)?.and_then(veto));
        if is_known && veto_in(Freshness::Cached)?.is_none() { Ok(None) } else { veto_in(Freshness::Fresh) }
    }

    fn enrolment_keys(&self) -> &'static [&'static str] {
        &[INJECT]
    }
}

fn lists(roll: Json, path: &[&str], name: &str) -> bool {
    roll.items_at(path).any(|member| member.as_str() == Some(name))
}

fn why_no_member<'a>(settings: &Settings, roll: Option<Json>, name: &str) -> Option<Violation<'a>> {
    let Some(roll) = roll else {
        let cause =
            format!("there is no ServiceMeshMemberRoll \"default\" in {}", quoted(&settings.control_plane_namespace));
        return Some(outside(
            name,
            &cause,
            "Ask the platform team to create the roll, or to correct controlPlaneNamespace",
        ));
    };
    let in_status = |list| lists(roll, &["status", list], name);
    let is_reserved = matches!(name, "kube" | "openshift")
        || ["kube-", "openshift-", "ibm-"].iter().any(|prefix| name.starts_with(prefix));
    let is_asked_for = !is_reserved
        && name != settings.control_plane_namespace
        && [name, "*"].iter().any(|entry| lists(roll, &["spec", "members"], entry));
    // A member that is behind the control plane is both configured and pending.
    let (cause, way_out) = if in_status("configuredMembers") {
        return None;
    } else if in_status("terminatingMembers") {
        ("its membership is terminating", "Enrol it again once it has left, or use another namespace")
    } else if in_status("pendingMembers") || in_status("members") || is_asked_for {
        ("its enrolment is pending", "Retry in a moment")
    } else {
        (
            "it is not listed in the member roll",
            "Create a ServiceMeshMember in it, or ask the platform team to add it to the roll",
        )
    };
    Some(outside(name, cause, way_out))
}

/// The labels that make the injector's webhook skip a member.
fn veto<'a>(namespace: Namespace) -> Option<Violation<'a>> {
    let disabled = (namespace.label(NAMESPACE_INJECTION) == Some("disabled")).then_some(NAMESPACE_INJECTION);
    let key = ["maistra.io/ignore-namespace", "istio-env"]
        .into_iter()
        .find(|key| namespace.label(key).is_some())
        .or(disabled)?;
    Some(outside(namespace.name, &format!("its label {key} turns injection off"), "Remove that label"))
}
