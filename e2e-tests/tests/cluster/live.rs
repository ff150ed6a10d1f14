//! `--live`: from what runs to a chart that enforces it.

use anyhow::{Result, ensure};
use deputy_testbed::repository;
use serde_json::{Value, json};

use crate::rig::Rig;

/// More than two pages.
const PODS: usize = 1_200;

pub fn pod(namespace: &str, name: &str, image: &str, secret: Option<&str>) -> Value {
    let sources: Vec<_> = secret.iter().map(|name| json!({"secretRef": {"name": name}})).collect();
    let spec = json!({"containers": [{"name": "app", "image": image, "envFrom": sources}]});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": namespace}, "spec": spec})
}

pub fn with_running_workloads() -> Result<Rig> {
    let rig = Rig::start()?;
    rig.write("crd.yaml", std::fs::read(repository("e2e-tests/teach/crd.yaml"))?)?;
    rig.said("kubectl create -f crd.yaml && kubectl wait --for=condition=Established -f crd.yaml", 0)?;
    rig.apply("running")?;
    Ok(rig)
}

fn learned_and_enforcing() -> Result<Rig> {
    let rig = with_running_workloads()?;
    let worker = |number| {
        pod("billing", &format!("worker-{number}"), &format!("registry.example.com/billing/worker:{number}"), None)
    };
    rig.cluster.create_all(&(0..PODS).map(worker).collect::<Vec<_>>())?;
    let install = "deputy learn --live --output values --registry $REGISTRY > values.yaml
        helm install deputy chart -f values.yaml --set action=deny";
    rig.said(install, 0)?;
    Ok(rig)
}

/// Each with the words of its denial.
fn borrowed() -> [(Value, &'static str); 2] {
    [
        (pod("shop", "a", "registry.example.com/billing/api:1", None), "billing/api"),
        (pod("shop", "a", "registry.example.com/shop/web:1", Some("cards")), "cards"),
    ]
}

#[test]
#[ignore = "needs the cluster tools: make cluster-test"]
fn what_is_learned_live_accepts_what_runs() -> Result<()> {
    let rig = learned_and_enforcing()?;
    let report: Value = serde_json::from_str(&rig.said("deputy check --live --output json 2>/dev/null", 0)?)?;
    ensure!(report["summary"]["judged"] == PODS + 5 && report["partial"] == json!([]), "{}", report["summary"]);
    ensure!(report["unjudged"].to_string().contains("kube-system/dns"), "{}", report["unjudged"]);
    for (object, words) in borrowed() {
        rig.write("pod.json", object.to_string())?;
        ensure!(rig.said("deputy check --live pod.json", 1)?.contains(words));
    }

    let more =
        "kubectl get clusteradmissionpolicies -o yaml | deputy learn --policies - --output values pod.json > more.yaml
        helm upgrade deputy chart -f values.yaml -f more.yaml --set action=deny
        deputy check --live pod.json && deputy check --live";
    rig.said(more, 0)?;
    ensure!(rig.said("deputy teach --live", 0)?.contains("plural: octopi"));

    let token = rig.said("kubectl create token viewer --namespace=shop", 0)?;
    rig.cluster.kubeconfig("viewer", token.trim())?;
    let limited = "--live --kubeconfig viewer.kubeconfig --context test --namespace shop";
    let learned = rig.said(&format!("deputy learn {limited} 2>/dev/null"), 0)?;
    ensure!(!learned.contains("list deployments.apps"), "it missed Deployments that it wasn't asked for: {learned}");
    for words in ["shop/web:1", "partial: this user may not list pods"] {
        ensure!(learned.contains(words), "{learned}");
    }
    ensure!(!learned.contains("list secrets\n"), "it tried to list Secrets: {learned}");
    rig.write("learned.yaml", learned)?;
    let checked = rig.said(&format!("deputy check {limited} --policies learned.yaml --fail-on unjudged"), 1)?;
    ensure!(checked.contains("The result is partial") && checked.contains("1 judged, 0 denied"), "{checked}");
    Ok(())
}

#[test]
#[ignore = "needs policy-server and the cluster tools: make cluster-test"]
fn on_policy_server_what_is_learned_live_denies_only_a_neighbour_s() -> Result<()> {
    let mut rig = learned_and_enforcing()?;
    rig.reconcile()?;
    let listed: Value =
        serde_json::from_str(&rig.said("kubectl get pods,deployments,cronjobs,workflows,octopi -A -o json", 0)?)?;
    let running = deputy_testbed::items_at(&listed, "/items");
    ensure!(running.len() == PODS + 6);
    for object in running {
        let mut anew = object.clone();
        anew["metadata"] = json!({"generateName": "anew-", "namespace": object["metadata"]["namespace"], "labels": object["metadata"]["labels"]});
        if object["kind"] == "Octopus" {
            rig.cluster.api.post("/apis/example.com/v1/namespaces/shop/octopi", anew.to_string().as_bytes())?;
        } else {
            rig.cluster.create(&anew)?;
        }
    }
    for (object, words) in borrowed() {
        let refusal = rig.cluster.create(&object).err().map(|error| format!("{error:#}")).unwrap_or_default();
        ensure!(refusal.contains("denied the request") && refusal.contains(words), "{refusal}");
    }
    Ok(())
}
