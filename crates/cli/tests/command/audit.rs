//! `deputy audit`.

use serde_json::{Value, json};

use crate::deputy;

const ADMIN: &str = "ops/deployer";

/// A role with one rule, bound to `who`: a user, or `namespace/account`. The empty namespace is all.
fn may(who: &str, verbs: &str, resources: &str, namespace: &str) -> Vec<Value> {
    let (resource, group) = resources.split_once('.').unwrap_or((resources, ""));
    let (resource, name) =
        resource.split_once('=').map_or((resource, vec![]), |(resource, name)| (resource, vec![name]));
    let rule = json!({"apiGroups": [group], "resources": [resource], "verbs": verbs.split(',').collect::<Vec<_>>(), "resourceNames": name});
    let subject = match who.split_once('/') {
        Some((namespace, name)) => json!({"kind": "ServiceAccount", "namespace": namespace, "name": name}),
        None => json!({"kind": if who.contains(':') { "Group" } else { "User" }, "name": who}),
    };
    let (kind, api_version) =
        (if namespace.is_empty() { "ClusterRole" } else { "Role" }, "rbac.authorization.k8s.io/v1");
    let metadata = json!({"name": format!("{who}-{resources}").replace('/', "-"), "namespace": namespace});
    let binding = json!({
        "apiVersion": api_version, "kind": format!("{kind}Binding"), "metadata": metadata,
        "roleRef": {"kind": kind, "name": metadata["name"]}, "subjects": [subject],
    });
    vec![json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "rules": [rule]}), binding]
}

fn crd(scope: &str, spec: Value) -> Vec<Value> {
    let schema = json!({"type": "object", "properties": {"spec": {"type": "object", "properties": spec}}});
    vec![json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "trainers.a.io"},
        "spec": {
            "group": "a.io", "scope": scope, "names": {"kind": "Trainer", "plural": "trainers"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    })]
}

fn policy(settings: Value, more: Value) -> Vec<Value> {
    let rules = json!([{"apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*"], "operations": ["*"]}]);
    let mut spec = json!({"module": "deputy", "rules": rules, "settings": settings});
    more.as_object().unwrap().iter().for_each(|(key, value)| spec[key] = value.clone());
    vec![
        json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "metadata": {"name": "own"}, "spec": spec}),
    ]
}

fn run(flags: &str, parts: &[Vec<Value>]) -> crate::Ran {
    let objects = [&may(ADMIN, "*", "*.*", "")[..], &parts.concat()].concat();
    deputy(&format!("audit {flags}"), &[], &Value::from(objects).to_string())
}

fn report(parts: &[Vec<Value>]) -> Value {
    let ran = run("-o json -", parts);
    let report: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    assert_eq!(ran.status, i32::from(report["summary"]["open"] != 0));
    report
}

/// `open cluster-admin dev > ops/deployer`, and `@ops` for a namespace's Secrets.
fn paths(parts: &[Vec<Value>]) -> Vec<String> {
    let texts =
        |list: &Value, word: &dyn Fn(&Value) -> String| list.as_array().unwrap().iter().map(word).collect::<Vec<_>>();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let step = |step: &Value| match step["serviceAccount"].as_str() {
        Some(name) => format!("{}/{name}", text(&step["namespaces"][0])),
        None if step["gets"] == "secrets" => format!("@{}", texts(&step["namespaces"], &text).join(",")),
        None => text(&step["title"]),
    };
    texts(&report(parts)["paths"], &|path| {
        let subjects = texts(&path["subjects"], &|subject| text(&subject["name"])).join(",");
        format!(
            "{} {} {subjects} > {}",
            text(&path["state"]),
            text(&path["rank"]),
            texts(&path["steps"], &step).join(" > ")
        )
    })
}

