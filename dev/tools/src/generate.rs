//! The files that derive from the code.

use anyhow::{Result, ensure};
use deputy_core::Module;
use deputy_learn::DEFAULT_REGISTRY;
use deputy_testbed::repository;
use deputy_testbed::stories::Story;
use serde_json::Value;

use crate::{chart, kinds_page, metadata, presets, schema, values_schema};

fn yaml(value: &Value) -> Result<String> {
    Ok(format!("# Written by `make generate`.\n{}", serde_norway::to_string(value)?))
}

fn json(value: &Value) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

fn files() -> Result<Vec<(String, String)>> {
    let mut files = vec![
        ("docs/kinds.md".into(), kinds_page::page()),
        ("chart/Chart.yaml".into(), yaml(&chart::definition())?),
        ("chart/modules.yaml".into(), yaml(&chart::modules())?),
        ("chart/values.schema.json".into(), json(&values_schema::schema(&presets::defaults()?))?),
        ("chart/presets.yaml".into(), yaml(&presets::webhooks()?)?),
        ("chart/values.yaml".into(), presets::values()?),
    ];
    for module in deputy::modules() {
        let folder =
            if let Module::Single(policy) = module { format!("policies/{}/", policy.name()) } else { String::new() };
        files.push((format!("{folder}metadata.yml"), yaml(&metadata::of(module))?));
        files.push((format!("{folder}artifacthub-pkg.yml"), yaml(&metadata::artifact_hub_package(module)?)?));
        files.push((format!("{folder}settings.schema.json"), json(&schema::of(module, &presets::defaults()?))?));
    }
    for story in Story::all()? {
        let path = format!("examples/{}/policies.yaml", story.name);
        let current = std::fs::read_to_string(repository(&path))?.lines().map(with_current_url).collect();
        files.push((path, current));
    }
    Ok(files)
}

fn with_current_url(line: &str) -> String {
    let name = line.strip_prefix("  module: ").and_then(|url| url.rsplit('/').next()?.split(':').next());
    match name {
        Some(name) => format!("  module: registry://{DEFAULT_REGISTRY}/{name}:v{}\n", metadata::VERSION),
        None => format!("{line}\n"),
    }
}

pub fn generate(only_check: bool) -> Result<()> {
    let mut stale = files()?;
    stale.retain(|(path, content)| std::fs::read_to_string(repository(path)).ok().as_ref() != Some(content));
    let paths: Vec<_> = stale.iter().map(|(path, _)| path.as_str()).collect();
    ensure!(!only_check || stale.is_empty(), "stale; run `make generate`: {}", paths.join(", "));
    for (path, content) in stale {
        std::fs::write(repository(&path), content)?;
        println!("wrote {path}");
    }
    Ok(())
}
