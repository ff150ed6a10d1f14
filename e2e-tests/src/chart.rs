//! Renders the chart with helm.

use std::process::Command;

use anyhow::Result;
use deputy_testbed::process::run;
use deputy_testbed::repository;

/// `command` is `template`, or another that takes a release and a chart.
pub fn helm(command: &[&str], values: &str) -> Result<String> {
    let mut helm = Command::new("helm");
    helm.args(command).args(["deputy", "chart", "--set=registry=registry.example.com/deputy", "--values=-"]);
    run(helm.current_dir(repository("")), values.as_bytes())
}
