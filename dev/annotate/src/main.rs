//! Does what `kwctl annotate` does, so that the build needs no kwctl.

use std::fs;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use wasm_encoder::{CustomSection, Section};

const USAGE: &str = "\
usage: deputy-annotate METADATA README BUILT ANNOTATED   writes the module with both embedded
       deputy-annotate METADATA                          prints its OCI annotations, as oras takes them";

fn main() -> Result<()> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [metadata, readme, built, annotated] => {
            let mut metadata = read_metadata(metadata)?;
            metadata["protocolVersion"] = "v1".into();
            metadata["annotations"]["io.kubewarden.policy.usage"] = String::from_utf8(read(readme)?)?.into();
            let mut wasm = read(built)?;
            CustomSection { name: "io.kubewarden.metadata".into(), data: serde_json::to_vec(&metadata)?.into() }
                .append_to(&mut wasm);
            fs::write(annotated, wasm)?;
        }
        [metadata] => println!("{}", json!({"$manifest": read_metadata(metadata)?["annotations"]})),
        _ => bail!(USAGE),
    }
    Ok(())
}

fn read(path: &str) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("reading {path}"))
}

fn read_metadata(path: &str) -> Result<Value> {
    serde_norway::from_slice(&read(path)?).with_context(|| format!("reading {path}"))
}
