//! `deputy check` on many manifests.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use deputy_testbed::optimised_cli_path;
use deputy_testbed::process::status_bytes;
use serde_json::json;

use crate::objects;
use crate::race::{goal, median, table};

const PER_FILE: usize = 10;

/// One in a hundred has an unlisted image.
fn deployment(number: usize) -> String {
    let image = if number.is_multiple_of(100) { "docker.io/someone/tool:1".into() } else { objects::image(number) };
    let env: String = (0..6)
        .map(|n| format!("            - name: SETTING_{n}\n              value: https://backend-{n}.internal:8443\n"))
        .collect();
    format!(
        "---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app-{number}
  namespace: team-0
spec:
  replicas: 2
  selector:
    matchLabels: {{app: app-{number}}}
  template:
    metadata:
      labels: {{app: app-{number}}}
    spec:
      serviceAccountName: app-19
      containers:
        - name: app
          image: {image}
          command: [/bin/service-19]
          args: [--port=8080, --log-level=info]
          envFrom:
            - secretRef: {{name: app-19-db}}
          env:
{env}          resources:
            limits: {{cpu: 500m, memory: 512Mi}}
"
    )
}

/// Seconds, and the peak of resident memory in MB.
pub fn measure(folder: &Path) -> Result<(f64, f64)> {
    medians(folder, "check --policies policy.json --cluster namespace.json manifests", 1)
}

/// Of three runs, or of one that is long.
pub fn medians(folder: &Path, arguments: &str, expected_status: i32) -> Result<(f64, f64)> {
    let mut runs = vec![measure_command(folder, arguments, expected_status)?];
    while runs.len() < 3 && runs[0].0 < 10.0 {
        runs.push(measure_command(folder, arguments, expected_status)?);
    }
    let (seconds, megabytes) = runs.into_iter().unzip();
    Ok((median(seconds), median(megabytes)))
}

fn measure_command(folder: &Path, arguments: &str, expected_status: i32) -> Result<(f64, f64)> {
    let (start, mut peak) = (Instant::now(), 0);
    let mut command = Command::new(optimised_cli_path());
    command.args(arguments.split(' '));
    let mut child = command.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(status.code() == Some(expected_status), "deputy {arguments} ended with {status}");
            return Ok((start.elapsed().as_secs_f64(), peak as f64 / 1e6));
        }
        peak = status_bytes(child.id(), "VmHWM").unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut settings = objects::combined_settings();
    settings["namespaceInMesh"] = json!({"mesh": "istio-ambient"});
    let spec = json!({
        "module": "registry://registry.example.com/deputy/deputy",
        "rules": [{"apiGroups": ["apps"], "apiVersions": ["v1"], "resources": ["deployments"], "operations": ["CREATE"]}],
        "contextAwareResources": [{"apiVersion": "v1", "kind": "Namespace"}],
        "settings": settings,
    });
    let policy = json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "metadata": {"name": "all"}, "spec": spec});
    std::fs::write(folder.path().join("policy.json"), policy.to_string())?;
    std::fs::write(folder.path().join("namespace.json"), objects::namespace(0).to_string())?;
    std::fs::create_dir(folder.path().join("manifests"))?;

    let title = format!(
        "`deputy check` with five policies, on Deployments of {} bytes, {PER_FILE} to a file",
        deployment(1).len()
    );
    table(&title, &["Manifests", "Seconds", "Goal", "MB", "Goal"]);
    for count in [10_000, 100_000] {
        for first in (0..count).step_by(PER_FILE) {
            std::fs::write(
                folder.path().join(format!("manifests/{first}.yaml")),
                (first..first + PER_FILE).map(deployment).collect::<String>(),
            )?;
        }
        let ((seconds, megabytes), scale) = (measure(folder.path())?, count as f64 / 1e4);
        println!(
            "| {count} | {seconds:.2} | {} | {megabytes:.0} | {} |",
            goal(seconds, scale),
            goal(megabytes, 200.0 * scale)
        );
    }
    Ok(())
}
