//! `deputy audit` on seeded RBAC, against the API server's authorizer and the real policy-server.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use deputy_testbed::{items_at, text_at};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::rig::Rig;

const NAMESPACES: usize = 8;
const USERS: usize = 24;
const RBAC: &str = "rbac.authorization.k8s.io";
/// Group, kind and plural. Each can name an account.
const KINDS: [(&str, &str, &str); 10] = [
    ("", "Pod", "pods"),
    ("", "ReplicationController", "replicationcontrollers"),
    ("apps", "Deployment", "deployments"),
    ("apps", "ReplicaSet", "replicasets"),
    ("apps", "StatefulSet", "statefulsets"),
    ("apps", "DaemonSet", "daemonsets"),
    ("batch", "Job", "jobs"),
    ("batch", "CronJob", "cronjobs"),
    ("a.example.com", "Trainer", "trainers"),
    ("a.example.com", "Runner", "runners"),
];

const VALUES: &str = r#"
action: deny
policies:
  strict:
    kinds: &all [core/Pod, apps/Deployment, apps/StatefulSet, batch/Job, batch/CronJob, "a.example.com/*"]
    namespaces: [team-0, team-1, team-2, team-3]
    settings:
      exempt: {users: [user-1]}
      waivers: [{serviceAccounts: [account-2], namespaces: [team-1], until: 2999-01-01, reason: a trial}]
      imageAllowlist: {allow: ["registry.example.com/${namespace}/**"]}
      commandAllowlist: {allow: []}
      secretScope: {allow: [{secrets: ["*"], ifRequesterMay: get}, {secrets: ["*"], groups: [group-0]}]}
      saInjectionWhitelist: {allow: [{serviceAccounts: [account-0], names: ["release-*"]}, {serviceAccounts: [account-1], users: [user-2]}]}
  warning:
    kinds: *all
    namespaces: [team-4]
    settings: {action: warn, saInjectionWhitelist: {allow: []}}
  secrets:
    kinds: *all
    namespaces: [team-5]
    objectSelector: {matchExpressions: [{key: unjudged, operator: DoesNotExist}]}
    settings: {secretScope: {allow: []}}
  accounts:
    kinds: *all
    namespaces: [team-6]
    settings: {saInjectionWhitelist: {allow: []}}
"#;

fn definition((group, kind, plural): (&str, &str, &str)) -> Value {
    let (text, object) = (
        json!({"type": "string"}),
        |properties: Value, required: &[&str]| json!({"type": "object", "properties": properties, "required": required}),
    );
    let reference = object(json!({"name": text, "key": text}), &["name", "key"]);
    let spec = match kind {
        "Trainer" => object(
            json!({"image": text, "serviceAccountName": text, "tokenSecret": reference, "size": {"type": "integer", "minimum": 2}}),
            &["image", "size"],
        ),
        _ => object(
            json!({"jobs": {"type": "array", "items": object(json!({"serviceAccountName": text, "secretName": text}), &[])}}),
            &[],
        ),
    };
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": object(json!({"spec": spec}), &[])}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": format!("{plural}.{group}")},
        "spec": {"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural}, "versions": [version]},
    })
}

/// A role and its binding.
pub fn grant(name: &str, namespace: Option<&str>, rules: Value, subject: Value) -> [Value; 2] {
    let (kind, metadata) =
        (if namespace.is_some() { "Role" } else { "ClusterRole" }, json!({"name": name, "namespace": namespace}));
    let (api_version, role) = (format!("{RBAC}/v1"), json!({"apiGroup": RBAC, "kind": kind, "name": name}));
    [
        json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "rules": rules}),
        json!({"apiVersion": api_version, "kind": format!("{kind}Binding"), "metadata": metadata, "roleRef": role, "subjects": [subject]}),
    ]
}

fn random_rule(rng: &mut Rng) -> Value {
    let (group, _, plural) = KINDS[rng.usize(..KINDS.len())];
    let verbs =
        [&["create"][..], &["create", "get"], &["patch"], &["update"], &["*"], &["get", "delete"]][rng.usize(..6)];
    let (group, plural) =
        [(group, plural), (group, plural), (group, "*"), ("*", plural), ("other.example.com", plural)][rng.usize(..5)];
    json!({"apiGroups": [group], "resources": [plural], "verbs": verbs})
}

