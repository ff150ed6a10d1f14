//! The presets' cases, through `helm template | deputy check`. CONTRIBUTING.md has their format.

use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};
use deputy_e2e_tests::{complete, helm};
use deputy_testbed::process::output_of;
use deputy_testbed::{cli_path, items_at, pack_files, read_yaml, repository, text_at};
use libtest_mimic::{Arguments, Trial};
use serde_json::Value;

fn run(group: &Value, case: &Value) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut values = group["values"].clone();
    values["action"] = "deny".into();
    std::fs::write(folder.path().join("policies.yaml"), helm(&["template"], &values.to_string())?)?;
    let cluster: Value = items_at(group, "/cluster").iter().map(complete).collect();
    std::fs::write(folder.path().join("cluster.json"), cluster.to_string())?;

    let user = text_at(case, "/user");
    let user = group["users"][user].as_str().unwrap_or(if user.is_empty() { "dev" } else { user });
    let mut check = Command::new(cli_path());
    check.args("check --policies policies.yaml --cluster cluster.json -".split(' ')).current_dir(&folder);
    check.arg(if user == "audit" { "--stored".into() } else { format!("--user={user}") });
    let output = output_of(&mut check, complete(&case["object"]).to_string().as_bytes())?;
    let said = String::from_utf8([output.stdout, output.stderr].concat())?;
    let is_right = match case["denied"].as_str() {
        Some(words) => output.status.code() == Some(1) && said.contains(words),
        None => output.status.success() && said.contains("1 judged"),
    };
    ensure!(is_right, "it said {said}");
    Ok(())
}

fn main() -> Result<ExitCode> {
    let mut trials = Vec::new();
    let for_all = ("tenants".into(), repository("e2e-tests/presets/tenants.yaml"));
    for (preset, path) in pack_files("cases.yaml")?.into_iter().chain([for_all]) {
        for group in &*read_yaml(&path)?.leak() {
            for case in items_at(group, "/cases") {
                let title = format!("{preset}::{}", text_at(case, "/name").replace(' ', "_"));
                // They need helm: `make cluster-test` runs them.
                trials.push(Trial::test(title, move || Ok(run(group, case)?)).with_ignored_flag(true));
            }
        }
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}
