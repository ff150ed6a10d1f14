//! `deputy learn`.

use serde_json::{Value, json};

use crate::{POD, POLICY, check_with, deputy};

fn workload(kind: &str, namespace: &str, container: Value) -> String {
    let (metadata, spec) = (json!({"name": "a", "namespace": namespace}), json!({"containers": [container]}));
    let object = match kind.split_once('/') {
        Some((group, kind)) => {
            json!({"apiVersion": format!("{group}/v1"), "kind": kind, "metadata": metadata, "spec": {"template": {"spec": spec}}})
        }
        None => json!({"apiVersion": "v1", "kind": kind, "metadata": metadata, "spec": spec}),
    };
    format!("---\n{object}\n")
}

#[test]
fn what_is_learned_is_tight_stable_and_keeps_secrets() {
    let pod = |name: &str, word: &str| {
        let env = "[{name: P, value: hunter2}, {name: S, valueFrom: {secretKeyRef: {name: db}}}]";
        let container = format!("{{image: 'redis:7', command: [run, {word}, --password=$(P)], env: {env}}}");
        format!(
            "---\n{{apiVersion: v1, kind: Pod, metadata: {{name: {name}}}, spec: {{serviceAccountName: app, containers: [{container}]}}}}\n"
        )
    };
    let (first, second) = (pod("\"a\\n  - '**'\"", "\"x\\n# \\\" \\u2028: é\""), pod("b", "'yes'"));
    let secret = "---\n{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {k: hunter2}}\n";
    let learned = deputy("learn -", &[], &[&first, &second, secret].concat());
    assert_eq!(learned.stdout, deputy("learn -", &[], &[secret, &second, &first].concat()).stdout);
    assert!(
        learned.status == 0 && !(learned.stderr.clone() + &learned.stdout).contains("hunter2"),
        "{}",
        learned.stderr
    );
    assert!(learned.stdout.contains("# Pod default/b\n"), "{}", learned.stdout);

    assert_eq!(check_with(&learned.stdout, "-", &(first + &second)).status, 0);
    for (from, to) in
        [("redis:7", "redis:8"), ("[run,", "[sh,"), ("name: db", "name: root"), ("Name: app", "Name: admin")]
    {
        assert_eq!(check_with(&learned.stdout, "-", &second.replace(from, to)).status, 1, "{to}");
    }
}

#[test]
fn a_rule_stays_in_its_namespaces_and_kinds() {
    let shell = || json!({"image": "base", "command": ["sh", "-c", "date"]});
    let input = workload("apps/Deployment", "a", shell())
        + &workload("batch/Job", "b", shell())
        + &workload("Pod", "c", json!({"image": "other"}));
    let learned = deputy("learn -", &[], &input).stdout;
    for (kind, namespace, status) in [
        ("apps/ReplicaSet", "a", 0),
        ("Pod", "a", 0),
        ("Pod", "b", 0),
        ("batch/Job", "a", 1),
        ("apps/Deployment", "b", 1),
        ("Pod", "c", 1),
    ] {
        assert_eq!(
            check_with(&learned, "-", &workload(kind, namespace, shell())).status,
            status,
            "{kind} in {namespace}"
        );
    }
}

#[test]
fn nothing_is_widened_or_dropped_in_silence() {
    let running = |command: &[&str]| workload("Pod", "a", json!({"image": "base", "command": command}));
    let workflow = "---\n{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{container: {image: '{{inputs.parameters.a}}'}}]}}";
    for (input, said) in [
        (running(&["bash", "-c", "rm *.tmp"]), "allows any code"),
        (running(&["/usr/bin/python3.12"]), "allows any code"),
        (running(&["cron", "* * * * *"]), "matches any text"),
        (
            running(&["run", "$(FROM_A_SECRET)"])
                .replace("\"command\"", "\"envFrom\":[{\"configMapRef\":{\"name\":\"a\"}}],\"command\""),
            "any further words",
        ),
        (workflow.into(), "is unresolved"),
        (workload("argoproj.io/Rollout", "a", json!({})), "argoproj.io/Rollout was skipped"),
        (workload("Pod", "kube-system", json!({"image": "dns"})), "kube-system is left alone"),
        (workload("Pod", "a", json!({"image": "not an image"})), "left out, since no rule can allow it: Pod a/a"),
    ] {
        let learned = deputy("learn -", &[], &format!("{POD}{input}"));
        let is_commented = learned.stdout.lines().any(|line| line.trim_start().starts_with('#') && line.contains(said));
        assert!(
            learned.status == 0 && is_commented && learned.stderr.contains(said),
            "{said}: {}{}",
            learned.stdout,
            learned.stderr
        );
        assert!(!learned.stdout.contains("action: warn") && !learned.stdout.contains("[kube-system"));
        assert_eq!(check_with(&learned.stdout, "-", POD).status, 0);
    }
}

#[test]
fn with_policies_only_what_they_lack_is_printed() {
    let allowed = workload("Pod", "a", json!({"image": "nginx"}));
    let learned = deputy("learn -p policy.yaml -", &[("policy.yaml", POLICY.as_bytes())], &format!("{POD}{allowed}"));
    assert!(learned.stdout.contains("redis") && !learned.stdout.contains("nginx"), "{}", learned.stdout);
    let nothing = deputy("learn -p policy.yaml -", &[], &allowed);
    assert!(nothing.stdout.is_empty() && nothing.stderr.contains("lack no rule"), "{}", nothing.stderr);
}

