//! The settings samples in the docs.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use deputy_e2e_tests::fits_schema;
use deputy_testbed::{parse_yaml, repository};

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

/// A YAML block's fence names the module whose settings it holds, or is `values`, `manifest` or `job`.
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
                // The chart's test renders the one, and the guide's test runs the other.
                "values" | "job" => Ok(()),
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
