use std::fmt;

use crate::document::{MAX_BYTES, Node, Tag};

/// The deepest nesting that is read. It is `serde_json`'s limit, and so the host's.
pub const MAX_DEPTH: usize = 127;

/// Why a text isn't JSON. It never quotes the text, which may hold credentials.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SyntaxError {
    Unexpected { offset: usize },
    NotUtf8 { offset: usize },
    TooDeep { limit: usize },
    TooLong,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unexpected { offset } => write!(f, "not valid JSON at byte {offset}"),
            Self::NotUtf8 { offset } => write!(f, "not valid JSON: no UTF-8 at byte {offset}"),
            Self::TooDeep { limit } => write!(f, "nested deeper than the limit of {limit} levels"),
            Self::TooLong => write!(f, "longer than the limit of {MAX_BYTES} bytes"),
        }
    }
}

impl std::error::Error for SyntaxError {}

impl From<std::str::Utf8Error> for SyntaxError {
    fn from(error: std::str::Utf8Error) -> Self {
        Self::NotUtf8 { offset: error.valid_up_to() }
    }
}

/// Checks `text`, and returns its nodes and the decoded content of its strings that have escapes.
pub(crate) fn index(text: &str, max_depth: usize) -> Result<(Vec<Node>, String), SyntaxError> {
    if text.len() > MAX_BYTES {
        return Err(SyntaxError::TooLong);
    }
    // Kubernetes objects have a node every 8 to 12 bytes.
    let nodes = Vec::with_capacity(text.len() / 8 + 4);
    let mut parser = Parser { text, at: 0, nodes, unescaped: String::new(), too_deep: false };
    match parser.value(max_depth) {
        Some(()) if parser.peek_token().is_none() => Ok((parser.nodes, parser.unescaped)),
        _ if parser.too_deep => Err(SyntaxError::TooDeep { limit: max_depth }),
        _ => Err(SyntaxError::Unexpected { offset: parser.at.min(text.len()) }),
    }
}

/// Each method returns `None` at a fault, with `at` near it.
struct Parser<'t> {
    text: &'t str,
    at: usize,
    nodes: Vec<Node>,
    unescaped: String,
    too_deep: bool,
}

impl Parser<'_> {
    #[inline(always)]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline(always)]
    fn peek_token(&mut self) -> Option<u8> {
        loop {
            match self.peek()? {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                token => return Some(token),
            }
        }
    }

    #[inline(always)]
    fn take_token(&mut self, token: u8) -> bool {
        let found = self.peek_token() == Some(token);
        self.at += usize::from(found);
        found
    }

    #[inline(always)]
    fn value(&mut self, depth_left: usize) -> Option<()> {
        match self.peek_token()? {
            b'"' => self.string(),
            b'{' => self.collection(Tag::Object, b'}', depth_left),
            b'[' => self.collection(Tag::Array, b']', depth_left),
            b't' => self.literal("true", Tag::True),
            b'f' => self.literal("false", Tag::False),
            b'n' => self.literal("null", Tag::Null),
            _ => self.number(),
        }
    }

    fn collection(&mut self, tag: Tag, close: u8, depth_left: usize) -> Option<()> {
        if depth_left == 0 {
            self.too_deep = true;
            return None;
        }
        let index = self.nodes.len();
        self.nodes.push(Node::new(tag, 0, 0));
        self.at += 1;
        if !self.take_token(close) {
            loop {
                if tag == Tag::Object {
                    (self.peek_token()? == b'"').then_some(())?;
                    self.string()?;
                    self.take_token(b':').then_some(())?;
                }
                self.value(depth_left - 1)?;
                if !self.take_token(b',') {
                    break;
                }
            }
            self.take_token(close).then_some(())?;
        }
        self.nodes.get_mut(index)?.end = self.nodes.len() as u32;
        Some(())
    }

    fn literal(&mut self, word: &str, tag: Tag) -> Option<()> {
        self.text.get(self.at..)?.starts_with(word).then_some(())?;
        self.nodes.push(Node::new(tag, self.at, self.at + word.len()));
        self.at += word.len();
        Some(())
    }

    fn number(&mut self) -> Option<()> {
        let start = self.at;
        self.take_one_of(b"-");
        if !self.take_one_of(b"0") {
            self.digits()?;
        }
        if self.take_one_of(b".") {
            self.digits()?;
        }
        if self.take_one_of(b"eE") {
            self.take_one_of(b"+-");
            self.digits()?;
        }
        self.nodes.push(Node::new(Tag::Number, start, self.at));
        Some(())
    }

    fn take_one_of(&mut self, bytes: &[u8]) -> bool {
        let found = bytes.iter().any(|&byte| self.peek() == Some(byte));
        self.at += usize::from(found);
        found
    }

    fn digits(&mut self) -> Option<()> {
        let start = self.at;
        while matches!(self.peek(), Some(b'0'..=b'9')) {
            self.at += 1;
        }
        (self.at > start).then_some(())
    }

    #[inline(always)]
    fn string(&mut self) -> Option<()> {
        let start = self.at + 1;
        self.at = end_of_plain_text(self.text.as_bytes(), start);
        let node = if self.peek()? == b'"' { Node::new(Tag::Plain, start, self.at) } else { self.unescape(start)? };
        self.nodes.push(node);
        self.at += 1;
        Some(())
    }

    fn unescape(&mut self, mut plain_from: usize) -> Option<Node> {
        let start = self.unescaped.len();
        loop {
            self.unescaped.push_str(self.text.get(plain_from..self.at)?);
            match self.peek()? {
                b'"' => return Some(Node::new(Tag::Unescaped, start, self.unescaped.len())),
                b'\\' => self.at += 1,
                _ => return None,
            }
            let character = self.escape()?;
            self.unescaped.push(character);
            plain_from = self.at;
            self.at = end_of_plain_text(self.text.as_bytes(), self.at);
        }
    }

    fn escape(&mut self) -> Option<char> {
        let letter = self.peek()?;
        self.at += 1;
        match letter {
            b'"' | b'\\' | b'/' => Some(letter.into()),
            b'b' => Some('\x08'),
            b'f' => Some('\x0c'),
            b'n' => Some('\n'),
            b'r' => Some('\r'),
            b't' => Some('\t'),
            b'u' => self.code_point(),
            _ => None,
        }
    }

    fn code_point(&mut self) -> Option<char> {
        let first = self.code_unit()?;
        if let Some(character) = char::from_u32(first.into()) {
            return Some(character);
        }
        (self.take_one_of(b"\\") && self.take_one_of(b"u")).then_some(())?;
        char::decode_utf16([first, self.code_unit()?]).next()?.ok()
    }

    fn code_unit(&mut self) -> Option<u16> {
        let digits = self.text.as_bytes().get(self.at..self.at + 4)?;
        self.at += 4;
        digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))
    }
}

/// The offset of the first quote, backslash or control character from `at`, looking at eight bytes at a time.
#[inline(always)]
fn end_of_plain_text(bytes: &[u8], mut at: usize) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    let below = |word: u64, byte: u8| word.wrapping_sub(ONES * u64::from(byte)) & !word;
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(*chunk);
        let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
        let found = (equal(b'"') | equal(b'\\') | below(word, 0x20)) & (ONES << 7);
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while bytes.get(at).is_some_and(|byte| !matches!(byte, b'"' | b'\\' | ..0x20)) {
        at += 1;
    }
    at
}
