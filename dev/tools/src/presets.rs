//! The chart's copy of what the packs in `operators/` have for it. Helm reads only the chart's own folder.

use std::fs::read_to_string;

use anyhow::{Context, Result};
use deputy_core::{Descriptor, PolicyId};
use deputy_json::Document;
use deputy_testbed::{pack_files, repository};
use serde_json::{Map, Value, json};

const START: &str = "\npresets:\n";
const END: &str = "\n# Policies of your own";

/// Each preset's own values, with their defaults.
pub fn defaults() -> Result<Vec<(String, Value)>> {
    deputy_presets::ALL.iter().map(|preset| Ok((preset.name.into(), serde_json::from_str(preset.defaults)?))).collect()
}

/// Of each preset, what its webhooks depend on. The module has the rest.
pub fn webhooks() -> Result<Value> {
    let mut all = Map::new();
    for preset in deputy_presets::ALL {
        let template: Value = serde_json::from_str(preset.template)?;
        let mut table = json!({"defaults": serde_json::from_str::<Value>(preset.defaults)?});
        let mut once_listed: Vec<Value> = template["onceListed"].as_array().cloned().unwrap_or_default();
        once_listed
            .extend(PolicyId::allowlists().filter(|(id, _)| id.is_on_once_listed()).map(|(_, list)| list.into()));
        table["onceListed"] = once_listed.into();
        for key in ["guardsController", "enforcesMesh"] {
            if let Some(value) = template.get(key) {
                table[key] = value.clone();
            }
        }
        for (name, tier) in template["tiers"].as_object().context("a preset has no tiers")? {
            let mut tier: Map<_, _> = serde_json::from_value(tier.clone())?;
            tier.shift_remove("settings");
            if tier.shift_remove("throughWorkloads").is_some() {
                tier.insert("podLabel".into(), deputy_learn::pod_label(&tier["objectSelector"]).into());
            }
            tier.insert("sections".into(), sections_of(preset.name, name)?.into());
            table["tiers"][name] = tier.into();
        }
        for (name, variable) in template["variables"].as_object().into_iter().flatten() {
            if table["tiers"].to_string().contains(&format!("$({name})")) {
                table["variables"][name] = variable.clone();
            }
        }
        all.insert(preset.name.into(), table);
    }
    Ok(all.into())
}

fn sections_of(preset: &str, tier: &str) -> Result<Vec<&'static str>> {
    let settings = Document::parse(json!({"preset": {"name": preset, "tier": tier}}).to_string())?;
    let loaded = deputy::COMBINED.try_load(Some(settings.root())).with_context(|| format!("{preset}, {tier}"))?;
    Ok(loaded.policies().map(Descriptor::section).collect())
}

/// Only the block of presets is generated.
pub fn values() -> Result<String> {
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
