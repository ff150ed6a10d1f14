//! Text as editors and shells write it.

/// Decodes UTF-8 or UTF-16, with or without a byte order mark. The error is the line of the first bad byte.
pub fn decode(bytes: Vec<u8>) -> Result<String, u32> {
    let text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes)
            .map_err(|error| line_after(&error.as_bytes()[..error.utf8_error().valid_up_to()]))?,
    };
    // Joined files keep the mark of each part.
    Ok(match text.contains('\u{feff}') {
        true => text.trim_start_matches('\u{feff}').replace("\n\u{feff}", "\n"),
        false => text,
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, u32> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| line_after(text.as_bytes()))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(line_after(text.as_bytes())) }
}

pub fn line_after(bytes: &[u8]) -> u32 {
    1 + bytes.iter().filter(|&&byte| byte == b'\n').count() as u32
}
