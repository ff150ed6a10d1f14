//! `--live`, against a stand-in for the API server.

use serde_json::{Value, json};

use crate::mock::{self, Asked, kubeconfig, refusal};
use crate::{POD, Ran, deputy, deputy_in, folder_with};

fn pod(namespace: &str, image: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a", "namespace": namespace}, "spec": {"containers": [{"image": image}]}})
}

fn policy(more: Value) -> Value {
    let selector = json!({"matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["default"]}]});
    let rules = json!([{"apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"], "operations": ["CREATE"]}]);
    let settings = json!({"allow": ["nginx", {"images": ["tool"], "users": ["bot"]}]});
    let mut policy = json!({
        "apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "metadata": {"name": "images", "uid": "1"},
        "spec": {"module": "image-allowlist", "rules": rules, "namespaceSelector": selector, "settings": settings},
    });
    policy["status"] = more;
    policy
}

fn active() -> Value {
    policy(json!({"policyStatus": "active"}))
}

fn against(arguments: &str, stdin: &str, answer: impl Fn(&Asked) -> (u16, Value) + Send + 'static) -> Ran {
    let config = kubeconfig(&mock::serve(answer), json!({"token": "a"}));
    deputy(&format!("{arguments} --live --kubeconfig config"), &[("config", config.as_bytes())], stdin)
}

fn with_objects(arguments: &str, stdin: &str, objects: Vec<Value>) -> Ran {
    against(arguments, stdin, move |asked| mock::list(&objects, &asked.path))
}

#[test]
fn a_manifest_goes_to_the_context_s_namespace() {
    let ran = with_objects("check -", POD, vec![active()]);
    assert!(ran.status == 1 && ran.stdout.contains("Pod shop/web"), "{}", ran.stdout);
}

#[test]
fn a_namespace_keeps_learn_and_check_to_its_workloads() {
    let objects = || vec![active(), pod("shop", "nginx"), pod("billing", "ledger")];
    let learned = with_objects("learn -n shop", "", objects()).stdout;
    assert!(learned.contains("nginx") && !learned.contains("ledger"), "{learned}");
    assert_eq!(
        [with_objects("check -n shop", "", objects()).status, with_objects("check", "", objects()).status],
        [0, 1]
    );
}

#[test]
fn what_is_stored_has_no_author_and_a_manifest_has_an_unknown_one() {
    assert_eq!(with_objects("check", "", vec![active(), pod("shop", "tool")]).status, 0);
    let manifest = pod("shop", "tool").to_string();
    let ran = with_objects("check -", &manifest, vec![active()]);
    assert!(ran.status == 1 && ran.stderr.contains("--user"), "{}", ran.stderr);
    for flags in ["--user bot", "--stored"] {
        assert_eq!(with_objects(&format!("check - {flags}"), &manifest, vec![active()]).status, 0);
    }
}

#[test]
fn a_policy_that_the_api_server_doesn_t_call_judges_nothing() {
    let rolling_out =
        json!({"policyStatus": "active", "conditions": [{"type": "PolicyUniquelyReachable", "status": "False"}]});
    let mut for_a_removed_version = active();
    for_a_removed_version["spec"]["rules"][0]["apiVersions"] = json!(["v1beta1"]);
    let webhook = json!({"name": "a.kubewarden.admission", "clientConfig": {"service": {"namespace": "shop"}}});
    let webhooks = json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration", "webhooks": [webhook]});
    for (objects, said) in [
        (vec![policy(json!({"policyStatus": "pending"}))], "is pending"),
        (vec![policy(rolling_out)], "still rolling out"),
        (vec![policy(Value::Null)], "has not seen it"),
        (vec![for_a_removed_version], "No policy judged"),
        (vec![active(), webhooks], "No policy judged"),
    ] {
        let ran = with_objects("check --fail-on unjudged -", &POD.replace("redis", "nginx"), objects);
        assert!(
            ran.status == 1 && ran.stdout.contains(said) && ran.stdout.contains("No policy judged"),
            "{said}: {}",
            ran.stdout
        );
    }
}

#[test]
fn a_list_that_breaks_off_is_partial() {
    for code in [403, 404, 410] {
        let ran = against("learn", "", move |asked| match asked.path.split_once("/pods?") {
            Some((_, query)) if query.contains("continue=") => refusal(code),
            Some(_) => (
                200,
                json!({"apiVersion": "v1", "kind": "PodList", "metadata": {"continue": "a"}, "items": [pod("shop", "nginx")]}),
            ),
            None => mock::list(&[], &asked.path),
        });
        assert!(ran.stdout.contains("partial: listing pods failed"), "{code}: {}", ran.stdout);
    }
}

#[test]
fn a_user_who_may_list_nothing_is_told_so() {
    for command in ["audit", "learn", "teach"] {
        let ran = against(command, "", |asked| if asked.path == "/api" { (200, json!({})) } else { refusal(403) });
        assert!(ran.status == 2 && ran.stderr.contains("this user may not list"), "{command}: {}", ran.stderr);
    }
}

/// It takes only the token `fresh`, and is an issuer too.
fn strict_server() -> String {
    mock::serve(|asked| match asked.path.as_str() {
        "/dex/.well-known/openid-configuration" => {
            (200, json!({"token_endpoint": format!("{}/dex/token", asked.address)}))
        }
        "/dex/token" if asked.body.contains("refresh_token=first&") => {
            (200, json!({"id_token": "fresh", "refresh_token": "second"}))
        }
        _ if asked.token == "fresh" => mock::list(&[pod("shop", "nginx")], &asked.path),
        _ => refusal(401),
    })
}

#[test]
fn kubeconfigs_are_read_as_kubectl_reads_them() {
    let server = strict_server();
    let (by_file, inline) =
        (kubeconfig(&server, json!({"tokenFile": "token"})), kubeconfig(&server, json!({"token": "fresh"})));
    let bare = inline.replace("http://", "");
    let folder = folder_with(&[
        ("token", b"fresh\n"),
        ("by-file", by_file.as_bytes()),
        ("inline", inline.as_bytes()),
        ("bare", bare.as_bytes()),
    ]);
    for (list, status) in [("by-file", 0), ("gone:inline", 0), ("gone", 2), ("bare", 2)] {
        let ran = deputy_in(folder.path(), "learn --live", &[("KUBECONFIG", list)], "");
        assert_eq!(ran.status, status, "{list}: {}", ran.stderr);
    }
}

#[test]
fn an_expired_oidc_token_is_refreshed_and_saved() {
    let server = strict_server();
    let provider = json!({"idp-issuer-url": format!("{server}/dex"), "client-id": "first-client", "id-token": "e30.e30.e30", "refresh-token": "first"});
    let config = format!(
        "# A comment.\n{}",
        kubeconfig(&server, json!({"auth-provider": {"name": "oidc", "config": provider}}))
    );
    let folder = folder_with(&[("config", config.as_bytes())]);
    let ran = deputy_in(folder.path(), "learn --live --kubeconfig config", &[], "");
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    let saved = std::fs::read_to_string(folder.path().join("config")).unwrap();
    assert_eq!(saved, config.replace("e30.e30.e30", "fresh").replace("\"first\"", "\"second\""));
}
