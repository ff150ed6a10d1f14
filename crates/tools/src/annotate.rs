//! Does what `kwctl annotate` does, so that the build needs no kwctl.

use std::path::Path;

use anyhow::{Context, Result};
use deputy_core::Module;
use deputy_testbed::repository;
use serde_json::json;
use wasm_encoder::{CustomSection, Section};

use crate::metadata;

pub fn annotate(name: &str, built: &Path, annotated: &Path) -> Result<()> {
    let mut metadata = match deputy::module(name) {
        Some(module) => with_usage(module)?,
        // One of the benchmark's probes.
        None => json!({"rules": [], "mutating": false, "hostCapabilities": ["kubernetes/can_i"]}),
    };
    metadata["protocolVersion"] = "v1".into();
    let mut wasm = std::fs::read(built).with_context(|| format!("reading {}", built.display()))?;
    CustomSection { name: "io.kubewarden.metadata".into(), data: serde_json::to_vec(&metadata)?.into() }
        .append_to(&mut wasm);
    Ok(std::fs::write(annotated, wasm)?)
}

fn with_usage(module: Module) -> Result<serde_json::Value> {
    let page = match module {
        Module::Single(policy) => format!("policies/{}/README.md", policy.name),
        Module::Combined(_) => "docs/settings.md".into(),
    };
    let mut metadata = metadata::of(module);
    metadata["annotations"]["io.kubewarden.policy.usage"] =
        std::fs::read_to_string(repository(&page)).context(page)?.into();
    Ok(metadata)
}
