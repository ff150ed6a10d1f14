//! Where each kind keeps its images, commands, Secrets, addresses and the rest, and what a resource has there.
//!
//! [`operators`] declares a `Shape` for each [`Kind`], from shared parts. [`read`] walks a resource along its shape
//! and returns a [`Workload`], which is all that a policy sees of it.

mod additions;
mod annotations;
mod change;
mod commands;
mod container_set;
pub mod cursor;
mod expansion;
mod image_match;
mod intrusion;
mod kind;
mod labels;
mod leaves;
mod lent;
mod merging;
mod model;
mod name;
pub mod operators;
pub mod outline;
mod parts;
mod patch;
mod placeholders;
mod pods;
mod reach;
mod read;
mod reader;
mod shape;
mod shell;
mod taught;

pub use annotations::{ISTIO_PROXY_CONFIG, LINKERD_PROXY_ENV};
pub use change::{Changes, Impact, Spans, are_alike_apart_from};
pub use commands::{Command, Word};
pub use container_set::ContainerSet;
pub use expansion::Value;
pub use image_match::{ImageMatch, ImageRules, ImageTest};
pub use intrusion::Intrusion;
pub use kind::{Description, Kind, Nature, api_version, kind_key};
pub use labels::{NAME_LABEL, label_of, selects};
pub use lent::{Lent, NamespaceReference, Namespaces, SharedUse, first_placeholder};
pub use model::{Account, Container, Fault, Field, Purpose, Reference, Scope, Secret, Template, Unresolved, Workload};
pub use name::{can_be_name, can_be_namespace};
pub use placeholders::{Placeholders, STAND_IN};
pub use pods::Pod;
pub use reach::Reach;
pub use read::{read, read_in};
pub use reader::Scratch;
pub use shape::{Concerns, Crossing, Merge};
pub use taught::{CustomResource, Role};