#[test]
fn the_worst_comes_first_and_a_cause_shows_once() {
    let parts = [
        may("a", "create", "jobs.batch", "ops"),
        may("ops/reader", "list", "secrets", "vault"),
        may("ops/viewer", "get", "pods", "ops"),
    ];
    let expected = [
        "open cluster-admin a > ops/deployer",
        "open secrets-elsewhere a > ops/reader",
        "open other a > ops/viewer",
        "open other a > @ops",
    ];
    assert_eq!(paths(&parts), expected);
    let mut shared = may("a", "create", "jobs.batch", "ops");
    shared[1]["subjects"] = json!([{"kind": "User", "name": "a"}, {"kind": "User", "name": "b"}]);
    let said = run("-", &[shared]).stdout;
    assert!(said.matches("create jobs.batch").count() <= 2 && said.contains("user \"b\""), "{said}");
}

#[test]
fn only_new_paths_and_expired_acceptances_fail() {
    let known = [may("dev", "create", "serviceaccounts/token", "ops")];
    let objects = |parts: &[Vec<Value>]| Value::from([may(ADMIN, "*", "*.*", ""), parts.concat()].concat()).to_string();
    let (old, id) = (run("-o json -", &known).stdout, report(&known)["paths"][0]["id"].clone());
    let more = [known[0].clone(), may("eve", "impersonate", "serviceaccounts", "ops")];
    let status = |flag: &str, file: &str, parts: &[Vec<Value>]| {
        deputy(&format!("audit {flag} file -"), &[("file", file.as_bytes())], &objects(parts)).status
    };
    assert_eq!(
        [status("--baseline", &old, &known), status("--baseline", &old, &more), status("--baseline", "a: b", &known)],
        [0, 1, 2]
    );
    for (until, expected) in [("2999-01-01", 0), ("2020-01-01", 1), ("soon", 2)] {
        assert_eq!(
            status("--accept", &format!("- {{id: {id}, reason: r, until: {until}}}"), &known),
            expected,
            "{until}"
        );
    }
    assert_eq!(
        [run("--from user/eve --to cluster-admin -", &more).status, run("--from user/bob -", &more).status],
        [1, 0]
    );
}

#[test]
fn a_proposed_binding_closes_what_it_says() {
    let mut granted = may("dev", "create", "serviceaccounts/token", "ops");
    let running = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p", "namespace": "ops"}, "spec": {"serviceAccountName": "deployer"}});
    granted.push(running);
    let before = report(std::slice::from_ref(&granted));
    let change = &before["changes"][0];
    assert_eq!((&change["form"], &change["closes"]), (&"manifests".into(), &json!([before["paths"][0]["id"]])));
    granted[1] = serde_norway::from_str(change["apply"].as_str().unwrap()).unwrap();
    assert_eq!(paths(&[granted]), [""; 0]);
}

#[test]
fn steps_that_no_api_server_alone_decides() {
    let open_namespace = vec![json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "ml"}})];
    let on_eks = vec![
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "aws-auth", "namespace": "kube-system"}}),
    ];
    let aws_auth = may("dev", "patch", "configmaps", "kube-system");
    for (parts, sort) in [
        (vec![may("dev", "create", "pods", "ml"), open_namespace], Some("privileged-pod")),
        (vec![may("dev", "get", "nodes/proxy", "")], Some("node-proxy")),
        (vec![may("dev", "get", "nodes/proxy", "ops")], None),
        (vec![aws_auth.clone(), on_eks], Some("aws-auth")),
        (vec![aws_auth], None),
    ] {
        let way = &report(&parts)["paths"][0]["steps"][0]["ways"][0];
        assert_eq!((way["sort"].as_str(), way["isReasoned"].as_bool()), (sort, sort.map(|_| true)), "{parts:?}");
    }
}

#[test]
fn chains_are_followed() {
    let parts = [may("dev", "create", "pods", "ci"), may("ci/runner", "patch", "deployments.apps", "ops")];
    assert!(paths(&parts).contains(&"open cluster-admin dev > ci/runner > ops/deployer".into()), "{:?}", paths(&parts));
}

