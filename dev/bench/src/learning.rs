//! How `deputy learn` grows, and what SARIF costs beside text.

use anyhow::Result;
use serde_json::{Value, json};

use crate::command::medians;
use crate::race::{goal, table};

/// Each has its own image, command, Secret and account.
fn app(number: usize) -> Value {
    let name = format!("app-{number}");
    let container = json!({
        "name": "app",
        "image": format!("registry.example.com/{name}:1"),
        "command": [format!("/bin/{name}"), "--port=8080"],
        "envFrom": [{"secretRef": {"name": name}}],
    });
    let spec = json!({"template": {"spec": {"serviceAccountName": name, "containers": [container]}}});
    let metadata = json!({"name": name, "namespace": format!("team-{}", number % 50)});
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": spec})
}

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let write =
        |count| std::fs::write(folder.path().join("apps.json"), (0..count).map(app).collect::<Value>().to_string());
    table("`deputy learn`", &["Apps", "Seconds", "Peak MB"]);
    for count in [500, 5_000, 50_000] {
        write(count)?;
        let (seconds, megabytes) = medians(folder.path(), "learn apps.json", 0)?;
        println!("| {count} | {seconds:.2} | {megabytes:.0} |");
    }

    let rules =
        json!([{"apiGroups": ["apps"], "apiVersions": ["v1"], "resources": ["deployments"], "operations": ["CREATE"]}]);
    let nothing = json!({"allow": []});
    let settings = json!({"imageAllowlist": {"allow": ["nginx"]}, "commandAllowlist": nothing, "secretScope": nothing, "saInjectionWhitelist": nothing});
    let spec = json!({"module": "deputy", "rules": rules, "settings": settings});
    let policy = json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "spec": spec});
    std::fs::write(folder.path().join("policy.json"), policy.to_string())?;
    write(10_000)?;
    table("`deputy check` with 40,000 findings", &["Output", "Seconds", "Peak MB", "× text", "Goal"]);
    let measure =
        |format| medians(folder.path(), &format!("check --policies policy.json --output {format} apps.json"), 1);
    let (text, sarif) = (measure("text")?, measure("sarif")?);
    println!("| text | {:.2} | {:.0} | | |", text.0, text.1);
    println!("| sarif | {:.2} | {:.0} | {:.2} | {} |", sarif.0, sarif.1, sarif.1 / text.1, goal(sarif.1 / text.1, 2.0));
    Ok(())
}
