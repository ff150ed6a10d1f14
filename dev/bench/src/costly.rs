//! Requests that are made to be costly. In most, two sizes grow together, so that a product of them would show.

use deputy_testbed::AdmissionRequest;
use serde_json::{Value, json};

use crate::objects::{self, NAMESPACE};

/// The request at a size.
pub type Build = fn(usize) -> Value;

const RBAC: &str = "rbac.authorization.k8s.io/v1";

pub fn settings() -> Value {
    let mut settings = objects::settings_of_eight();
    settings["namespaceInMesh"] = json!({"mesh": "istio"});
    settings["executorRbac"] =
        json!({"executors": [{"namespace": "*", "name": "wf*"}], "requireSeparateExecutor": true});
    settings["controllerSecretAccess"] = json!({});
    settings
}

pub fn cluster() -> Vec<Value> {
    let mut wide = objects::cluster_role("wide", "", "secrets", &["get"]);
    wide["rules"] = list(
        1_000,
        |n| json!({"apiGroups": [""], "resources": ["secrets"], "verbs": ["get"], "resourceNames": [name(n)]}),
    );
    let bindings = (0..200)
        .map(|n| objects::binding("b", n, "a", if n % 2 == 0 { ("kargo", "kargo-controller") } else { ("ci", "wf") }));
    let sets = (0..50).map(|n| objects::sidecar_set(&name(n)));
    (0..200).map(objects::namespace).chain(bindings).chain(sets).chain([wide]).collect()
}

fn name(number: usize) -> String {
    format!("n{number}")
}

fn list(count: usize, item: impl Fn(usize) -> Value) -> Value {
    (0..count).map(item).collect()
}

fn map(count: usize, value: Value) -> Value {
    (0..count).map(|n| (name(n), value.clone())).collect()
}

fn long(size: usize) -> String {
    "x".repeat(40 * size)
}

fn object(api_version: &str, kind: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a", "namespace": NAMESPACE}, "spec": spec})
}

fn create(api_version: &str, kind: &str, spec: Value) -> Value {
    AdmissionRequest::create(&object(api_version, kind, spec))
}

fn pod(spec: Value) -> Value {
    create("v1", "Pod", spec)
}

fn workflow(spec: Value) -> Value {
    create("argoproj.io/v1alpha1", "Workflow", spec)
}

fn updated_workflow(spec: impl Fn(bool) -> Value) -> Value {
    let [old, new] = [false, true].map(|is_new| object("argoproj.io/v1alpha1", "Workflow", spec(is_new)));
    AdmissionRequest::update(&old, &new)
}

fn subsets(template: Value, count: usize, patch: impl Fn(usize) -> Value) -> Value {
    let topology = json!({"subsets": list(count, |n| json!({"patch": patch(n)}))});
    create(
        "apps.kruise.io/v1alpha1",
        "UnitedDeployment",
        json!({"template": {"deploymentTemplate": {"spec": {"template": template}}}, "topology": topology}),
    )
}

fn rbac(kind: &str, mut fields: Value) -> Value {
    (fields["apiVersion"], fields["kind"], fields["metadata"]) = (RBAC.into(), kind.into(), json!({"name": "a"}));
    fields
}

fn secret_volume(name: String) -> Value {
    json!({"name": name, "secret": {"secretName": "app-19-tls"}})
}

fn named_rule(number: usize) -> Value {
    json!({"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"], "resourceNames": [name(number)]})
}

fn nested(depth: usize, innermost: Value) -> Value {
    (0..depth).fold(innermost, |inner, _| json!({"dag": {"tasks": [{"inline": inner}]}}))
}

