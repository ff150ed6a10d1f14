//! Whether a cluster enforces its policy resources as they now stand.
//!
//! A policy's status can't tell: it stays `active` from a change until Kubewarden's controller has seen that change.

use deputy_check::deployed::module_at;
use deputy_core::{escaped, quoted};
use deputy_json::Json;
use deputy_manifests::kubewarden::{self, GROUP, SERVER_LABEL};
use deputy_manifests::{File, Manifest, to_serde};
use serde_json::Value;

pub struct Rollout {
    /// How many of the cluster's policies are Deputy's.
    pub policies: usize,
    /// One sentence for each that is not in force.
    pub lagging: Vec<String>,
}

impl Rollout {
    /// `files` are the lists of [`Collection::rollout`](crate::wanted::Collection::rollout).
    pub fn of(files: &[File]) -> Self {
        let (cluster, _) = File::manifests_of(files);
        let is_deputys =
            |one: &&Manifest| one.group == GROUP && module_at(one.object.text_at(&["spec", "module"])).is_some();
        let policies: Vec<_> = cluster.iter().filter(is_deputys).collect();
        let mut lagging = Vec::new();
        for policy in &policies {
            if let Err(cause) = check(policy.object, &cluster) {
                lagging.push(escaped(&format!("policy {} {cause}", quoted(policy.name()))));
            }
        }
        Self { policies: policies.len(), lagging }
    }
}

/// The error ends a sentence about the policy.
fn check(policy: Json, cluster: &[Manifest]) -> Result<(), String> {
    let of_kind = |kind| cluster.iter().filter(move |one| one.kind == kind).map(|one| one.object);
    let named = |kind, name: &str| of_kind(kind).find(|object| object.text_at(&["metadata", "name"]) == name);
    let (name, server) = (policy.text_at(&["metadata", "name"]), policy.text_at(&["spec", "policyServer"]));
    let unique_name = match policy.text_at(&["metadata", "namespace"]) {
        "" => format!("clusterwide-{name}"),
        namespace => format!("namespaced-{namespace}-{name}"),
    };
    let spec = policy.get("spec").map(to_serde).unwrap_or_default();

    let config = named("ConfigMap", &format!("policy-server-{server}"));
    let config = config.ok_or_else(|| format!("waits for the PolicyServer {}", quoted(server)))?;
    let entries: Value = serde_json::from_str(config.text_at(&["data", "policies.yml"])).unwrap_or_default();
    if policy.at(&["metadata", "deletionTimestamp"]).is_none() && !is_entry_for(&entries[&unique_name], &spec) {
        return Err("waits for Kubewarden's controller to read it".into());
    }

    let is_servers = |pod: &Json| {
        pod.text_at(&["metadata", "labels", SERVER_LABEL]) == server
            && pod.text_at(&["metadata", "namespace"]) == config.text_at(&["metadata", "namespace"])
    };
    let pods: Vec<_> = of_kind("Pod").filter(is_servers).collect();
    let version = config.text_at(&["metadata", "resourceVersion"]);
    if pods.is_empty() || !pods.iter().all(|&pod| serves(pod, version)) {
        return Err("waits for policy-server to load it; if that lasts, read the newest Pod's log".into());
    }

    if let Some(cause) = kubewarden::why_not_in_force(policy) {
        return Err(cause);
    }
    let webhook =
        named("ValidatingWebhookConfiguration", &unique_name).or(named("MutatingWebhookConfiguration", &unique_name));
    let webhook = webhook.and_then(|configuration| configuration.items_at(&["webhooks"]).next());
    if !webhook.is_some_and(|webhook| is_webhook_for(&to_serde(webhook), &spec)) {
        return Err("waits for Kubewarden's controller to write its webhook".into());
    }

    let release = policy.text_at(&["metadata", "labels", "app.kubernetes.io/instance"]);
    let binding = named("ClusterRoleBinding", &format!("{release}-policy-server"));
    let (namespace, account) =
        (pods[0].text_at(&["metadata", "namespace"]), pods[0].text_at(&["spec", "serviceAccountName"]));
    let is_account =
        |subject: Json| subject.text_at(&["name"]) == account && subject.text_at(&["namespace"]) == namespace;
    if binding.is_some_and(|binding| !binding.items_at(&["subjects"]).any(is_account)) {
        return Err(format!(
            "has its rights on the wrong account; set rbac.namespace={namespace} and rbac.policyServer={account}"
        ));
    }
    Ok(())
}

