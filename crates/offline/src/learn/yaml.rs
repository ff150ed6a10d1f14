//! Writes users' text so that YAML reads it back as the same text.

use std::fmt::Write;

pub fn text(value: &str) -> String {
    let mut written = String::from('"');
    for character in value.chars() {
        let _ = match character {
            '"' | '\\' => write!(written, "\\{character}"),
            ' '..='~' => write!(written, "{character}"),
            '\n' => write!(written, "\\n"),
            ..='\u{ffff}' => write!(written, "\\u{:04x}", u32::from(character)),
            _ => write!(written, "\\U{:08x}", u32::from(character)),
        };
    }
    written + "\""
}

pub fn list(values: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!("[{}]", values.into_iter().map(|value| text(value.as_ref())).collect::<Vec<_>>().join(", "))
}
