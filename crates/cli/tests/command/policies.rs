//! Which requests a policy resource takes, and what is said of it.

use serde_json::{Value, json};

use crate::{POD, POLICY, check_with, deputy};

#[test]
fn bad_settings_stop_the_run() {
    let ran = check_with(&POLICY.replace("allow:", "alow:"), "-", POD);
    assert!(
        ran.status == 2
            && ran.stderr.contains("policy.yaml:8: policy \"images\": invalid settings: unknown field `alow`"),
        "{}",
        ran.stderr
    );
    assert_eq!(check_with(&POLICY.replace("image-allowlist", "trusted-repos"), "-", POD).status, 2);
}

#[test]
fn rules_selectors_and_users_are_honoured() {
    let with = |more: &str| format!("{POLICY}  {more}\n");
    let labelled =
        format!("{POD}---\n{{apiVersion: v1, kind: Namespace, metadata: {{name: default, labels: {{a: b}}}}}}");
    let exempt = POLICY.replace("[nginx]", "[nginx], exempt: {groups: [ops]}");
    let namespaced =
        POLICY.replace("ClusterAdmission", "Admission").replace("{name: images}", "{name: images, namespace: shop}");
    for (policy, flags, input, status, notice) in [
        (&POLICY.replace("[pods]", "[pods/ephemeralcontainers]"), "-", POD, 0, ""),
        (&POLICY.replace("[pods]", "['*']"), "-", POD, 1, ""),
        (&with("objectSelector: {matchLabels: {a: b}}"), "-", POD, 0, ""),
        (&with("namespaceSelector: {matchLabels: {a: b}}"), "-", POD, 0, "lacks Namespace default"),
        (&with("namespaceSelector: {matchLabels: {a: b}}"), "-", &labelled, 1, ""),
        (&with("matchConditions: [{name: a, expression: 'false'}]"), "-", POD, 0, ""),
        (&with("mode: monitor"), "-", POD, 0, ""),
        (&exempt, "--user a -", POD, 1, ""),
        (&exempt, "--user a --group ops -", POD, 0, ""),
        (&namespaced, "-", POD, 0, ""),
        (&namespaced, "-n shop -", POD, 1, ""),
    ] {
        let ran = check_with(policy, flags, input);
        assert!(ran.status == status && ran.stderr.contains(notice), "{policy}{flags}: {}", ran.stderr);
    }
}

