//! The objects and settings that are measured.

use serde_json::{Value, json};

pub const NAMESPACE: &str = "team-0";
const RBAC: &str = "rbac.authorization.k8s.io";

pub fn image(number: usize) -> String {
    format!("registry.example.com/team-19/service-{number}:1.{number}.0")
}

fn container(number: usize) -> Value {
    let mut env: Vec<_> = (0..6)
        .map(|n| json!({"name": format!("SETTING_{n}"), "value": format!("https://backend-{n}.internal:8443")}))
        .collect();
    env.push(json!({"name": "PASSWORD", "valueFrom": {"secretKeyRef": {"name": "app-19-db", "key": "password"}}}));
    let probe = json!({"httpGet": {"path": "/healthz", "port": 8080, "scheme": "HTTP"}, "periodSeconds": 10, "timeoutSeconds": 1});
    json!({
        "name": format!("app-{number}"),
        "image": image(number),
        "command": ["/bin/service-19"],
        "args": ["--port=8080", "--log-level=info", "--config=/etc/app/config.yaml"],
        "env": env,
        "ports": [{"name": "http", "containerPort": 8080, "protocol": "TCP"}],
        "resources": {"limits": {"cpu": "1", "memory": "512Mi"}, "requests": {"cpu": "100m", "memory": "128Mi"}},
        "livenessProbe": probe,
        "readinessProbe": probe,
        "volumeMounts": [{"name": "tls", "mountPath": "/etc/tls", "readOnly": true}, {"name": "config", "mountPath": "/etc/app"}],
        "securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}, "runAsNonRoot": true},
        "imagePullPolicy": "IfNotPresent",
        "terminationMessagePath": "/dev/termination-log",
    })
}

/// The API server's record of who set each field, which is a third of a real Pod.
fn managed(value: &Value) -> Value {
    match value {
        Value::Object(members) => members.iter().map(|(key, member)| (format!("f:{key}"), managed(member))).collect(),
        Value::Array(items) => {
            let named = items
                .iter()
                .filter_map(|item| Some((format!("k:{}", json!({"name": item.get("name")?})), managed(item))));
            named.collect()
        }
        _ => json!({}),
    }
}

pub fn pod(containers: usize) -> Value {
    let spec = json!({
        "containers": (0..containers).map(container).collect::<Vec<_>>(),
        "volumes": [{"name": "tls", "secret": {"secretName": "app-19-tls"}}, {"name": "config", "configMap": {"name": "app"}}],
        "serviceAccountName": "app-19",
        "restartPolicy": "Always",
        "dnsPolicy": "ClusterFirst",
        "tolerations": [{"key": "node.kubernetes.io/not-ready", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300}],
    });
    let fields =
        json!([{"manager": "kube-controller-manager", "operation": "Update", "fieldsV1": {"f:spec": managed(&spec)}}]);
    let metadata = json!({"name": "app", "namespace": NAMESPACE, "labels": {"app": "shop"}, "managedFields": fields});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
}

/// A running Workflow. Most of it is the status of its steps.
pub fn workflow(nodes: usize, phase: &str) -> Value {
    let template = |number| json!({"name": format!("step-{number}"), "container": container(number)});
    let node = |number: usize| {
        let id = format!("build-{number:010}");
        let outputs = json!({"exitCode": "0", "parameters": [{"name": "result", "value": format!("s3://bucket/{id}/result.json")}]});
        let node = json!({
            "id": id, "name": format!("build.shard({number})"), "type": "Pod", "templateName": "step-1", "phase": "Succeeded",
            "startedAt": "2026-01-01T00:00:00Z", "finishedAt": "2026-01-01T00:01:00Z", "progress": "1/1", "outputs": outputs,
        });
        (id, node)
    };
    json!({
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Workflow",
        "metadata": {"name": "build", "namespace": NAMESPACE},
        "spec": {"serviceAccountName": "app-19", "entrypoint": "step-0", "templates": (0..20).map(template).collect::<Vec<_>>()},
        "status": {"phase": phase, "nodes": (0..nodes).map(node).collect::<Value>()},
    })
}

/// `count` entries, of which only the last matches the objects above.
fn entries(count: usize, entry: impl Fn(usize) -> Value) -> Vec<Value> {
    (20..19 + count).chain([19]).map(entry).collect()
}

pub fn image_settings(count: usize) -> Value {
    json!({"allow": entries(count, |n| format!("registry.example.com/team-{n}/**").into())})
}

