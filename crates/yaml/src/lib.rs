//! Turns YAML into the JSON that kubectl and Go operators make of it, keeping line numbers.
//!
//! Where Go's parser departs from YAML 1.2, this follows Go: `yes` and `on` are booleans, and a merge key (`<<`)
//! overrides the keys written before it. A tag that could hide a value is refused, unless the caller can decode it.

mod convert;
mod events;
mod scalar;

use std::fmt;

pub use convert::{DecodeBinary, Documents};

/// What one YAML document may cost.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub depth: usize,
    /// The bytes that anchors and aliases may copy.
    pub alias_bytes: usize,
}

/// One YAML document.
#[derive(Debug, Default, Clone)]
pub struct Converted {
    pub json: String,
    /// The line of each value and key, in the order that `json` has them.
    pub lines: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    pub line: u32,
    pub problem: String,
    /// What the parser was in the middle of, in its own words, and the line where that began.
    pub context: Option<(String, u32)>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.problem)
    }
}

impl std::error::Error for Error {}

/// The documents of a YAML stream, up to and including its first error.
pub fn documents(text: &str, limits: Limits) -> Documents<'_> {
    Documents::new(text, limits)
}
