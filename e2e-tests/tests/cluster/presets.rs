//! The chart's policies, enforced by the real policy-server and driven with kubectl.

use anyhow::{Context, Result, ensure};
use deputy_testbed::process::eventually;
use deputy_testbed::stories::Story;
use deputy_testbed::{parse_yaml, repository, text_at};
use serde_json::{Value, json};

use crate::rig::{DEVELOPER, Rig, fixture};
use crate::{outage, tenants};

const REPLICA_SETS: &str = "system:serviceaccount:kube-system:replicaset-controller";
const ARGO: &str = "system:serviceaccount:argo:argo";
const KSERVE: &str = "system:serviceaccount:kserve:kserve-controller-manager";
const KARGO: &str = "system:serviceaccount:kargo:kargo-management-controller";

type Scenario = fn(&Rig) -> Result<()>;

/// One test, since starting the servers takes most of the time.
#[test]
#[ignore = "needs policy-server and the cluster tools: make cluster-test"]
fn on_policy_server_the_chart_enforces() -> Result<()> {
    let scenarios: [(&str, Scenario); 18] = [
        ("the registry has every module, with Kubewarden's media types", pushed_modules),
        ("Nebari, down to the Pod", |rig| story(rig, "llm-model", DEVELOPER, "spec.serving.image", REPLICA_SETS)),
        ("OpenKruise, down to the Pod", |rig| {
            story(rig, "sidecar-set", DEVELOPER, "ServiceAccount \"deployer\"", REPLICA_SETS)
        }),
        ("KServe, down to the Pod", |rig| story(rig, "mesh-race", KSERVE, "enrolment is pending", REPLICA_SETS)),
        ("Argo, down to the Pod", |rig| story(rig, "workflow-rights", DEVELOPER, "\"patch pods\"", ARGO)),
        ("Kargo, down to the Pod", |rig| story(rig, "kargo-secrets", KARGO, "cluster-wide", REPLICA_SETS)),
        ("a Knative Service waits for its namespace's enrolment", enrolment),
        ("kubectl debug with an unlisted image", debugging),
        ("an old offender can be scaled, lose a finalizer and be deleted", old_offender),
        ("a running Workflow's status writes go through, past 2 MiB too", progress_writes),
        ("warnings show in kubectl", warnings),
        ("labels that come through a subresource", labels_in_status),
        ("a kind that was taught from its installed CRD", taught_kind),
        ("the privileged role, and who may make a project", privileges),
        ("a Secret is for those who may get it", tenants::own_secrets),
        ("a tenant's own images, and a waiver", tenants::own_images),
        ("a waiver ends while the server runs", tenants::ending_waiver),
        ("the API server fails the question", tenants::failing_question),
    ];
    let (mut rig, mut failed) = (with_every_preset()?, 0);
    let mut report = |name: &str, outcome: Result<()>| {
        println!("{name} ... {}", outcome.as_ref().map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".into()));
        failed += usize::from(outcome.is_err());
    };
    scenarios.into_iter().for_each(|(name, scenario)| report(name, scenario(&rig)));
    rig.policy_server = None;
    report("without policy-server, only what is enforced waits", outage::blocks_little(&rig));
    report("without policy-server, the API server starts", outage::api_server_restarts(&mut rig));
    ensure!(failed == 0, "{failed} scenarios failed");
    Ok(())
}

fn with_every_preset() -> Result<Rig> {
    let mut rig = Rig::start()?;
    Story::all()?
        .iter()
        .flat_map(|story| &story.cluster)
        .try_for_each(|object| rig.cluster.create(object).map(drop))?;
    rig.apply("before")?;
    rig.write("values.yaml", fixture("values")?)?;
    rig.write("crd.yaml", std::fs::read(repository("e2e-tests/teach/crd.yaml"))?)?;
    let install = "kubectl create -f crd.yaml
        kubectl get crds -o yaml | deputy teach - > kinds.yaml
        helm install deputy chart -f values.yaml -f kinds.yaml --set registry=$REGISTRY";
    rig.said(install, 0)?;
    rig.reconcile()?;
    Ok(rig)
}

fn pushed_modules(rig: &Rig) -> Result<()> {
    for name in deputy::modules().map(|module| module.name()) {
        let path = format!("/v2/deputy/{name}/manifests/v{}", env!("CARGO_PKG_VERSION"));
        let manifest: Value =
            serde_json::from_str(&rig.registry.http.get_as(&path, "application/vnd.oci.image.manifest.v1+json")?)?;
        ensure!(manifest["config"]["mediaType"] == "application/vnd.wasm.config.v1+json", "{manifest}");
        ensure!(manifest["layers"][0]["mediaType"] == "application/vnd.wasm.content.layer.v1+wasm", "{manifest}");
        ensure!(manifest["annotations"]["io.kubewarden.policy.title"] == name, "{manifest}");
    }
    Ok(())
}

/// The problem is denied and its twin accepted. The twin's Pod is accepted too, but not with another image.
fn story(rig: &Rig, name: &str, author: &str, cause: &str, pod_writer: &str) -> Result<()> {
    let story = Story::named(name)?;
    rig.create(author, &story.denied[0])?.denied(cause)?;
    rig.create(author, &story.repaired[0])?.accepted()?;
    let pods = parse_yaml(&fixture("pods")?)?;
    let pod = pods.iter().find(|pod| text_at(pod, "/metadata/name") == name).context("no Pod for this story")?;
    let mut tampered = pod.clone();
    tampered["spec"]["containers"][0]["image"] = "docker.io/someone/tool:1".into();
    rig.create(pod_writer, &tampered)?.denied("spec.containers[0].image")?;
    rig.create(pod_writer, pod)?.accepted()
}

fn enrolment(rig: &Rig) -> Result<()> {
    let service = &Story::named("mesh-race")?.denied[0];
    rig.create(KSERVE, service)?.denied("enrolment is pending")?;
    let configured = r#"{"status":{"configuredMembers":["models","models-new"],"pendingMembers":[]}}"#;
    rig.kubectl(
        DEVELOPER,
        &format!("patch servicemeshmemberroll default --namespace=istio-system --type=merge --patch={configured}"),
        "",
    )?
    .accepted()?;
    // At once, while the host still has the pending roll in its cache.
    rig.create(KSERVE, service)?.accepted()
}

fn debugging(rig: &Rig) -> Result<()> {
    let kubectl = |arguments: &str| rig.kubectl(DEVELOPER, &format!("--namespace=apps {arguments}"), "");
    kubectl("run web --image=registry.example.com/web:1")?.accepted()?;
    kubectl("debug web --profile=general --image=busybox")?.denied("spec.ephemeralContainers[0].image")?;
    kubectl("debug web --profile=general --image=registry.example.com/toolbox:1")?.accepted()
}

fn old_offender(rig: &Rig) -> Result<()> {
    let kubectl = |arguments: &str| rig.kubectl(DEVELOPER, &format!("--namespace=apps {arguments}"), "");
    kubectl("scale deployment legacy --replicas=3")?.accepted()?;
    kubectl(r#"patch deployment legacy --patch={"spec":{"replicas":2}}"#)?.accepted()?;
    kubectl("set image deployment legacy app=docker.io/someone/tool:2")?.denied("tool:2")?;
    let reply = kubectl(r#"patch deployment legacy --type=merge --patch={"metadata":{"finalizers":null}}"#)?;
    reply.accepted()?;
    ensure!(reply.stderr.contains("Warning: [image-allowlist]"), "no warning: {}", reply.stderr);
    kubectl("delete deployment legacy")?.accepted()
}

/// The Workflow started before the policies, under an account that they refuse.
fn progress_writes(rig: &Rig) -> Result<()> {
    let write = |user, status: Value| {
        rig.kubectl(
            user,
            "patch workflow running --namespace=ci --type=merge --patch-file=/dev/stdin",
            &json!({"status": status}).to_string(),
        )
    };
    let stored = |key: &str| json!({"storedTemplates": {key: {"container": {"image": "docker.io/someone/tool:1"}}}});
    write(ARGO, json!({"phase": "Running"}))?.accepted()?;
    write(DEVELOPER, stored("smuggled"))?.denied("status.storedTemplates.smuggled")?;
    write(ARGO, stored("referenced"))?.accepted()?;
    write(ARGO, json!({"compressedNodes": "x".repeat(1_200_000)}))?.accepted()?;
    write(ARGO, json!({"phase": "Succeeded"}))?.accepted()?;
    rig.kubectl(DEVELOPER, "label workflow running --namespace=ci seen=yes", "")?.accepted()
}

fn warnings(rig: &Rig) -> Result<()> {
    rig.kubectl(DEVELOPER, "run tool --namespace=trial --image=busybox", "")?
        .warned("Warning: [image-allowlist] spec.containers[0].image: image \"busybox\"")
}

fn privileges(rig: &Rig) -> Result<()> {
    let rescue = || rig.kubectl("maintainer", "run rescue --namespace=apps --image=busybox", "");
    eventually(10, || rescue()?.warned("accepted through exempt.permission"))?;
    let label = "label namespace trial kargo.akuity.io/project=true";
    rig.kubectl(DEVELOPER, label, "")?.denied("projectManagers")?;
    rig.kubectl(KARGO, label, "")?.accepted()
}

fn labels_in_status(rig: &Rig) -> Result<()> {
    let patch = |object: &str, label: &str| {
        let patch = format!(r#"{{"metadata":{{"labels":{{{label}}}}}}}"#);
        rig.kubectl(DEVELOPER, &format!("patch {object} --subresource=status --type=merge --patch={patch}"), "")
    };
    patch("namespace apps", r#""kargo.akuity.io/project":"true""#)?.denied("projectManagers")?;
    let labels = "--labels=istio.io/dataplane-mode=ambient";
    rig.kubectl(DEVELOPER, &format!("run meshed --namespace=apps --image=registry.example.com/web:1 {labels}"), "")?
        .accepted()?;
    patch("pod meshed --namespace=apps", r#""istio.io/dataplane-mode":"none""#)?.denied("opts out of the mesh")
}

fn taught_kind(rig: &Rig) -> Result<()> {
    let create = |repository: &str| {
        let (metadata, spec) =
            (json!({"name": "a", "namespace": "apps"}), json!({"proxy": {"image": {"repository": repository}}}));
        rig.create(
            DEVELOPER,
            &json!({"apiVersion": "example.com/v1", "kind": "Octopus", "metadata": metadata, "spec": spec}),
        )
    };
    create("other.example/proxy")?.denied("spec.proxy.image.repository")?;
    create("registry.example.com/proxy")?.accepted()
}
