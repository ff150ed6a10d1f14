//! The guide, and then what a month brings. After each event, good writes pass and bad ones are refused.

use anyhow::{Result, ensure};
use deputy_testbed::guide::{self, Step};
use deputy_testbed::process::eventually;
use deputy_testbed::repository;
use deputy_testbed::stack::Stack;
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

pub fn may_run(stack: &Stack, team: &str, spec: Value) -> Result<bool> {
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
    crate::nightly::marks_what_is_new_and_what_failed(&stack)
}
