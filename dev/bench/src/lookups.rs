//! The policies that read the cluster, in a large one.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use deputy_testbed::{AdmissionRequest, MockCluster, WasmModule};
use serde_json::{Value, json};

use crate::objects::{self, NAMESPACE, binding, cluster_role};
use crate::race::{Host, Target, goal, table};

const NAMESPACES: usize = 2_000;

/// One in five gives Kargo's controller a project's Secrets. The rest are other people's.
fn bindings(numbers: Range<usize>) -> Vec<Value> {
    let one = |n: usize| match n % 5 {
        0 => binding(&format!("b-{n}"), n / 5, "read-secrets", ("kargo", "kargo-controller")),
        _ => binding(
            &format!("b-{n}"),
            n % NAMESPACES,
            "executor",
            (&format!("team-{}", n % NAMESPACES), &format!("user-{n}")),
        ),
    };
    numbers.map(one).collect()
}

/// The default `forbid`, one question at a time. `can_i` can't ask about "any verb" or "any namespace".
fn can_i_queries(disable_cache: bool) -> Value {
    let write = "create update patch delete deletecollection";
    let forbidden = [
        ("", "pods replicationcontrollers", write),
        ("apps", "deployments replicasets statefulsets daemonsets", write),
        ("batch", "jobs cronjobs", write),
        ("rbac.authorization.k8s.io", "roles rolebindings clusterroles clusterrolebindings", write),
        ("rbac.authorization.k8s.io", "roles clusterroles", "bind escalate"),
        ("", "secrets", "get list watch create update patch delete deletecollection"),
        (
            "",
            "pods/log pods/exec pods/attach pods/portforward pods/ephemeralcontainers serviceaccounts/token nodes/proxy",
            "get create",
        ),
        ("", "users groups serviceaccounts", "impersonate"),
    ];
    let mut queries = Vec::new();
    for (group, resources, verbs) in forbidden {
        for (resource, verb) in
            resources.split(' ').flat_map(|resource| verbs.split(' ').map(move |verb| (resource, verb)))
        {
            let (resource, subresource) = resource.split_once('/').unwrap_or((resource, ""));
            let attributes = json!({"group": group, "resource": resource, "subresource": subresource, "verb": verb, "namespace": NAMESPACE});
            let review =
                json!({"user": format!("system:serviceaccount:{NAMESPACE}:app-19"), "resource_attributes": attributes});
            queries.push(json!({"subject_access_review": review, "disable_cache": disable_cache}));
        }
    }
    json!({"queries": queries})
}

pub fn run(embedded: bool) -> Result<()> {
    let sidecars = Target::policy(
        "sa-injection-whitelist",
        json!({"allow": [{"serviceAccounts": ["agent"], "secrets": ["app-*"], "hostToken": true}]}),
    );
    let mesh = Target::policy("namespace-in-mesh", json!({"mesh": "maistra", "autoInject": true}));
    let executor = Target::policy("executor-rbac", json!({}));
    let kargo = Target::policy("controller-secret-access", json!({}));
    let asking = Target::probe("can-i", can_i_queries(false)).labelled("can-i-cached");
    let asking_anew = Target::probe("can-i", can_i_queries(true)).labelled("can-i-uncached");

    let reader = |verbs| cluster_role("read-secrets", "", "secrets", verbs);
    let members: Vec<_> = (0..NAMESPACES).map(|n| format!("team-{n}")).collect();
    let roll = json!({"apiVersion": "maistra.io/v1", "kind": "ServiceMeshMemberRoll", "metadata": {"name": "default", "namespace": "istio-system"}, "status": {"configuredMembers": members}});
    let system = ["istio-system", "default", "kube-system", "kube-public", "kube-node-lease"].map(
        |name| json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "agent", "namespace": name}}),
    );
    let objects = [
        (0..NAMESPACES)
            .map(objects::namespace)
            .chain([json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "istio-system"}})])
            .collect(),
        (0..NAMESPACES)
            .flat_map(|n| ["default", "agent"].map(|name| objects::account(n, name)))
            .chain(system)
            .collect(),
        (0..200).map(|n| objects::sidecar_set(&format!("other-{n}"))).collect(),
        vec![
            roll,
            reader(&["get"]),
            cluster_role("executor", "argoproj.io", "workflowtaskresults", &["create", "patch"]),
        ],
        [bindings(0..499), vec![binding("own", 0, "executor", (NAMESPACE, "app-19"))]].concat(),
    ];
    let targets = [&sidecars, &mesh, &executor, &kargo, &asking, &asking_anew].map(Target::clone);
    let mut host = Host::start(&targets, &objects, embedded)?;

    table(
        &format!("Medians on {}, with {NAMESPACES} namespaces", host.name()),
        &["Request", "Module", "Look-ups", "ms", "Goal"],
    );
    let counting = Arc::new(MockCluster::of(objects.concat()));
    let row = |host: &Host, what: &str, target: &Target, request: &Value| -> Result<()> {
        let is_probe = target.settings.get("queries").and_then(Value::as_array).map(Vec::len);
        let count = || {
            WasmModule::load(&target.module)?
                .validate(request, &target.settings, &counting)
                .map(|_| counting.take_exchanges().len())
        };
        let (lookups, median) = (is_probe.map_or_else(count, Ok)?, host.race(&[target], request, 30)?[0]);
        let goal = if is_probe.is_some() { String::new() } else { goal(median, 200.0) };
        println!("| {what} | {} | {lookups} | {median:.1} | {goal} |", target.label);
        Ok(())
    };
    let mut pod = objects::pod(3);
    pod["metadata"]["labels"]["workflows.argoproj.io/workflow"] = "build".into();
    let deployment =
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": pod["metadata"], "spec": {"template": pod}});
    let (pod, workflow) = (AdmissionRequest::create(&pod), objects::workflow(0, "Pending"));
    row(&host, "Deployment in a Maistra member", &mesh, &AdmissionRequest::create(&deployment))?;
    row(
        &host,
        "SidecarSet for all namespaces, beside 200 others",
        &sidecars,
        &AdmissionRequest::create(&objects::sidecar_set("agent")),
    )?;
    row(
        &host,
        "Workflow's progress UPDATE",
        &executor,
        &AdmissionRequest::update(&workflow, &objects::workflow(1, "Running")),
    )?;
    for count in [500, 5_000] {
        host.add(&bindings(499..count - 1))?;
        let with = |what: &str| format!("{what}, {count} bindings");
        row(&host, &with("Workflow"), &executor, &AdmissionRequest::create(&workflow))?;
        row(&host, &with("Workflow's Pod"), &executor, &pod)?;
        if matches!(host, Host::Real(..)) {
            row(&host, &with("The same Pod by `can_i`"), &asking, &pod)?;
            row(&host, &with("The same Pod by `can_i`"), &asking_anew, &pod)?;
        }
        row(&host, &with("Controller's RoleBinding"), &kargo, &AdmissionRequest::create(&bindings(0..1)[0]))?;
        row(
            &host,
            &with("Its ClusterRole, widened"),
            &kargo,
            &AdmissionRequest::update(&reader(&["get"]), &reader(&["get", "list"])),
        )?;
    }
    Ok(())
}