#[test]
fn a_taught_kind_has_its_own_plural_and_scope() {
    let taught =
        "customResources: [{group: a.io, kind: Octopus, plural: octopi, scope: Cluster, images: [spec.image]}]";
    let policy = POLICY
        .replace("[pods]", "[octopi]")
        .replace("[\"\"]", "[a.io]")
        .replace("[nginx]", &format!("[nginx], {taught}"));
    let ran =
        check_with(&policy, "-", "{apiVersion: a.io/v1, kind: Octopus, metadata: {name: o}, spec: {image: redis}}");
    assert!(ran.status == 1 && ran.stdout.contains("denied: Octopus o "), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn a_waiver_that_ends_gets_a_notice() {
    let notice = |days: u64| {
        let end = std::time::SystemTime::now() + std::time::Duration::from_secs(days * 24 * 60 * 60);
        let until = chrono::DateTime::<chrono::Utc>::from(end).to_rfc3339();
        let waived = format!("[nginx], waivers: [{{images: [redis], until: '{until}', reason: a trial}}]");
        let ran = check_with(&POLICY.replace("[nginx]", &waived), "-", POD);
        (ran.status, ran.stderr)
    };
    assert!(matches!(notice(0), (1, said) if said.contains("a trial") && said.contains("has expired")));
    assert!(matches!(notice(13), (0, said) if said.contains("ends within 14 days")));
    assert_eq!(notice(15), (0, String::new()));
}

#[test]
fn match_conditions_are_evaluated() {
    for (expression, flags, status, is_evaluated) in [
        ("object.metadata.?labels[?'a'].hasValue()", "-", 0, true),
        (
            "object.spec.containers.exists(c, c.image.matches('^red')) && size(object.spec.containers) - 1 == 0",
            "-",
            1,
            true,
        ),
        ("request.operation != 'UPDATE' || object.spec != oldObject.spec", "-", 1, true),
        ("object.metadata.namespace == request.namespace && oldObject == null", "-", 1, true),
        ("request.resource.resource.upperAscii() != 'PODS'", "-", 0, true),
        ("!('system:authenticated' in request.userInfo.groups)", "--user a -", 0, true),
        ("request.userInfo.username == 'a'", "-", 1, false),
        ("authorizer.group('').resource('pods').check('get').allowed()", "-", 1, false),
        ("object.spec.nothing == 1", "-", 1, false),
        ("1 +", "-", 1, false),
        (&"(".repeat(5_000), "-", 1, false),
        (&format!("{}false", "false || ".repeat(1_500)), "-", 0, true),
    ] {
        let ran =
            check_with(&format!("{POLICY}  matchConditions: [{{name: a, expression: {expression:?}}}]"), flags, POD);
        assert_eq!(
            (ran.status, !ran.stderr.contains("is not evaluated")),
            (status, is_evaluated),
            "{expression}: {}",
            ran.stderr
        );
    }
}

#[test]
fn an_error_in_settings_has_its_own_line() {
    for (settings, line) in [
        ("allow:\n      - nginx\n      - registry.example.com", 11),
        ("allow: [nginx]\n    exempt:\n      users: []\n      user: []", 12),
        ("allow:\n      - nginx\n      - images: [redis]\n        kinds: [Pdo]", 12),
    ] {
        let ran = check_with(&POLICY.replace(" {allow: [nginx]}", &format!("\n    {settings}")), "-", POD);
        assert!(ran.stderr.contains(&format!("policy.yaml:{line}: ")), "{}", ran.stderr);
    }
}

#[test]
fn what_can_t_do_what_it_seems_to_gets_a_notice() {
    let forbidding = |rule: &str| {
        POLICY.replace("image-allowlist", "executor-rbac").replace("allow: [nginx]", &format!("forbid: [{rule}]"))
    };
    for (policy, said) in [
        (POLICY.replace("[nginx]", "[nginx], deny: ['docker.io/*:latest']"), "docker.io/**:latest"),
        (POLICY.replace("[nginx]", "[{images: [nginx], namespaces: []}]"), "empty list of namespaces"),
        (POLICY.replace("[nginx]", "[nginx], exempt: {users: ['system:serviceaccounts:a']}"), "that is a group"),
        (POLICY.replace("[pods]", "[Pod]"), "write its resource, \"pods\""),
        (POLICY.replace("[pods]", "[deployments]"), "its group is \"apps\""),
        (POLICY.replace("[CREATE]", "[create]"), "write CREATE"),
        (format!("{POLICY}  namespaceSelector: {{matchLabels: {{a: b}}}}"), "write matchExpressions"),
        (
            format!("{POLICY}  contextAwareResources: [{{apiVersion: v1, kind: Role}}]"),
            "Role of rbac.authorization.k8s.io/v1",
        ),
        (
            forbidding("{apiGroups: [''], resources: [secrets], verbs: [get], resourceNames: ['prod-*']}"),
            "\"prod-*\" in resourceNames",
        ),
        (forbidding("{apiGroups: [v1], resources: [secrets], verbs: [get]}"), "without its version"),
        (forbidding("{apiGroups: [''], resources: [secret], verbs: [get]}"), "\"secrets\""),
        (forbidding("{apiGroups: [''], resources: [secrets], verbs: [GET]}"), "RBAC's verbs"),
        (forbidding(""), "forbids nothing"),
    ] {
        let ran = check_with(&policy, "-", POD);
        assert!(ran.status != 2 && ran.stderr.contains(said), "{policy}: {}", ran.stderr);
    }
    assert_eq!(check_with(POLICY, "-", POD).stderr, "");
}

#[test]
fn a_file_without_a_policy_is_named() {
    for (content, status, said) in [
        (POD.into(), 1, "more.yaml: it has no policy"),
        (POLICY.replace("kubewarden.io", "kubewarden.oi"), 2, "is no policy"),
        (POLICY.replace("ClusterAdmissionPolicy", "ClusterAdmisionPolicy"), 2, "is no policy"),
    ] {
        let ran = deputy("check -p policy.yaml -p more.yaml -", &[("more.yaml", content.as_bytes())], POD);
        assert!(ran.status == status && ran.stderr.contains(said), "{}", ran.stderr);
    }
}

#[test]
fn the_rules_in_force_are_printed_with_no_manifest() {
    let policies = deputy("learn -", &[], POD).stdout;
    let ran = deputy("check --print-rules -p -", &[], &policies);
    assert!(ran.status == 0 && ran.stdout.contains("allow:"), "{}", ran.stderr);
}

#[test]
fn policies_that_no_policy_server_can_hold_are_refused() {
    let allow: Value =
        (0..9_000).map(|number| format!("registry.example.com/team-{number}/{}", "a".repeat(100))).collect();
    let rules = json!([{"apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"], "operations": ["CREATE"]}]);
    let spec = json!({"module": "image-allowlist", "rules": rules, "settings": {"allow": allow}});
    let policy =
        json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "spec": spec}).to_string();
    let ran = deputy("check -p p.json -", &[("p.json", policy.as_bytes())], POD);
    assert!(ran.status == 2 && ran.stderr.contains("policyServers"), "{}", ran.stderr);
}
