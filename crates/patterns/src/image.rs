//! Image references, by the grammar and normalisation of `distribution/reference`.

use std::fmt;

pub(crate) const DOCKER_HUB: &str = "docker.io";
const MAX_PATH: usize = 255;
const MAX_TAG: usize = 128;

/// A valid, normalised image reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Image<'a>(pub(crate) Parts<'a>);

/// The parts of a reference or a pattern, split but not checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Parts<'a> {
    pub host: &'a str,
    pub port: Option<&'a str>,
    /// Docker Hub's `library/` comes before the path.
    pub in_library: bool,
    pub path: &'a str,
    pub tag: Option<&'a str>,
    pub digest: Option<&'a str>,
}

impl<'a> Parts<'a> {
    pub fn split(text: &'a str) -> Self {
        let (mut at, mut colon, mut first_slash) = (None, None, None);
        for (offset, byte) in text.bytes().enumerate() {
            match byte {
                b'@' => {
                    at = Some(offset);
                    break;
                }
                b':' => colon = Some(offset),
                b'/' => (colon, first_slash) = (None, first_slash.or(Some(offset))),
                _ => {}
            }
        }
        let (tagged, digest) = cut(text, at);
        let (name, tag) = cut(tagged, colon);
        let (authority, path) = match cut(name, first_slash) {
            (first, Some(path)) if names_a_registry(first) => (first, path),
            _ => (DOCKER_HUB, name),
        };
        let port_colon = authority.bytes().rposition(|byte| byte == b':').filter(|_| !authority.ends_with(']'));
        let (mut host, port) = cut(authority, port_colon);
        if [DOCKER_HUB, "index.docker.io", "registry-1.docker.io"].iter().any(|hub| host.eq_ignore_ascii_case(hub)) {
            host = DOCKER_HUB;
        }
        let on_hub = host == DOCKER_HUB && port.is_none();
        let in_library = on_hub && !path.contains('/') && path != "**";
        match path.strip_prefix("library/").filter(|name| on_hub && !name.contains('/')) {
            Some(path) => Self { host, port, in_library: true, path, tag, digest },
            None => Self { host, port, in_library, path, tag, digest },
        }
    }

    pub fn segments(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.in_library.then_some("library").into_iter().chain(self.path.split('/'))
    }

    /// Checks the grammar. In a pattern, `*` is valid wherever a letter or a digit is.
    pub fn check(&self, is_pattern: bool) -> Result<(), &'static str> {
        let star = |byte: u8| is_pattern && byte == b'*';
        let require = |holds: bool, problem| if holds { Ok(()) } else { Err(problem) };
        require(is_host(self.host, star), "the registry is not a host name")?;
        let is_port = |port: &str| !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit() || star(byte));
        require(self.port.is_none_or(is_port), "the registry's port is not a number")?;
        require(
            is_path(self.path, star),
            "the repository must be lowercase letters and digits, joined by '/', '.', '_' or '-'",
        )?;
        let implied = if self.in_library { "library/".len() } else { 0 };
        require(implied + self.path.len() <= MAX_PATH, "the repository is longer than 255 characters")?;
        require(
            self.tag.is_none_or(|tag| is_tag(tag, star)),
            "the tag must be 1 to 128 letters, digits, '_', '.' or '-', and not start with '.' or '-'",
        )?;
        require(
            self.digest.is_none_or(|digest| is_digest(digest) || (is_pattern && is_any_digest(digest))),
            "the digest must be sha256:, sha384: or sha512: and all of the hash, in lowercase hex",
        )
    }
}

/// The repository of a reference or a pattern with its registry written out, its tag and its digest.
pub fn normalised_parts(text: &str) -> (String, Option<&str>, Option<&str>) {
    let parts = Parts::split(text);
    let name = if text.starts_with("**") { parts.path.into() } else { Image(parts).name() };
    (name, parts.tag, parts.digest)
}

/// The text before and after the separator at `offset`.
fn cut(text: &str, offset: Option<usize>) -> (&str, Option<&str>) {
    match offset.and_then(|offset| text.split_at_checked(offset)) {
        Some((before, rest)) => (before, rest.get(1..)),
        None => (text, None),
    }
}

pub(crate) fn names_a_registry(first_segment: &str) -> bool {
    first_segment == "localhost" || first_segment.bytes().any(|byte| matches!(byte, b'.' | b':' | b'A'..=b'Z'))
}

fn is_host(host: &str, star: impl Fn(u8) -> bool) -> bool {
    if let Some(address) = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        return !address.is_empty() && address.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b':');
    }
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || star(byte);
    let mut previous = b'.';
    host.bytes().all(|byte| match (std::mem::replace(&mut previous, byte), byte) {
        (before, b'.') => is_letter(before),
        (before, b'-') => before != b'.',
        _ => is_letter(byte),
    }) && is_letter(previous)
}

/// Runs of letters and digits, with one `/`, one `.`, one or two `_`, or any number of `-` between them.
fn is_path(path: &str, star: impl Fn(u8) -> bool) -> bool {
    let is_letter = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9') || star(byte);
    let (mut before_previous, mut previous) = (b'/', b'/');
    path.bytes().all(|byte| {
        let valid = match byte {
            b'/' | b'.' => is_letter(previous),
            b'-' => is_letter(previous) || previous == b'-',
            b'_' => is_letter(previous) || (previous == b'_' && is_letter(before_previous)),
            _ => is_letter(byte),
        };
        (before_previous, previous) = (previous, byte);
        valid
    }) && is_letter(previous)
}

fn is_tag(tag: &str, star: impl Fn(u8) -> bool) -> bool {
    (1..=MAX_TAG).contains(&tag.len())
        && !tag.starts_with(['.', '-'])
        && tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-') || star(byte))
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

fn is_digest(digest: &str) -> bool {
    match digest.split_at_checked("sha256:".len()) {
        Some(("sha256:", hash)) => is_hex(hash, 64),
        Some(("sha384:", hash)) => is_hex(hash, 96),
        Some(("sha512:", hash)) => is_hex(hash, 128),
        _ => false,
    }
}

fn is_any_digest(pattern: &str) -> bool {
    matches!(pattern, "*" | "sha256:*" | "sha384:*" | "sha512:*")
}

impl<'a> Image<'a> {
    /// The error says which part is wrong.
    pub fn parse(text: &'a str) -> Result<Self, &'static str> {
        if is_hex(text, 64) {
            return Err("it is an image ID, not a name");
        }
        let mut parts = Parts::split(text);
        parts.check(false)?;
        if parts.digest.is_none() {
            parts.tag.get_or_insert("latest");
        }
        Ok(Self(parts))
    }

    pub fn tag(&self) -> Option<&'a str> {
        self.0.tag
    }

    pub fn digest(&self) -> Option<&'a str> {
        self.0.digest
    }

    /// The image that its tag alone would name.
    pub fn without_digest(self) -> Self {
        Self(Parts { digest: None, tag: self.0.tag.or(Some("latest")), ..self.0 })
    }

    /// The registry and the repository, in full.
    pub fn name(&self) -> String {
        Self(Parts { tag: None, digest: None, ..self.0 }).to_string()
    }
}

impl fmt::Display for Image<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Parts { host, port, in_library, path, tag, digest } = self.0;
        let slash = if in_library { "/library/" } else { "/" };
        [("", Some(host)), (":", port), (slash, Some(path)), (":", tag), ("@", digest)]
            .into_iter()
            .try_for_each(|(separator, part)| part.map_or(Ok(()), |part| write!(f, "{separator}{part}")))
    }
}
