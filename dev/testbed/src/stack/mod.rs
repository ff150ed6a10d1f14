//! A cluster on which Kubewarden and operators really run, installed from their own manifests.
//!
//! Their programs come from PATH, and their manifests from the folder that `STACK_MANIFESTS` names. It needs a network
//! namespace of its own, which `scripts/isolated` gives.

mod container;
mod install;
mod kubelet;
mod network;
mod status;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

pub use install::{Installation, installation};
pub(crate) use network::GATEWAY;

use crate::cluster::{Cluster, Reach};
use crate::process::eventually;
use crate::registry::Registry;
use crate::text_at;
use kubelet::Kubelet;

pub struct Stack {
    /// The fields stop in this order.
    _kubelet: Kubelet,
    pub registry: Registry,
    pub cluster: Cluster,
}

/// A write that a Deputy policy denied, warned of, or didn't answer.
#[derive(Debug)]
pub struct Objection {
    pub user: String,
    pub path: String,
    pub name: String,
    pub text: String,
}

impl Stack {
    /// With Kubewarden, and then these.
    pub fn start(operators: &[Installation]) -> Result<Self> {
        network::prepare()?;
        let mut cluster = Cluster::start_for(Reach::Pods)?;
        cluster.start_controller_manager()?;
        let registry = Registry::start(GATEWAY, cluster.folder())?;
        let installations = [&[installation("kubewarden")?], operators].concat();
        let running = installations.iter().flat_map(|installation| installation.deployments.clone()).collect();
        let stack = Self { _kubelet: Kubelet::start(&cluster, running)?, registry, cluster };
        for installation in &installations {
            installation.apply(&stack)?;
        }
        let patch = json!({"spec": {"insecureSources": [stack.registry.host]}});
        stack.said(&format!("kubectl patch policyserver default --type=merge --patch='{patch}'"), 0)?;
        Ok(stack)
    }

    /// All that a script printed, if it ended with this status.
    pub fn said(&self, script: &str, status: i32) -> Result<String> {
        self.cluster.said(script, status, &self.registry)
    }

    /// The same, for a script that succeeds once the controllers have caught up.
    pub fn soon(&self, script: &str) -> Result<String> {
        eventually(120, || self.said(script, 0))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.cluster.folder().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        Ok(std::fs::write(self.path(name), content)?)
    }

    /// All so far, of everyone's writes, from the API server's log.
    pub fn objections(&self) -> Result<Vec<Objection>> {
        let log = std::fs::read_to_string(self.path("audit.log"))?;
        ensure!(!log.is_empty(), "the API server logs nothing");
        let mut objections = Vec::new();
        for line in log.lines().filter(|line| line.contains(".kubewarden.admission")) {
            let event: Value = serde_json::from_str(line)?;
            let annotations = event["annotations"].as_object().into_iter().flatten();
            let texts = annotations.map(|(key, value)| format!("{key}: {value}"));
            for text in texts.chain([text_at(&event, "/responseStatus/message").to_owned()]) {
                let user = event["impersonatedUser"]["username"].as_str().unwrap_or(text_at(&event, "/user/username"));
                if text.contains("clusterwide-deputy-") {
                    let [path, name] = ["/requestURI", "/objectRef/name"].map(|at| text_at(&event, at).into());
                    objections.push(Objection { user: user.into(), path, name, text });
                }
            }
        }
        Ok(objections)
    }
}
