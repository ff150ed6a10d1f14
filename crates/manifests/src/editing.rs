//! Brings a YAML text in line with a changed value. Only the lines that differ are written again, so comments stay.

use serde_json::Value;

use crate::yaml::{self, Comments};
use crate::{File, Problem, to_serde};

/// The one document of a file of values. An empty file is an empty map.
pub fn read(name: &str, text: &str) -> Result<Value, Problem> {
    let file = File::parse(name, text.into());
    let documents: Vec<_> =
        file.documents()?.into_iter().map(|(root, _)| to_serde(root)).filter(|root| !root.is_null()).collect();
    match &documents[..] {
        [] => Ok(Value::Object(Default::default())),
        [root] if root.is_object() => Ok(root.clone()),
        _ => Err(Problem { file: name.into(), line: 0, message: "values are one document, which is a map".into() }),
    }
}

/// No key of `old` may be gone from `new`. `None` if the text is in a form that this can't edit, such as JSON.
pub fn rewrite(text: &str, old: &Value, new: &Value, comments: &Comments) -> Option<String> {
    let (mark, text) = text.split_at(if text.starts_with('\u{feff}') { 3 } else { 0 });
    let mut editor = Editor { written: Vec::new(), comments };
    editor.map(&text.lines().collect::<Vec<_>>(), old, new, "")?;
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let edited = format!("{mark}{}{ending}", editor.written.join(ending));
    (read("", &edited).ok()? == *new).then_some(edited)
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn is_content(line: &&str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#') && !line.starts_with("---")
}

/// A key with its value, or an item of a list.
struct Entry<'t> {
    /// Comments and blank lines.
    above: &'t [&'t str],
    lines: &'t [&'t str],
}

/// The entries of a block, their indent, and the comments after the last.
fn entries<'t>(block: &'t [&'t str], is_list: bool) -> (Vec<Entry<'t>>, usize, &'t [&'t str]) {
    let indent = block.iter().copied().find(is_content).map_or(0, indent_of);
    // A key's list may stand at the key's own indent.
    let starts =
        |line: &&str| is_content(line) && indent_of(line) == indent && line[indent..].starts_with('-') == is_list;
    let (mut entries, mut rest) = (Vec::new(), block);
    while let Some(start) = rest.iter().position(starts) {
        let next = rest[start + 1..].iter().position(starts).map_or(rest.len(), |offset| start + 1 + offset);
        let end = rest[..next].iter().rposition(is_content).unwrap_or(start) + 1;
        entries.push(Entry { above: &rest[..start], lines: &rest[start..end] });
        rest = &rest[end..];
    }
    (entries, indent, rest)
}

/// Whether a rule is another with fewer values in its lists.
fn is_part_of(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Array(part), Value::Array(whole)) => part.iter().all(|item| whole.contains(item)),
        (Value::Object(part), Value::Object(members)) => {
            part.len() == members.len() && part.iter().all(|(key, value)| is_part_of(value, &whole[key]))
        }
        _ => part == whole,
    }
}

struct Editor<'c> {
    written: Vec<String>,
    comments: &'c Comments,
}

impl Editor<'_> {
    fn copy(&mut self, lines: &[&str]) {
        self.written.extend(lines.iter().map(|&line| line.to_owned()));
    }

    /// The comments of the lines that it replaces go above it.
    fn write(&mut self, key: Option<&str>, value: &Value, pointer: &str, indent: usize, replaced: &[&str]) {
        let comments = replaced.iter().filter_map(|line| Some(line[format!(" {line}").find(" #")?..].to_owned()));
        let lines = comments.chain(yaml::entry(key, value, pointer, self.comments));
        self.written.extend(lines.map(|line| format!("{:indent$}{line}", "")));
    }

    fn map(&mut self, block: &[&str], old: &Value, new: &Value, pointer: &str) -> Option<()> {
        let (entries, indent, after) = entries(block, false);
        for Entry { above, lines } in entries {
            let (key, rest) = lines[0][indent..].split_once(':')?;
            let key = key.trim_end().trim_matches(['"', '\'']);
            let (own, is_block) = (format!("{pointer}/{key}"), !is_content(&rest));
            self.copy(above);
            match (&old[key], &new[key]) {
                (old, new) if old == new => self.copy(lines),
                (old @ Value::Object(_), new) if is_block => {
                    self.copy(&lines[..1]);
                    self.map(&lines[1..], old, new, &own)?;
                }
                (Value::Array(old), Value::Array(new)) if is_block && !new.is_empty() && is_dashed(&lines[1..]) => {
                    self.copy(&lines[..1]);
                    self.list(&lines[1..], old, new, &own);
                }
                (_, new) => self.write(Some(key), new, &own, indent, lines),
            }
        }
        self.copy(after);
        for (key, value) in new.as_object()?.iter().filter(|(key, _)| old.get(key).is_none()) {
            self.write(Some(key), value, &format!("{pointer}/{key}"), indent, &[]);
        }
        Some(())
    }

    fn list(&mut self, block: &[&str], old: &[Value], new: &[Value], pointer: &str) {
        let (entries, indent, _) = entries(block, true);
        let mut unwritten = new.iter().enumerate().peekable();
        for (Entry { above, lines }, old) in entries.into_iter().zip(old) {
            let Some((position, new)) = unwritten.next_if(|(_, new)| is_part_of(new, old)) else { continue };
            self.copy(above);
            if new == old {
                self.copy(lines)
            } else {
                self.write(None, new, &format!("{pointer}/{position}"), indent, lines)
            }
        }
        unwritten.for_each(|(position, new)| self.write(None, new, &format!("{pointer}/{position}"), indent, &[]));
    }
}

fn is_dashed(block: &[&str]) -> bool {
    block.iter().copied().find(is_content).is_some_and(|line| line.trim_start().starts_with('-'))
}
