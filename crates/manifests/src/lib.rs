//! Reads files as kubectl does, and says what their objects are: kinds, CRDs, and a cluster to look things up in.

pub mod catalog;
pub mod crd;
mod documents;
pub mod editing;
mod file;
pub mod kubewarden;
pub mod manifest;
mod snapshot;
pub mod twins;
mod typos;
pub mod yaml;

pub use file::{File, Problem};
pub use manifest::{Contents, Manifest};
pub use snapshot::Snapshot;

/// The namespace of a manifest that names none, as with kubectl.
pub const DEFAULT_NAMESPACE: &str = "default";
/// The names that these have in place of a file's.
pub const STDIN: &str = "<stdin>";
pub const CLUSTER: &str = "<cluster>";

/// A tree that can be changed and kept.
pub fn to_serde(value: deputy_json::Json) -> serde_json::Value {
    serde_json::from_str(&value.to_string()).unwrap_or_default()
}
