//! Gathers the `controllers.yaml` of the packs in `operators/`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let packs = Path::new("../../operators").canonicalize()?;
    let mut paths = Vec::new();
    for entry in fs::read_dir(&packs)? {
        paths.push(entry?.path().join("controllers.yaml"));
    }
    paths.sort();

    let mut controllers: Vec<serde_json::Value> = Vec::new();
    for path in paths.iter().filter(|path| path.exists()) {
        let mut own: serde_norway::Value = serde_norway::from_str(&fs::read_to_string(path)?)?;
        own.apply_merge()?;
        controllers.extend(serde_norway::from_value::<Vec<_>>(own)?);
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("controllers.json"), serde_json::to_string(&controllers)?)?;
    println!("cargo::rerun-if-changed={}", packs.display());
    Ok(())
}
