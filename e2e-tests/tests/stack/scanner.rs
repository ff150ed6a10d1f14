//! Kubewarden's audit scanner, under its own account, against `deputy check --live`.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use deputy_testbed::stack::Stack;
use deputy_testbed::{items_at, text_at};
use serde_json::Value;

pub fn agrees_with_check(stack: &Stack) -> Result<()> {
    let json_of = |script: &str, status| -> Result<Value> {
        stack.said(&format!("{script} > answer.json"), status)?;
        Ok(serde_json::from_slice(&std::fs::read(stack.path("answer.json"))?)?)
    };
    let token = stack.said("kubectl create token audit-scanner --namespace=kubewarden", 0)?;
    stack.cluster.kubeconfig("scanner", token.trim())?;
    let pods = json_of("kubectl get pods --namespace=kubewarden -l kubewarden/policy-server --output=json", 0)?;
    let server = format!("https://{}:8443", text_at(&pods, "/items/0/status/podIP"));
    stack.said(
        &format!(
            "KUBECONFIG=scanner.kubeconfig audit-scanner --loglevel=info --report-kind=openreports --insecure-ssl --policy-server-url={server}"
        ),
        0,
    )?;

    let mut scanned = BTreeSet::new();
    for report in items_at(&json_of("kubectl get reports,clusterreports -A --output=json", 0)?, "/items") {
        let [kind, namespace, name] =
            ["kind", "namespace", "name"].map(|key| text_at(&report["scope"], &format!("/{key}")));
        let resource =
            if namespace.is_empty() { format!("{kind} {name}") } else { format!("{kind} {namespace}/{name}") };
        for result in items_at(report, "/results").iter().filter(|result| result["result"] != "pass") {
            scanned.insert(format!("{resource} by {}", text_at(result, "/policy").trim_start_matches("clusterwide-")));
        }
    }

    let policies = json_of("kubectl get clusteradmissionpolicies --output=json", 0)?;
    let is_audited = |name: &Value| {
        items_at(&policies, "/items")
            .iter()
            .any(|one| one["metadata"]["name"] == *name && one["spec"]["backgroundAudit"] == true)
    };
    let mut checked = BTreeSet::new();
    for result in items_at(&json_of("deputy check --live --output=json", 1)?, "/results") {
        for finding in
            items_at(result, "/findings").iter().filter(|one| one["level"] == "denial" && is_audited(&one["policy"]))
        {
            checked.insert(format!("{} by {}", text_at(result, "/resource"), text_at(finding, "/policy")));
        }
    }
    ensure!(
        !scanned.is_empty() && scanned == checked,
        "the scanner fails {scanned:#?}, and `check --live` {checked:#?}"
    );
    let ordinary: Vec<_> = scanned.iter().filter(|one| !one.contains(deputy_e2e_tests::HARM)).collect();
    ensure!(ordinary.is_empty(), "audits fail ordinary work: {ordinary:#?}");
    Ok(())
}
