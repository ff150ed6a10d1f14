//! The manual's pages, and the blocks in them.

use std::path::PathBuf;

use anyhow::Result;
use deputy_testbed::repository;

pub fn pages() -> Vec<PathBuf> {
    let is_ours = |entry: &walkdir::DirEntry| {
        !["target", "node_modules", ".tools", ".git"].iter().any(|name| entry.file_name() == *name)
    };
    let entries = walkdir::WalkDir::new(repository("")).sort_by_file_name().into_iter().filter_entry(is_ours).flatten();
    entries
        .map(|entry| entry.into_path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

/// Each block with this fence, and its page.
pub fn blocks(fence: &str) -> Result<Vec<(PathBuf, String)>> {
    let mut found = Vec::new();
    for page in pages() {
        for block in std::fs::read_to_string(&page)?.split("```").skip(1).step_by(2) {
            found.extend(
                block.split_once('\n').filter(|(own, _)| *own == fence).map(|(_, text)| (page.clone(), text.into())),
            );
        }
    }
    Ok(found)
}
