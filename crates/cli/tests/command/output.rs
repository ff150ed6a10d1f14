//! The formats, and the exit status.

use serde_json::Value;

use crate::{POD, POLICY, check_with, deputy};

#[test]
fn a_finding_has_its_line_resource_field_and_way_out() {
    let ran = check_with(POLICY, "--namespace shop -", POD);
    let expected = "<stdin>:7: denied: Pod shop/web [image-allowlist, policy images]
  spec.containers[0].image: image \"redis\" is not on the allowlist.
  Use an allowed image, or ask the platform team to allow this one. Allowed here, for example: \"nginx\".

1 manifest, 1 judged, 1 denied, 0 warnings
";
    assert_eq!((ran.status, ran.stdout.as_str()), (1, expected));
    assert_eq!(check_with(POLICY, "-", &POD.replace("redis", "nginx")).status, 0);
    assert!(check_with(POLICY, "--color always -", POD).stdout.contains("\x1b["));
}

#[test]
fn json_and_sarif_have_the_code_and_the_fix() {
    for (format, pointer) in [("json", "/results/0/findings/0"), ("sarif", "/runs/0/results/0/properties")] {
        let report: Value = serde_json::from_str(&check_with(POLICY, &format!("-o {format} -"), POD).stdout).unwrap();
        let finding = report.pointer(pointer).unwrap();
        assert_eq!((&finding["code"], &finding["value"]), (&"image-not-allowed".into(), &"redis".into()));
        assert_eq!(
            finding["fix"],
            serde_json::json!({"allow": [{"namespaces": ["default"], "images": ["docker.io/library/redis:latest"]}]})
        );
    }
}

#[test]
fn users_text_stays_text_in_sarif_and_xml() {
    let pod = POD.replace("redis", r#""]]></failure>&\e[2J{0}[a](b)\uffff""#);
    let xml = check_with(POLICY, "-o junit -", &pod).stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(failure.text().unwrap().contains(r"]]></failure>&\u{1b}[2J"), "{xml}");

    let sarif: Value = serde_json::from_str(
        &deputy("check -p policy.yaml -o sarif é#.yaml", &[("é#.yaml", pod.as_bytes())], "").stdout,
    )
    .unwrap();
    let result = &sarif["runs"][0]["results"][0];
    assert!(result["message"]["text"].as_str().unwrap().contains(r"{{0}}[a\](b)"), "{result}");
    let location = &result["locations"][0]["physicalLocation"];
    assert_eq!(
        (&location["artifactLocation"]["uri"], &location["region"]["startLine"]),
        (&"%C3%A9%23.yaml".into(), &7.into())
    );
}

#[test]
fn users_text_is_no_command_in_a_ci_log() {
    let policy = POLICY.replace("image-allowlist", "command-allowlist").replace("[nginx]", "[]");
    let pod = format!("{POD}      command: ['##[warning]a', '##vso[task.complete]']\n");
    let files: [(&str, &[u8]); 2] = [("policy.yaml", policy.as_bytes()), ("::error::.yaml", pod.as_bytes())];
    for command in [
        "check -p policy.yaml",
        "check -p policy.yaml -o json",
        "check -p policy.yaml -o sarif",
        "check -p policy.yaml -o junit",
        "learn",
    ] {
        let ran = deputy(&format!("{command} ::error::.yaml"), &files, "");
        let is_command = |line: &str| line.contains("##") || line.trim_start().starts_with("::");
        assert!(ran.stdout.contains("[warning]") && !(ran.stdout + &ran.stderr).lines().any(is_command), "{command}");
    }
}

#[test]
fn sarif_describes_its_rules_and_names_helm_s_template() {
    let sarif = check_with(POLICY, "-o sarif -", &format!("---\n# Source: app/templates/pod.yaml\n{POD}")).stdout;
    let run = &serde_json::from_str::<Value>(&sarif).unwrap()["runs"][0];
    assert_eq!(
        run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "app/templates/pod.yaml"
    );
    for key in ["shortDescription", "fullDescription", "help"] {
        assert!(run["tool"]["driver"]["rules"][0][key]["text"].is_string(), "{key}");
    }
}

#[test]
fn a_gate_can_fail_on_warnings_and_unjudged_workloads() {
    let warning = POLICY.replace("[nginx]", "[nginx], action: warn");
    let exempt = POLICY.replace("[nginx]", "[nginx], exempt: {namespaces: [default]}");
    let rollout =
        "{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: a}, spec: {template: {image: redis}}}";
    let service = "{apiVersion: v1, kind: Service, metadata: {name: a}}";
    for (policy, input, flag, status, said) in [
        (&*warning, POD, "warning", 1, "1 warning"),
        (&warning, POD, "unjudged", 0, "1 judged"),
        (&exempt, POD, "unjudged", 1, "No policy judged 1 workload:\n  - Pod default/web (<stdin>:1)"),
        (POLICY, rollout, "warning,unjudged", 1, "Rollout default/a"),
        (POLICY, service, "unjudged", 0, "0 judged"),
    ] {
        let ran = check_with(policy, &format!("--fail-on {flag} -"), input);
        assert!(ran.status == status && ran.stdout.contains(said), "{input}: {}", ran.stdout);
        assert_eq!(check_with(policy, "-", input).status, 0);
    }
}

#[test]
fn many_findings_are_grouped() {
    let pods: String = (0..12).map(|number| format!("---\n{}", POD.replace("web", &format!("web-{number}")))).collect();
    assert!(
        check_with(POLICY, "-", &pods)
            .stdout
            .contains("12 denials: image-not-allowed \"redis\" [image-allowlist, policy images]")
    );
}

#[test]
fn missing_rbac_is_said_once_in_the_result() {
    let policy = POLICY.replace("image-allowlist", "executor-rbac").replace("{allow: [nginx]}", "{}");
    let pod = POD.replace("{name: web}", "{name: web, labels: {workflows.argoproj.io/workflow: a}}");
    let ran = check_with(&policy, "--fail-on unjudged -", &pod);
    assert!(
        ran.status == 1
            && ran.stdout.contains("partial: the input has no RoleBinding")
            && ran.stdout.contains("0 warnings"),
        "{}",
        ran.stdout
    );
}

#[test]
fn sarif_is_what_github_takes() {
    let images: Vec<_> = (0..4_200).map(|_| serde_json::json!({"image": "redis"})).collect();
    let pod = serde_json::json!({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": images}}).to_string();
    let folder = crate::folder_with(&[("a pod.json", pod.repeat(6).as_bytes())]);
    let ran =
        deputy(&format!("check -p policy.yaml -o sarif --exclude policy.yaml {}", folder.path().display()), &[], "");
    let sarif: Value = serde_json::from_str(&ran.stdout).unwrap();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    assert!(results.len() == 25_000 && ran.stderr.contains("has 200 more"), "{}", ran.stderr);
    let uri = &results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
    assert_eq!(*uri, format!("file://{}/a%20pod.json", folder.path().display()));
}

#[test]
fn a_list_without_items_is_named() {
    for (items, status, said) in
        [("item: []", 2, "no list under"), ("items: {}", 2, "no list under"), ("items: []", 1, "is empty")]
    {
        let ran = check_with(POLICY, "-", &format!("{POD}---\napiVersion: v1\nkind: List\n{items}\n"));
        assert!(ran.status == status && ran.stderr.contains(said), "{items}: {}", ran.stderr);
    }
}
