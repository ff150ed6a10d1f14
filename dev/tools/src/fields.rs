//! `e2e-tests/fields.tsv`: the typed fields that name an image, a command, a Secret or a ServiceAccount.
//!
//! It goes by the schemas' keys alone, and not by the packs, so that the sweep finds what a pack has missed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use deputy_testbed::{items_at, read_yaml, repository, text_at};
use deputy_workload::{Kind, api_version};
use serde_json::Value;

const HEADER: &str = "apiVersion\tkind\tcarrier\tpath\n";

/// By apiVersion and kind, each field's path and what it carries.
type Table = BTreeMap<(String, String), BTreeSet<(String, String)>>;

pub fn update(files: &[PathBuf]) -> Result<()> {
    let mut found = Table::new();
    for file in files {
        for document in read_yaml(file)? {
            add_definition(&document, &mut found);
            add_open_api(&document, &mut found);
        }
    }
    ensure!(!found.is_empty(), "the files define no kind that a pack declares");
    println!("read {} versions of kinds", found.len());

    let path = repository("e2e-tests/fields.tsv");
    let mut table = Table::new();
    for row in std::fs::read_to_string(&path)?.lines().skip(1) {
        if let [api_version, kind, carrier, field] = row.split('\t').collect::<Vec<_>>()[..] {
            table.entry((api_version.into(), kind.into())).or_default().insert((field.into(), carrier.into()));
        }
    }
    table.extend(found);
    let mut text = HEADER.to_owned();
    for ((api_version, kind), fields) in table {
        text.extend(fields.iter().map(|(field, carrier)| format!("{api_version}\t{kind}\t{carrier}\t{field}\n")));
    }
    Ok(std::fs::write(path, text)?)
}

fn add_definition(crd: &Value, table: &mut Table) {
    for version in items_at(crd, "/spec/versions").iter().filter(|version| version["served"] == true) {
        let name = [text_at(crd, "/spec/group"), text_at(version, "/name"), text_at(crd, "/spec/names/kind")];
        add_kind(name, &version["schema"]["openAPIV3Schema"], crd, table);
    }
}

fn add_open_api(document: &Value, table: &mut Table) {
    for schema in document["definitions"].as_object().into_iter().flat_map(|all| all.values()) {
        for name in items_at(schema, "/x-kubernetes-group-version-kind") {
            add_kind(["/group", "/version", "/kind"].map(|key| text_at(name, key)), schema, document, table);
        }
    }
}

fn add_kind([group, version, kind]: [&str; 3], schema: &Value, document: &Value, table: &mut Table) {
    if Kind::find(group, kind).is_none() {
        return;
    }
    let fields = table.entry((api_version(group, version), kind.into())).or_default();
    for key in ["spec", "template"] {
        walk(&schema["properties"][key], key, document, fields);
    }
}

fn walk(schema: &Value, path: &str, document: &Value, fields: &mut BTreeSet<(String, String)>) {
    let referenced = schema["$ref"].as_str().and_then(|target| document.pointer(target.trim_start_matches('#')));
    let schema = referenced.unwrap_or(schema);
    if schema["type"] == "string"
        && let Some((field, carrier)) = carrier_of(path)
    {
        fields.insert((field.into(), carrier.into()));
    }
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        walk(property, &format!("{path}.{key}"), document, fields);
    }
    for (key, step) in [("items", "[]"), ("additionalProperties", ".*")] {
        if schema[key].is_object() {
            walk(&schema[key], &format!("{path}{step}"), document, fields);
        }
    }
}

/// `path` leads to a string. A command is its whole list.
fn carrier_of(path: &str) -> Option<(&str, &'static str)> {
    let mut keys = path.rsplit('.');
    let (key, parent, grandparent) = (keys.next()?, keys.next()?, keys.next().unwrap_or_default());
    let carrier = match (parent, key) {
        (_, "command[]") => return Some((path.strip_suffix("[]")?, "command")),
        // A block device's image.
        ("rbd", "image") => return None,
        (_, "image" | "images[]" | "hotUpgradeEmptyImage") | ("image", "reference") => "image",
        ("imagePullSecrets[]", "name") | (_, "imagePullSecrets[]" | "pullSecrets[]") => "pullSecret",
        (_, "serviceAccount" | "serviceAccountName" | "taskServiceAccountName") => "serviceAccount",
        (_, "secretName") | ("secret" | "secrets[]" | "secretRef" | "secretKeyRef", "name") => "secret",
        (_, "name") if parent.ends_with("Secret") || parent.ends_with("SecretRef") => "secret",
        ("*", "name") if grandparent.ends_with("SecretKeyRefs") => "secret",
        _ if key.ends_with("SecretName") => "secret",
        _ => return None,
    };
    Some((path, carrier))
}