fn serves(pod: Json, version: &str) -> bool {
    let is_ready =
        |condition: Json| condition.text_at(&["type"]) == "Ready" && condition.text_at(&["status"]) == "True";
    pod.text_at(&["metadata", "labels", "kubewarden/config-version"]) == version
        && pod.items_at(&["status", "conditions"]).any(is_ready)
}

fn is_entry_for(entry: &Value, spec: &Value) -> bool {
    let keys = ["module", "settings", "timeoutEvalSeconds", "contextAwareResources"];
    entry["policyMode"] == spec["mode"] && keys.iter().all(|key| is_same(&entry[key], &spec[key]))
}

fn is_webhook_for(webhook: &Value, spec: &Value) -> bool {
    let mut rules = spec["rules"].clone();
    for rule in rules.as_array_mut().into_iter().flatten().filter(|rule| rule["scope"].is_null()) {
        rule["scope"] = "*".into();
    }
    let expressions = |of: &Value| of["namespaceSelector"]["matchExpressions"].as_array().cloned().unwrap_or_default();
    let (written, wanted) = (expressions(webhook), expressions(spec));
    webhook["rules"] == rules
        && ["objectSelector", "matchConditions"].iter().all(|key| is_same(&webhook[key], &spec[key]))
        && ["failurePolicy", "timeoutSeconds"].iter().all(|key| spec[key].is_null() || webhook[key] == spec[key])
        && wanted.iter().all(|one| written.contains(one))
        // Kubewarden adds one for its own namespace.
        && written.len() <= wanted.len() + 1
}

/// Go leaves out what is empty.
fn is_same(one: &Value, other: &Value) -> bool {
    let is_empty = |value: &Value| match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        _ => value.is_null(),
    };
    one == other || (is_empty(one) && is_empty(other))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn settled() -> Value {
        let (module, settings) = ("registry://example.com/deputy:1", json!({"action": "deny"}));
        let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"], "operations": ["CREATE"], "scope": "*"});
        let entries = json!({"clusterwide-a": {"module": module, "settings": settings, "policyMode": "protect"}});
        let labels = json!({SERVER_LABEL: "default", "kubewarden/config-version": "7"});
        json!([
            {
                "apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy",
                "metadata": {"name": "a", "labels": {"app.kubernetes.io/instance": "deputy"}},
                "spec": {"module": module, "settings": settings, "mode": "protect", "policyServer": "default", "rules": [rule], "failurePolicy": "Fail"},
                "status": {"policyStatus": "active"},
            },
            {
                "apiVersion": "v1", "kind": "ConfigMap", "data": {"policies.yml": entries.to_string()},
                "metadata": {"name": "policy-server-default", "namespace": "kubewarden", "resourceVersion": "7"},
            },
            {
                "apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p", "namespace": "kubewarden", "labels": labels},
                "spec": {"serviceAccountName": "own"}, "status": {"conditions": [{"type": "Ready", "status": "True"}]},
            },
            {
                "apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration",
                "metadata": {"name": "clusterwide-a"}, "webhooks": [{"rules": [rule], "failurePolicy": "Fail", "objectSelector": {}}],
            },
            {
                "apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRoleBinding",
                "metadata": {"name": "deputy-policy-server"}, "subjects": [{"name": "own", "namespace": "kubewarden"}],
            },
        ])
    }

    #[test]
    fn a_policy_is_in_force_only_at_the_end_of_its_rollout() {
        let lagging = |cluster: Value| Rollout::of(&[File::parse("cluster", cluster.to_string().into())]).lagging;
        assert_eq!(lagging(settled()), [""; 0]);
        for (pointer, value, words) in [
            ("/0/spec/policyServer", "other", "the PolicyServer"),
            ("/0/spec/settings/action", "warn", "to read it"),
            ("/1/metadata/resourceVersion", "8", "to load it"),
            ("/2/status/conditions/0/status", "False", "to load it"),
            ("/0/status/policyStatus", "pending", "pending"),
            ("/3/webhooks/0/failurePolicy", "Ignore", "its webhook"),
            ("/4/subjects/0/name", "policy-server", "rbac.policyServer=own"),
        ] {
            let mut cluster = settled();
            *cluster.pointer_mut(pointer).unwrap() = value.into();
            let said = lagging(cluster);
            assert!(said.len() == 1 && said[0].contains(words), "{pointer}: {said:?}");
        }
    }
}
