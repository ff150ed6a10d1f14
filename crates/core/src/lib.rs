//! The rules that every policy shares.
//!
//! A [`Policy`] says what is wrong with one resource. A [`LoadedSettings`] holds one or more of them with their
//! settings, and does the rest: it fails closed, applies exemptions and the UPDATE rule, and words the [`Verdict`].

pub mod alternatives;
mod cluster;
mod deadline;
mod entry;
mod exempt;
pub mod fix;
mod id;
mod index;
mod judge;
mod kinds;
mod module;
mod name;
pub mod narrowing;
mod need;
mod origin;
mod policy;
mod report;
mod request;
mod requester;
mod review;
pub mod scope;
mod settings;
mod shortfall;
mod text;
mod update;
mod verdict;
mod waiver;
mod wording;

pub use cluster::{Access, Cluster, Failure, Freshness, Lookup};
pub use deadline::Deadline;
pub use entry::{Entry, PatternRule};
pub use exempt::{Exempt, Permission};
pub use fix::Fix;
pub use id::PolicyId;
pub use index::{Filing, Index, Key};
pub use module::{Combination, LoadedSettings, Module};
pub use name::{Name, quoted_image, without_credentials};
pub use need::{ASKS_AUTHORIZER, Need, When};
pub use policy::{Descriptor, Judges, Policy, Subject, load};
pub use report::{MAX_VIOLATIONS, Noun, Report, Violation, code};
pub use request::{Request, Resource, User};
pub use requester::{MAX_QUESTIONS, Target, Verb};
pub use settings::{Action, Common, Section};
pub use shortfall::Shortfall;
pub use text::{escaped, quoted, some_of};
pub use verdict::{Finding, Findings, MAX_LISTED, Verdict};
pub use waiver::Waiver;
