//! Name globs, images, addresses and paths with their patterns, label selectors, and what a credential looks like.
//!
//! None of them uses a regular expression: compiling one in every new instance costs more than all of a policy.

pub mod address;
mod address_pattern;
pub mod credentials;
pub mod file;
pub mod glob;
mod image;
mod image_pattern;
mod list;
mod order;
mod selector;
pub mod variable;

pub use address::Address;
pub use address_pattern::AddressPattern;
pub use file::FilePattern;
pub use glob::{Glob, Globs};
pub use image::{Image, normalised_parts};
pub use image_pattern::ImagePattern;
pub use list::{MAX_PATTERNS, Patterns};
pub use order::sort;
pub use selector::{Operator, Requirement, Selector};