#[test]
fn what_gives_nothing_is_no_path() {
    let running = vec![
        json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p", "namespace": "ops"}, "spec": {"serviceAccountName": "deployer"}}),
    ];
    for (parts, is_path) in [
        (vec![may("dev", "*", "*.*", "")], false),
        (vec![may("dev", "get,delete", "pods", "ops")], false),
        (vec![may("dev", "create", "pods", "other")], false),
        (vec![may("dev", "create", "podtemplates", "ops")], false),
        (vec![may("dev", "create", "pods=one", "ops")], false),
        (vec![may("dev", "patch", "jobs.batch", "ops")], false),
        (vec![may("dev", "patch", "pods", "ops")], false),
        (vec![may("dev", "patch", "pods", "ops"), running], true),
        (vec![may("dev", "update", "deployments=one.apps", "ops")], true),
        (vec![may("system:authenticated", "create", "pods", "ops")], true),
        (vec![may("system:nodes", "create", "pods", "ops")], false),
        (vec![may("kube-system/add-on", "create", "pods", "ops")], true),
    ] {
        assert_eq!(paths(&parts).iter().any(|path| path.ends_with(ADMIN)), is_path, "{parts:?}");
    }
    assert_eq!(run("--include-system -", &[may("system:nodes", "create", "pods", "ops")]).status, 1);
}

#[test]
fn only_a_policy_that_denies_the_witness_closes_a_path() {
    let accounts = |allow: Value| json!({"saInjectionWhitelist": {"allow": allow}});
    let with = |key: &str, value: Value| {
        let mut settings = accounts(json!([]));
        settings[key] = value;
        settings
    };
    let selecting = |key: &str, label: &str, operator: &str| json!({key: {"matchExpressions": [{"key": label, "operator": operator, "values": ["ops"]}]}});
    let kept = json!([{"serviceAccounts": ["deployer"], "images": ["a.io/deployer"]}]);
    let only_creating =
        json!({"rules": [{"apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*"], "operations": ["CREATE"]}]});
    let waiver = |until| json!([{"serviceAccounts": ["deployer"], "until": until, "reason": "r"}]);
    let none = json!({});
    for (settings, more, state) in [
        (accounts(json!([])), &none, "closed"),
        (accounts(json!([{"serviceAccounts": ["*"], "ifRequesterMay": "impersonate"}])), &none, "closed"),
        (accounts(json!([{"serviceAccounts": ["deployer"], "users": ["other"]}])), &none, "closed"),
        (accounts(json!([{"serviceAccounts": ["deployer"], "names": ["release-*"]}])), &none, "open"),
        (accounts(kept.clone()), &none, "open"),
        (json!({"saInjectionWhitelist": {"allow": kept}, "commandAllowlist": {"allow": []}}), &none, "closed"),
        (
            json!({"imageAllowlist": {"allow": ["a.io/**"], "deny": ["**:latest"], "requireDigest": true}}),
            &none,
            "open",
        ),
        (with("action", "warn".into()), &none, "open"),
        (with("exempt", json!({"users": ["dev"]})), &none, "open"),
        (with("exempt", json!({"controllers": ["dev"]})), &none, "open"),
        (with("waivers", waiver("2999-01-01")), &none, "open"),
        (with("waivers", waiver("2020-01-01")), &none, "closed"),
        (accounts(json!([])), &json!({"mode": "monitor"}), "open"),
        (accounts(json!([])), &selecting("namespaceSelector", "kubernetes.io/metadata.name", "NotIn"), "open"),
        (accounts(json!([])), &selecting("objectSelector", "team", "In"), "open"),
        (accounts(json!([])), &selecting("objectSelector", "team", "NotIn"), "open"),
        (
            accounts(json!([])),
            &json!({"matchConditions": [{"name": "a", "expression": "authorizer.path('/').check('get').allowed()"}]}),
            "open",
        ),
        (accounts(json!([])), &only_creating, "open"),
    ] {
        let found =
            paths(&[may("dev", "create,patch", "deployments.apps", "ops"), policy(settings.clone(), more.clone())]);
        assert!(found.contains(&format!("{state} cluster-admin dev > {ADMIN}")), "{settings} {more}: {found:?}");
    }
}

