//! The command, on files as people have them.
#![cfg(test)]

mod audit;
mod credentials;
mod input;
mod learning;
mod live;
mod mock;
mod output;
mod policies;
mod updating;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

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

/// With `policy.yaml`, unless the files have their own.
fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in [("policy.yaml", POLICY.as_bytes())].iter().chain(files) {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

fn deputy(arguments: &str, files: &[(&str, &[u8])], stdin: &str) -> Ran {
    deputy_in(folder_with(files).path(), arguments, &[], stdin)
}

fn deputy_in(folder: &Path, arguments: &str, env: &[(&str, &str)], stdin: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_deputy"));
    command
        .args(arguments.split(' '))
        .envs(env.iter().copied())
        .current_dir(folder)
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
fn it_has_help_a_version_and_completions() {
    assert!(deputy("check --help", &[], "").stdout.contains("Exit status"));
    assert_eq!(deputy("--version", &[], "").stdout.trim(), concat!("deputy ", env!("CARGO_PKG_VERSION")));
    assert!(deputy("completions zsh", &[], "").stdout.contains("--policies"));
}

#[test]
fn a_cluster_that_is_not_there_is_named() {
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let config = format!(
        "{{current-context: a, contexts: [{{name: a, context: {{cluster: a}}}}], clusters: [{{name: a, cluster: {{server: 'http://127.0.0.1:{port}'}}}}]}}"
    );
    for (arguments, said) in [
        ("check --live --kubeconfig config", "can't reach http://127.0.0.1"),
        ("learn --live --kubeconfig config --context other", "other"),
        ("teach --live --kubeconfig gone", "gone"),
        ("teach --kubeconfig config -", "--live"),
    ] {
        let ran = deputy(arguments, &[("config", config.as_bytes())], "");
        assert!(ran.status == 2 && ran.stderr.contains(said), "{arguments}: {}", ran.stderr);
    }
}
