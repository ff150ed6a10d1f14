//! Globs in which `*` is any run of characters, and all else stands for itself.

use serde::Deserialize;

use crate::list::Patterns;
use crate::variable;

/// Takes linear time: the leftmost match of each piece is always the best, so nothing is tried twice.
pub fn matches(pattern: &str, text: &str) -> bool {
    // Most patterns differ from most texts early, and have no star or end in one.
    let same = pattern.bytes().zip(text.bytes()).take_while(|&(own, other)| own == other && own != b'*').count();
    match pattern.as_bytes().get(same..) {
        Some([]) => same == text.len(),
        Some([b'*']) => true,
        Some([b'*', ..]) => {
            pattern.get(same + 1..).zip(text.get(same..)).is_some_and(|(rest, text)| matches_end(rest, text))
        }
        _ => false,
    }
}

/// For a Secret or a ServiceAccount. One in another namespace matches only a pattern that is `namespace/name` too.
pub fn matches_reference(pattern: &str, text: &str) -> bool {
    matches(pattern, text) && (!text.contains('/') || pattern.contains('/'))
}

pub(crate) fn segments_of(path: &str) -> impl Iterator<Item = &str> + Clone {
    path.split('/').filter(|segment| !matches!(*segment, "" | "."))
}

pub(crate) fn matches_path(pattern: &str, path: &str) -> bool {
    matches_parts(segments_of(pattern), segments_of(path))
}

/// For labels or path segments. A pattern's `**` is any number of them.
pub(crate) fn matches_parts<'t, Parts>(mut patterns: Parts, mut parts: Parts) -> bool
where
    Parts: Iterator<Item = &'t str> + Clone,
{
    // Only the last `**` ever needs to take one more part.
    let mut after_last_stars: Option<(Parts, Parts)> = None;
    loop {
        match patterns.next() {
            Some("**") if patterns.clone().next().is_none() => return true,
            Some("**") => {
                after_last_stars = Some((patterns.clone(), parts.clone()));
                continue;
            }
            Some(pattern) if parts.next().is_some_and(|part| matches(pattern, part)) => continue,
            None if parts.next().is_none() => return true,
            _ => {}
        }
        let Some((own, others)) = &mut after_last_stars else { return false };
        if others.next().is_none() {
            return false;
        }
        patterns = own.clone();
        parts = others.clone();
    }
}

/// Whether `text` matches `*` followed by `pattern`.
fn matches_end(pattern: &str, text: &str) -> bool {
    let (middle, last) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let Some(between) = text.strip_suffix(last) else { return false };
    let mut pieces = middle.split('*').filter(|piece| !piece.is_empty());
    pieces.try_fold(between, |text, piece| text.split_once(piece).map(|(_, after)| after)).is_some()
}

/// A name, in which `*` is any run of characters.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String")]
pub struct Glob(String);

impl TryFrom<String> for Glob {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        if pattern.is_empty() {
            return Err("an empty pattern matches nothing; write a name, or * for any".into());
        }
        if pattern.starts_with('^') || pattern.ends_with('$') {
            return Err(format!("\"{pattern}\" looks like a regular expression; write a name, with * for any text"));
        }
        Ok(Self(pattern))
    }
}

impl Glob {
    /// For a default that is written in the code, and needs no check.
    pub fn trusted(pattern: &str) -> Self {
        Self(pattern.into())
    }

    pub fn matches(&self, text: &str) -> bool {
        matches(&self.0, text)
    }

    /// With `${namespace}` filled in.
    pub fn matches_in(&self, text: &str, namespace: &str) -> bool {
        variable::fill(&self.0, variable::NAMESPACE, namespace).is_some_and(|pattern| matches(&pattern, text))
    }

    /// Whether it matches some text that starts with `start`.
    pub fn may_match_from(&self, start: &str) -> bool {
        self.0.starts_with(start) || self.0.split_once('*').is_some_and(|(head, _)| start.starts_with(head))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Names, in which `*` is any run of characters.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Globs(pub Patterns<Glob>);

impl Globs {
    /// The first glob that matches.
    pub fn find(&self, text: &str) -> Option<&Glob> {
        self.0.iter().find(|glob| glob.matches(text))
    }

    pub fn matches(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    /// For a Secret or a ServiceAccount that the resource `own_name` in `namespace` names.
    pub fn lists(&self, reference: &str, namespace: &str, own_name: &str) -> bool {
        let matches_filled = |pattern| {
            let in_namespace = variable::fill(pattern, variable::NAMESPACE, namespace)?;
            Some(matches_reference(&variable::fill(&in_namespace, variable::NAME, own_name)?, reference))
        };
        self.0.iter().any(|glob| match glob.as_str() {
            plain if !variable::is_in(plain) => matches_reference(plain, reference),
            template => matches_filled(template) == Some(true),
        })
    }

    /// With `${namespace}` filled in.
    pub fn matches_in(&self, text: &str, namespace: &str) -> bool {
        self.0.iter().any(|glob| glob.matches_in(text, namespace))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(Glob::as_str)
    }

    pub fn has_variables(&self) -> bool {
        self.0.iter().any(|glob| variable::is_in(glob.as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
