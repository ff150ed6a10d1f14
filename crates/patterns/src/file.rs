//! Paths of files, and patterns for them.

use serde::Deserialize;

use crate::{glob, variable};

/// Linux opens no longer path.
pub const MAX_PATH_BYTES: usize = 4_096;

/// Windows nodes take a backslash for a slash.
fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|segment| !matches!(*segment, "" | "."))
}

pub fn has_parent_segment(path: &str) -> bool {
    segments(path).any(|segment| segment == "..")
}

/// Whether it leaves the folder that it is joined to, on Linux or on Windows.
pub fn climbs_out(path: &str) -> bool {
    goes_below_zero(path.split('/')) || goes_below_zero(segments(path))
}

fn goes_below_zero<'p>(segments: impl Iterator<Item = &'p str>) -> bool {
    let mut depth = 0_usize;
    for segment in segments {
        match segment {
            "" | "." => {}
            ".." if depth == 0 => return true,
            ".." => depth -= 1,
            _ => depth += 1,
        }
    }
    false
}

/// As Go's `path.Clean` writes a path that has no `..` segment.
pub fn clean(path: &str) -> String {
    let kept: Vec<_> = glob::segments_of(path).collect();
    if path.starts_with('/') {
        return format!("/{}", kept.join("/"));
    }
    if kept.is_empty() { ".".into() } else { kept.join("/") }
}

/// A path. `*` stays inside one segment, and `**` is any number of them.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String")]
pub struct FilePattern(String);

impl TryFrom<String> for FilePattern {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        if pattern.is_empty() || pattern.starts_with('^') || has_parent_segment(&pattern) {
            return Err(format!("\"{pattern}\" is no file pattern: write a path without .., such as /var/log/**"));
        }
        variable::check_only_namespace(&pattern)
            .map_err(|cause| format!("\"{pattern}\" is no file pattern: {cause}"))?;
        Ok(Self(pattern))
    }
}

impl FilePattern {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn allows_in(&self, path: &str, namespace: &str) -> bool {
        let has_same_start = self.0.starts_with("**") || self.0.starts_with('/') == path.starts_with('/');
        has_same_start
            && path.len() <= MAX_PATH_BYTES
            && variable::fill(&self.0, variable::NAMESPACE, namespace).is_some_and(|own| glob::matches_path(&own, path))
            && !has_parent_segment(path)
    }
}