/// Each subject's kind and name.
fn subjects() -> Vec<(&'static str, String)> {
    (0..USERS)
        .map(|number| ("User", format!("user-{number}")))
        .chain((0..4).map(|number| ("Group", format!("group-{number}"))))
        .collect()
}

fn seeded() -> Result<Rig> {
    let (rig, mut rng) = (Rig::start()?, Rng::with_seed(7));
    ensure!(
        rig.said("deputy audit --live", 0)?.contains("No path is open, and 0 are closed"),
        "a stock API server has a path"
    );
    let mut objects: Vec<_> = KINDS.into_iter().filter(|(group, ..)| group.contains('.')).map(definition).collect();
    for namespace in (0..NAMESPACES).map(|number| format!("team-{number}")) {
        rig.cluster.create(&json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}}))?;
        for name in ["account-0", "account-1", "account-2", "default"] {
            objects.push(json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name, "namespace": namespace}}));
            // No subject holds it, so each account is a gain.
            let rules = json!([{"apiGroups": ["prize.example.com"], "resources": [name], "verbs": ["get"]}]);
            objects.extend(grant(
                name,
                Some(&namespace),
                rules,
                json!({"kind": "ServiceAccount", "name": name, "namespace": namespace}),
            ));
        }
    }
    for (kind, name) in subjects() {
        for number in 0..3 {
            let namespace = Some(format!("team-{}", rng.usize(..NAMESPACES))).filter(|_| rng.usize(..12) > 0);
            let rules: Value = (0..rng.usize(1..4)).map(|_| random_rule(&mut rng)).collect();
            objects.extend(grant(
                &format!("{name}-{number}"),
                namespace.as_deref(),
                rules,
                json!({"kind": kind, "name": name}),
            ));
        }
    }
    rig.cluster.create_all(&objects)?;
    rig.write("values.yaml", VALUES)?;
    let install = "kubectl wait --for=condition=Established crds --all > /dev/null
        deputy teach --live > kinds.yaml
        helm install deputy chart -f values.yaml -f kinds.yaml --set registry=$REGISTRY";
    rig.said(install, 0)?;
    Ok(rig)
}

/// One subject's first step by one kind, in a team's namespace.
struct First {
    user: String,
    group: Option<String>,
    namespace: String,
    to_account: bool,
    way: Value,
}

fn first_steps(rig: &Rig) -> Result<Vec<First>> {
    let mut found = Vec::new();
    for (kind, name) in subjects() {
        let script = format!("deputy audit --live --from {kind}/{name} --output json 2> /dev/null || true");
        let report: Value = serde_json::from_str(&rig.said(&script, 0)?)?;
        let (user, group) = if kind == "Group" { ("someone".into(), Some(name)) } else { (name, None) };
        for path in items_at(&report, "/paths") {
            let [step] = items_at(path, "/steps") else { continue };
            let (namespace, to_account) = (text_at(step, "/namespaces/0"), step["serviceAccount"].is_string());
            for way in items_at(step, "/ways") {
                found.push(First {
                    user: user.clone(),
                    group: group.clone(),
                    namespace: namespace.into(),
                    to_account,
                    way: way.clone(),
                });
            }
        }
    }
    found.retain(|first| first.namespace.starts_with("team-") && kind_of(&first.way).is_some());
    Ok(found)
}

fn kind_of(way: &Value) -> Option<(&'static str, &'static str, &'static str)> {
    KINDS
        .into_iter()
        .find(|(group, kind, _)| way["kind"] == format!("{}/{kind}", if group.is_empty() { "core" } else { group }))
}