#[test]
fn the_default_account_needs_both_images_and_commands_held() {
    let (images, commands) = (json!({"allow": ["a.io/**"]}), json!({"allow": []}));
    for (settings, state) in [
        (json!({"imageAllowlist": images}), "open"),
        (json!({"commandAllowlist": commands}), "open"),
        (json!({"imageAllowlist": images, "commandAllowlist": commands}), "closed"),
    ] {
        let found = paths(&[
            may("dev", "create", "pods", "ml"),
            may("ml/default", "get", "nodes", ""),
            policy(settings, json!({})),
        ]);
        assert!(found.contains(&format!("{state} other dev > ml/default")), "{found:?}");
    }
}

#[test]
fn a_placeholder_needs_a_policy_on_the_pod() {
    let settings = json!({"unresolved": "warn", "saInjectionWhitelist": {"allow": []}});
    let only_workflows =
        json!({"rules": [{"apiGroups": ["*"], "apiVersions": ["*"], "resources": ["workflows"], "operations": ["*"]}]});
    for (more, state) in [(only_workflows, "open"), (json!({}), "closed")] {
        let found = paths(&[may("dev", "create", "workflows.argoproj.io", "ops"), policy(settings.clone(), more)]);
        assert!(found.contains(&format!("{state} cluster-admin dev > {ADMIN}")), "{found:?}");
    }
}

#[test]
fn a_field_that_the_policy_wasn_t_taught_is_named_and_leaves_the_path_open() {
    let text = json!({"type": "string"});
    let definition = crd(
        "Namespaced",
        json!({"serviceAccountName": text, "backup": {"type": "object", "properties": {"serviceAccountName": text}}}),
    );
    let taught = json!([{"group": "a.io", "kind": "Trainer", "serviceAccounts": ["spec.serviceAccountName"]}]);
    let parts = [
        definition,
        may("dev", "create", "trainers.a.io", "ops"),
        policy(json!({"customResources": taught, "saInjectionWhitelist": {"allow": []}}), json!({})),
    ];
    let report = report(&parts);
    let way = &report["paths"][0]["steps"][0]["ways"][0];
    assert_eq!(
        (&way["state"], &way["witness"]["spec"]),
        (&"open".into(), &json!({"backup": {"serviceAccountName": "deployer"}}))
    );
    let row = &report["coverage"][0];
    assert_eq!(
        (&row["concerns"]["serviceAccounts"]["state"], &row["unread"]),
        (&"enforced".into(), &json!(["spec.backup.serviceAccountName"]))
    );
}

#[test]
fn a_reference_with_a_namespace_reaches_every_namespace() {
    let reference =
        json!({"type": "object", "properties": {"name": {"type": "string"}, "namespace": {"type": "string"}}});
    let found =
        paths(&[crd("Namespaced", json!({"secretRef": reference})), may("dev", "create", "trainers.a.io", "ml")]);
    assert_eq!(found, ["open secrets-elsewhere dev > @ops", "open other dev > @ml"]);
}

