//! The chart's nightly audit.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use deputy_testbed::stack::Stack;
use deputy_testbed::{items_at, text_at};
use serde_json::Value;

/// Runs the CronJob's own args as its own account, against the scanner's CRD.
pub fn marks_what_is_new_and_what_failed(stack: &Stack) -> Result<()> {
    let token = stack.said("kubectl create token deputy-audit -n kubewarden", 0)?;
    let kubeconfig = stack.cluster.kubeconfig("nightly", token.trim())?;
    let args =
        stack.said("kubectl get cronjob deputy-audit -n kubewarden -o 'jsonpath={..containers[0].args[*]}'", 0)?;
    let results_of = |more: &str, status| -> Result<Vec<Value>> {
        stack.said(&format!("KUBECONFIG={} deputy {args} {more}", kubeconfig.display()), status)?;
        let report: Value = serde_json::from_str(&stack.said("kubectl get clusterreport deputy-audit-0 -o json", 0)?)?;
        Ok(items_at(&report, "/results").to_vec())
    };
    let new_subjects = |results: &[Value]| {
        let new = results.iter().filter(|result| result["properties"]["new"] == "true");
        new.map(|result| text_at(result, "/properties/subject").to_owned()).collect::<BTreeSet<_>>()
    };
    stack.said("kubectl auth can-i list secrets -A --as=system:serviceaccount:kubewarden:deputy-audit", 1)?;
    let first = results_of("", 0)?;
    ensure!(first[0]["result"] == "pass" && new_subjects(&first).is_empty(), "{first:#?}");
    stack.said("kubectl create rolebinding dana -n shop --clusterrole=edit --user=dana", 0)?;
    ensure!(new_subjects(&results_of("", 0)?).into_iter().eq(["user/dana"]));
    let failed = results_of("--accept=missing.yaml", 2)?;
    ensure!(failed[0]["result"] == "error" && failed.len() > first.len(), "{failed:#?}");
    ensure!(new_subjects(&results_of("", 0)?).is_empty());
    stack.said(
        "kubectl patch clusterrole deputy-audit --type=json -p '[{\"op\": \"remove\", \"path\": \"/rules/0\"}]'",
        0,
    )?;
    ensure!(results_of("", 1)?[0]["result"] == "error", "a partial run looks clean");

    let script = "deputy audit --live --output policyreport > reports.json || true
        kubectl apply --server-side --force-conflicts --validate=strict -f reports.json
        if kubectl get crd clusterpolicyreports.wgpolicyk8s.io; then
            deputy audit --live --output policyreport --report-kind policyreport > older.json || true
            kubectl create --validate=strict -f older.json
        else echo SKIPPED; fi";
    if stack.said(script, 0)?.contains("SKIPPED") {
        eprintln!("SKIPPED: Kubewarden's manifests lack the older CRD of reports, so that format was not checked");
    }
    Ok(())
}
