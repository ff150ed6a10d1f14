//! The guide, and then what a month brings. After each event, good writes pass and bad ones are refused.

use anyhow::{Result, ensure};
use deputy_testbed::guide::{self, Step};
use deputy_testbed::process::eventually;
use deputy_testbed::stack::Stack;
use deputy_testbed::{fleet, items_at, repository, text_at};
use serde_json::{Value, json};

const BAD: &str = "docker.io/someone/tool:1";

/// The one command of the platform team's.
fn update(stack: &Stack, more: &str) -> Result<String> {
    stack.said(&format!("deputy learn --live --any-tag --update values.yaml {more} && helm upgrade deputy $CHART --reuse-values -f values.yaml && deputy wait"), 0)
}

fn deploy(stack: &Stack, team: &str, app: &str) -> Result<()> {
    let script = format!(
        "kubectl create deployment {app} -n {team} --image=registry.example.com/{team}/{app}:1 && kubectl rollout status deployment/{app} -n {team}"
    );
    stack.said(&script, 0).map(drop)
}

/// An error unless a policy has had its say.
fn is_accepted(stack: &Stack, path: &str, object: &Value) -> Result<bool> {
    match stack.cluster.api.send("POST", &format!("{path}?dryRun=All"), object) {
        Err(error) if error.to_string().contains("denied the request: [") => Ok(false),
        answer => answer.map(|_| true),
    }
}

fn may_run(stack: &Stack, team: &str, spec: Value) -> Result<bool> {
    is_accepted(
        stack,
        &format!("/api/v1/namespaces/{team}/pods"),
        &json!({"metadata": {"name": "probe"}, "spec": spec}),
    )
}

fn only_first_runs(stack: &Stack, team: &str, [good, bad]: [&str; 2]) -> Result<()> {
    let runs = |image| may_run(stack, team, json!({"containers": [{"name": "app", "image": image}]}));
    eventually(60, || {
        ensure!([runs(good)?, runs(bad)?] == [true, false], "in {team}, {good} or {bad} has the wrong verdict");
        Ok(())
    })
}

pub fn a_month_after_the_guide() -> Result<()> {
    let stack = Stack::start(&[])?;
    for team in ["shop", "billing", "search"] {
        stack.said(&format!("kubectl create namespace {team}"), 0)?;
        deploy(&stack, team, "web")?;
    }
    deploy(&stack, "shop", "legacy")?;
    for step in guide::steps()? {
        let Step::Run { script, .. } = step else { continue };
        stack.said(&script.replace("deputy audit --live", "true"), 0)?;
    }

    // A new tenant, and then its first app that no other has.
    stack.said("kubectl create namespace lab", 0)?;
    only_first_runs(&stack, "lab", ["registry.example.com/lab/web:1", "registry.example.com/shop/web:1"])?;
    stack.said(
        "kubectl create deployment model -n lab --image=docker.io/vendor/model:1 --dry-run=client -o yaml > lab.yaml",
        0,
    )?;
    update(&stack, "lab.yaml")?;
    only_first_runs(&stack, "lab", ["docker.io/vendor/model:1", BAD])?;
    stack.said("kubectl create -f lab.yaml", 0)?;

    // A new release.
    stack.said("kubectl set image deployment/web web=registry.example.com/shop/web:2 -n shop && kubectl rollout status deployment/web -n shop", 0)?;
    only_first_runs(&stack, "shop", ["registry.example.com/shop/web:3", BAD])?;

    // A new operator. The same upgrade brings a short waiver.
    stack.write("crd.yaml", std::fs::read(repository("e2e-tests/teach/crd.yaml"))?)?;
    stack.said("kubectl create -f crd.yaml && kubectl wait --for=condition=Established -f crd.yaml", 0)?;
    let plural = stack.said("kubectl get -f crd.yaml -o 'jsonpath={.spec.names.plural}'", 0)?;
    let path = format!("/apis/example.com/v1/namespaces/shop/{plural}");
    let octopus = |name, image| json!({"apiVersion": "example.com/v1", "kind": "Octopus", "metadata": {"name": name}, "spec": {"proxy": {"image": {"repository": image}}}});
    stack.cluster.api.send("POST", &path, &octopus("first", "registry.example.com/proxy"))?;
    stack.said(r#"sed -i "s/until: 2027-03-31/until: $(date -u -d '90 seconds' +%FT%TZ)/" values.yaml"#, 0)?;
    update(&stack, "")?;
    ensure!(is_accepted(&stack, &path, &octopus("second", "registry.example.com/proxy"))?);
    ensure!(!is_accepted(&stack, &path, &octopus("second", "docker.io/someone/tool"))?);

    // The waiver ends.
    only_first_runs(&stack, "shop", ["docker.io/vendor/tool:2", BAD])?;
    stack.said("kubectl create deployment tool -n shop --image=docker.io/vendor/tool:2", 0)?;
    eventually(120, || {
        only_first_runs(&stack, "shop", ["registry.example.com/shop/web:2", "docker.io/vendor/tool:2"])
    })?;

    // An app is retired. What the waiver let in still runs, and gets no rule.
    stack.said("kubectl delete deployment legacy -n shop --cascade=foreground", 0)?;
    ensure!(stack.said("deputy check --live --unused-rules", 1)?.contains("shop/legacy"));
    update(&stack, "--prune")?;
    for bad in ["registry.example.com/shop/legacy:1", "docker.io/vendor/tool:2"] {
        only_first_runs(&stack, "shop", ["registry.example.com/shop/web:2", bad])?;
    }
    nightly_audits(&stack)
}

/// Runs the CronJob's own args as its own account, against the scanner's CRD.
fn nightly_audits(stack: &Stack) -> Result<()> {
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
        new.map(|result| text_at(result, "/properties/subject").to_owned()).collect::<std::collections::BTreeSet<_>>()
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
