//! `deputy teach` on many CRDs, and what a large taught kind costs in a module.

use anyhow::Result;
use deputy_testbed::AdmissionRequest;
use serde_json::{Map, Value, json};

use crate::command::medians;
use crate::objects;
use crate::race::{Host, Target, goal, table};

const DEFINITIONS: usize = 300;

fn described(properties: Value) -> Value {
    json!({"type": "object", "description": "Says how one part of the operator's work is done. ".repeat(2), "properties": properties})
}

/// Like Prometheus's: containers, and dozens of endpoints with Secrets, among many fields that name nothing.
pub fn definition(number: usize) -> Value {
    let text = json!({"type": "string", "description": "A setting that the operator passes on as it is written here."});
    let list = |items: &Value| json!({"type": "array", "items": items});
    let reference = described(json!({"name": text, "key": text, "optional": {"type": "boolean"}}));
    let mut endpoint: Map<_, _> = (0..25).map(|n| (format!("option{n}"), text.clone())).collect();
    endpoint.extend(["passwordSecret", "keySecret", "tokenSecret"].map(|key| (key.into(), reference.clone())));
    let mut spec: Map<_, _> =
        (0..26).map(|n| (format!("endpoints{n}"), list(&described(endpoint.clone().into())))).collect();
    let container = described(json!({"name": text, "image": text, "command": list(&text), "args": list(&text)}));
    spec.extend([
        ("sidecars".into(), list(&container)),
        ("image".into(), text.clone()),
        ("serviceAccountName".into(), text),
    ]);
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": described(json!({"spec": described(spec.into())}))}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("monitors.group{number}.example.com")},
        "spec": {"group": format!("group{number}.example.com"), "scope": "Namespaced", "names": {"kind": "Monitor", "plural": "monitors"}, "versions": [version]},
    })
}

pub fn run(embedded: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let list =
        json!({"apiVersion": "v1", "kind": "List", "items": (0..DEFINITIONS).map(definition).collect::<Value>()});
    let yaml = serde_norway::to_string(&list)?;
    std::fs::write(folder.path().join("crds.yaml"), &yaml)?;
    let (seconds, megabytes) = medians(folder.path(), "teach crds.yaml", 0)?;
    table("`deputy teach` on one YAML list", &["CRDs", "MB in all", "Seconds", "Goal", "Peak MB", "Goal"]);
    println!(
        "| {DEFINITIONS} | {} | {seconds:.2} | {} | {megabytes:.0} | {} |",
        yaml.len() / 1_000_000,
        goal(seconds, 5.0),
        goal(megabytes, 500.0)
    );

    let taught = deputy_teach::teach(&[deputy_manifests::File::parse("", definition(0).to_string().into())]);
    let paths: usize = taught
        .resources
        .iter()
        .filter_map(Value::as_object)
        .flat_map(Map::values)
        .filter_map(Value::as_array)
        .map(Vec::len)
        .sum();
    let with_kind = |(name, _, mut settings): (&str, &str, Value)| {
        settings["customResources"] = taught.resources.clone().into();
        Target::policy(name, settings)
    };
    let policies = objects::plain_policies().into_iter().chain([("deputy", "", objects::combined_settings())]);
    let targets: Vec<_> = [Target::probe("floor", json!({}))].into_iter().chain(policies.map(with_kind)).collect();
    let pod = objects::pod(3);
    let spec = json!({"sidecars": pod["spec"]["containers"], "endpoints0": [{"keySecret": {"name": "app-19-db"}}]});
    let request = AdmissionRequest::create(
        &json!({"apiVersion": "group0.example.com/v1", "kind": "Monitor", "metadata": pod["metadata"], "spec": spec}),
    );
    let host = Host::start(&targets, &[], embedded)?;
    let medians = host.race(&targets.iter().collect::<Vec<_>>(), &request, 1_500)?;
    table(&format!("A taught kind of {paths} paths, on {}", host.name()), &["Module", "ms", "× floor", "Goal"]);
    for (target, own) in targets.iter().zip(&medians) {
        println!("| {} | {own:.2} | {:.2} | {} |", target.label, own / medians[0], goal(own / medians[0], 1.3));
    }
    Ok(())
}
