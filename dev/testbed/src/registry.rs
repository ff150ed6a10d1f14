//! An OCI registry that holds the built modules.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use serde_json::json;

use crate::process::{Http, Server, free_port, run};
use crate::repository;

pub struct Registry {
    pub http: Http,
    /// With its port. It speaks plain HTTP.
    pub host: String,
    _server: Server,
}

impl Registry {
    pub fn start(address: &str, folder: &Path) -> Result<Self> {
        let http = Http::at(address, free_port()?);
        let host = format!("{address}:{}", http.port);
        let config = json!({"version": "0.1", "storage": {"inmemory": {}}, "http": {"addr": host}});
        std::fs::write(folder.join("registry.yml"), config.to_string())?;
        let server = Server::start(Command::new("docker-registry").args(["serve", "registry.yml"]), folder)?;
        let registry = Self { _server: server.once(|| http.get("/v2/").map(drop))?, http, host };
        let tag = concat!("v", env!("CARGO_PKG_VERSION"));
        run(Command::new(repository("scripts/push")).args([&registry.modules(), tag]).env("PLAIN_HTTP", "1"), b"")?;
        Ok(registry)
    }

    /// Where the modules are.
    pub fn modules(&self) -> String {
        format!("{}/deputy", self.host)
    }
}
