//! What must hold for any input. Each function panics if it doesn't; the seeded tests and the fuzzers call them.
#![allow(clippy::expect_used, clippy::panic)]

mod addresses;
mod images;
mod json;
mod modules;

pub use addresses::{address, file_path};
pub use images::{pattern, reference};
pub use json::{field_path, reads_like_serde};
pub use modules::{grown_request, patch, request};
