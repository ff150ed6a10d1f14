//! What Kubewarden does with a policy resource, and what of it no policy may touch.

use std::collections::BTreeSet;

use deputy_json::Json;

use crate::manifest::Manifest;

/// A policy on these kinds would block the repair of the policy-server that it waits for.
pub const GROUP: &str = "policies.kubewarden.io";
/// Those of the scanner's reports, which nothing acts on.
const REPORT_GROUPS: [&str; 2] = ["openreports.io", "wgpolicyk8s.io"];
/// All policies of a PolicyServer share one ConfigMap.
pub const MAX_SERVER_BYTES: usize = 1 << 20;
/// Besides its settings: its name, its module and its look-ups.
pub const BYTES_PER_POLICY: usize = 1024;
pub const WAY_OUT: &str = "past the 1 MiB that one takes; write patterns with ${namespace}, or set shards and spread them over several with policyServers";
/// A policy there would keep DNS and the network from starting while policy-server is away.
pub const LEFT_ALONE: &str = "kube-system";
const DEFAULT_NAMESPACE: &str = "kubewarden";
/// The chart writes `rbac.namespace` there.
const NAMESPACE_ANNOTATION: &str = "deputy/kubewarden-namespace";
pub const SERVER_LABEL: &str = "kubewarden/policy-server";

pub fn has_group(group: &str) -> bool {
    group == GROUP || is_of_reports(group)
}

pub fn is_of_reports(group: &str) -> bool {
    REPORT_GROUPS.contains(&group)
}

/// Where Kubewarden runs, by any sign in these objects. It leaves that namespace out of every policy.
pub fn namespaces<'f>(manifests: &[Manifest<'f>], annotated: impl Iterator<Item = &'f str>) -> BTreeSet<&'f str> {
    let mut found: BTreeSet<&str> = annotated.chain([DEFAULT_NAMESPACE]).collect();
    for Manifest { kind, object, .. } in manifests {
        if *kind == "ValidatingWebhookConfiguration" {
            let webhooks = object.items_at(&["webhooks"]);
            let own = webhooks.filter(|webhook| webhook.text_at(&["name"]).ends_with(".kubewarden.admission"));
            found.extend(own.map(|webhook| webhook.text_at(&["clientConfig", "service", "namespace"])));
        } else if object.at(&["metadata", "labels", SERVER_LABEL]).is_some() {
            found.insert(object.text_at(&["metadata", "namespace"]));
        }
    }
    found.remove("");
    found
}

pub fn annotated_namespace(policy: Json<'_>) -> &str {
    policy.text_at(&["metadata", "annotations", NAMESPACE_ANNOTATION])
}

/// Why a policy's spec is not what the API server enforces, as the end of a sentence about it. One that was never
/// applied is judged as it would be.
pub fn why_not_in_force(policy: Json) -> Option<String> {
    if policy.at(&["metadata", "deletionTimestamp"]).is_some() {
        return Some("is being deleted".into());
    }
    match policy.text_at(&["status", "policyStatus"]) {
        "" if policy.text_at(&["metadata", "uid"]).is_empty() => None,
        "" => Some("has no webhook, since Kubewarden's controller has not seen it".into()),
        "active" => {
            // The status stays `active` through a change, while the old settings still hold.
            let is_unmet = |condition: Json| condition.text_at(&["status"]) == "False";
            let is_rolling_out = policy.items_at(&["status", "conditions"]).any(is_unmet);
            is_rolling_out.then(|| "is still rolling out, so its webhook or its settings may be old".into())
        }
        status => Some(format!("is {status}, so it has no webhook yet")),
    }
}
