//! What users stored with each release still loads. `released/` has a folder for each format version.

use anyhow::{Context, Result, anyhow};
use deputy_testbed::{entries, repository, text_at};
use serde_json::Value;

#[test]
fn released_settings_stay_valid() -> Result<()> {
    for folder in entries(&repository("e2e-tests/released"))? {
        let stored = std::fs::read_to_string(folder.join("settings.jsonl"))?;
        assert!(stored.lines().count() > 50);
        for line in stored.lines() {
            let entry: Value = serde_json::from_str(line)?;
            let module = deputy::module(text_at(&entry, "/module")).context("the module is gone")?;
            module
                .validate_settings(entry["settings"].to_string().as_bytes())
                .map_err(|error| anyhow!("{line}: {error}"))?;
        }
    }
    Ok(())
}
