//! Every typed field in `fields.tsv`: a listed value is accepted, and an unlisted one denied by name.

use std::sync::Arc;

use anyhow::{Result, bail};
use deputy_e2e_tests::complete;
use deputy_json::path::{Step, first_step};
use deputy_testbed::{AdmissionRequest, Modules, repository};
use serde_json::{Value, json};

fn planted(path: &str, value: Value) -> Value {
    match first_step(path) {
        None => value,
        Some((Step::Items, rest)) => json!([planted(rest, value)]),
        Some((Step::Values, rest)) => json!({"key": planted(rest, value)}),
        Some((Step::Key(key), rest)) => json!({key: planted(rest, value)}),
    }
}

#[test]
fn every_field_is_judged() -> Result<()> {
    let (mut modules, cluster) = (Modules::default(), Arc::default());
    let table = std::fs::read_to_string(repository("e2e-tests/fields.tsv"))?;
    assert!(table.lines().count() > 6_000);
    for row in table.lines().skip(1) {
        let [api_version, kind, carrier, path] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("a bad row: {row}")
        };
        let (policy, settings) = match carrier {
            "image" => ("image-allowlist", json!({"allow": ["listed"]})),
            "command" => ("command-allowlist", json!({"allow": [{"command": ["listed"]}]})),
            "secret" => ("secret-scope", json!({"allow": [{"secrets": ["listed"]}]})),
            "pullSecret" => ("secret-scope", json!({"allow": [], "pullSecrets": ["listed"]})),
            _ => ("sa-injection-whitelist", json!({"allow": [{"serviceAccounts": ["listed"]}]})),
        };
        for name in ["listed", "planted"] {
            let mut object = planted(path, if carrier == "command" { json!([name]) } else { json!(name) });
            (object["apiVersion"], object["kind"]) = (api_version.into(), kind.into());
            let request = AdmissionRequest::create(&complete(&object));
            let message = modules.get(policy)?.validate(&request, &settings, &cluster)?.message;
            assert_eq!(
                message.as_ref().map(|message| message.contains(name)),
                (name == "planted").then_some(true),
                "{row}: {message:?}"
            );
        }
    }
    Ok(())
}
