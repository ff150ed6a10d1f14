//! `deputy check` with the RBAC policies, as the cluster grows.

use anyhow::Result;
use serde_json::{Value, json};

use crate::command::measure;
use crate::objects;
use crate::race::{goal, table};

/// A tenant's namespace, roles, bindings and workflow. In one of a hundred, they give too much.
fn tenant(number: usize) -> Vec<Value> {
    let (namespace, name) = (format!("team-{number}"), format!("role-{number}"));
    let verb = if number.is_multiple_of(100) { "delete" } else { "get" };
    let mut role = objects::cluster_role(&name, "", "secrets", &[verb]);
    (role["kind"], role["metadata"]["namespace"]) = ("Role".into(), namespace.clone().into());
    let mut to_role = objects::binding("controller", number, &name, ("kargo", "kargo-controller"));
    to_role["roleRef"]["kind"] = "Role".into();
    let spec = json!({"serviceAccountName": "runner", "templates": [{"name": "a", "container": {"image": "busybox"}}]});
    let metadata = json!({"name": "build", "namespace": namespace});
    vec![
        objects::namespace(number),
        role,
        to_role,
        objects::cluster_role(&name, "", if verb == "get" { "configmaps" } else { "secrets" }, &[verb]),
        objects::binding("runner", number, &name, (&namespace, "runner")),
        json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "metadata": metadata, "spec": spec}),
    ]
}

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("namespace.json"), objects::namespace(0).to_string())?;
    let title = "`deputy check` on tenants with a Workflow, a Role, a ClusterRole and two bindings each";
    table(title, &["Module", "Seconds for 500", "For 5,000", "For 50,000", "Largest step", "Goal"]);
    for (module, settings) in [
        ("executor-rbac", json!({"executors": [{"namespace": "team-*", "name": "runner"}]})),
        ("controller-secret-access", json!({})),
    ] {
        let all = json!([{"apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*"], "operations": ["*"]}]);
        let metadata =
            deputy_testbed::read_yaml(&deputy_testbed::repository(&format!("policies/{module}/metadata.yml")))?;
        let granted = metadata.first().map(|metadata| &metadata["contextAwareResources"]);
        let spec = json!({"module": module, "rules": all, "contextAwareResources": granted, "settings": settings});
        let policy = json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "spec": spec});
        std::fs::write(folder.path().join("policy.json"), policy.to_string())?;
        let seconds_for = |count: usize| -> Result<f64> {
            let manifests: String = (0..count).flat_map(tenant).map(|object| format!("{object}\n")).collect();
            std::fs::write(folder.path().join("manifests"), manifests)?;
            Ok(measure(folder.path())?.0)
        };
        let (small, medium, large) = (seconds_for(500)?, seconds_for(5_000)?, seconds_for(50_000)?);
        let step = (medium / small).max(large / medium);
        println!("| {module} | {small:.2} | {medium:.2} | {large:.2} | {step:.1} × | {} |", goal(step, 15.0));
    }
    Ok(())
}
