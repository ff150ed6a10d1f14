//! The command, on files as people have them.
#![cfg(test)]

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const POLICY: &str = r#"
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata: {name: images}
spec:
  module: registry://registry.example.com/deputy/image-allowlist:v0.1.0
  rules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
  settings: {allow: [nginx]}
"#;

const POD: &str =
    "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n    - name: a\n      image: redis\n";
const POD_JSON: &str = "{\n\t\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {\"name\": \"web\", \"uid\": \"\\/\"},\n\t\"spec\": {\"priority\": -1.5e3, \"containers\": [{\n\"image\": \"redis\"}]}}";

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

fn deputy(arguments: &str, files: &[(&str, &[u8])], stdin: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in [("policy.yaml", POLICY.as_bytes())].iter().chain(files) {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_deputy"));
    command
        .args(arguments.split(' '))
        .current_dir(&folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

fn check_with(policy: &str, flags: &str, stdin: &str) -> Ran {
    deputy(&format!("check --policies policy.yaml {flags}"), &[("policy.yaml", policy.as_bytes())], stdin)
}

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
fn untidy_files_give_the_same_result_as_a_clean_one() {
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| {
        format!("{mark}{}", POD.replace('\n', "\r\n")).encode_utf16().flat_map(unit).collect()
    };
    let listed = format!("apiVersion: v1\nkind: List\nitems:\n- {}", POD.replace('\n', "\n  "));
    let merged = "x: &base {image: redis}\napiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec: {containers: [{<<: *base, name: a}]}";
    let forms: [(&str, Vec<u8>, Option<u64>); 10] = [
        ("empty documents", format!("---\n# Source: a.yaml\n---\n\n---\n{POD}...\n---\n").into(), Some(12)),
        ("CRLF", POD.replace('\n', "\r\n").into(), Some(7)),
        ("a BOM", format!("\u{feff}{POD}").into(), Some(7)),
        ("UTF-16LE", utf16("\u{feff}", u16::to_le_bytes), Some(7)),
        ("UTF-16BE", utf16("\u{feff}", u16::to_be_bytes), Some(7)),
        ("a List", listed.into(), Some(10)),
        ("JSON", POD_JSON.into(), Some(4)),
        ("a stream of JSON", format!("{{}}\n{POD_JSON}").into(), Some(5)),
        (
            "a typed list",
            format!(
                r#"{{"apiVersion":"v1","kind":"PodList","items":[{}]}}"#,
                POD_JSON.replace(r#""kind": "Pod","#, "")
            )
            .into(),
            Some(4),
        ),
        ("a merge key", merged.into(), None),
    ];
    let result = |content: &[u8]| {
        let others: [(&str, &[u8]); 4] = [
            ("m/README.md", b"a: ["),
            ("m/values.yaml", b"a: 1"),
            ("m/Chart.yaml", b"apiVersion: v2\nname: a"),
            ("m/.git/x.yaml", b"["),
        ];
        let ran = deputy(
            "check -p policy.yaml -o json m m/pod.yaml",
            &[&others[..], &[("m/pod.yaml", content)]].concat(),
            "",
        );
        assert_eq!(ran.status, 1, "{}", ran.stderr);
        serde_json::from_str::<Value>(&ran.stdout).unwrap()
    };
    let clean = result(POD.as_bytes());
    for (form, content, line) in forms {
        let report = result(&content);
        assert_eq!(
            (&report["summary"], &report["results"][0]["messages"]),
            (&clean["summary"], &clean["results"][0]["messages"]),
            "{form}"
        );
        assert!(line.is_none_or(|line| report["results"][0]["findings"][0]["line"] == line), "{form}: {report}");
    }
}

#[test]
fn a_broken_file_is_named_with_its_line_and_the_others_are_checked() {
    let bomb: String = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    let bomb = format!("a0: &a0 x\n{bomb}");
    let unmarked: Vec<u8> = POD.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, &[u8]); 6] = [
        ("m/a.yaml", b"a: 1\nb: c\n  d: e\n"),
        ("m/b.yaml", bomb.as_bytes()),
        ("m/c.yaml", POD.as_bytes()),
        ("m/d.yaml", b"\n\xff"),
        ("m/e.yaml", b"kind: Pod\nmetadata: {}"),
        ("m/f.yaml", &unmarked),
    ];
    let ran = deputy("check -p policy.yaml m gone.yaml", &files, "");
    assert_eq!(ran.status, 2);
    for said in [
        "m/a.yaml:3: ",
        "aliases expand past the limit",
        "m/d.yaml:2: not valid UTF-8",
        "m/e.yaml:1: the object has no apiVersion",
        "m/f.yaml:1: it has a NUL, as UTF-16 without a byte order mark does",
        "gone.yaml: ",
    ] {
        assert!(ran.stderr.contains(said), "{said}: {}", ran.stderr);
    }
    assert!(ran.stdout.contains("m/c.yaml:7: denied"));
    assert_eq!(check_with(POLICY, "-", "").status, 2);
}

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
        (&with("matchConditions: [{name: a, expression: 'false'}]"), "-", POD, 1, "matchConditions are not evaluated"),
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
fn json_and_sarif_have_the_code_and_the_fix() {
    for (format, pointer) in [("json", "/results/0/findings/0"), ("sarif", "/runs/0/results/0/properties")] {
        let report: Value = serde_json::from_str(&check_with(POLICY, &format!("-o {format} -"), POD).stdout).unwrap();
        let finding = report.pointer(pointer).unwrap();
        assert_eq!((&finding["code"], &finding["value"]), (&"image-not-allowed".into(), &"redis".into()));
        assert_eq!(finding["fix"], serde_json::json!({"allow": ["docker.io/library/redis:latest"]}));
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
        learned.status == 0 && learned.stderr.is_empty() && !learned.stdout.contains("hunter2"),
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
fn it_has_help_a_version_and_completions() {
    assert!(deputy("check --help", &[], "").stdout.contains("Exit status"));
    assert_eq!(deputy("--version", &[], "").stdout.trim(), concat!("deputy ", env!("CARGO_PKG_VERSION")));
    assert!(deputy("completions zsh", &[], "").stdout.contains("--policies"));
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
