//! Passes on the registry that the root `Cargo.toml` names.

const ROOT_MANIFEST: &str = "../../Cargo.toml";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let manifest: toml::Table = std::fs::read_to_string(ROOT_MANIFEST)?.parse()?;
    let registry = manifest.get("workspace").and_then(|table| table.get("metadata")?.get("registry")?.as_str());
    println!("cargo::rustc-env=DEPUTY_REGISTRY={}", registry.ok_or("workspace.metadata.registry is not set")?);
    println!("cargo::rerun-if-changed={ROOT_MANIFEST}");
    Ok(())
}