pub static REQUESTS: &[(&str, Build)] = &[
    ("addresses, in one list", |n| {
        let url = (0..n).map(|n| format!("host-{n}.example:9092")).collect::<Vec<_>>().join(",");
        create("source.toolkit.fluxcd.io/v1", "GitRepository", json!({"url": url}))
    }),
    ("files, each denied", |n| {
        let endpoints = list(n, |n| json!({"bearerTokenFile": format!("/var/log/{n}/token")}));
        create("monitoring.coreos.com/v1", "ServiceMonitor", json!({"endpoints": endpoints}))
    }),
    ("namespaces, each denied", |n| {
        create("velero.io/v1", "Backup", json!({"includedNamespaces": list(n, |n| name(n).into())}))
    }),
    ("keys pushed to shared stores", |n| {
        let stores = list(n.min(100), |n| json!({"kind": "ClusterSecretStore", "name": name(n)}));
        let data = list(n, |n| json!({"match": {"remoteRef": {"remoteKey": name(n)}}}));
        create("external-secrets.io/v1alpha1", "PushSecret", json!({"secretStoreRefs": stores, "data": data}))
    }),
    ("template functions", |n| {
        let template = json!({"data": map(n, "{{ .a | upper }} {{ getHostByName .b }}".into())});
        create("external-secrets.io/v1", "ExternalSecret", json!({"target": {"template": template}}))
    }),
    ("Secrets × a long image", |n| {
        pod(
            json!({"containers": [{"image": long(n), "envFrom": list(n, |_| json!({"secretRef": {"name": "app-19-db"}}))}]}),
        )
    }),
    ("commands × a long image in a patch", |n| {
        let patch = json!({"containers": [{"name": "main", "image": long(n)}]}).to_string();
        workflow(
            json!({"podSpecPatch": patch, "templates": list(n, |_| json!({"container": {"command": ["/bin/service-19"]}}))}),
        )
    }),
    ("denied words", |n| pod(json!({"containers": [{"args": list(n, |_| json!("--trust-remote-code"))}]}))),
    ("short words", |n| pod(json!({"containers": [{"args": list(n, |_| json!(""))}]}))),
    ("words × a long env value", |n| {
        pod(json!({"containers": [{"env": [{"name": "A", "value": long(n)}], "args": list(n, |_| json!("$(A)"))}]}))
    }),
    ("volumes × containers", |n| {
        let set = json!({"volumeMounts": list(2 * n, |n| json!({"name": name(n)})), "containers": list(n, |_| json!({"image": objects::image(0)}))});
        workflow(json!({"templates": [{"volumes": list(2 * n, |n| secret_volume(name(n))), "containerSet": set}]}))
    }),
    ("volumes × mirrors", |n| {
        let (mounts, mirrors) =
            (list(n, |n| json!({"name": name(n)})), list(n, |_| json!({"mirrorVolumeMounts": true})));
        workflow(
            json!({"templates": [{"volumes": list(n, |n| secret_volume(name(n))), "container": {"volumeMounts": mounts}, "sidecars": mirrors}]}),
        )
    }),
    ("volumes × mounts of one name", |n| {
        pod(
            json!({"volumes": list(n, |_| secret_volume(name(0))), "containers": [{"volumeMounts": list(n, |_| json!({"name": name(0)}))}]}),
        )
    }),
    ("readers × debuggers", |n| {
        let readers = list(n, |_| json!({"name": "a", "envFrom": [{"secretRef": {"name": "app-19-db"}}]}));
        pod(json!({"containers": readers, "ephemeralContainers": list(n, |_| json!({"targetContainerName": "a"}))}))
    }),
    ("steps × a long step template", |n| {
        create(
            "tekton.dev/v1",
            "Task",
            json!({"stepTemplate": {"args": list(n, |_| json!("a"))}, "steps": list(n, |_| json!({}))}),
        )
    }),
    ("templates × containers in a patch", |n| {
        let patch = json!({"containers": list(n, |n| json!({"name": name(n), "args": ["a"]}))}).to_string();
        workflow(json!({"podSpecPatch": patch, "templates": list(n, |_| json!({"container": {}}))}))
    }),
    ("templates × a long name in a patch", |n| {
        let patch = json!({"containers": list(2, |_| json!({"name": long(n), "args": ["a"]}))}).to_string();
        workflow(json!({"podSpecPatch": patch, "templates": list(n, |_| json!({"container": {}}))}))
    }),
    ("templates × accounts", |n| {
        workflow(
            json!({"templates": list(n, |n| json!({"container": {}, "automountServiceAccountToken": false, "executor": {"serviceAccountName": name(n % 100)}}))}),
        )
    }),
    ("template references", |n| {
        workflow(json!({"templates": [{"steps": [list(n, |n| json!({"templateRef": {"name": name(n % 99)}}))]}]}))
    }),
    ("annotations × subsets", |n| {
        subsets(
            json!({"metadata": {"annotations": map(3 * n, json!(""))}}),
            n,
            |_| json!({"metadata": {"labels": {"a": "b"}}}),
        )
    }),
    ("a long annotation × subsets", |n| {
        subsets(
            json!({"metadata": {"annotations": {"traffic.sidecar.istio.io/excludeInterfaces": long(n)}}}),
            n,
            |_| json!({}),
        )
    }),
    ("ports × subsets", |n| {
        let ports =
            json!({"metadata": {"annotations": {"traffic.sidecar.istio.io/excludeInboundPorts": "15020,".repeat(n)}}});
        subsets(ports, n / 10, |n| json!({"metadata": {"labels": {"istio.io/rev": name(n)}}}))
    }),
    ("revisions in subsets", |n| subsets(json!({}), n, |n| json!({"metadata": {"labels": {"istio.io/rev": name(n)}}}))),
    ("containers × subsets", |n| {
        let containers = json!({"spec": {"containers": list(n, |_| json!({"name": "a", "command": ["a"]}))}});
        subsets(containers, n, |_| json!({"spec": {"containers": [{"name": "a", "args": ["a"]}]}}))
    }),
    ("%TAG lines", |n| {
        workflow(json!({"podSpecPatch": (0..n).map(|n| format!("%TAG !a{n}! x\n")).collect::<String>() + "---\n{}"}))
    }),
    ("a long %TAG prefix × its uses", |n| {
        workflow(json!({"podSpecPatch": format!("%TAG !a! {}\n---\na: [{}]", long(n), "!a!b [],".repeat(n))}))
    }),
    ("open brackets × patches", |n| {
        workflow(
            json!({"templates": list(n, |_| json!({"podSpecPatch": format!("a: {}{{{{x}}}}", "[".repeat(1_000))}))}),
        )
    }),
    ("YAML values", |n| workflow(json!({"podSpecPatch": format!("a: [{}]", "a,".repeat(n))}))),
    ("a long YAML text", |n| workflow(json!({"podSpecPatch": format!("a: {}", "x ".repeat(n))}))),
    ("small YAML patches", |n| workflow(json!({"templates": list(n, |_| json!({"podSpecPatch": "a: b"}))}))),
    ("keys × fields, in any case", |n| workflow(json!({"templates": [{"container": map(n, json!(0))}]}))),
    ("keys × fields, in a patch", |n| {
        workflow(json!({"podSpecPatch": json!({"containers": [map(n, json!(0))]}).to_string()}))
    }),
    ("artifacts × fields", |n| workflow(json!({"arguments": {"artifacts": list(n, |_| json!({"s3": {}}))}}))),
    ("Go template actions", |n| {
        create("serving.kserve.io/v1alpha1", "LLMInferenceService", json!({"a": list(n, |_| json!("{{a}}"))}))
    }),
    ("words in a shell line", |n| {
        let group = json!({"template": {"spec": {"containers": [{"args": ["a ".repeat(900)]}]}}});
        create("ray.io/v1", "RayCluster", json!({"workerGroupSpecs": list(n, |_| group.clone())}))
    }),
    ("Ray groups × annotations", |n| {
        let mut cluster = object(
            "ray.io/v1",
            "RayCluster",
            json!({"workerGroupSpecs": list(n, |_| json!({"template": {"spec": {"containers": [{}]}}}))}),
        );
        cluster["metadata"]["annotations"] = map(3 * n, json!(""));
        AdmissionRequest::create(&cluster)
    }),
    ("Spark conf keys", |n| {
        let conf: Value = (0..n).map(|n| (format!("spark.kubernetes.driver.annotation.{n}"), json!("a"))).collect();
        create("sparkoperator.k8s.io/v1beta2", "SparkApplication", json!({"sparkConf": conf}))
    }),
    ("transformers × containers", |n| {
        let containers = list(n, |_| json!({"name": "transformer-container"}));
        create("serving.kserve.io/v1beta1", "InferenceService", json!({"predictor": {"containers": containers}}))
    }),
    ("selector values × SidecarSets", |n| {
        let values =
            |operator| json!({"key": "sidecar", "operator": operator, "values": list(n, |n| format!("v{n}").into())});
        let spec =
            json!({"serviceAccountName": "a", "selector": {"matchExpressions": [values("In"), values("NotIn")]}});
        create("apps.kruise.io/v1alpha1", "SidecarSet", spec)
    }),
    ("subjects × rules", |n| {
        let account = |n: usize| json!({"kind": "ServiceAccount", "namespace": "kargo", "name": format!("{}{n}", ["wf", "kargo-controller"][n % 2])});
        let fields = json!({"roleRef": {"kind": "ClusterRole", "name": "wide"}, "subjects": list(n, account)});
        AdmissionRequest::create(&rbac("ClusterRoleBinding", fields))
    }),
    ("rules × bindings", |n| AdmissionRequest::create(&rbac("ClusterRole", json!({"rules": list(n, named_rule)})))),
    ("rules × old rules", |n| {
        let role = |first: usize| rbac("ClusterRole", json!({"rules": list(n, |own| named_rule((first + own) % n))}));
        AdmissionRequest::update(&role(0), &role(n / 2))
    }),
    ("verbs × names of a rule", |n| {
        let rule = |last: usize| json!([{"apiGroups": [""], "resources": ["*"], "verbs": list(n, |n| name(n).into()), "resourceNames": list(last, |n| name(n).into())}]);
        AdmissionRequest::update(
            &rbac("ClusterRole", json!({"rules": rule(n)})),
            &rbac("ClusterRole", json!({"rules": rule(n + 1)})),
        )
    }),
    ("UPDATE: old violations × reordered templates", |n| {
        let template =
            |n| json!({"container": {"image": name(n), "command": ["sh"], "envFrom": [{"secretRef": {"name": "a"}}]}});
        updated_workflow(|is_new| json!({"templates": list(n, |own| template(if is_new { n - own } else { own + 1 }))}))
    }),
    ("UPDATE: volumes × containers", |n| {
        let set = json!({"volumeMounts": list(n, |n| json!({"name": name(n)})), "containers": list(n, |_| json!({"image": "a"}))});
        updated_workflow(
            |is_new| json!({"entrypoint": is_new, "templates": [{"volumes": list(n, |n| secret_volume(name(n))), "containerSet": set}]}),
        )
    }),
    ("UPDATE: depth × size", |n| {
        updated_workflow(
            |is_new| json!({"serviceAccountName": "a", "templates": [nested(25, json!({"a": list(n, |_| json!([0])), "z": is_new}))]}),
        )
    }),
    ("UPDATE: changed labels × placeholders", |n| {
        let placeholders = list(n, |n| format!("{{{{workflow.labels.{n}}}}}").into());
        updated_workflow(
            |is_new| json!({"serviceAccountName": "a", "a": placeholders, "podMetadata": {"labels": map(n, is_new.to_string().into())}}),
        )
    }),
    ("UPDATE: small values", |n| {
        updated_workflow(|is_new| json!({"serviceAccountName": "a", "a": list(n, |_| json!(0)), "z": is_new}))
    }),
    ("UPDATE: YAML values", |n| {
        updated_workflow(
            |is_new| json!({"serviceAccountName": "a", "podSpecPatch": format!("a: [{}]", "a,".repeat(n)), "z": is_new}),
        )
    }),
];
