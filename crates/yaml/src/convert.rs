use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput, Tag};

use crate::{Converted, Error, Limits, scalar};

pub struct Documents<'t> {
    parser: Parser<'t, StrInput<'t>>,
    limits: Limits,
    line: u32,
    anchors: BTreeMap<usize, Converted>,
    copied: usize,
    /// An error to report before parsing anything.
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
        // Go ends a comment or a scalar at these line breaks, and this parser ends the stream at a NUL.
        let refusal = text.split_once(['\0', '\u{85}', '\u{2028}', '\u{2029}']).map(|(before, _)| Error {
            line: before.bytes().filter(|&byte| byte == b'\n').count() as u32 + 1,
            problem: "a raw NUL, NEL, LS or PS character, which YAML parsers read differently; write it as an escape"
                .into(),
        });
        let parser = Parser::new_from_str(text);
        Self { parser, limits, line: 1, anchors: BTreeMap::new(), copied: 0, refusal, finished: false }
    }

    fn error(&self, problem: impl Into<String>) -> Error {
        Error { line: self.line, problem: problem.into() }
    }

    fn event(&mut self) -> Result<Event<'t>, Error> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                self.line = span.start.line() as u32;
                Ok(event)
            }
            Some(Err(error)) => Err(Error { line: error.marker().line() as u32, problem: error.info().into() }),
            None => Ok(Event::StreamEnd),
        }
    }

    fn document(&mut self) -> Result<Option<Converted>, Error> {
        self.anchors.clear();
        self.copied = 0;
        loop {
            match self.event()? {
                Event::StreamEnd => return Ok(None),
                Event::DocumentStart(..) => break,
                _ => {}
            }
        }
        let (mut out, root) = (Converted::default(), self.event()?);
        self.value(root, 0, &mut out)?;
        Ok(Some(out))
    }

    fn value(&mut self, event: Event<'t>, depth: usize, out: &mut Converted) -> Result<(), Error> {
        let (json_from, lines_from) = (out.json.len(), out.lines.len());
        let anchor = match event {
            Event::Alias(anchor) => return self.alias(anchor, out),
            Event::Scalar(text, style, anchor, tag) => {
                let is_string =
                    self.is_tagged_string(tag.as_deref())? || (tag.is_none() && style != ScalarStyle::Plain);
                out.lines.push(self.line);
                match if is_string { None } else { scalar::literal(&text) } {
                    Some(literal) => out.json.push_str(&literal),
                    None => push_string(out, &text),
                }
                anchor
            }
            Event::SequenceStart(..) | Event::MappingStart(..) if depth >= self.limits.depth => {
                return Err(self.error(format!("nested deeper than the limit of {} levels", self.limits.depth)));
            }
            Event::SequenceStart(anchor, _) => self.sequence(depth + 1, out).map(|()| anchor)?,
            Event::MappingStart(anchor, _) => self.mapping(depth + 1, out).map(|()| anchor)?,
            _ => return Err(self.error("a value is missing")),
        };
        if anchor != 0 {
            self.count_copy(out.json.len() - json_from)?;
            let (json, lines) = (out.json[json_from..].to_owned(), out.lines[lines_from..].to_vec());
            self.anchors.insert(anchor, Converted { json, lines });
        }
        Ok(())
    }

    /// Go decodes `!!binary`, so a tag could hide a value: only those that change nothing but the type are read.
    fn is_tagged_string(&self, tag: Option<&Tag>) -> Result<bool, Error> {
        let Some(tag) = tag else { return Ok(false) };
        match (tag.is_yaml_core_schema(), tag.suffix.as_str()) {
            (true, "str" | "timestamp") => Ok(true),
            (true, "int" | "float" | "bool" | "null") => Ok(false),
            _ => Err(self.error("a YAML tag that is not supported; write the plain value")),
        }
    }

    fn count_copy(&mut self, bytes: usize) -> Result<(), Error> {
        self.copied += bytes;
        if self.copied > self.limits.alias_bytes {
            return Err(self.error(format!("aliases expand past the limit of {} bytes", self.limits.alias_bytes)));
        }
        Ok(())
    }

    fn alias(&mut self, anchor: usize, out: &mut Converted) -> Result<(), Error> {
        let value = self.anchors.get(&anchor).ok_or_else(|| self.error("an alias to a value that isn't complete"))?;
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
                Event::Scalar(key, ScalarStyle::Plain, _, None) if key == "<<" => self.merge(depth, out)?,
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

    fn key(&mut self, key: Event<'t>, depth: usize, out: &mut Converted) -> Result<(), Error> {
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
        let is_list = matches!(event, Event::SequenceStart(..));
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
