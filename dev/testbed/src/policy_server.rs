//! The real policy-server, on loopback.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::host::Response;
use crate::process::{Http, Server, free_port};

#[derive(Default)]
pub struct Options {
    pub kubeconfig: Option<PathBuf>,
    /// A folder with `tls.crt` and `tls.key`. Without it, the server speaks plain HTTP.
    pub certificates: Option<PathBuf>,
    /// A registry that speaks plain HTTP.
    pub insecure_registry: Option<String>,
    /// Which signatures a module needs, and the Sigstore trust config that takes the place of the public one.
    pub verification: Option<[Value; 2]>,
}

pub struct PolicyServer {
    pub http: Http,
    pub process: Server,
    _folder: TempDir,
}

/// An entry of the policies file, for a module on disk that is granted all that any policy looks up.
pub fn entry(module: &Path, settings: &Value) -> Value {
    json!({
        "module": format!("file://{}", module.display()),
        "settings": settings,
        "contextAwareResources": deputy_check::rules::context_aware_resources(deputy::COMBINED),
        "hostCapabilities": ["*"],
    })
}

impl PolicyServer {
    /// `policies` maps each policy's name to its entry.
    pub fn start(policies: &Value, options: &Options) -> Result<Self> {
        let folder = TempDir::new()?;
        std::fs::write(folder.path().join("policies.yml"), policies.to_string())?;
        let sources = json!({"insecure_sources": options.insecure_registry.as_slice()});
        std::fs::write(folder.path().join("sources.yml"), sources.to_string())?;
        let (http, readiness) = (Http::new(free_port()?), Http::new(free_port()?));
        let flags = format!(
            "--addr 127.0.0.1 --port {} --readiness-probe-port {} --policies policies.yml --sources-path sources.yml \
             --sigstore-cache-dir sigstore --log-level warn --log-no-color",
            http.port, readiness.port
        );
        let mut command = Command::new("policy-server");
        command.args(flags.split_whitespace()).arg("--policies-download-dir").arg(folder.path().join("modules"));
        // It asks Sigstore for a trust root when it starts. A closed port of loopback keeps that off the network.
        command.env("ALL_PROXY", format!("http://127.0.0.1:{}", free_port()?)).env("NO_PROXY", "127.0.0.1");
        command.env_remove("HTTPS_PROXY").env_remove("https_proxy").env_remove("no_proxy");
        match &options.kubeconfig {
            Some(path) => command.env("KUBECONFIG", path),
            None => command.env("KUBECONFIG", folder.path().join("none")).arg("--ignore-kubernetes-connection-failure"),
        };
        if let Some([verification, trust]) = &options.verification {
            std::fs::write(folder.path().join("trust.json"), trust.to_string())?;
            std::fs::write(folder.path().join("verification.yml"), verification.to_string())?;
            command.args(["--verification-path=verification.yml", "--sigstore-trust-config=trust.json"]);
        }
        if let Some(certificates) = &options.certificates {
            command
                .arg("--cert-file")
                .arg(certificates.join("tls.crt"))
                .arg("--key-file")
                .arg(certificates.join("tls.key"));
        }
        let process = Server::start(&mut command, folder.path())?.once(|| readiness.get("/readiness").map(drop))?;
        Ok(Self { http, process, _folder: folder })
    }

    /// Posts a serialised AdmissionReview, over plain HTTP.
    pub fn validate(&self, policy: &str, review: &[u8]) -> Result<Response> {
        Response::of_review(&self.http.post(&format!("/validate/{policy}"), review)?["response"])
    }
}

impl Response {
    /// From an AdmissionReview's response, which is also what kwctl prints.
    pub fn of_review(response: &Value) -> Result<Self> {
        Ok(serde_json::from_value(json!({
            "accepted": response["allowed"],
            "message": response["status"]["message"],
            "warnings": response["warnings"],
            "audit_annotations": response["auditAnnotations"],
        }))?)
    }
}
