//! Changes one field within reach of an old violation. Unless the change is of a harmless sort, the UPDATE is denied.
#![cfg(test)]

use deputy_manifests::Snapshot;
use fastrand::Rng;
use serde_json::{Value, json};

/// An object with one old violation, and the fields within its reach.
struct Offender {
    section: &'static str,
    settings: Value,
    object: Value,
    reach: &'static [&'static str],
}

fn container(name: &str) -> Value {
    json!({
        "name": name, "image": "a", "command": ["sh"], "args": ["-c", "$(RUN)", "{{inputs.parameters.p}}"], "workingDir": "/w",
        "env": [{"name": "RUN", "value": "date"}, {"name": "KEY", "valueFrom": {"secretKeyRef": {"name": "old", "key": "k"}}}],
        "volumeMounts": [{"name": "v", "mountPath": "/v"}], "securityContext": {"runAsUser": 7},
        "resources": {"limits": {"cpu": "1"}},
    })
}

fn offenders() -> Vec<Offender> {
    let object = |api_version: &str, kind: &str, spec| json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec});
    let volumes = json!([{"name": "v", "configMap": {"name": "c"}}]);
    let pod = json!({"serviceAccountName": "old", "containers": [container("a")], "volumes": volumes, "hostAliases": [{"ip": "10.0.0.1"}], "nodeSelector": {"a": "b"}});
    let deployment = object(
        "apps/v1",
        "Deployment",
        json!({"replicas": 1, "strategy": {"type": "Recreate"}, "template": {"spec": pod}}),
    );
    let parameters = json!({"parameters": [{"name": "p", "value": "x"}]});
    let step = json!({"name": "s", "template": "a", "arguments": parameters, "withItems": [{"a": "b"}]});
    let templates = json!([{"name": "a", "inputs": parameters, "container": container("main")}, {"name": "all", "steps": [[step]]}]);
    let workflow = object(
        "argoproj.io/v1alpha1",
        "Workflow",
        json!({"serviceAccountName": "old", "entrypoint": "all", "suspend": true, "arguments": parameters, "volumes": volumes, "templates": templates}),
    );
    let task = json!({"params": [{"name": "p", "default": "x"}], "steps": [{"name": "a", "image": "$(params.p)", "script": "make"}]});
    let run = object(
        "tekton.dev/v1",
        "TaskRun",
        json!({"serviceAccountName": "old", "params": [{"name": "p", "value": "y"}], "taskSpec": task}),
    );
    let predictor = json!({"serviceAccountName": "old", "minReplicas": 1, "model": {"runtime": "r", "storageUri": "s3://a", "modelFormat": {"name": "f"}}});
    let service = object("serving.kserve.io/v1beta1", "InferenceService", json!({"predictor": predictor}));
    let spark = object(
        "sparkoperator.k8s.io/v1beta2",
        "SparkApplication",
        json!({"mainApplicationFile": "a.py", "arguments": ["x"], "sparkConf": {"a": "b"}, "driver": {"serviceAccount": "old", "javaOptions": "-X"}}),
    );
    let ray = object(
        "ray.io/v1",
        "RayCluster",
        json!({"headGroupSpec": {"rayStartParams": {"a": "b"}, "template": {"spec": pod}}}),
    );
    let passthrough = object(
        "llm.nebari.dev/v1alpha1",
        "PassthroughModel",
        json!({"provider": {"hostname": "a", "port": 443, "credentialSecretName": "old"}}),
    );
    let model = object(
        "llm.nebari.dev/v1alpha1",
        "LLMModel",
        json!({"model": {"name": "m"}, "serving": {"image": "a", "command": ["sh"], "vllmArgs": ["a"]}}),
    );

    const IN_DEPLOYMENT: &[&str] = &["/spec/template/spec/containers/0", "/spec/template/spec/volumes/0/configMap"];
    const IN_WORKFLOW: &[&str] = &[
        "/spec/templates/0/container",
        "/spec/templates/0/inputs/parameters",
        "/spec/arguments/parameters",
        "/spec/volumes/0/configMap",
        "/spec/templates/1/steps/0/0/arguments/parameters",
        "/spec/templates/1/steps/0/0/withItems",
    ];
    let refusing = |section, object: &Value, reach| Offender {
        section,
        settings: json!({"allow": []}),
        object: object.clone(),
        reach,
    };
    let mut all: Vec<_> = [&deployment, &workflow, &run, &service, &spark, &ray]
        .map(|one| refusing("saInjectionWhitelist", one, &["/spec"]))
        .into();
    for section in ["commandAllowlist", "secretScope"] {
        all.extend([refusing(section, &deployment, IN_DEPLOYMENT), refusing(section, &workflow, IN_WORKFLOW)]);
    }
    all.extend([
        refusing("secretScope", &passthrough, &["/spec/provider"]),
        refusing("commandAllowlist", &model, &["/spec"]),
    ]);
    all.push(Offender { settings: json!({"allow": ["a"]}), ..refusing("imageAllowlist", &run, &["/spec"]) });
    all
}

