use anyhow::{Result, anyhow};
use deputy_testbed::repository;
use serde_json::Value;

/// Holds settings against a module's generated JSON Schema.
pub fn fits_schema(module: &str, settings: &Value) -> Result<()> {
    let folder = if module == "deputy" { String::new() } else { format!("policies/{module}/") };
    let schema = serde_json::from_slice(&std::fs::read(repository(&format!("{folder}settings.schema.json")))?)?;
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:settings", schema).map_err(|error| anyhow!("{error}"))?;
    let index = compiler.compile("urn:settings", &mut schemas).map_err(|error| anyhow!("{error:#}"))?;
    schemas.validate(settings, index).map_err(|error| anyhow!("{error:#}"))
}
