//! Keeps users' text short and harmless in a message.

/// The most of one value, path or cause that a message shows.
pub(crate) const MAX_VALUE_BYTES: usize = 200;

/// The most of a waiver's reason, or of a contact, that a message shows.
pub(crate) const MAX_NOTE_BYTES: usize = 400;

/// A user's value, in quotes. Of a long one it has only the start, which is all that a message shows.
pub fn quoted(value: &str) -> String {
    let value = clipped(value, MAX_VALUE_BYTES + char::MAX.len_utf8());
    if !value.bytes().any(|byte| matches!(byte, b'"' | b'\\')) {
        return ["\"", &value, "\""].concat();
    }
    let mut text = String::from('"');
    for character in value.chars() {
        text.extend(matches!(character, '"' | '\\').then_some('\\'));
        text.push(character);
    }
    text + "\""
}

/// `a, b and c`, or the first few and a count.
pub fn some_of(mut items: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 4;
    let hidden = items.len().saturating_sub(SHOWN);
    let mut shown: Vec<String> = items.by_ref().take(SHOWN).collect();
    let last = if hidden > 0 { format!("{hidden} more") } else { shown.pop().unwrap_or_default() };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// Spells out the characters that steer a terminal or a log, or reorder the text around them. CI runners take
/// `##[` and its like for a command anywhere in a line.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let is_invisible = matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
        if character.is_control() || is_invisible {
            safe.extend(character.escape_default());
        } else if character == '#' && safe.ends_with('#') {
            safe.push_str("\\u{23}");
        } else {
            safe.push(if character == deputy_workload::STAND_IN { '…' } else { character });
        }
    }
    safe
}

pub(crate) fn clipped(text: &str, max_bytes: usize) -> String {
    match text.get(..text.floor_char_boundary(max_bytes)).filter(|start| start.len() < text.len()) {
        Some(start) => format!("{start}…"),
        None => text.into(),
    }
}

/// Clips each quoted value of a sentence, so that the words after it survive.
pub(crate) fn with_short_values(sentence: &str) -> String {
    let (mut short, mut value) = (String::new(), None::<String>);
    let mut follows_backslash = false;
    for character in sentence.chars() {
        let is_delimiter = character == '"' && !follows_backslash;
        follows_backslash = character == '\\' && !follows_backslash;
        match &mut value {
            Some(text) if is_delimiter => {
                short.extend([&clipped(text, MAX_VALUE_BYTES), "\""]);
                value = None;
            }
            Some(text) => text.push(character),
            None => {
                short.push(character);
                value = is_delimiter.then(String::new);
            }
        }
    }
    short + &clipped(&value.unwrap_or_default(), MAX_VALUE_BYTES)
}
