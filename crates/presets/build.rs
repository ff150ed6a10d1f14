//! Compiles the presets and injectors of the packs in `operators/`, so that no module reads YAML for them.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use serde_json::{Map, Value};

fn read(path: &Path) -> Result<Value, Box<dyn Error>> {
    let text = fs::read_to_string(path)?;
    Ok(serde_norway::from_str(&text).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let packs = Path::new("../../operators").canonicalize()?;
    let mut folders = Vec::new();
    for entry in fs::read_dir(&packs)? {
        folders.push(entry?.path());
    }
    folders.sort();

    let mut presets = String::new();
    let mut injectors = Map::new();
    for folder in folders {
        if folder.join("preset.yaml").exists() {
            let name = folder.file_name().unwrap_or_default();
            let template = read(&folder.join("preset.yaml"))?.to_string();
            let defaults = read(&folder.join("values.yaml"))?.to_string();
            writeln!(presets, "Preset {{ name: {name:?}, template: {template:?}, defaults: {defaults:?} }},")?;
        }
        if folder.join("injector.yaml").exists() {
            injectors.extend(serde_json::from_value::<Map<_, _>>(read(&folder.join("injector.yaml"))?)?);
        }
    }
    let injectors = Value::from(injectors).to_string();
    let code =
        format!("pub static ALL: &[Preset] = &[{presets}];\npub(crate) const INJECTORS: &str = {injectors:?};\n");
    fs::write(Path::new(&env::var("OUT_DIR")?).join("presets.rs"), code)?;
    println!("cargo::rerun-if-changed={}", packs.display());
    Ok(())
}
