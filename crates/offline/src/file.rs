//! A file of YAML or JSON documents.

use std::borrow::Cow;
use std::fmt;

use deputy_core::escaped;
use deputy_json::Document;
use deputy_yaml::{Converted, Limits};
use serde::de::IgnoredAny;

use crate::manifest::Manifest;

/// No object that large fits in etcd.
const LIMITS: Limits = Limits { depth: 120, alias_bytes: 2 << 20 };
/// Aliases may make a whole file this many times longer, beyond what one document may add.
const MAX_GROWTH: usize = 50;

/// Something wrong with the input, and where.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub file: String,
    /// 0 if it is about the whole file.
    pub line: u32,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = if self.line == 0 { String::new() } else { format!(":{}", self.line) };
        write!(f, "{}{line}: {}", escaped(&self.file), escaped(&self.message))
    }
}

pub struct File {
    pub name: String,
    documents: Vec<(Document<'static>, Vec<u32>)>,
    /// What stopped the reading. The documents before it are kept.
    broken: Option<Problem>,
}

impl File {
    pub fn parse(name: &str, bytes: Vec<u8>) -> Self {
        let mut file = Self { name: name.into(), documents: Vec::new(), broken: None };
        let read = text_of(&bytes).and_then(|text| file.read(&text));
        file.broken = read.err().map(|(line, message)| Problem { file: name.into(), line, message });
        file
    }

    pub fn unreadable(name: &str, cause: impl fmt::Display) -> Self {
        let broken = Some(Problem { file: name.into(), line: 0, message: cause.to_string() });
        Self { name: name.into(), documents: Vec::new(), broken }
    }

    fn read(&mut self, text: &str) -> Result<(), (u32, String)> {
        if let Some(documents) = json_stream(text) {
            return documents.into_iter().try_for_each(|converted| self.add(converted));
        }
        let mut bytes_left = text.len() * MAX_GROWTH + LIMITS.alias_bytes;
        for converted in deputy_yaml::documents(text, LIMITS) {
            let converted = converted.map_err(|error| (error.line, error.problem))?;
            let too_long =
                || (first_line(&converted.lines), format!("aliases make the file more than {MAX_GROWTH} times longer"));
            bytes_left = bytes_left.checked_sub(converted.json.len()).ok_or_else(too_long)?;
            self.add(converted)?;
        }
        Ok(())
    }

    fn add(&mut self, Converted { mut json, mut lines }: Converted) -> Result<(), (u32, String)> {
        json.shrink_to_fit();
        lines.shrink_to_fit();
        let document =
            Document::parse_to_depth(json, LIMITS.depth).map_err(|error| (first_line(&lines), error.to_string()))?;
        self.documents.push((document, lines));
        Ok(())
    }

    /// The Kubernetes objects in it, with lists opened, and all that is wrong with it. Other documents are skipped.
    pub fn manifests(&self) -> (Vec<Manifest<'_>>, Vec<Problem>) {
        let (mut manifests, mut problems) = (Vec::new(), Vec::new());
        for (document, lines) in &self.documents {
            Manifest::collect(&self.name, document.root(), lines, &mut manifests, &mut problems);
        }
        problems.extend(self.broken.clone());
        (manifests, problems)
    }

    pub fn manifests_of(files: &[File]) -> (Vec<Manifest<'_>>, Vec<Problem>) {
        let (manifests, problems): (Vec<_>, Vec<_>) = files.iter().map(File::manifests).unzip();
        (manifests.concat(), problems.concat())
    }
}

/// UTF-8, or what a byte order mark says, as kubectl has it.
fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, (u32, String)> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let line_of =
        |mark: char| 1 + text.chars().take_while(|&own| own != mark).filter(|&own| own == '\n').count() as u32;
    if text.contains('\0') {
        let cause = "it has a NUL, as UTF-16 without a byte order mark does, which kubectl refuses; save it as UTF-8";
        return Err((line_of('\0'), cause.into()));
    }
    if is_malformed {
        return Err((line_of(char::REPLACEMENT_CHARACTER), format!("not valid {}", encoding.name())));
    }
    // Joined files keep the mark of each part.
    Ok(if text.contains("\n\u{feff}") { text.replace("\n\u{feff}", "\n").into() } else { text })
}

fn first_line(lines: &[u32]) -> u32 {
    lines.first().copied().unwrap_or(1)
}

/// The values of a text that is all JSON. Not all JSON is YAML, and `jq` writes one value after another.
fn json_stream(text: &str) -> Option<Vec<Converted>> {
    text.trim_start().starts_with(['{', '[']).then_some(())?;
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let (mut documents, mut start, mut line) = (Vec::new(), 0, 1);
    while let Some(value) = values.next() {
        value.ok()?;
        let json = text.get(start..values.byte_offset())?;
        documents.push(Converted { json: json.into(), lines: lines_of_tokens(json, &mut line) });
        start = values.byte_offset();
    }
    Some(documents)
}

/// The line of each value and key in valid JSON.
fn lines_of_tokens(json: &str, line: &mut u32) -> Vec<u32> {
    let (mut lines, mut bytes, mut in_scalar) = (Vec::new(), json.bytes(), false);
    while let Some(byte) = bytes.next() {
        let is_scalar = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.');
        if matches!(byte, b'{' | b'[' | b'"') || (is_scalar && !in_scalar) {
            lines.push(*line);
        }
        in_scalar = is_scalar;
        *line += u32::from(byte == b'\n');
        while byte == b'"'
            && let Some(inner) = bytes.next().filter(|&inner| inner != b'"')
        {
            if inner == b'\\' {
                bytes.next();
            }
        }
    }
    lines
}