/// The pointers to a value and to all that is inside it.
fn pointers(value: &Value, own: String, all: &mut Vec<String>) {
    let members = value.as_object().into_iter().flatten().map(|(key, inner)| (key.clone(), inner));
    let items =
        value.as_array().into_iter().flatten().enumerate().map(|(position, inner)| (position.to_string(), inner));
    members.chain(items).for_each(|(key, inner)| pointers(inner, format!("{own}/{key}"), all));
    all.push(own);
}

fn change(rng: &mut Rng, value: &mut Value) {
    let word = format!("w{}", rng.u32(..));
    match value {
        Value::Object(members) => {
            drop(members.insert(word, rng.choice([json!("x"), json!(1), json!([{"a": true}])]).unwrap()))
        }
        Value::Array(items) => items.insert(rng.usize(..=items.len()), rng.choice(items.iter()).unwrap().clone()),
        Value::Number(number) => *value = json!(number.as_u64().unwrap() + rng.u64(1..9)),
        Value::Bool(flag) => *flag = !*flag,
        _ => *value = word.into(),
    }
}

/// The design's list, in the words that these objects have for it.
fn is_harmless(pointer: &str) -> bool {
    pointer.contains("/resources/")
        || pointer.split('/').any(|key| ["replicas", "minReplicas", "suspend", "nodeSelector"].contains(&key))
}

fn denial(offender: &Offender, old: Option<&Value>, new: &Value) -> Option<String> {
    let group = new["apiVersion"].as_str().unwrap().split('/').next();
    let request = json!({"operation": "UPDATE", "kind": {"group": group, "kind": new["kind"]}, "namespace": "a", "object": new, "oldObject": old});
    let payload = json!({"request": request, "settings": {offender.section: offender.settings}}).to_string();
    deputy::COMBINED.validate(payload.as_bytes(), &Snapshot::new([], "")).message()
}

#[test]
fn a_change_within_reach_is_denied_unless_it_is_harmless() {
    let (mut rng, mut harmless, mut denied) = (Rng::with_seed(6), 0, 0);
    for offender in offenders() {
        let old = &offender.object;
        assert!(denial(&offender, None, old).is_some() && denial(&offender, Some(old), old).is_none(), "{old}");
        let mut fields = Vec::new();
        offender.reach.iter().for_each(|&root| pointers(old.pointer(root).unwrap(), root.into(), &mut fields));
        for pointer in fields.iter().cycle().take(4 * fields.len()) {
            let mut new = old.clone();
            change(&mut rng, new.pointer_mut(pointer).unwrap());
            // Such as a new name for the mount of the volume: with the violation gone, there is nothing to excuse.
            if denial(&offender, None, &new).is_none() {
                continue;
            }
            let said = denial(&offender, Some(old), &new);
            assert_eq!(
                said.is_none(),
                is_harmless(pointer),
                "{} of {}, {pointer}: {new} {said:?}",
                offender.section,
                old["kind"]
            );
            *if said.is_none() { &mut harmless } else { &mut denied } += 1;
        }
    }
    assert!(harmless > 50 && denied > 1_000, "{harmless} harmless, {denied} denied");
}

#[test]
fn what_a_typed_write_adds_is_no_change() {
    let mut rng = Rng::with_seed(7);
    for offender in offenders() {
        let (mut fields, mut new) = (Vec::new(), offender.object.clone());
        pointers(&new["spec"], "/spec".into(), &mut fields);
        for pointer in fields {
            let empty = rng.choice([json!({}), json!([]), json!(""), json!(null), json!({"inner": {}})]).unwrap();
            new.pointer_mut(&pointer).unwrap().as_object_mut().map(|members| members.insert("added".into(), empty));
        }
        let said = denial(&offender, Some(&offender.object), &new);
        assert!(said.is_none(), "{} of {}: {said:?}", offender.section, new["kind"]);
    }
}