#[test]
fn a_required_secret_is_not_taken_for_an_old_violation() {
    let reference =
        json!({"type": "object", "required": ["secretName"], "properties": {"secretName": {"type": "string"}}});
    let mut definition = crd("Namespaced", json!({"credential": reference}));
    let schema = &mut definition[0]["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    schema["required"] = json!(["spec"]);
    schema["properties"]["spec"]["required"] = json!(["credential"]);
    let taught = json!([{"group": "a.io", "kind": "Trainer", "secrets": ["spec.credential.secretName"]}]);
    let settings = json!({"customResources": taught, "secretScope": {"allow": []}});
    let found = paths(&[definition, may("dev", "patch", "trainers.a.io", "ml"), policy(settings, json!({}))]);
    assert_eq!(found, ["closed other dev > @ml"]);
}

#[test]
fn partial_input_is_never_called_clean() {
    let orphan = may("dev", "get", "pods", "ops").split_off(1);
    for (parts, said) in
        [(vec![orphan], "lacks Role"), (vec![may("dev", "create", "trainers.a.io", "ops")], "CRDs of trainers.a.io")]
    {
        let ran = run("-", &parts);
        assert!(ran.status == 0 && ran.stdout.contains(said) && !ran.stdout.contains("No path"), "{}", ran.stdout);
    }
    assert!(run("-", &[]).stdout.contains("No path is open"));
    assert_eq!((run("--fail-on unjudged -", &[]).status, deputy("audit -", &[], "").status), (1, 2));
}

#[test]
fn each_exception_has_its_holders() {
    let waivers = json!([{"images": ["a"], "namespaces": ["ci"], "until": "2020-01-01", "reason": "r"}]);
    let exempt = json!({"groups": ["sre"], "permission": {"verb": "override", "resource": "exemptions"}});
    let said = run(
        "-",
        &[policy(json!({"waivers": waivers, "exempt": exempt, "imageAllowlist": {"allow": ["b"]}}), json!({}))],
    )
    .stdout;
    for words in [
        "until 2020-01-01 (expired)",
        "everyone in \"ci\"",
        "group \"sre\"",
        "ServiceAccount \"ops/deployer\" cluster-wide",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
fn names_stay_text_in_every_format() {
    let parts = [may("<img src=x>##[error]\u{1b}[a](b)", "create", "pods", "ops")];
    for format in ["text", "json", "sarif", "html"] {
        let said = run(&format!("-o {format} -"), &parts).stdout;
        assert!(said.contains("[error]") && !said.contains("##") && !said.contains('\u{1b}'), "{format}");
        assert!(format != "html" || !said.contains("<img"));
    }
}

#[test]
fn a_policy_that_the_api_server_doesn_t_call_closes_nothing() {
    let closing = || policy(json!({"saInjectionWhitelist": {"allow": []}}), json!({}));
    let with = |pointer: &[&str], value: Value| {
        let mut policy = closing();
        *pointer.iter().fold(&mut policy[0], |inner, key| &mut inner[*key]) = value;
        policy
    };
    let versioned = |version: &str| json!([{"apiGroups": ["*"], "apiVersions": [version], "resources": ["*"], "operations": ["*"]}]);
    let twins = [closing(), policy(json!({"secretScope": {"allow": []}}), json!({}))].concat();
    for (policies, why) in [
        (with(&["status", "policyStatus"], "active".into()), "denies it"),
        (with(&["status", "policyStatus"], "pending".into()), "is pending"),
        (with(&["spec", "rules"], versioned("v1beta1")), "no policy takes it"),
        (with(&["spec", "failurePolicy"], "Ignore".into()), "failurePolicy Ignore"),
        (with(&["metadata", "annotations", "deputy/kubewarden-namespace"], "ops".into()), "its own namespace"),
        (twins, "defined twice"),
    ] {
        let definition = crd("Namespaced", json!({"serviceAccountName": {"type": "string"}}));
        let report = report(&[definition, may("dev", "create", "deployments.apps", "ops"), policies]);
        let paths = report["paths"].as_array().unwrap();
        let way = &paths.iter().find(|path| path["rank"] == "cluster-admin").unwrap()["steps"][0]["ways"][0];
        assert!(
            way["why"].as_str().unwrap().contains(why) && (way["state"] == "closed") == (why == "denies it"),
            "{way}"
        );
    }
}

#[test]
fn of_twin_roles_and_bindings_each_counts() {
    let (wide, narrow) = (may("dev", "create", "pods", "ops"), may("dev", "get", "pods", "ops"));
    let mut for_another = wide.clone();
    for_another[1]["subjects"][0]["name"] = "other".into();
    for twin in [narrow, for_another] {
        let report = report(&[wide.clone(), twin]);
        assert!(
            report["paths"][0]["subjects"][0]["name"] == "dev"
                && report["partial"].to_string().contains("more than once"),
            "{report}"
        );
    }
    assert_eq!(report(&[wide.clone(), wide])["partial"], json!([]));
}
