//! From bytes to JSON documents, as kubectl reads a file.

use std::borrow::Cow;

use base64::Engine;
use deputy_json::Document;
use deputy_yaml::{Converted, Limits};
use serde::de::IgnoredAny;

/// No object that large fits in etcd.
const LIMITS: Limits = Limits { depth: 120, alias_bytes: 2 << 20 };
/// Aliases may make a whole file this many times longer, beyond what one document may add.
const MAX_GROWTH: usize = 50;
const SEPARATOR: &str = "---";

pub struct Parsed {
    pub document: Document<'static>,
    /// The line of each value and key.
    pub lines: Vec<u32>,
    /// The template that Helm says it comes from.
    pub source: Box<str>,
    /// It may repeat a key on purpose.
    pub has_merges: bool,
}

pub struct Fault {
    pub line: u32,
    pub message: String,
    /// Nothing in its text suggests Kubernetes.
    pub is_foreign: bool,
}

impl Fault {
    pub fn at(line: u32, message: impl Into<String>) -> Self {
        Self { line, message: message.into(), is_foreign: false }
    }
}

/// A fault costs only its own document.
pub fn read(bytes: &[u8]) -> Vec<Result<Parsed, Fault>> {
    let text = match text_of(bytes) {
        Ok(text) => text,
        Err(fault) => return vec![Err(fault)],
    };
    if let Some(documents) = json_stream(&text) {
        return documents.into_iter().map(|converted| parse(converted, "")).collect();
    }
    let (mut read, mut bytes_left) = (Vec::new(), text.len() * MAX_GROWTH + LIMITS.alias_bytes);
    for part in parts(&text) {
        let (lines_before, part) = match part {
            Ok(part) => part,
            Err(fault) => {
                read.push(Err(fault));
                continue;
            }
        };
        for converted in deputy_yaml::documents(part, LIMITS).with_all_tags(decode_binary) {
            // A document can fail after its aliases have copied all that they may.
            let most = if part.contains('*') && part.contains('&') { LIMITS.alias_bytes } else { 0 };
            let cost = converted.as_ref().map_or(most, |one| one.json.len());
            let Some(left) = bytes_left.checked_sub(cost) else {
                read.push(Err(Fault::at(
                    lines_before + 1,
                    format!("aliases make the file more than {MAX_GROWTH} times longer"),
                )));
                return read;
            };
            bytes_left = left;
            read.push(match converted {
                Ok(mut converted) => {
                    converted.lines.iter_mut().for_each(|line| *line += lines_before);
                    parse(converted, part)
                }
                Err(error) => {
                    let (line, cause) = crate::typos::explain(error, part, LIMITS);
                    Err(Fault { is_foreign: is_foreign(part), ..Fault::at(lines_before + line, cause) })
                }
            });
        }
    }
    read
}

fn is_foreign(text: &str) -> bool {
    ["apiVersion", "kind", "metadata", "image"].iter().all(|word| !text.contains(word))
}

/// kubectl cuts the text at each line that starts with `---`, before it parses anything. Each part comes with the
/// number of lines before it.
fn parts(text: &str) -> Vec<Result<(u32, &str), Fault>> {
    let (mut parts, mut start, mut lines_before, mut offset) = (Vec::new(), 0, 0, 0);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        // Where lines end in a lone CR, this is all of the file.
        if let Some(rest) = line.strip_prefix(SEPARATOR).map(str::trim).filter(|rest| !rest.contains('\r')) {
            parts.push(Ok((lines_before, &text[start..offset])));
            (start, lines_before) = (offset + line.len(), number);
            if !rest.is_empty() && !rest.starts_with('#') {
                let fault =
                    Fault::at(number, "kubectl takes only a comment after ---; start the document on the next line");
                parts.push(Err(Fault { is_foreign: is_foreign(text), ..fault }));
            } else if rest.contains("Source:") {
                (start, lines_before) = (offset + SEPARATOR.len(), number - 1);
            }
        }
        offset += line.len();
    }
    parts.push(Ok((lines_before, &text[start..])));
    parts
}

fn decode_binary(text: &str) -> Option<String> {
    let bytes = base64::engine::general_purpose::STANDARD.decode(text.replace(['\n', '\r'], "")).ok()?;
    Some(String::from_utf8_lossy(&bytes).into())
}

fn parse(Converted { mut json, mut lines }: Converted, yaml: &str) -> Result<Parsed, Fault> {
    json.shrink_to_fit();
    lines.shrink_to_fit();
    let first_line = lines.first().copied().unwrap_or(1);
    let document =
        Document::parse_to_depth(json, LIMITS.depth).map_err(|error| Fault::at(first_line, error.to_string()))?;
    let mut comments =
        yaml.lines().map(str::trim).filter(|line| !line.is_empty()).map_while(|line| line.strip_prefix('#'));
    let source = comments.find_map(|comment| comment.trim().strip_prefix("Source:")).unwrap_or_default().trim().into();
    let has_merges = yaml.contains("<<") && yaml.lines().filter(|line| line.starts_with("kind:")).count() < 2;
    Ok(Parsed { document, lines, source, has_merges })
}

/// UTF-8, or what a byte order mark says, as kubectl has it.
fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let line_of =
        |mark: char| 1 + text.chars().take_while(|&own| own != mark).filter(|&own| own == '\n').count() as u32;
    if text.contains('\0') {
        let cause = "it has a NUL, as UTF-16 without a byte order mark does, which kubectl refuses; save it as UTF-8";
        return Err(Fault::at(line_of('\0'), cause));
    }
    if is_malformed {
        return Err(Fault::at(line_of(char::REPLACEMENT_CHARACTER), format!("not valid {}", encoding.name())));
    }
    // Joined files keep the mark of each part.
    Ok(if text.contains("\n\u{feff}") { text.replace("\n\u{feff}", "\n").into() } else { text })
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
