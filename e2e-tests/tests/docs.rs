//! The settings samples in the docs, and the JSON Schemas.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use deputy_e2e_tests::{Expect, check_each};
use deputy_testbed::{parse_yaml, repository};
use serde_json::Value;

fn fits_schema(module: &str, settings: &Value) -> Result<()> {
    let folder = if module == "deputy" { String::new() } else { format!("policies/{module}/") };
    let schema = serde_json::from_slice(&std::fs::read(repository(&format!("{folder}settings.schema.json")))?)?;
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:settings", schema).map_err(|error| anyhow!("{error}"))?;
    let index = compiler.compile("urn:settings", &mut schemas).map_err(|error| anyhow!("{error:#}"))?;
    schemas.validate(settings, index).map_err(|error| anyhow!("{error:#}"))
}

fn pages() -> Vec<PathBuf> {
    let is_ours = |entry: &walkdir::DirEntry| {
        !["target", "node_modules", ".tools", ".git"].iter().any(|name| entry.file_name() == *name)
    };
    let entries = walkdir::WalkDir::new(repository("")).into_iter().filter_entry(is_ours).flatten();
    entries
        .map(|entry| entry.into_path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

/// A YAML block's fence names the module whose settings it holds, or is `values` or `manifest`.
#[test]
fn every_sample_is_valid() -> Result<()> {
    let mut count = 0;
    for page in pages() {
        for block in std::fs::read_to_string(&page)?.split("```yaml").skip(1) {
            let (label, text) =
                block.split("```").next().and_then(|block| block.split_once('\n')).context("an open block")?;
            let sample = parse_yaml(text)?.swap_remove(0);
            let checked = match label.trim() {
                "manifest" => sample.get("apiVersion").map(drop).context("no manifest"),
                // The chart's test renders these.
                "values" => Ok(()),
                module => {
                    let known = deputy::module(module).context("its fence names no module")?;
                    known
                        .validate_settings(sample.to_string().as_bytes())
                        .map_err(|error| anyhow!(error))
                        .and_then(|()| fits_schema(module, &sample))
                }
            };
            checked.with_context(|| format!("{}:\n{text}", page.display()))?;
            count += 1;
        }
    }
    assert!(count >= 10);
    Ok(())
}

#[test]
fn every_link_leads_to_a_file() -> Result<()> {
    for page in pages() {
        let text = std::fs::read_to_string(&page)?;
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains("://"))
        {
            assert!(page.with_file_name(link).exists(), "{}: {link}", page.display());
        }
    }
    Ok(())
}

#[test]
fn the_schemas_take_all_valid_settings_and_no_unknown_key() -> Result<()> {
    check_each(|suite, case| {
        let is_about_a_key = suite
            .answer(case)
            .message
            .is_some_and(|error| error.contains("unknown field") || error.contains("missing field"));
        match case.expect {
            Expect::InvalidSettings => {
                ensure!(!is_about_a_key || fits_schema(&case.policy, &case.settings).is_err(), "the schema takes it")
            }
            _ => fits_schema(&case.policy, &case.settings)?,
        }
        Ok(())
    })
}
