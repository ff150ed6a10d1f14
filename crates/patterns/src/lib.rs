//! Name globs, image references and their patterns, label selectors, and what a credential looks like.
//!
//! None of them uses a regular expression: compiling one in every new instance costs more than all of a policy.

pub mod credentials;
pub mod glob;
mod image;
mod image_pattern;
mod list;
mod order;
mod selector;
pub mod variable;

pub use glob::{Glob, Globs};
pub use image::{Image, normalised_parts};
pub use image_pattern::ImagePattern;
pub use list::{MAX_PATTERNS, Patterns};
pub use order::sort;
pub use selector::{Operator, Requirement, Selector};