#[test]
fn an_old_revision_gives_no_rule() {
    let object = |kind: &str, name: &str, owner: (&str, &str), spec: Value| {
        let (api_version, kind) = kind.rsplit_once('/').unwrap();
        let owners = json!([{"kind": owner.0, "name": owner.1, "controller": true}]);
        let metadata = json!({"name": name, "namespace": "a", "ownerReferences": owners});
        json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec})
    };
    let running_as =
        |account: &str| json!({"spec": {"serviceAccountName": account, "containers": [{"image": "base"}]}});
    let input = json!([
        object(
            "apps/v1/ReplicaSet",
            "old",
            ("Deployment", "web"),
            json!({"replicas": 0, "template": running_as("taken-1")})
        ),
        object("v1/Pod", "evicted", ("ReplicaSet", "old"), running_as("taken-2")["spec"].clone()),
        object(
            "batch/v1/CronJob",
            "nightly",
            ("", ""),
            json!({"jobTemplate": {"spec": {"template": running_as("kept")}}})
        ),
        object("batch/v1/Job", "old", ("CronJob", "nightly"), json!({"template": running_as("taken-3")})),
    ]);
    let learned = deputy("learn -", &[], &input.to_string()).stdout;
    assert!(learned.contains("kept") && !learned.contains("taken-") && learned.contains("old revisions"), "{learned}");
}

#[test]
fn no_policy_server_gets_what_was_learned_without_a_registry() {
    let ran = deputy("learn -", &[], POD);
    assert!(
        ran.stderr.contains("--registry")
            && ran.stdout.matches("policyServer: none-").count() == ran.stdout.matches("module:").count(),
        "{}",
        ran.stdout
    );
    assert!(!deputy("learn -o values -", &[], POD).stdout.contains("registry:"));
    assert!(!deputy("learn -r ghcr.io/acme/ -", &[], POD).stdout.contains("policyServer"));
    for registry in ["", "acme", "https://ghcr.io/acme", "ghcr.io/acme:v1"] {
        assert_eq!(deputy(&format!("learn --registry={registry} -"), &[], POD).status, 2, "{registry}");
    }
}

#[test]
fn kubewarden_is_left_alone() {
    let schema = json!({"properties": {"spec": {"properties": {"image": {"type": "string"}}}}});
    let spec = json!({
        "group": "policies.kubewarden.io", "scope": "Cluster", "names": {"kind": "PolicyServer", "plural": "policyservers"},
        "versions": [{"name": "v1", "schema": {"openAPIV3Schema": schema}}],
    });
    let definition = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec});
    let server =
        json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "PolicyServer", "spec": {"image": "its-image"}});
    let input = format!(
        "{POD}---\n{definition}\n---\n{server}\n{}",
        workload("Pod", "kubewarden", json!({"image": "its-image"}))
    );
    for command in ["teach -", "learn -", "learn -o values -"] {
        let ran = deputy(command, &[], &input);
        assert!(
            ran.status == 0 && !ran.stdout.contains("olicyservers") && !ran.stdout.contains("its-image"),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn no_rule_has_a_character_that_policy_server_can_t_load() {
    let input = workload("Pod", "a", json!({"image": "base", "args": ["--title=a\u{80}\u{99}s", "--b=\u{7f}"]}))
        .replace('\u{7f}', "\\u007f")
        .replace("\u{80}\u{99}", "\\u0080\\u0099");
    let learned = deputy("learn -", &[], &input).stdout;
    assert!(learned.contains("\"--title=a*s\", \"--b=*\""), "{learned}");
    let refused = check_with(&learned.replace("--b=*", "--b=\\u007f"), "-", &input);
    assert!(refused.status == 2 && refused.stderr.contains("U+007F"), "{}", refused.stderr);
}

#[test]
fn a_preset_s_rule_for_its_controller_is_not_taken_for_an_author_s() {
    let artifact = json!({"s3": {"accessKeySecret": {"name": "my-minio-cred"}}});
    let named = json!({"spec": {"arguments": {"artifacts": [artifact]}}});
    let copied = json!({"spec": {}, "status": {"artifactRepositoryRef": {"artifactRepository": artifact}}});
    for (mut workflow, needs_rule) in [(named, true), (copied, false)] {
        workflow["apiVersion"] = "argoproj.io/v1alpha1".into();
        workflow["kind"] = "Workflow".into();
        workflow["metadata"] = json!({"name": "a"});
        let learned = deputy("learn -o values -", &[], &workflow.to_string()).stdout;
        assert_eq!(learned.contains("my-minio-cred"), needs_rule, "{learned}");
    }
}

#[test]
fn a_runtime_s_tag_is_still_accepted_beside_a_learned_tag() {
    let service = |name: &str, predictor: Value| {
        let (metadata, spec) = (json!({"name": name}), json!({"predictor": predictor}));
        json!({"apiVersion": "serving.kserve.io/v1beta1", "kind": "InferenceService", "metadata": metadata, "spec": spec})
    };
    let own = service("a", json!({"containers": [{"image": "registry.example.com/server:1"}]}));
    let retagged = service("b", json!({"model": {"runtimeVersion": "2"}}));
    let learned = deputy("learn -o values -", &[], &json!([own, retagged]).to_string()).stdout;
    assert!(learned.contains("unresolved: warn") && learned.contains("runtimeVersion"), "{learned}");
}
