//! Writes each case's request into a folder, for the fuzzer to start from.

use std::path::PathBuf;

use anyhow::{Context, Result};
use deputy_e2e_tests::Suite;

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).context("usage: fuzz-seeds FOLDER")?);
    std::fs::create_dir_all(&folder)?;
    for (position, case) in Suite::all()?.iter().flat_map(|suite| &suite.cases).enumerate() {
        std::fs::write(folder.join(format!("case-{position}")), case.request().to_string())?;
    }
    Ok(())
}
