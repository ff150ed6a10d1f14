//! What the chart renders.

use std::collections::BTreeMap;

use anyhow::Result;
use deputy_check::{Policies, needs};
use deputy_e2e_tests::helm;
use deputy_manifests::File;
use deputy_testbed::{items_at, parse_yaml, text_at};
use deputy_workload::operators::argo::WORKFLOW;
use deputy_workload::operators::kruise::SIDECAR_SET;
use deputy_workload::operators::kubernetes::{POD, ROLE};
use serde_json::{Value, json};

/// It fails unless every policy's settings are valid.
fn render(values: &str) -> Result<Vec<Value>> {
    let rendered = helm(&["template"], values)?;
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
        ("tekton", "istio", &["tekton.dev"]),
        ("kargo", "istio", &[]),
        ("kruise", "istio", &["apps.kruise.io"]),
    ] {
        let objects = render(&json!({"mesh": {"mesh": mesh}, "presets": {preset: {"enabled": true}}}).to_string())?;
        let policies: Vec<_> = objects.iter().filter(|object| object["kind"] == "ClusterAdmissionPolicy").collect();
        assert_eq!(policies.len(), if preset == "kserve" { 3 } else { 2 });
        for policy in policies {
            assert_eq!(policy["spec"]["settings"]["action"], "warn");
            let left_alone =
                json!({"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["kube-system"]});
            let is_left_alone = items_at(policy, "/spec/namespaceSelector/matchExpressions").contains(&left_alone);
            assert_eq!(is_left_alone, policy["metadata"]["name"] != "deputy-kargo");
            assert_eq!(policy["spec"]["failurePolicy"], "Ignore");
            assert_eq!(policy["spec"]["timeoutSeconds"], policy["spec"]["timeoutEvalSeconds"]);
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
        let policy = deputy::POLICIES.iter().find(|policy| policy.name() == name).unwrap();
        for kind in [&POD, &ROLE, &WORKFLOW, &SIDECAR_SET] {
            let values = json!({"policies": {"a": {"kinds": [kind.key()], "settings": {policy.section(): settings}}}});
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
        ("presets: {argo: {enabled: true, namespaces: [team-*]}}", "namespaces"),
        ("presets: {argo: {enabled: true, dropKinds: [Workflow]}}", "dropKinds"),
        ("namespaceSelector: {matchExpressions: [{key: a, operator: In}]}", "values"),
        ("namespaceSelector: {matchLabels: {a: b c}}", "matchLabels"),
        ("policies: {myApps: {kinds: [core/Pod], settings: {secretScope: {allow: []}}}}", "lowercase"),
        (&json!({"presets": {"argo": {"enabled": true}}, "allow": {"secrets": [{"secrets": ["a".repeat(600_000)]}]}}).to_string(), "1 MiB"),
        (r#"{presets: {argo: {enabled: true}}, allow: {commands: [{args: ["a\x80"]}]}}"#, "control character"),
        ("policies: {a: {kinds: [Pod], settings: {secretScope: {allow: []}}}}", "kinds"),
    ] {
        let error = render(values).map(drop).unwrap_err().to_string();
        assert!(error.contains(said), "{said}: {error}");
    }
}

/// Each policy's spec, by its name without the release's.
fn specs(values: &str) -> Result<BTreeMap<String, Value>> {
    let policies = render(values)?.into_iter().filter(|object| object["kind"] == "ClusterAdmissionPolicy");
    Ok(policies
        .map(|policy| (text_at(&policy, "/metadata/name").replace("deputy-", ""), policy["spec"].clone()))
        .collect())
}

/// One policy's settings, with its preset written out.
fn in_force(values: &str, name: &str) -> Result<Value> {
    let policies = Policies::load(&[File::parse("chart", helm(&["template"], values)?.into())], "").unwrap_or_default();
    let policy = policies.deployed.into_iter().find(|policy| policy.name == format!("deputy-{name}"));
    Ok(policy.ok_or(anyhow::anyhow!("no valid policy {name}"))?.settings)
}

const ENFORCING: &str = "
presets: {argo: {enabled: true, action: deny}, nebari: {enabled: true, enforceNamespaces: [llm]}}
policies: {own: {kinds: [core/Pod], settings: {secretScope: {allow: [], action: deny}}}}
";

#[test]
#[ignore = "needs helm: make cluster-test"]
fn one_switch_turns_every_policy_to_warning() -> Result<()> {
    let (enforcing, warning) = (specs(ENFORCING)?, specs(&format!("{ENFORCING}warnOnly: true"))?);
    let failing: Vec<_> =
        enforcing.iter().filter(|(_, spec)| spec["failurePolicy"] == "Fail").map(|(name, _)| name).collect();
    assert_eq!(failing, ["argo", "argo-pods", "nebari-enforced", "nebari-pods-enforced", "own"]);
    assert!(warning.keys().eq(enforcing.keys()));
    for spec in warning.values() {
        assert!(
            spec["failurePolicy"] == "Ignore" && !spec["settings"].to_string().contains(r#""action":"deny""#),
            "{spec}"
        );
    }
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn enforcing_some_namespaces_leaves_the_others_and_cluster_wide_kinds_warning() -> Result<()> {
    let specs =
        specs("{enforceNamespaces: [ci], namespaceSelector: {matchLabels: {a: b}}, presets: {argo: {enabled: true}}}")?;
    let only_there = json!({"key": "kubernetes.io/metadata.name", "operator": "In", "values": ["ci"]});
    for (name, action, failure) in [("argo", "warn", "Ignore"), ("argo-enforced", "deny", "Fail")] {
        let expressions = items_at(&specs[name], "/namespaceSelector/matchExpressions");
        assert_eq!(expressions.contains(&only_there), action == "deny");
        assert!(expressions.contains(&json!({"key": "a", "operator": "In", "values": ["b"]})));
        assert!(specs[name]["settings"]["action"] == action && specs[name]["failurePolicy"] == failure);
        assert_eq!(specs[name]["rules"].to_string().contains("clusterworkflowtemplates"), action == "warn");
    }
    // It goes on denying there when the other's webhook is gone.
    assert_eq!(specs["argo"]["settings"]["enforceNamespaces"], json!(["ci"]));
    assert!(!specs["argo"]["namespaceSelector"].to_string().contains("\"ci\""));
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn a_kind_with_two_versions_is_judged_as_sent_and_audited_as_stored() -> Result<()> {
    for (served, audited) in [("", "v1beta1"), ("v1alpha1", "v1alpha1"), ("v1beta1", "v1beta1")] {
        let flag = format!("--api-versions=apps.kruise.io/{served}/AdvancedCronJob");
        let objects = parse_yaml(&helm(&["template", &flag], "{presets: {kruise: {enabled: true}}}")?)?;
        let rules = objects.iter().flat_map(|object| items_at(object, "/spec/rules"));
        let own = rules.filter(|rule| rule["resources"][0] == "advancedcronjobs");
        assert_eq!(own.map(|rule| text_at(rule, "/apiVersions/0")).collect::<Vec<_>>(), [audited, "*"]);
    }
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn monitor_mode_has_denials_to_report() -> Result<()> {
    let spec = &specs("{mode: monitor, presets: {tekton: {enabled: true}}}")?["tekton"];
    assert!(
        spec["mode"] == "monitor" && spec["settings"]["action"] == "deny" && spec["failurePolicy"] == "Ignore",
        "{spec}"
    );
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn a_kind_that_may_be_missing_is_audited_only_where_it_is_served() -> Result<()> {
    let version = |flags: &[&str], preset: &str| -> Result<Option<String>> {
        let objects = parse_yaml(&helm(
            &[&["template"], flags].concat(),
            &format!("presets: {{kruise: {{enabled: true, {preset}}}}}"),
        )?)?;
        let mut rules = objects.iter().flat_map(|object| items_at(object, "/spec/rules"));
        Ok(rules
            .find(|rule| rule["resources"][0] == "ephemeraljobs")
            .map(|rule| text_at(rule, "/apiVersions/0").into()))
    };
    assert_eq!(version(&[], "")?.as_deref(), Some("*"));
    assert_eq!(version(&["--api-versions=apps.kruise.io/v1alpha1/EphemeralJob"], "")?.as_deref(), Some("v1alpha1"));
    assert_eq!(version(&[], "addKinds: [apps.kruise.io/EphemeralJob]")?.as_deref(), Some("v1alpha1"));
    assert_eq!(version(&[], "dropKinds: [apps.kruise.io/EphemeralJob]")?, None);
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn the_notes_name_a_value_that_no_policy_takes() -> Result<()> {
    let values =
        "{presets: {nebari: {enabled: true}}, allow: {images: [nginx], serviceAccounts: [{serviceAccounts: [a]}]}}";
    let notes = helm(&["install", "--dry-run=client"], values)?;
    assert!(notes.contains("takes allow.serviceAccounts") && !notes.contains("takes allow.images"), "{notes}");
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn each_policy_carries_only_the_taught_kinds_that_it_judges() -> Result<()> {
    let specs = specs(
        "
customResources:
  - {group: a.io, kind: Runner, version: v1, plural: runners, images: [spec.image]}
  - {group: a.io, kind: Store, version: v1, plural: stores, secrets: [spec.secretName]}
allow: {commands: [{kinds: [Store], command: [a]}]}
presets: {nebari: {enabled: true, addKinds: [a.io/Runner]}}
policies: {own: {kinds: ['*'], settings: {secretScope: {allow: []}}}}",
    )?;
    let carried = |name: &str| -> Vec<_> {
        let taught = items_at(&specs[name], "/settings/customResources").iter();
        taught.map(|one| (text_at(one, "/kind"), one.get("plural").is_some())).collect()
    };
    assert_eq!(carried("own"), [("Store", true)]);
    assert_eq!(carried("nebari"), [("Runner", true), ("Store", false)]);
    assert!(specs["nebari"]["rules"].to_string().contains("runners"));
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn only_a_rule_that_asks_gets_the_right_to_ask() -> Result<()> {
    for (rule, asks) in [(json!({"secrets": ["*"], "ifRequesterMay": "get"}), true), (json!({"secrets": ["*"]}), false)]
    {
        let values = json!({"presets": {"nebari": {"enabled": true}}, "allow": {"secrets": [rule]}});
        let objects = render(&values.to_string())?;
        let role = objects.iter().find(|object| object["metadata"]["name"] == "deputy-policy-server");
        let review = json!([{"apiGroups": ["authorization.k8s.io"], "resources": ["subjectaccessreviews"], "verbs": ["create"]}]);
        assert_eq!(role.map(|role| &role["rules"]), asks.then_some(&review));
    }
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn a_waiver_that_would_stop_policy_server_is_refused() {
    let values = |until: &str| json!({"waivers": [{"images": ["a"], "until": until, "reason": "r"}]}).to_string();
    for (until, is_valid) in
        [("2028-02-29", true), ("2027-01-31T18:00:00+01:00", true), ("2027-02-29", false), ("soon", false)]
    {
        assert_eq!(helm(&["template"], &values(until)).is_ok(), is_valid, "{until}");
    }
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn a_user_s_words_reach_the_settings_as_they_are() -> Result<()> {
    let words = json!(["<no value>", "{{ a }}", "0o17", "yes", "a: b\n# c", "\u{2028}", "😀"]);
    for words in [words.clone(), words.as_array().unwrap()[1..].into()] {
        let settings = json!({"commandAllowlist": {"allow": [{"args": words}]}});
        let values = json!({"policies": {"a": {"kinds": ["core/Pod"], "settings": settings}}});
        let values = values.to_string().replace('\u{2028}', "\\u2028");
        assert_eq!(specs(&values)?["a"]["settings"]["commandAllowlist"]["allow"][0]["args"], words);
    }
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn no_policy_judges_kubewarden_s_own_kinds() -> Result<()> {
    let specs = specs(
        "
customResources: [{group: policies.kubewarden.io, kind: PolicyServer, version: v1, plural: policyservers, images: [spec.image]}]
policies: {own: {kinds: [core/Pod, '*'], settings: {imageAllowlist: {allow: [a]}}}}",
    )?;
    assert!(!specs["own"]["rules"].to_string().contains("policyservers"));
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn learn_picks_the_same_requests_for_each_tier_as_the_chart() -> Result<()> {
    let presets: Value = deputy_presets::ALL.iter().map(|preset| (preset.name, json!({"enabled": true}))).collect();
    let rendered = specs(&json!({"presets": presets}).to_string())?;
    for resource in deputy_presets::ALL.iter().flat_map(deputy_learn::preset_resources) {
        let name = text_at(&resource, "/metadata/name").replace("deputy-", "");
        let (own, charts) = (&resource["spec"], &rendered[&name]);
        assert_eq!(own["objectSelector"], charts["objectSelector"], "{name}");
        for pointer in ["/matchConditions", "/namespaceSelector/matchExpressions"] {
            assert!(items_at(own, pointer).iter().all(|one| items_at(charts, pointer).contains(one)), "{name}: {own}");
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn a_null_takes_a_setting_out_of_a_preset() -> Result<()> {
    let values = "presets: {nebari: {enabled: true, podSettings: {commandAllowlist: {denyArgs: null}}}}";
    let [first, pods] = ["nebari", "nebari-pods"].map(|name| in_force(values, name).unwrap());
    assert!(first["commandAllowlist"]["denyArgs"].is_array() && pods["commandAllowlist"]["denyEnv"].is_array());
    assert!(pods["commandAllowlist"].get("denyArgs").is_none());
    assert!(!specs(values)?["nebari-pods"].to_string().contains("null"));
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn one_switch_reaches_the_sections_of_a_preset() -> Result<()> {
    let deny = "{imageAllowlist: {action: deny}}";
    let values =
        format!("{{warnOnly: true, presets: {{argo: {{enabled: true, settings: {deny}, podSettings: {deny}}}}}}}");
    assert!(!in_force(&values, "argo-pods")?.to_string().contains(r#""action":"deny""#));
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn the_nightly_audit_only_lists_and_never_secrets() -> Result<()> {
    let taught = json!([{"group": "*", "kind": "A"}, {"group": "", "kind": "Secret"}, {"group": "a.io", "kind": "B"}]);
    let audit = json!({"schedule": "@daily", "accept": [{"id": "p1", "reason": "r", "until": "2999-01-01"}]});
    let objects = parse_yaml(&helm(&["template"], &json!({"audit": audit, "customResources": taught}).to_string())?)?;
    let role =
        objects.iter().find(|object| object["kind"] == "ClusterRole").map_or(&[][..], |role| items_at(role, "/rules"));
    assert!(json!(role).to_string().contains("a.io") && objects.iter().any(|object| object["kind"] == "ConfigMap"));
    for rule in role {
        let has = |key, texts: [&str; 2]| items_at(rule, key).iter().any(|own| texts.contains(&text_at(own, "")));
        assert!(!(has("/apiGroups", ["", "*"]) && has("/resources", ["secrets", "*"])), "{rule}");
        assert!(rule["verbs"] == json!(["list"]) || !items_at(rule, "/resourceNames").is_empty(), "{rule}");
    }
    Ok(())
}
