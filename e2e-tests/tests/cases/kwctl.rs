//! A case, on the real kwctl. Look-ups are replayed from the case's own cluster objects.

use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, ensure};
use deputy_e2e_tests::{Answer, Case, Expect, Suite};
use deputy_testbed::process::{output_of, run};
use deputy_testbed::{Exchange, Response, module_path};
use serde_json::{Value, json};

fn replay_entry(Exchange { operation, mut query, answer }: Exchange) -> Value {
    let tag = match operation.as_str() {
        "get_resource" => "KubernetesGetResource",
        "list_resources_all" => "KubernetesListResourceAll",
        _ => {
            query = json!({"request": query["subject_access_review"], "disable_cache": query["disable_cache"]});
            "KubernetesCanI"
        }
    };
    let response = match answer {
        Ok(payload) => json!({"type": "Success", "payload": payload.to_string()}),
        Err(message) => json!({"type": "Error", "message": message}),
    };
    json!({"type": "Exchange", "request": format!("!{tag} {query}"), "response": response})
}

pub fn gives_the_verdict_and_exact_message(suite: &Suite, case: &Case) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let cluster = Arc::new(case.cluster());
    case.run(&*crate::modules::compiled(&case.policy)?, &case.settings, &cluster)?;
    let replay: Value = cluster.take_exchanges().into_iter().map(replay_entry).collect();
    for (name, content) in
        [("request.json", &case.request()), ("settings.json", &case.settings), ("replay.yaml", &replay)]
    {
        std::fs::write(folder.path().join(name), content.to_string())?;
    }
    // Given a trust config, even an empty one, it doesn't ask Sigstore for one on every run.
    let flags = "run --allow-context-aware --request-path request.json --settings-path settings.json \
            --sigstore-trust-config /dev/null \
            --replay-host-capabilities-interactions replay.yaml";
    let mut kwctl = Command::new("kwctl");
    let output =
        output_of(kwctl.args(flags.split_whitespace()).arg(module_path(&case.policy)).current_dir(&folder), b"")?;
    let (expected, stderr) = (suite.answer(case), String::from_utf8_lossy(&output.stderr));
    if case.expect == Expect::InvalidSettings {
        let line = format!("not valid: {}\n", expected.message.unwrap_or_default());
        ensure!(!output.status.success() && stderr.contains(&line), "it printed {stderr}");
        return Ok(());
    }
    ensure!(output.status.success(), "it failed: {stderr}");
    let answer = Answer::from(Response::of_review(&serde_json::from_slice(&output.stdout)?)?);
    ensure!(answer == expected, "it said {answer:?}");
    Ok(())
}

pub fn reads_each_module_s_metadata() -> Result<()> {
    for name in deputy::modules().map(|module| module.name()) {
        let inspected = run(Command::new("kwctl").args(["inspect", "--output", "yaml"]).arg(module_path(name)), b"")?;
        ensure!(inspected.contains(&format!("io.kubewarden.policy.title: {name}")), "{inspected}");
    }
    Ok(())
}
