use std::collections::HashMap;

use crate::events::{Event, Events};
use crate::{Converted, Error, Limits, scalar};

const MAX_TAG_DIRECTIVE_BYTES: usize = 1024;
const STANDARD_TAG: &str = "tag:yaml.org,2002:";

/// From base64 to text.
pub type DecodeBinary = fn(&str) -> Option<String>;

pub struct Documents<'t> {
    events: Events<'t>,
    limits: Limits,
    line: u32,
    anchors: HashMap<String, Converted>,
    copied: usize,
    values: usize,
    max_values: usize,
    decode_binary: Option<DecodeBinary>,
    refusal: Option<Error>,
    finished: bool,
}

impl Iterator for Documents<'_> {
    type Item = Result<Converted, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let document = self.refusal.take().map_or_else(|| self.document(), Err).transpose();
        self.finished = !matches!(document, Some(Ok(_)));
        document
    }
}

impl<'t> Documents<'t> {
    pub(crate) fn new(text: &'t str, limits: Limits) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let (events, refusal) = (Events::new(text), too_many_tag_directives(text));
        let (anchors, max_values) = (HashMap::new(), usize::MAX);
        Self {
            events,
            limits,
            line: 1,
            anchors,
            copied: 0,
            values: 0,
            max_values,
            decode_binary: None,
            refusal,
            finished: false,
        }
    }

    /// Makes it an error to have more values and keys than this.
    pub fn up_to(self, max_values: usize) -> Self {
        Self { max_values, ..self }
    }

    /// Reads every tag as Go does: `!!binary` is decoded, and a tag that it doesn't know leaves a text.
    pub fn with_all_tags(self, decode_binary: DecodeBinary) -> Self {
        Self { decode_binary: Some(decode_binary), ..self }
    }

    pub fn values_read(&self) -> usize {
        self.values
    }

    fn error(&self, problem: impl Into<String>) -> Error {
        Error { line: self.line, problem: problem.into(), context: None }
    }

    fn event(&mut self) -> Result<Event, Error> {
        let (event, line) = self.events.next()?;
        self.line = line;
        Ok(event)
    }

    fn document(&mut self) -> Result<Option<Converted>, Error> {
        self.anchors.clear();
        self.copied = 0;
        loop {
            match self.event()? {
                Event::StreamEnd => return Ok(None),
                Event::DocumentStart => break,
                _ => {}
            }
        }
        let (mut out, root) = (Converted::default(), self.event()?);
        self.value(root, 0, &mut out)?;
        Ok(Some(out))
    }

    fn value(&mut self, event: Event, depth: usize, out: &mut Converted) -> Result<(), Error> {
        self.values += 1;
        if self.values > self.max_values {
            return Err(self.error("too many values"));
        }
        let (json_from, lines_from) = (out.json.len(), out.lines.len());
        let anchor = match event {
            Event::Alias(anchor) => return self.alias(&anchor, out),
            Event::Scalar { mut text, is_plain, anchor, tag } => {
                let is_string = tag.map_or(Ok(!is_plain), |tag| self.apply_tag(&tag, &mut text))?;
                out.lines.push(self.line);
                match if is_string { None } else { scalar::literal(&text) } {
                    Some(literal) => out.json.push_str(&literal),
                    None => push_string(out, &text),
                }
                anchor
            }
            Event::SequenceStart { .. } | Event::MappingStart { .. } if depth >= self.limits.depth => {
                return Err(self.error(format!("nested deeper than the limit of {} levels", self.limits.depth)));
            }
            Event::SequenceStart { anchor } => self.sequence(depth + 1, out).map(|()| anchor)?,
            Event::MappingStart { anchor } => self.mapping(depth + 1, out).map(|()| anchor)?,
            _ => return Err(self.error("a value is missing")),
        };
        if let Some(anchor) = anchor {
            self.count_copy(out.json.len() - json_from)?;
            let (json, lines) = (out.json[json_from..].to_owned(), out.lines[lines_from..].to_vec());
            self.anchors.insert(anchor, Converted { json, lines });
        }
        Ok(())
    }

    /// Tells whether the value is a string. Go decodes `!!binary`, so without a decoder a tag could hide a value.
    fn apply_tag(&self, tag: &str, text: &mut String) -> Result<bool, Error> {
        match (tag.strip_prefix(STANDARD_TAG), self.decode_binary) {
            (Some("int" | "float" | "bool" | "null"), _) => return Ok(false),
            (Some("binary"), Some(decode)) => {
                *text = decode(text).ok_or_else(|| self.error("!!binary needs base64"))?
            }
            (Some("str" | "timestamp"), _) | (_, Some(_)) => {}
            _ => return Err(self.error("a YAML tag that is not supported; write the plain value")),
        }
        Ok(true)
    }

