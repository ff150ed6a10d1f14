//! `deputy audit` on a large cluster.

use anyhow::Result;
use serde_json::{Value, json};

use crate::command::medians;
use crate::race::{goal, table};
use crate::{objects, teaching};

const RBAC: &str = "rbac.authorization.k8s.io";

const DEFINITIONS: usize = 300;

#[derive(Debug, Clone, Copy)]
enum Shape {
    Plain,
    /// The same, with a tenth of the CRDs.
    FewKinds,
    /// Each namespace has a binding for `system:authenticated`.
    Everyone,
    /// Each operator adds a role to `edit`, which each tenant has.
    Aggregated,
}

impl Shape {
    fn objects(self, namespaces: usize) -> Vec<Value> {
        let bind = |role: &str, number: usize, group: String| {
            let mut binding = objects::binding("more", number, role, ("", ""));
            binding["subjects"] = json!([{"kind": "Group", "name": group}]);
            binding
        };
        let part = |number: usize| {
            let mut role = objects::cluster_role(
                &format!("part-{number}"),
                &format!("group{number}.example.com"),
                "monitors",
                &["create", "patch"],
            );
            role["metadata"]["labels"] = json!({format!("{RBAC}/aggregate-to-edit"): "true"});
            role
        };
        match self {
            Self::Plain | Self::FewKinds => Vec::new(),
            Self::Everyone => {
                (0..namespaces).map(|number| bind("view", number, "system:authenticated".into())).collect()
            }
            Self::Aggregated => (0..DEFINITIONS)
                .map(part)
                .chain((0..namespaces).map(|number| bind("edit", number, format!("team-{number}"))))
                .collect(),
        }
    }
}

/// Its editor may write the built-in workloads and two operators' kinds. One account reads its Secrets, and another
/// deploys next door, so that there are chains.
fn tenant(number: usize, count: usize, definitions: usize) -> Vec<Value> {
    let name = format!("team-{number}");
    let mut editor = objects::binding("editor", number, &format!("editor-{}", number % definitions), ("", ""));
    editor["subjects"] = json!([{"kind": "Group", "name": name}]);
    let next_door = if number.is_multiple_of(10) { (number + 1) % count } else { number };
    let deployment = |app: usize| {
        let container =
            json!({"name": "app", "image": objects::image(app), "envFrom": [{"secretRef": {"name": "db"}}]});
        let spec = json!({"template": {"spec": {"serviceAccountName": "reader", "containers": [container]}}});
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": format!("app-{app}"), "namespace": name}, "spec": spec})
    };
    let own = [
        objects::namespace(number),
        objects::account(number, "reader"),
        objects::account(number, "deployer"),
        editor,
        objects::binding("reader", number, "read-secrets", (&name, "reader")),
        objects::binding(&format!("deployer-{number}"), next_door, "deploy", (&name, "deployer")),
    ];
    own.into_iter().chain((0..5).map(deployment)).collect()
}

fn editor(number: usize) -> Value {
    let groups =
        ["".into(), "apps".into(), "batch".into(), format!("group{number}.example.com"), "group0.example.com".into()];
    let resources = ["pods", "deployments", "statefulsets", "daemonsets", "jobs", "cronjobs", "monitors"];
    let rules = json!([{"apiGroups": groups, "resources": resources, "verbs": ["get", "create", "patch"]}]);
    json!({"apiVersion": format!("{RBAC}/v1"), "kind": "ClusterRole", "metadata": {"name": format!("editor-{number}")}, "rules": rules})
}

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let rules = json!([{"apiGroups": ["", "apps", "batch"], "apiVersions": ["v1"], "resources": ["*"], "operations": ["CREATE", "UPDATE"]}]);
    let spec = json!({"module": "deputy", "rules": rules, "settings": objects::combined_settings()});
    let policy = json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "metadata": {"name": "all"}, "spec": spec});
    let shared = [
        policy,
        objects::cluster_role("read-secrets", "", "secrets", &["get"]),
        objects::cluster_role("deploy", "apps", "deployments", &["create", "delete"]),
    ];

    table(
        "`deputy audit`, with four policies on the built-in workloads",
        &["Shape", "Namespaces", "Workloads", "Seconds", "Goal", "Peak MB", "Goal"],
    );
    for (shape, count) in [Shape::FewKinds, Shape::Plain, Shape::Everyone, Shape::Aggregated]
        .into_iter()
        .flat_map(|shape| [(shape, 2_000), (shape, 20_000)])
    {
        let kinds = if matches!(shape, Shape::FewKinds) { DEFINITIONS / 10 } else { DEFINITIONS };
        let all = (0..kinds).flat_map(|number| [teaching::definition(number), editor(number)]).chain(shared.clone());
        let all = all.chain((0..count).flat_map(|number| tenant(number, count, kinds))).chain(shape.objects(count));
        std::fs::write(
            folder.path().join("cluster.json"),
            all.map(|object| format!("{object}\n")).collect::<String>(),
        )?;
        let (seconds, megabytes) = medians(folder.path(), "audit cluster.json", 1)?;
        let scale = if count == 2_000 { 1.0 } else { 15.0 };
        let goals = (goal(seconds, 5.0 * scale), goal(megabytes, 250.0 * scale));
        println!("| {shape:?} | {count} | {} | {seconds:.2} | {} | {megabytes:.0} | {} |", 5 * count, goals.0, goals.1);
    }
    Ok(())
}
