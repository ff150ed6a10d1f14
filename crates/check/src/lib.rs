//! Puts manifests to policy resources, as the API server and policy-server would.

mod checker;
mod conditions;
mod coverage;
pub mod deployed;
pub mod in_force;
pub mod json;
mod lint;
pub mod needs;
pub mod openness;
pub mod report;
pub mod routing;
pub mod rules;
pub mod slices;
pub mod summary;
pub mod unused;

pub use checker::{Author, Checker, Level, Located, Requester, Review};
pub use deployed::Policies;
