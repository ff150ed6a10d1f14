//! An embedded waPC host, on the crates that policy-server uses.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::{Value, json};
use wapc::{WapcHost, WasiParams};
use wasmtime_provider::{WasmtimeEngineProviderBuilder, WasmtimeEngineProviderPre};

use crate::mock::MockCluster;
use crate::module_path;

#[derive(Debug, Default, Deserialize)]
pub struct Response {
    pub accepted: bool,
    pub message: Option<String>,
    pub warnings: Option<Vec<String>>,
    pub audit_annotations: Option<BTreeMap<String, String>>,
}

/// A compiled module. Every call gets a new instance.
pub struct WasmModule {
    compiled: WasmtimeEngineProviderPre,
    /// Null if it isn't annotated.
    pub metadata: Arc<Value>,
}

/// Null if it isn't annotated.
pub(crate) fn metadata_of(module: &[u8]) -> Result<Value> {
    for payload in wasmparser::Parser::new(0).parse_all(module) {
        if let wasmparser::Payload::CustomSection(section) = payload?
            && section.name() == "io.kubewarden.metadata"
        {
            return Ok(serde_json::from_slice(section.data())?);
        }
    }
    Ok(Value::Null)
}

impl WasmModule {
    pub fn load(path: &Path) -> Result<Self> {
        let bytes =
            std::fs::read(path).with_context(|| format!("reading {}; `make modules` builds it", path.display()))?;
        let builder = WasmtimeEngineProviderBuilder::new().module_bytes(&bytes).wasi_params(WasiParams::default());
        Ok(Self { compiled: builder.build_pre()?, metadata: Arc::new(metadata_of(&bytes)?) })
    }

    /// A trap or a guest error is an error.
    pub fn call(&self, operation: &str, payload: &[u8], cluster: &Arc<MockCluster>) -> Result<Vec<u8>> {
        let (cluster, metadata) = (Arc::clone(cluster), Arc::clone(&self.metadata));
        let answer = move |_: u64, _: &str, area: &str, operation: &str, query: &[u8]| {
            Ok(cluster.serve(&metadata, area, operation, query)?)
        };
        let host = WapcHost::new(Box::new(self.compiled.rehydrate(None)?), Some(Box::new(answer)))?;
        host.call(operation, payload).map_err(|error| anyhow!("{error}"))
    }

    /// The error message, if the settings are invalid.
    pub fn validate_settings(&self, settings: &Value) -> Result<Option<String>> {
        let reply: Value = serde_json::from_slice(&self.call(
            "validate_settings",
            &serde_json::to_vec(settings)?,
            &Arc::default(),
        )?)?;
        Ok((reply["valid"] != true).then(|| crate::text_at(&reply, "/message").into()))
    }

    pub fn validate(&self, request: &Value, settings: &Value, cluster: &Arc<MockCluster>) -> Result<Response> {
        let payload = serde_json::to_vec(&json!({"request": request, "settings": settings}))?;
        Ok(serde_json::from_slice(&self.call("validate", &payload, cluster)?)?)
    }
}

/// The built modules, each compiled when it is first needed.
#[derive(Default)]
pub struct Modules(BTreeMap<String, WasmModule>);

impl Modules {
    pub fn get(&mut self, name: &str) -> Result<&WasmModule> {
        if !self.0.contains_key(name) {
            self.0.insert(name.into(), WasmModule::load(&module_path(name))?);
        }
        self.0.get(name).context("it was just loaded")
    }
}
