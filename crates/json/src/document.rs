use std::borrow::Cow;

use crate::parse::{self, MAX_DEPTH, SyntaxError};
use crate::path::Span;
use crate::value::Json;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tag {
    Null,
    False,
    True,
    Number,
    /// A string that stands in the text as it is.
    Plain,
    /// A string that had escapes, and stands in `Document::unescaped`.
    Unescaped,
    Array,
    Object,
}

const TAG_BITS: u32 = 3;
/// The longest text whose offsets fit beside a tag.
pub(crate) const MAX_BYTES: usize = (u32::MAX >> TAG_BITS) as usize;

/// One value or key, in eight bytes. A scalar has a byte range; a collection, the index of the node after it.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    start_and_tag: u32,
    pub end: u32,
}

impl Node {
    #[inline]
    pub fn new(tag: Tag, start: usize, end: usize) -> Self {
        Self { start_and_tag: (start as u32) << TAG_BITS | tag as u32, end: end as u32 }
    }

    #[inline(always)]
    pub fn tag(self) -> Tag {
        match self.start_and_tag & ((1 << TAG_BITS) - 1) {
            0 => Tag::Null,
            1 => Tag::False,
            2 => Tag::True,
            3 => Tag::Number,
            4 => Tag::Plain,
            5 => Tag::Unescaped,
            6 => Tag::Array,
            _ => Tag::Object,
        }
    }

    #[inline(always)]
    pub fn range(self) -> std::ops::Range<usize> {
        (self.start_and_tag >> TAG_BITS) as usize..self.end as usize
    }
}

/// A checked JSON text, with its values and keys indexed in the order they are written.
pub struct Document<'t> {
    pub(crate) text: Cow<'t, str>,
    pub(crate) unescaped: String,
    pub(crate) nodes: Vec<Node>,
    /// The value of the outer document that this one was written in.
    pub(crate) origin: Option<Span>,
    /// That string holds another embedded document, which holds this one. Paths then end at the string.
    pub(crate) is_nested: bool,
    pub(crate) keys_ignore_case: bool,
}

impl<'t> Document<'t> {
    pub fn parse(text: impl Into<Cow<'t, str>>) -> Result<Self, SyntaxError> {
        Self::parse_to_depth(text, MAX_DEPTH)
    }

    pub fn parse_to_depth(text: impl Into<Cow<'t, str>>, max_depth: usize) -> Result<Self, SyntaxError> {
        let text = text.into();
        let (nodes, unescaped) = parse::index(&text, max_depth)?;
        Ok(Self::of_parts(text, nodes, unescaped))
    }

    pub(crate) fn of_parts(text: Cow<'t, str>, nodes: Vec<Node>, unescaped: String) -> Self {
        Self { text, unescaped, nodes, origin: None, is_nested: false, keys_ignore_case: false }
    }

    pub fn from_slice(bytes: &'t [u8]) -> Result<Self, SyntaxError> {
        Self::parse(std::str::from_utf8(bytes).map_err(SyntaxError::from)?)
    }

    pub fn from_vec(bytes: Vec<u8>) -> Result<Self, SyntaxError> {
        Self::parse(String::from_utf8(bytes).map_err(|error| error.utf8_error())?)
    }

    /// Notes that this document is the content of `string`, so that paths to its values lead through that string.
    pub fn embedded_in(self, string: Json) -> Self {
        Self { origin: Some(string.span()), is_nested: string.document.origin.is_some(), ..self }
    }

    /// Makes keys match in any case, as they do when Go's `encoding/json` fills a struct.
    pub fn ignoring_key_case(self) -> Self {
        Self { keys_ignore_case: true, ..self }
    }

    pub fn root(&self) -> Json<'_> {
        let root = Json { document: self, cursor: 0 };
        if self.keys_ignore_case { root.ignoring_key_case() } else { root }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
