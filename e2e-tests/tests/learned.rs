//! Learned values, through the chart.

use std::process::Command;

use anyhow::Result;
use deputy_e2e_tests::helm;
use deputy_testbed::process::output_of;
use deputy_testbed::{cli_path, fleet, items_at, text_at};
use serde_json::{Value, json};

fn deputy(arguments: &str, policies: &str, objects: &str) -> Result<String> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("policies.yaml"), policies)?;
    let mut command = Command::new(cli_path());
    Ok(String::from_utf8(
        output_of(command.args(arguments.split(' ')).current_dir(folder.path()), objects.as_bytes())?.stdout,
    )?)
}

/// Each finding's resource, level and code.
fn findings(values: &str, flags: &str, user: &str, objects: &str) -> Result<Vec<String>> {
    let policies = helm(&["template", flags], values)?;
    let report: Value =
        serde_json::from_str(&deputy(&format!("check -o json -p policies.yaml --user {user} -"), &policies, objects)?)?;
    anyhow::ensure!(report["errors"] == json!([]), "{}", report["errors"]);
    let of_result = |result: &Value| {
        let line =
            |finding: &Value| format!("{} {} {}", text_at(result, "/resource"), finding["level"], finding["code"]);
        items_at(result, "/findings").iter().map(line).collect::<Vec<_>>()
    };
    Ok(items_at(&report, "/results").iter().flat_map(of_result).collect())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn shards_change_no_verdict() -> Result<()> {
    let values = deputy("learn -o values -", "", &fleet::objects(40))?;
    // Each tenant's own objects, those of a new one, and each one's in its neighbour's namespace.
    let objects = [fleet::objects(41), fleet::objects(40).replace("team-", "team-1")].concat();
    for rollout in ["action=deny", "enforceNamespaces={team-10,team-11,team-40}"] {
        let with = |count| {
            findings(
                &values,
                &format!("--set={rollout},policies.learned.shards={count},presets.argo.shards={count}"),
                "dev",
                &objects,
            )
        };
        let whole = with(1)?;
        assert!(
            whole.iter().any(|line| line.contains("team-40/") && line.contains("denial"))
                && !whole.iter().any(|line| line.contains("team-2/"))
        );
        assert_eq!(with(7)?, whole);
    }
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn only_what_a_controller_makes_is_left_to_a_pod_tier() -> Result<()> {
    let model = json!({"apiVersion": "llm.nebari.dev/v1alpha1", "kind": "LLMModel", "metadata": {"name": "a", "namespace": "llm"}, "spec": {}});
    let values = deputy("learn -o values -", "", &model.to_string())?;
    let owners = json!([{"kind": "LLMModel", "name": "b", "controller": true}]);
    let template = json!({"metadata": {"labels": {"app.kubernetes.io/name": "llmmodel"}}, "spec": {"containers": [{"image": "ghcr.io/llm-d/llm-d-cuda:1"}]}});
    let metadata = json!({"name": "b", "namespace": "llm", "ownerReferences": owners});
    let made =
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": {"template": template}})
            .to_string();
    let operator = "system:serviceaccount:llm:operator";
    for (flags, user, object, is_accepted) in [
        ("", operator, made.clone(), true),
        ("", "dev", made.clone(), false),
        ("", operator, made.replace("ownerReferences", "other"), false),
        ("", operator, made.replace("llmmodel", "web"), false),
        (",presets.nebari.enabled=false", operator, made.clone(), false),
        (",presets.nebari.action=warn", operator, made.clone(), false),
        (",presets.nebari.namespaces={other}", operator, made.clone(), false),
    ] {
        assert_eq!(
            findings(&values, &format!("--set=action=deny{flags}"), user, &object)?.is_empty(),
            is_accepted,
            "{flags} {user} {object}"
        );
    }
    Ok(())
}
