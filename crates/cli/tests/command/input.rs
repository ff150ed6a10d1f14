//! What is read, and what is said of the rest.

use serde_json::Value;

use crate::{POD, POD_JSON, POLICY, check_with, deputy};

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
        let others: [(&str, &[u8]); 6] = [
            ("m/README.md", b"a: ["),
            ("m/values.yaml", b"a: 1"),
            ("m/Chart.yaml", b"apiVersion: v2\nname: a"),
            ("m/.git/x.yaml", b"["),
            ("m/stack.yaml", b"Bucket: !Ref Name"),
            ("m/playbook.yaml", b"- hosts: {{ all }}"),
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
    let bomb = format!("kind: &a0 x\n{bomb}");
    let unmarked: Vec<u8> = POD.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, &[u8]); 6] = [
        ("m/a.yaml", b"kind: A\nb: c\n  d: e\n"),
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
fn what_gave_nothing_is_named() {
    let good = POD.replace("redis", "nginx");
    let twice = format!("{POD}{good}");
    for (path, content, status, said) in [
        ("a.yaml", "# nothing\n", 0, "a.yaml: it has no manifest"),
        ("a.yaml", "replicas: 2", 0, "a.yaml:1: skipped, since it has no apiVersion and kind"),
        ("a.yaml", "apiVersion:v1", 2, "put a space"),
        ("a.yaml", "metadata: {}\nspec: {}", 2, "no apiVersion and no kind"),
        ("a.yaml", "apiVersion: v1\nKind: Pod", 2, "has no kind"),
        ("a.yaml", &twice, 2, "a.yaml:8: kind is given twice"),
        ("a.yaml", &format!("{POD}spec: {{}}"), 0, "\"spec\" is given twice"),
        ("a.yaml", "--- {kind: Pod}", 2, "only a comment after ---"),
        ("m/kustomization.yaml", "images: []", 0, "kubectl kustomize m | deputy check"),
        ("m/values.yaml", "replicas: 2", 0, "not Kubernetes manifests: m/values.yaml"),
        ("m/README.md", "", 0, "m: no file was read"),
    ] {
        let arguments = format!("check -p policy.yaml - {}", path.split('/').next().unwrap());
        let ran = deputy(&arguments, &[(path, content.as_bytes())], &good);
        assert!(ran.status == status && ran.stderr.contains(said), "{content}: {}", ran.stderr);
    }
    let ran = deputy("check -p policy.yaml - a.yaml", &[("a.yaml", good.as_bytes())], "");
    assert!(ran.stderr.contains("<stdin>: it has no manifest"), "{}", ran.stderr);
}

#[test]
fn files_and_folders_can_be_excluded() {
    let good = POD.replace("redis", "nginx");
    let files: [(&str, &[u8]); 2] = [("m/good.yaml", good.as_bytes()), ("m/tests/bad.yaml", POD.as_bytes())];
    for (glob, status) in
        [("tests", 0), ("m/tests/", 0), ("**/tests/**", 0), ("bad.*", 0), ("tests/*", 0), ("other", 1)]
    {
        let ran = deputy(&format!("check -p policy.yaml --exclude {glob} m"), &files, "");
        assert_eq!((ran.status, ran.stderr.contains("matches nothing")), (status, status == 1), "{glob}");
    }
}

#[test]
fn a_typo_is_reported_at_its_cause() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  labels: {a: b}\nspec:\n  containers:\n  - image: \"a\"\n    args: [a, b]\n    name: \"b\"\n";
    for (written, typed, said) in [
        ("image: \"a\"", "image: \"a", ":8: the quote"),
        ("name: \"b\"", "name: 'b", ":10: the quote"),
        ("[a, b]", "[a, b", ":9: the ["),
        ("[a, b]", "[a, \"b]", ":9: the quote"),
        ("{a: b}", "{a: b", ":5: the {"),
        ("  name: a", "\tname: a", ":4: a tab"),
        ("  name: a", "  name a", ":4: this line has no colon"),
        ("kind: Pod", "kind Pod", ":2: this line has no colon"),
        ("  labels", "    labels", ":5: this line is indented further"),
        ("name: a\n", "name: a: b\n", ":4: a value that has"),
        ("  labels", " labels", ":5: this line's indent"),
    ] {
        let ran = deputy("learn -", &[], &pod.replace(written, typed));
        assert!(ran.status == 2 && ran.stderr.contains(said), "{typed}: {}", ran.stderr);
    }
}
