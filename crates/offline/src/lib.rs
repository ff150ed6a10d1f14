//! The policies without a cluster: what the `deputy` command and the playground share.

pub mod audit;
mod catalog;
mod check;
mod conditions;
mod coverage;
mod crd;
mod deployed;
mod documents;
mod doubts;
mod file;
mod kubewarden;
pub mod learn;
mod manifest;
pub mod needs;
mod openness;
pub mod report;
pub mod rollout;
mod routing;
pub mod rules;
mod snapshot;
pub mod summary;
pub mod teach;
mod twins;
pub mod wanted;
mod yaml;

pub use check::{Author, Checker, Level, Located, Requester, Review};
pub use deployed::Policies;
pub use file::{File, Problem};
pub use manifest::{Contents, Manifest};
pub use snapshot::Snapshot;

/// The namespace of a manifest that names none, as with kubectl.
pub const DEFAULT_NAMESPACE: &str = "default";
