//! Many tenants, each with an image, a command, a Secret and an account that no pattern of another's covers.

use serde_json::{Value, json};

pub fn pod_spec(number: usize) -> Value {
    let own = format!("{:06x}", number * 7_919 + 1);
    let container = json!({
        "name": "app",
        "image": format!("registry.example.com/app-{own}:1"),
        "args": [format!("--id={own}")],
        "envFrom": [{"secretRef": {"name": format!("db-{own}")}}],
    });
    json!({"serviceAccountName": format!("run-{own}"), "containers": [container]})
}

/// As a stream of JSON. Every tenth has a WorkflowTemplate too, which turns on the `argo` preset.
pub fn objects(tenants: usize) -> String {
    let (rbac, mut all) = ("rbac.authorization.k8s.io", Vec::new());
    let rules =
        json!([{"apiGroups": ["", "apps"], "resources": ["pods", "deployments"], "verbs": ["create", "patch"]}]);
    all.push(json!({"apiVersion": format!("{rbac}/v1"), "kind": "ClusterRole", "metadata": {"name": "deploy"}, "rules": rules}));
    let bind = |name: &str, namespace: Option<&str>, role: &str, subject: Value| {
        let kind = if namespace.is_some() { "RoleBinding" } else { "ClusterRoleBinding" };
        let (metadata, role) =
            (json!({"name": name, "namespace": namespace}), json!({"kind": "ClusterRole", "name": role}));
        json!({"apiVersion": format!("{rbac}/v1"), "kind": kind, "metadata": metadata, "roleRef": role, "subjects": [subject]})
    };
    for name in (0..10).map(|number| format!("operator-{number}")) {
        all.push(bind(&name, None, "deploy", json!({"kind": "ServiceAccount", "namespace": name, "name": "operator"})));
    }
    for number in 0..tenants {
        let (team, spec) = (format!("team-{number}"), pod_spec(number));
        let metadata = json!({"name": "app", "namespace": team});
        let labels = json!({"pod-security.kubernetes.io/enforce": "baseline"});
        all.push(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": team, "labels": labels}}));
        all.push(bind("developers", Some(&team), "deploy", json!({"kind": "Group", "name": team})));
        all.push(bind(
            "app",
            Some(&team),
            "view",
            json!({"kind": "ServiceAccount", "name": spec["serviceAccountName"], "namespace": team}),
        ));
        all.push(json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": {"template": {"spec": spec}}}));
        if number.is_multiple_of(10) {
            let templates = json!({"templates": [{"name": "main", "container": spec["containers"][0]}]});
            all.push(json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "WorkflowTemplate", "metadata": metadata, "spec": templates}));
        }
    }
    all.iter().map(|object| format!("{object}\n")).collect()
}
