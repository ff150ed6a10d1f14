//! Finds what looks like a credential in a command, so that no output shows it.
//!
//! It goes by the name before a value, by a value's place in a URL, and by the look of generated tokens. Where it is
//! in doubt, it hides.

mod names;
mod programs;
mod text;

use std::ops::Range;

use programs::PasswordFlags;
pub use programs::is_followed_by_code;
use text::Extent;

/// What stands in a message for a credential.
pub const HIDDEN: &str = "(hidden)";

/// The words of a command, with `mask` in place of each credential.
pub fn mask_words(words: &[&str], mask: &str) -> Vec<String> {
    let flags = PasswordFlags::of(words);
    let mut masked = Vec::with_capacity(words.len());
    let mut previous = "";
    for &word in words {
        let is_value = flags.takes_password(previous, word) || names::is_credential_flag(previous, word);
        if is_value && !names::is_reference(word) {
            masked.push(mask.into());
        } else {
            let extent = if is_followed_by_code(previous) { Extent::ShellWord } else { Extent::Rest };
            masked.push(replace(word, text::credentials_in(word, extent, flags), mask));
        }
        previous = word;
    }
    masked
}

/// Any text, with [`HIDDEN`] in place of each credential.
pub fn mask_text(text: &str) -> String {
    replace(text, text::credentials_in(text, Extent::ShellWord, PasswordFlags::default()), HIDDEN)
}

/// The same for a text in which only a URL can hold one, such as an image with a tag.
pub fn mask_urls(text: &str) -> String {
    replace(text, text::credentials_in_urls(text), HIDDEN)
}

fn replace(text: &str, mut credentials: Vec<Range<usize>>, mask: &str) -> String {
    credentials.sort_unstable_by_key(|range| range.start);
    let mut masked = String::new();
    let mut done = 0;
    for (position, range) in credentials.into_iter().enumerate() {
        if position == 0 || range.start > done {
            masked.push_str(text.get(done..range.start).unwrap_or_default());
            masked.push_str(mask);
        }
        done = done.max(range.end);
    }
    masked + text.get(done..).unwrap_or_default()
}
