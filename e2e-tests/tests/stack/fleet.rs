//! Installs and upgrades the learned values of many tenants.

use anyhow::{Result, ensure};
use deputy_testbed::stack::Stack;
use deputy_testbed::{fleet, text_at};
use serde_json::json;

use crate::month::may_run;

/// Their rules don't fit into one PolicyServer.
pub fn two_thousand_tenants() -> Result<()> {
    let stack = Stack::start(&[])?;
    let spec = json!({"image": "policy-server", "replicas": 1, "serviceAccountName": "policy-server", "insecureSources": [stack.registry.host]});
    stack.write("server.json", json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "PolicyServer", "metadata": {"name": "second"}, "spec": spec}).to_string())?;
    stack.write("cluster.json", fleet::objects(2_000))?;
    stack.said("kubectl create -f server.json && deputy learn --any-tag -o values --registry $REGISTRY cluster.json > values.yaml", 0)?;
    ensure!(stack.said("helm template deputy $CHART -f values.yaml", 1)?.contains("policyServers"));
    stack.said("echo 'policyServers: [default, second]' >> values.yaml", 0)?;
    let tenants = [1, 2, 1_999];
    for number in tenants {
        let account = text_at(&fleet::pod_spec(number), "/serviceAccountName").to_owned();
        stack.said(
            &format!(
                "kubectl create namespace team-{number} && kubectl create serviceaccount {account} -n team-{number}"
            ),
            0,
        )?;
    }
    for (flags, enforced) in [("", 0), ("--set enforceNamespaces={team-1}", 1), ("--set action=deny", 3)] {
        let start = std::time::Instant::now();
        stack.said(
            &format!(
                "helm upgrade --install deputy $CHART -f values.yaml {flags} > /dev/null && deputy wait --timeout=15m"
            ),
            0,
        )?;
        for (position, number) in tenants.into_iter().enumerate() {
            let (team, mut others) = (format!("team-{number}"), fleet::pod_spec(number));
            ensure!(may_run(&stack, &team, others.clone())?, "{team} can't run its own app after {flags}");
            others["containers"] = fleet::pod_spec(7)["containers"].take();
            ensure!(may_run(&stack, &team, others)? == (position >= enforced), "{team} is wrong after {flags}");
        }
        let sizes = stack.said(
            "kubectl get secrets -l owner=helm,status=deployed -o 'jsonpath={..data.release}' | base64 -d | wc -c",
            0,
        )?;
        println!(
            "with {flags:?}: in force after {:.0?}, and Helm's Secret has {} bytes",
            start.elapsed(),
            sizes.trim()
        );
    }
    Ok(())
}
