//! Input that no API server should send, and input past the limits, gets a denial that names the cause.

use std::sync::Arc;

use anyhow::Result;
use deputy_e2e_tests::complete;
use deputy_testbed::{AdmissionRequest, MockCluster, Modules, Response};
use serde_json::{Value, json};

#[test]
fn a_malformed_payload_is_denied_without_a_trap() -> Result<()> {
    let with_object = |object: &str| {
        let request = format!(r#"{{"operation":"CREATE","kind":{{"kind":"Pod"}},"object":{object}}}"#);
        format!(r#"{{"settings":{{"allow":["nginx"]}},"request":{request}}}"#).into_bytes()
    };
    let mut modules = Modules::default();
    for (payload, cause) in [
        (b"".to_vec(), "not valid JSON"),
        (b"hunter2".to_vec(), "not valid JSON"),
        (b"\"\xff\"".to_vec(), "no UTF-8"),
        (b"[]".to_vec(), "no request"),
        (br#"{"request":{},"settings":{"allow":["nginx"]}}"#.to_vec(), "operation"),
        (br#"{"request":{},"settings":7}"#.to_vec(), "settings are invalid"),
        (with_object("null"), "no object"),
        (with_object("\"hunter2\""), "no object"),
        (with_object(r#"{"spec":"hunter2"}"#), "spec: expected an object, found a string"),
        (with_object(&("[".repeat(10_000) + &"]".repeat(10_000))), "nested deeper than the limit"),
        (with_object(r#"{"spec":{"containers":[{"image":"nginx","\u0069mage":"redis"}]}}"#), "\"redis\""),
    ] {
        let response: Response =
            serde_json::from_slice(&modules.get("image-allowlist")?.call("validate", &payload, &Arc::default())?)?;
        let message = response.message.unwrap_or_default();
        assert!(!response.accepted && message.contains(cause) && !message.contains("hunter2"), "{cause}: {message}");
    }
    for module in deputy::modules() {
        let reply: Value =
            serde_json::from_slice(&modules.get(module.name())?.call("validate_settings", b"{", &Arc::default())?)?;
        assert_eq!(reply["valid"], false);
    }
    Ok(())
}

fn workflow(spec: Value) -> Value {
    complete(&json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "spec": spec}))
}

#[test]
fn each_limit_is_named_when_it_is_passed() -> Result<()> {
    let settings = json!({
        "imageAllowlist": {"allow": ["nginx"]},
        "commandAllowlist": {"allow": [{"command": ["**"]}], "denyArgs": ["x"]},
        "secretScope": {"allow": []},
        "executorRbac": {},
    });
    let pod = |containers: Vec<Value>| complete(&json!({"pod": {"containers": containers}}));
    let doubling = (1..40).map(|n| json!({"name": format!("V{n}"), "value": format!("$(V{0})$(V{0})", n - 1)}));
    let doubling: Vec<_> = [json!({"name": "V0", "value": "a"})].into_iter().chain(doubling).collect();
    let long_patch = format!("a: &a {}\nb: [*a, *a, *a, *a, *a]", "x".repeat(10_000));
    let deepest = (0..29)
        .fold(json!({"container": {"image": "redis"}}), |inner, _| json!({"dag": {"tasks": [{"inline": inner}]}}));
    let accounts: Vec<_> = (0..101).map(|n| json!({"serviceAccountName": format!("a{n}")})).collect();
    let under_defaults =
        |defaults| workflow(json!({"templateDefaults": defaults, "templates": vec![json!({"container": {}}); 1_000]}));
    let mut modules = Modules::default();
    for (object, said) in [
        (pod(vec![json!({"image": "nginx"}); 5_000]), ""),
        (pod(vec![json!({"image": "nginx"}); 5_001]), "limit of 5000 containers"),
        (pod(vec![json!({"envFrom": vec![json!({"secretRef": {"name": "s"}}); 6_000]})]), "limit of 5000 violations"),
        (pod(vec![json!({"command": ["$(V39)"], "env": doubling})]), "unresolved"),
        (pod(vec![json!({"image": "a".repeat(100_000)}); 12]), "…\" is not a valid reference"),
        (
            workflow(json!({"templates": vec![json!({"podSpecPatch": long_patch}); 40]})),
            "patches expand past the limit",
        ),
        (workflow(json!({"templates": vec![json!({}); 10_000]})), "limit of 10000 templates"),
        (pod(vec![json!({"args": vec![""; 100_000]})]), "limit of 100000 entries"),
        (workflow(json!({"podSpecPatch": format!("a: [{}]", "a,".repeat(40_000))})), "limit of 40000 YAML values"),
        (workflow(json!({"podSpecPatch": format!("a: {}", "x".repeat(1 << 20))})), "limit of 1048576 bytes of YAML"),
        (workflow(json!({"podSpecPatch": "%TAG !a! b\n".repeat(200) + "---\n{}"})), "limit of 1024 bytes"),
        (under_defaults(json!({"sidecars": vec![json!({"args": ["a"]}); 100]})), "limit of 50000 containers"),
        (under_defaults(json!({"container": {"args": ["a".repeat(3_000)]}})), "limit of 2097152 bytes"),
        (workflow(json!({"templates": [deepest]})), "\"redis\""),
        (workflow(json!({"templates": accounts})), "limit of 100 ServiceAccounts"),
    ] {
        let response = modules.get("deputy")?.validate(
            &AdmissionRequest::create(&object),
            &settings,
            &Arc::new(MockCluster::default()),
        )?;
        let message = response.message.unwrap_or_default();
        assert!(
            response.accepted == said.is_empty() && message.contains(said) && message.len() <= 4096,
            "{said}: {message}"
        );
    }
    let too_many = json!({"allow": vec!["nginx"; 10_001]});
    assert!(
        modules
            .get("image-allowlist")?
            .validate_settings(&too_many)?
            .is_some_and(|error| error.contains("limit of 10000"))
    );
    Ok(())
}

#[test]
fn nothing_new_hides_behind_an_old_limit() -> Result<()> {
    let pod = |last: &str| {
        let containers = [vec![json!({"image": "nginx"}); 5_001], vec![json!({"image": last})]].concat();
        complete(&json!({"pod": {"containers": containers}}))
    };
    let mut modules = Modules::default();
    for (last, passes) in [("nginx", true), ("redis", false)] {
        let request = AdmissionRequest::update(&pod("nginx"), &pod(last));
        assert_eq!(
            modules.get("image-allowlist")?.validate(&request, &json!({"allow": ["nginx"]}), &Arc::default())?.accepted,
            passes
        );
    }
    Ok(())
}