/// The same, for the policies on what else an operator lends.
pub fn lent_policies() -> [(&'static str, &'static str, Value); 4] {
    let listing = |entry: fn(usize) -> Value| json!({"allow": entries(20, entry)});
    [
        ("reference-scope", "referenceScope", listing(|n| json!({"otherNamespaces": [format!("shared-{n}")]}))),
        ("address-allowlist", "addressAllowlist", listing(|n| format!("https://backend-{n}.internal:8443").into())),
        ("file-allowlist", "fileAllowlist", listing(|n| format!("/var/log/app-{n}/**").into())),
        ("cloud-identity", "cloudIdentity", listing(|n| format!("arn:aws:iam::111122223333:role/app-{n}-*").into())),
    ]
}

pub fn settings_of_eight() -> Value {
    plain_policies().into_iter().chain(lent_policies()).map(|(_, section, settings)| (section, settings)).collect()
}

/// The policies that need no look-up: each one's name, section, and settings of 20 entries.
pub fn plain_policies() -> [(&'static str, &'static str, Value); 4] {
    // The rule that matches is narrowed to the objects' images or namespace, so that all of a policy's work is done.
    let rules = |key: &str, narrowing: (&str, &str), name: fn(usize) -> String| {
        let mut rules = entries(20, |n| json!({key: [name(n)]}));
        rules[19][narrowing.0] = json!([narrowing.1]);
        rules
    };
    let own_images = ("images", "registry.example.com/team-19/**");
    let mut commands = rules("command", own_images, |n| format!("/bin/service-{n}"));
    commands[19]["args"] = json!(["**"]);
    let secrets = rules("secrets", own_images, |n| format!("app-{n}-*"));
    let accounts = rules("serviceAccounts", ("namespaces", "team-*"), |n| format!("app-{n}"));
    [
        ("image-allowlist", "imageAllowlist", image_settings(20)),
        (
            "command-allowlist",
            "commandAllowlist",
            json!({"allow": commands, "denyArgs": ["--trust-remote-code*"], "denyEnv": ["LD_PRELOAD"]}),
        ),
        ("secret-scope", "secretScope", json!({"allow": secrets})),
        ("sa-injection-whitelist", "saInjectionWhitelist", json!({"allow": accounts})),
    ]
}

pub fn combined_settings() -> Value {
    plain_policies().into_iter().map(|(_, section, settings)| (section, settings)).collect()
}

/// The same rules, for the Pod tier of a preset.
pub fn pod_tier_settings() -> Value {
    let rules = combined_settings();
    let allow = json!({
        "images": rules["imageAllowlist"]["allow"],
        "commands": rules["commandAllowlist"]["allow"],
        "secrets": rules["secretScope"]["allow"],
        "serviceAccounts": rules["saInjectionWhitelist"]["allow"],
    });
    json!({"preset": {"name": "argo", "tier": "pods", "allow": allow}})
}

pub fn namespace(number: usize) -> Value {
    let labels = json!({"istio.io/dataplane-mode": "ambient", "kargo.akuity.io/project": "true"});
    json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": format!("team-{number}"), "labels": labels}})
}

pub fn account(namespace: usize, name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name, "namespace": format!("team-{namespace}")}})
}

pub fn sidecar_set(name: &str) -> Value {
    let spec = json!({"selector": {"matchLabels": {"sidecar": name}}, "serviceAccountName": name, "containers": [container(0)]});
    json!({"apiVersion": "apps.kruise.io/v1alpha1", "kind": "SidecarSet", "metadata": {"name": name}, "spec": spec})
}

pub fn cluster_role(name: &str, group: &str, resource: &str, verbs: &[&str]) -> Value {
    let rules = json!([{"apiGroups": [group], "resources": [resource], "verbs": verbs}]);
    json!({"apiVersion": format!("{RBAC}/v1"), "kind": "ClusterRole", "metadata": {"name": name}, "rules": rules})
}

pub fn binding(name: &str, namespace: usize, role: &str, (account_namespace, account): (&str, &str)) -> Value {
    json!({
        "apiVersion": format!("{RBAC}/v1"),
        "kind": "RoleBinding",
        "metadata": {"name": name, "namespace": format!("team-{namespace}")},
        "roleRef": {"apiGroup": RBAC, "kind": "ClusterRole", "name": role},
        "subjects": [{"kind": "ServiceAccount", "name": account, "namespace": account_namespace}],
    })
}
