use std::fmt::{self, Write};

use crate::value::{Json, Type};

/// Writes `text` as a JSON string.
pub fn write_string(out: &mut dyn Write, text: &str) -> fmt::Result {
    out.write_char('"')?;
    let mut rest = text;
    while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..0x20)) {
        let (plain, special) = rest.split_at(at);
        out.write_str(plain)?;
        let mut characters = special.chars();
        match characters.next().unwrap_or_default() {
            control @ ..' ' => write!(out, "\\u{:04x}", u32::from(control))?,
            quoted => write!(out, "\\{quoted}")?,
        }
        rest = characters.as_str();
    }
    out.write_str(rest)?;
    out.write_char('"')
}

/// Compact JSON with sorted keys: equal values give equal text.
impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.type_of() {
            Type::String => write_string(f, self.scalar_text()),
            Type::List => {
                f.write_char('[')?;
                for (position, item) in self.items().enumerate() {
                    f.write_str(if position == 0 { "" } else { "," })?;
                    item.fmt(f)?;
                }
                f.write_char(']')
            }
            Type::Object => {
                f.write_char('{')?;
                for (position, (key, value)) in self.members().into_iter().enumerate() {
                    f.write_str(if position == 0 { "" } else { "," })?;
                    write_string(f, key)?;
                    f.write_char(':')?;
                    value.fmt(f)?;
                }
                f.write_char('}')
            }
            _ => f.write_str(self.scalar_text()),
        }
    }
}