    fn count_copy(&mut self, bytes: usize) -> Result<(), Error> {
        self.copied += bytes;
        if self.copied > self.limits.alias_bytes {
            return Err(self.error(format!("aliases expand past the limit of {} bytes", self.limits.alias_bytes)));
        }
        Ok(())
    }

    fn alias(&mut self, anchor: &str, out: &mut Converted) -> Result<(), Error> {
        let value = self.anchors.get(anchor).ok_or_else(|| self.error("an alias to no complete value"))?;
        out.json.push_str(&value.json);
        out.lines.extend(&value.lines);
        self.count_copy(value.json.len())
    }

    fn sequence(&mut self, depth: usize, out: &mut Converted) -> Result<(), Error> {
        out.lines.push(self.line);
        out.json.push('[');
        loop {
            match self.event()? {
                Event::SequenceEnd => break,
                item => self.value(item, depth, out)?,
            }
            out.json.push(',');
        }
        close(out, ']');
        Ok(())
    }

    fn mapping(&mut self, depth: usize, out: &mut Converted) -> Result<(), Error> {
        out.lines.push(self.line);
        out.json.push('{');
        loop {
            match self.event()? {
                Event::MappingEnd => break,
                Event::Scalar { text, is_plain, tag, .. } if text == "<<" && is_merging(is_plain, tag.as_deref()) => {
                    self.merge(depth, out)?
                }
                key => {
                    self.key(key, depth, out)?;
                    out.json.push(':');
                    let value = self.event()?;
                    self.value(value, depth, out)?;
                    out.json.push(',');
                }
            }
        }
        close(out, '}');
        Ok(())
    }

    fn key(&mut self, key: Event, depth: usize, out: &mut Converted) -> Result<(), Error> {
        let from = out.json.len();
        self.value(key, depth, out)?;
        match out.json.as_bytes().get(from) {
            Some(b'"') => {}
            Some(b'{' | b'[') => return Err(self.error("a key that is not a string; is this an unrendered template?")),
            _ => {
                out.json.insert(from, '"');
                out.json.push('"');
            }
        }
        Ok(())
    }

    /// Writes the merged members in place, the strongest last: of repeated keys, the last counts.
    fn merge(&mut self, depth: usize, out: &mut Converted) -> Result<(), Error> {
        let mut sources = Vec::new();
        let mut event = self.event()?;
        let is_list = matches!(event, Event::SequenceStart { .. });
        loop {
            if is_list {
                event = self.event()?;
            }
            if matches!(event, Event::SequenceEnd) {
                break;
            }
            let mut source = Converted::default();
            self.value(std::mem::replace(&mut event, Event::SequenceEnd), depth, &mut source)?;
            sources.push(source);
        }
        for source in sources.iter().rev() {
            let members = source.json.strip_prefix('{').and_then(|json| json.strip_suffix('}'));
            let members = members.ok_or_else(|| self.error("a merge key (<<) needs mappings"))?;
            if !members.is_empty() {
                out.json.push_str(members);
                out.json.push(',');
                out.lines.extend(source.lines.iter().skip(1));
            }
        }
        Ok(())
    }
}

fn is_merging(is_plain: bool, tag: Option<&str>) -> bool {
    tag.map_or(is_plain, |tag| tag == "!" || tag.strip_prefix(STANDARD_TAG) == Some("merge"))
}

/// libyaml compares each `%TAG` line with all before it, and copies its prefix to each value that uses it.
fn too_many_tag_directives(text: &str) -> Option<Error> {
    const BREAKS: [char; 6] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}', '\u{feff}'];
    let mut bytes = 0;
    let (start, _) = text.match_indices("%TAG").find(|&(start, _)| {
        let (before, rest) = text.split_at_checked(start).unwrap_or_default();
        if before.is_empty() || before.ends_with(BREAKS) {
            bytes += rest.find(BREAKS).unwrap_or(rest.len());
        }
        bytes > MAX_TAG_DIRECTIVE_BYTES
    })?;
    let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count() as u32;
    Some(Error {
        line,
        problem: format!("%TAG lines past the limit of {MAX_TAG_DIRECTIVE_BYTES} bytes"),
        context: None,
    })
}

fn push_string(out: &mut Converted, text: &str) {
    // Writing to a String can't fail.
    let _ = deputy_json::write_string(&mut out.json, text);
}

fn close(out: &mut Converted, bracket: char) {
    if out.json.ends_with(',') {
        out.json.pop();
    }
    out.json.push(bracket);
}
