//! Reads JSON in one borrowed pass, and finds fields in it by path.
//!
//! A module starts cold for every request, so a tree of owned values would be most of its work. A [`Document`] is a
//! flat list of offsets into the text, in which skipping a subtree is one step. It sees the values that `serde_json`
//! sees: of repeated keys, the last counts.

mod build;
mod de;
mod document;
mod parse;
pub mod path;
mod value;
mod write;

pub use build::Builder;
pub use de::Mismatch;
pub use document::Document;
pub use parse::{MAX_DEPTH, SyntaxError};
pub use path::Span;
pub use value::{Json, Type};
pub use write::write_string;
