//! The chart's copy of what the packs in `operators/` have for it. Helm reads only the chart's own folder.

use std::fs::read_to_string;

use anyhow::{Context, Result};
use deputy_testbed::{pack_files, read_yaml, repository};
use serde_json::Value;

const START: &str = "\npresets:\n";
const END: &str = "\n# Policies of your own";

pub fn files() -> Result<Vec<(String, String)>> {
    let mut files = vec![("chart/values.yaml".into(), values()?)];
    for (name, path) in pack_files("preset.yaml")? {
        let mark = format!("{{{{- /* Written by `make generate`, from operators/{name}/preset.yaml. */}}}}\n");
        files.push((format!("chart/presets/{name}.yaml"), mark + &read_to_string(path)?));
    }
    let mut injectors = "# Written by `make generate`: what each mesh's injector adds to a Pod.\n".to_owned();
    for (_, path) in pack_files("injector.yaml")? {
        injectors += &read_to_string(path)?;
    }
    files.push(("chart/injectors.yaml".into(), injectors));
    Ok(files)
}

/// Each preset's own values, with their defaults.
pub fn defaults() -> Result<Vec<(String, Value)>> {
    let read = |(name, path): (String, std::path::PathBuf)| Ok((name, read_yaml(&path)?.pop().unwrap_or_default()));
    pack_files("values.yaml")?.into_iter().map(read).collect()
}

/// Only the block of presets is generated.
fn values() -> Result<String> {
    let current = read_to_string(repository("chart/values.yaml"))?;
    let (before, rest) = current.split_once(START).context("the values have no presets")?;
    let (_, after) = rest.split_once(END).context("nothing follows the presets")?;
    let mut presets = "  # Written by `make generate`, from operators/*/values.yaml.\n".to_owned();
    for (name, path) in pack_files("values.yaml")? {
        presets += &format!("  {name}:\n    enabled: false\n");
        presets.extend(read_to_string(path)?.lines().map(|line| format!("    {line}\n")));
    }
    Ok(format!("{before}{START}{presets}{END}{after}"))
}
