//! What the chart renders.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::Result;
use deputy_offline::{File, Policies, needs};
use deputy_testbed::process::run;
use deputy_testbed::{entries, items_at, parse_yaml, repository, text_at};
use deputy_workload::operators::argo::WORKFLOW;
use deputy_workload::operators::kruise::SIDECAR_SET;
use deputy_workload::operators::kubernetes::{POD, ROLE};
use serde_json::{Value, json};

/// It fails unless every policy's settings are valid.
fn render(values: &str) -> Result<Vec<Value>> {
    let mut helm = Command::new("helm");
    helm.args(["template", "deputy", "chart", "--set=registry=registry.example.com/deputy", "--values=-"]);
    let rendered = run(helm.current_dir(repository("")), values.as_bytes())?;
    Policies::load(&[File::parse("chart", rendered.clone().into())], "")
        .map_err(|problems| anyhow::anyhow!("{problems:?}"))?;
    parse_yaml(&rendered)
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn each_preset_has_two_tiers_that_warn_and_name_only_its_own_crds() -> Result<()> {
    for (preset, mesh, own_groups) in [
        ("nebari", "linkerd", &["llm.nebari.dev"][..]),
        ("argo", "istio", &["argoproj.io"]),
        ("kserve", "maistra", &["serving.kserve.io", "serving.knative.dev", "maistra.io"]),
        ("kserve", "istio-ambient", &["serving.kserve.io", "serving.knative.dev"]),
        ("kargo", "istio", &[]),
        ("kruise", "istio", &["apps.kruise.io"]),
    ] {
        let objects = render(&json!({"mesh": {"mesh": mesh}, "presets": {preset: {"enabled": true}}}).to_string())?;
        let policies: Vec<_> = objects.iter().filter(|object| object["kind"] == "ClusterAdmissionPolicy").collect();
        assert_eq!(policies.len(), 2);
        for policy in policies {
            assert_eq!(policy["spec"]["settings"]["action"], "warn");
            let left_alone =
                json!({"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["kube-system"]});
            assert!(items_at(policy, "/spec/namespaceSelector/matchExpressions").contains(&left_alone));
        }
        for rule in
            objects.iter().flat_map(|object| [items_at(object, "/spec/rules"), items_at(object, "/rules")].concat())
        {
            let (group, resource) = (text_at(&rule, "/apiGroups/0"), text_at(&rule, "/resources/0"));
            assert!(
                ["", "rbac.authorization.k8s.io"].contains(&group) || own_groups.contains(&group),
                "{preset}: {rule}"
            );
            assert!(
                resource != "secrets" && (!resource.contains('/') || rule["operations"] == json!(["UPDATE"])),
                "{preset}: {rule}"
            );
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn the_chart_grants_the_look_ups_that_the_policies_declare() -> Result<()> {
    let selecting = json!({"controllers": [{"namespace": "a", "name": "b"}, {"namespace": "a", "selector": {}}]});
    for (name, settings) in [
        ("sa-injection-whitelist", json!({"allow": []})),
        ("sa-injection-whitelist", json!({"allow": [], "requireExisting": false})),
        ("namespace-in-mesh", json!({"mesh": "maistra"})),
        ("namespace-in-mesh", json!({"mesh": "istio"})),
        ("executor-rbac", json!({})),
        ("controller-secret-access", json!({"requireProject": true})),
        ("controller-secret-access", selecting),
    ] {
        let policy = deputy::POLICIES.iter().find(|policy| policy.name == name).unwrap();
        for kind in [&POD, &ROLE, &WORKFLOW, &SIDECAR_SET] {
            let values = json!({"policies": {"a": {"kinds": [kind.key()], "settings": {policy.section: settings}}}});
            let objects = render(&values.to_string())?;
            let granted = objects.iter().flat_map(|object| items_at(object, "/spec/contextAwareResources"));
            let needed = needs::lookups(policy, &[kind], &settings);
            assert!(granted.map(|one| text_at(one, "/kind")).eq(needed.iter().map(|one| one.kind)), "{values}");
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn a_taught_kind_gets_its_webhook_rule() -> Result<()> {
    let taught = json!({"group": "example.com", "kind": "Octopus", "version": "v2", "plural": "octopi"});
    let settings = json!({"customResources": [taught], "secretScope": {"allow": []}});
    let objects =
        render(&json!({"policies": {"a": {"kinds": ["example.com/Octopus"], "settings": settings}}}).to_string())?;
    let rules: Vec<_> = objects.iter().flat_map(|object| items_at(object, "/spec/rules")).collect();
    let rule = json!({"apiGroups": ["example.com"], "apiVersions": ["v2"], "resources": ["octopi"], "operations": ["CREATE", "UPDATE"]});
    assert_eq!(rules, [&rule]);
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn mistakes_in_values_are_refused() {
    for (values, said) in [
        ("presets: {argo: {enable: true}}", "enable"),
        ("allow: {commands: [{comand: [a]}]}", "comand"),
        ("presets: {kserve: {enabled: true}}", "needs mesh.mesh"),
        ("policies: {a: {kinds: [Pod], settings: {secretScope: {allow: []}}}}", "kinds"),
    ] {
        let error = render(values).map(drop).unwrap_err().to_string();
        assert!(error.contains(said), "{values}: {error}");
    }
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn the_values_in_the_docs_render() -> Result<()> {
    let page = std::fs::read_to_string(repository("docs/install.md"))?;
    let samples: Vec<_> =
        page.split("```yaml values\n").skip(1).filter_map(|block| block.split("```").next()).collect();
    assert!(!samples.is_empty());
    samples.into_iter().try_for_each(|values| render(values).map(drop))
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn released_values_render_to_the_same_names() -> Result<()> {
    for folder in entries(&repository("e2e-tests/released"))? {
        let names: BTreeMap<String, Vec<String>> =
            serde_json::from_slice(&std::fs::read(folder.join("rendered-names.json"))?)?;
        for (file, expected) in &names {
            let objects = render(&std::fs::read_to_string(folder.join(file))?)?;
            let title = |object| format!("{}/{}", text_at(object, "/kind"), text_at(object, "/metadata/name"));
            let rendered: Vec<_> = objects.iter().map(title).collect();
            assert!(expected.iter().all(|name| rendered.contains(name)), "{file}: {rendered:?}");
        }
    }
    Ok(())
}
