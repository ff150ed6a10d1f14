//! Field paths. A declaration says `spec.roles.*.containers[]`; a message, `spec.roles.worker.containers[0]`.
//! A key with dots or brackets is written `annotations["example.com/key"]`.

use std::fmt::Write;

use crate::value::{Json, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step<'p> {
    Key(&'p str),
    /// `[]`: every item of a list.
    Items,
    /// `*`: every value of a map.
    Values,
}

/// Splits the first step off a path. `None` if the path is empty, or doesn't start with a step.
pub fn first_step(path: &str) -> Option<(Step<'_>, &str)> {
    let (step, rest) = if let Some(rest) = path.strip_prefix("[]") {
        (Step::Items, rest)
    } else if let Some(quoted) = path.strip_prefix("[\"") {
        let (key, rest) = quoted.split_once('"')?;
        (Step::Key(key), rest.strip_prefix(']')?)
    } else {
        match path.split_at_checked(path.bytes().position(|byte| matches!(byte, b'.' | b'[')).unwrap_or(path.len()))? {
            ("", _) => return None,
            ("*", rest) => (Step::Values, rest),
            (key, rest) => (Step::Key(key), rest),
        }
    };
    match rest.as_bytes() {
        [] | [b'[', ..] => Some((step, rest)),
        [b'.', next, ..] if *next != b'[' => Some((step, rest.get(1..)?)),
        _ => None,
    }
}

/// Whether all of `path` is steps, of which the first is a key, and no key is a misspelt `[]` or `*`.
pub fn is_valid(path: &str) -> bool {
    let mut rest = path;
    while let Some((step, after)) = first_step(rest) {
        let valid = match step {
            Step::Key(key) if rest.starts_with('[') => !key.is_empty(),
            Step::Key(key) => is_plain(key),
            Step::Items | Step::Values => rest.len() < path.len(),
        };
        if !valid || after.is_empty() {
            return valid;
        }
        rest = after;
    }
    false
}

fn is_plain(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

/// The values and keys that a value is made of, by their order in the outermost document.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl<'a> Json<'a> {
    pub fn is_embedded(self) -> bool {
        self.document.origin.is_some()
    }

    /// In an embedded document, it is the span of the value that holds the document.
    pub fn span(self) -> Span {
        self.document.origin.unwrap_or(Span { start: self.index(), end: self.end() })
    }

    /// The path from this value to one inside it, or inside a document embedded in it. Empty for any other.
    ///
    /// Finding it takes a walk, so that only the few values that are reported pay for a path.
    pub fn path_to(self, inner: Json) -> String {
        let mut path = String::new();
        if let Some(index) = self.index_of(inner) {
            self.write_path(index, &mut path);
            if !self.shares_document(inner) && !inner.document.is_nested {
                inner.document.root().write_path(inner.index(), &mut path);
            }
        }
        path
    }

    /// How many values and keys are written between the start of this value and `inner`, or the string that holds it.
    pub fn nodes_before(self, inner: Json) -> Option<usize> {
        self.index_of(inner).map(|index| (index - self.index()) as usize)
    }

    /// `inner`, for as long as this value lives, if it is inside it.
    pub fn find(self, inner: Json) -> Option<Self> {
        self.index_of(inner).map(|index| self.moved_to(index))
    }

    /// Tells this value from every other, whatever their content.
    pub fn place(self) -> (usize, u32) {
        (std::ptr::from_ref(self.document).addr(), self.index())
    }

    fn shares_document(self, other: Json) -> bool {
        std::ptr::addr_eq(self.document, other.document)
    }

    fn index_of(self, inner: Json) -> Option<u32> {
        let index = if self.shares_document(inner) { inner.index() } else { inner.document.origin?.start };
        (self.index()..self.end()).contains(&index).then_some(index)
    }

    fn write_path(self, index: u32, path: &mut String) -> Option<()> {
        let mut here = self;
        while here.index() != index {
            let written;
            (here, written) = if here.type_of() == Type::List {
                let (position, item) = here.items().enumerate().find(|(_, item)| item.end() > index)?;
                (item, write!(path, "[{position}]"))
            } else {
                let (key, value) = here.written_members().find(|(_, value)| value.end() > index)?;
                let dot = if path.is_empty() { "" } else { "." };
                (value, if is_plain(key) { write!(path, "{dot}{key}") } else { write!(path, "[\"{key}\"]") })
            };
            written.ok()?;
        }
        Some(())
    }
}
