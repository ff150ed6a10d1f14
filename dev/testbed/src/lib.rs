//! Runs the built modules: in an embedded host, and on real servers on loopback.

pub mod cluster;
pub mod fleet;
pub mod guide;
mod host;
mod memory;
mod mock;
pub mod policy_server;
pub mod process;
pub mod registry;
mod request;
pub mod stack;
pub mod stories;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use deputy_manifests::catalog::guess_plural;
use deputy_workload::Kind;

pub use host::{Modules, Response, WasmModule};
pub use memory::MemoryGauge;
pub use mock::{Exchange, MockCluster};
pub use request::{AdmissionRequest, admission_review};
use serde_json::Value;

/// A path from the repository's root.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new(".")).join(path)
}

pub fn module_path(name: &str) -> PathBuf {
    repository(&format!("dist/{name}.wasm"))
}

/// The `deputy` command, with overflow checks. It shares its dependencies' build with the tests.
pub fn cli_path() -> PathBuf {
    repository("target/debug/deputy")
}

/// The same, as `make cli` builds it for users.
pub fn optimised_cli_path() -> PathBuf {
    repository("target/release/deputy")
}

fn plural_of(group: &str, kind: &str) -> String {
    Kind::find(group, kind).map_or_else(|| guess_plural(kind), |kind| kind.plural.into())
}

/// The documents of a YAML text that aren't empty.
pub fn parse_yaml(text: &str) -> Result<Vec<Value>> {
    let limits = deputy_yaml::Limits { depth: 120, alias_bytes: 16 << 20 };
    let values = deputy_yaml::documents(text, limits).map(|document| Ok(serde_json::from_str(&document?.json)?));
    Ok(values.collect::<Result<Vec<Value>>>()?.into_iter().filter(|value| !value.is_null()).collect())
}

pub fn read_yaml(path: &Path) -> Result<Vec<Value>> {
    let read = || parse_yaml(&std::fs::read_to_string(path)?);
    read().with_context(|| format!("reading {}", path.display()))
}

/// The entries of a folder, sorted.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = std::fs::read_dir(folder).with_context(|| format!("listing {}", folder.display()))?;
    let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The string at a JSON pointer, or "".
pub fn text_at<'v>(value: &'v Value, pointer: &str) -> &'v str {
    value.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
}

/// The items of the list at a JSON pointer.
pub fn items_at<'v>(value: &'v Value, pointer: &str) -> &'v [Value] {
    value.pointer(pointer).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// Each operator that has a file of this name, and that file.
pub fn pack_files(name: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for folder in entries(&repository("operators"))?.into_iter().filter(|folder| folder.join(name).exists()) {
        files.push((folder.file_name().unwrap_or_default().to_string_lossy().into(), folder.join(name)));
    }
    Ok(files)
}