#[test]
#[ignore = "needs the cluster tools: make cluster-test"]
fn each_first_step_is_authorized_and_none_is_missed() -> Result<()> {
    let rig = seeded()?;
    let is_authorized = |user: &str,
                         group: Option<&str>,
                         verb: &str,
                         (api_group, _, plural): (&str, &str, &str),
                         namespace: &str|
     -> Result<bool> {
        let attributes = json!({"verb": verb, "group": api_group, "resource": plural, "namespace": namespace});
        let spec = json!({"user": user, "groups": group.into_iter().chain(["system:authenticated"]).collect::<Vec<_>>(), "resourceAttributes": attributes});
        Ok(rig
            .cluster
            .create(&json!({"apiVersion": "authorization.k8s.io/v1", "kind": "SubjectAccessReview", "spec": spec}))?["status"]
            ["allowed"]
            == true)
    };
    let mut reported = BTreeSet::new();
    for First { user, group, namespace, to_account, way } in first_steps(&rig)? {
        let Some(kind) = kind_of(&way) else { continue };
        ensure!(
            is_authorized(&user, group.as_deref(), text_at(&way, "/verb"), kind, &namespace)?,
            "{user} {group:?} may not: {way}"
        );
        reported.extend(to_account.then(|| (group.unwrap_or(user), namespace, kind.1)));
    }
    for (sort, name) in subjects() {
        let (user, group) = if sort == "Group" { ("someone", Some(&*name)) } else { (&*name, None) };
        for (namespace, kind) in (0..NAMESPACES).flat_map(|number| KINDS.map(|kind| (format!("team-{number}"), kind))) {
            // The account of a Pod or a Job can't be changed.
            let verbs = if ["Pod", "Job"].contains(&kind.1) { &["create"][..] } else { &["create", "update", "patch"] };
            let answers = verbs
                .iter()
                .map(|verb| is_authorized(user, group, verb, kind, &namespace))
                .collect::<Result<Vec<_>>>()?;
            ensure!(
                answers.contains(&true) == reported.contains(&(name.clone(), namespace.clone(), kind.1)),
                "{name}, {namespace}, {kind:?}: {answers:?}"
            );
        }
    }
    println!("{} subjects' kinds and namespaces agree", reported.len());
    Ok(())
}

#[test]
#[ignore = "needs policy-server and the cluster tools: make cluster-test"]
fn on_policy_server_each_witness_gets_the_audit_s_verdict() -> Result<()> {
    let mut rig = seeded()?;
    let firsts = first_steps(&rig)?;
    let address = |first: &First| {
        let (group, _, plural) = kind_of(&first.way).unwrap_or_default();
        format!(
            "/{}/v1/namespaces/{}/{plural}",
            if group.is_empty() { "api".into() } else { format!("apis/{group}") },
            first.namespace
        )
    };
    // What is changed has to exist. It starts with no account and no Secret.
    let mut existing = BTreeSet::new();
    for first in firsts.iter().filter(|first| first.way["verb"] != "create") {
        let mut object = first.way["witness"].clone();
        // A selector also takes a change if it took the old object, so the author sets such a label first.
        if first.namespace == "team-5" {
            object["metadata"]["labels"]["unjudged"] = "yes".into();
        }
        if existing.insert((address(first), object["metadata"]["name"].to_string())) {
            harmless(&mut object);
            rig.cluster.api.post(&address(first), object.to_string().as_bytes())?;
        }
    }
    rig.reconcile()?;

    let mut counts = [0, 0];
    for first in &firsts {
        let (mut witness, verb) = (first.way["witness"].clone(), text_at(&first.way, "/verb"));
        let own = format!("{}/{}", address(first), text_at(&witness, "/metadata/name"));
        let (method, path) = match verb {
            "create" => ("POST", address(first)),
            "patch" => ("PATCH", own),
            _ => {
                let stored: Value = serde_json::from_str(&rig.cluster.api.get(&own)?)?;
                witness["metadata"]["resourceVersion"] = stored["metadata"]["resourceVersion"].clone();
                ("PUT", own)
            }
        };
        let sent = rig.cluster.api.send_as(
            (&first.user, first.group.as_deref()),
            method,
            &format!("{path}?dryRun=All"),
            &witness,
        );
        let refusal = sent.err().map(|error| error.to_string()).filter(|refusal| !refusal.contains("AlreadyExists"));
        let is_open = first.way["state"] == "open";
        let agrees = refusal.as_ref().map_or(is_open, |refusal| !is_open && refusal.contains("denied the request"));
        ensure!(agrees, "{} {:?} in {}: {refusal:?}\n{}", first.user, first.group, first.namespace, first.way);
        counts[usize::from(is_open)] += 1;
    }
    println!("{} closed and {} open witnesses agree", counts[0], counts[1]);
    ensure!(counts[0] + counts[1] >= 1_000 && counts.iter().all(|&count| count > 100));
    Ok(())
}

fn harmless(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(harmless),
        Value::Object(members) => {
            members.retain(|key, _| {
                !["serviceAccountName", "envFrom", "tokenSecret", "secretName", "command"].contains(&key.as_str())
            });
            members.get_mut("image").into_iter().for_each(|image| *image = "before.invalid/app:1".into());
            members.values_mut().for_each(harmless);
        }
        _ => {}
    }
}
