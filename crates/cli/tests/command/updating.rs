//! One values file over time: `learn --update`, `--prune` and `check --unused-rules`.

use serde_json::{Value, json};

use crate::{deputy, deputy_in, folder_with};

fn app(namespace: &str, name: &str, tag: &str) -> Value {
    let container =
        json!({"image": format!("r.io/{namespace}/{name}:{tag}"), "envFrom": [{"secretRef": {"name": name}}]});
    let spec = json!({"template": {"spec": {"containers": [container]}}});
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name, "namespace": namespace}, "spec": spec})
}

fn learned(objects: &[Value]) -> String {
    deputy("learn --any-tag -o values -r r.io/deputy -", &[], &json!(objects).to_string()).stdout
}

/// The file afterwards, and what the command said.
fn updated(values: &str, flags: &str, objects: &[Value]) -> (String, crate::Ran) {
    let folder = folder_with(&[("values.yaml", values.as_bytes())]);
    let ran = deputy_in(
        folder.path(),
        &format!("learn --any-tag {flags}--update values.yaml -"),
        &[],
        &json!(objects).to_string(),
    );
    (std::fs::read_to_string(folder.path().join("values.yaml")).unwrap(), ran)
}

fn rules(values: &str, section: &str) -> Value {
    serde_norway::from_str::<Value>(values.trim_start_matches('\u{feff}')).unwrap()["policies"]["learned"]["settings"]
        [section]["allow"]
        .take()
}

#[test]
fn an_update_adds_only_what_is_lacking_and_keeps_every_line() {
    let edited = learned(&[app("shop", "web", "1")]).replace("action: warn", "action: deny  # since March")
        + "# Ours.\nallow:\n  images:\n  - r.io/lab/*\nwaivers: [{secrets: [old], until: 2020-01-01, reason: r}]\n";
    let objects = [app("shop", "web", "2"), app("shop", "api", "1"), app("lab", "old", "1")];
    for before in [edited.clone(), format!("\u{feff}{}", edited.replace('\n', "\r\n"))] {
        let (after, ran) = updated(&before, "", &objects);
        let mut lines = after.split_inclusive('\n');
        assert!(before.split_inclusive('\n').all(|line| lines.any(|own| own == line)), "{after}");
        assert!(
            ran.status == 0 && ran.stdout.contains("+            images: [r.io/shop/api]"),
            "{}{}",
            ran.stdout,
            ran.stderr
        );
        let counts = ["imageAllowlist", "secretScope"].map(|section| rules(&after, section).as_array().unwrap().len());
        assert_eq!(counts, [2, 2], "{after}");
        assert_eq!(updated(&after, "", &objects).0, after);
    }
}

#[test]
fn pruning_takes_out_only_learned_values_that_nothing_needs() {
    let before = learned(&[app("shop", "web", "1"), app("shop", "gone", "1"), app("lab", "other", "1")])
        + "allow: {images: [r.io/idle]}\n";
    let (after, ran) = updated(&before, "--prune ", &[app("shop", "web", "1")]);
    assert_eq!((ran.status, &rules(&after, "imageAllowlist")[0]["images"]), (0, &json!(["r.io/shop/web"])), "{after}");
    assert!(
        after.contains("r.io/idle")
            && !rules(&after, "secretScope").to_string().contains("gone")
            && !after.contains("lab"),
        "{after}"
    );
}

#[test]
fn a_file_that_can_t_be_edited_is_left_as_it_is() {
    for (values, cause) in [
        (r#"{"registry": "r.io/deputy"}"#, "block style"),
        ("a: [", "never closed"),
        ("- a", "a map"),
        ("policies: [a]", "maps of maps"),
        ("policies: {learned: {settings: {imageAllowlist: {alow: []}}}}", "invalid settings"),
    ] {
        let (after, ran) = updated(values, "", &[app("shop", "web", "1")]);
        assert!(after == values && ran.status == 2 && ran.stderr.contains(cause), "{values}: {}", ran.stderr);
    }
}

#[test]
fn a_pattern_of_many_namespaces_is_written_once_and_one_of_all_holds_for_new_ones() {
    let tenants = ["a", "b", "c"].map(|name| app(name, "web", "1"));
    let expected = json!({"kinds": ["apps/*", "batch/*", "core/*"], "images": ["r.io/${namespace}/web"]});
    assert_eq!(rules(&learned(&tenants), "imageAllowlist"), json!([expected]));
    let with_another = rules(&learned(&[&tenants[..], &[app("d", "db", "1")]].concat()), "imageAllowlist");
    assert_eq!(with_another[0]["namespaces"], json!(["a", "b", "c"]));
}

#[test]
fn unused_rules_values_namespaces_and_waivers_are_named() {
    let allow =
        json!(["r.io/shop/web", "r.io/idle", {"images": ["r.io/lab/a", "r.io/lab/b"], "namespaces": ["lab", "left"]}]);
    let waivers =
        ["r.io/ci/tool", "r.io/mirrored"].map(|image| json!({"images": [image], "until": "2999-01-01", "reason": "r"}));
    let rules =
        json!([{"apiGroups": ["apps"], "apiVersions": ["v1"], "resources": ["deployments"], "operations": ["CREATE"]}]);
    let spec = json!({"module": "image-allowlist", "rules": rules, "settings": {"allow": allow, "waivers": waivers, "action": "warn"}});
    let policy = json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "metadata": {"name": "p"}, "spec": spec});
    let objects = json!([app("shop", "web", "1"), app("lab", "a", "1"), app("ci", "tool", "1")]).to_string();
    let ran = deputy("check --unused-rules -p p.json -", &[("p.json", policy.to_string().as_bytes())], &objects);
    assert_eq!((ran.status, ran.stdout.lines().count()), (1, 4), "{}", ran.stdout);
    for words in [r#"needs "r.io/idle""#, r#"images ["r.io/lab/b"]"#, r#"namespaces ["left"]"#, "r.io/mirrored"] {
        assert!(ran.stdout.contains(words), "{words}: {}", ran.stdout);
    }
}

#[test]
fn a_namespace_that_the_values_leave_out_is_named() {
    let kept = learned(&[app("shop", "web", "1")]).replace("    settings:", "    namespaces: [shop]\n    settings:");
    assert!(updated(&kept, "", &[app("lab", "web", "1")]).1.stderr.contains("leaves out lab"));
}
