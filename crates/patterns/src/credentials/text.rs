//! Finds the credentials inside one word, which may be a whole shell line. Each rule makes one pass.

use std::ops::Range;

use super::names::{is_credential_flag, is_credential_name, is_generated_token, is_name_byte, is_reference};
use super::programs::PasswordFlags;

const QUOTES: [char; 2] = ['"', '\''];

/// Where the value of a `name=value` at the start of the text ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// The program gets the text as one argument.
    Rest,
    /// A shell splits it first.
    ShellWord,
}

pub(super) fn credentials_in(text: &str, extent: Extent, flags: PasswordFlags) -> Vec<Range<usize>> {
    let mut found = credentials_in_urls(text);
    add_named_values(text, extent, &mut found);
    add_values_of_flags(text, flags, &mut found);
    found
}

/// The runs of bytes for which `is_inside` holds, each with its offset.
fn runs(text: &str, is_inside: impl Fn(u8) -> bool) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = 0;
    std::iter::from_fn(move || {
        let start = rest + text.as_bytes().get(rest..)?.iter().position(|&byte| is_inside(byte))?;
        rest = start + text.as_bytes().get(start..)?.iter().take_while(|&&byte| is_inside(byte)).count();
        Some((start, text.get(start..rest)?))
    })
}

/// The password and the query of each URL.
pub(super) fn credentials_in_urls(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    if !text.bytes().any(|byte| matches!(byte, b'@' | b'?')) {
        return found;
    }
    for (start, word) in runs(text, |byte| !byte.is_ascii_whitespace() && !matches!(byte, b'"' | b'\'')) {
        let shifted = |range: Range<usize>| start + range.start..start + range.end;
        found.extend(password_in_url(word).map(shifted));
        found.extend(query_in_url(word).map(shifted));
    }
    found
}

/// Database drivers take `user:password@host` without a scheme too.
fn password_in_url(word: &str) -> Option<Range<usize>> {
    // What follows the `@` of an image is a digest.
    let word = word.split("@sha").next()?;
    let (before, _) = word.rsplit_once('@')?;
    let scheme = before.split_once("://").map(|(scheme, _)| scheme);
    let user_start = scheme.map_or(0, |scheme| scheme.len() + "://".len());
    let user_info = before.get(user_start..)?;
    let Some((user, password)) = user_info.split_once(':') else {
        // Git hosts take a token as the user.
        let is_token = scheme.is_some_and(|scheme| scheme.ends_with("https")) && !user_info.contains('/');
        return (is_token && !is_reference(user_info)).then_some(user_start..before.len());
    };
    let is_port = password.split_once('/').is_some_and(|(port, _)| port.parse::<u16>().is_ok());
    if user.contains('/') || is_port || is_reference(password) {
        return None;
    }
    Some(before.len() - password.len()..before.len())
}

fn query_in_url(word: &str) -> Option<Range<usize>> {
    let (_, address) = word.split_once("://")?;
    let (_, query) = address.split_once('?')?;
    (!query.is_empty()).then_some(word.len() - query.len()..word.len())
}

/// `name=value`, `name: value`, `"name":"value"`, `PASSWORD 'value'`, `Bearer value`, and generated tokens.
fn add_named_values(text: &str, extent: Extent, found: &mut Vec<Range<usize>>) {
    let mut done = 0;
    let mut previous = "";
    for (start, name) in runs(text, is_name_byte) {
        let follows_identified = std::mem::replace(&mut previous, name).eq_ignore_ascii_case("identified");
        let end = start + name.len();
        if start < done {
            continue;
        }
        let after = text.get(end..).unwrap_or_default();
        if is_generated_token(name) {
            done = end + after.bytes().take_while(|&byte| is_name_byte(byte) || b"+/=".contains(&byte)).count();
            found.push(start..done);
            continue;
        }
        let Some((sign, value)) = value_after(name, after) else { continue };
        if !(follows_identified || is_credential_name(name)) {
            continue;
        }
        let value_start = text.len() - value.len();
        let range = match sign {
            Sign::Equals if start == 0 && extent == Extent::Rest => 0..value.len(),
            Sign::Colon if !value.starts_with(QUOTES) => {
                0..value.find(['"', '\'', '\n', ',', '}']).unwrap_or(value.len())
            }
            _ => shell_word(value),
        };
        done = value_start + range.end;
        if !is_reference(value.get(range.clone()).unwrap_or_default()) {
            found.push(value_start + range.start..done);
        }
    }
}

/// What stands between a name and its value.
enum Sign {
    Equals,
    Colon,
    Space,
}

/// The text from a name's value on, if it has one.
fn value_after<'t>(name: &str, after: &'t str) -> Option<(Sign, &'t str)> {
    let unquoted = after.trim_start_matches(['"', '\'', '\\']);
    let spaced = unquoted.trim_start_matches(' ');
    if let Some(value) = spaced.strip_prefix('=') {
        let is_spaced = spaced.len() < unquoted.len();
        return Some((Sign::Equals, if is_spaced { value.trim_start_matches(' ') } else { value }));
    }
    if let Some(value) = spaced.strip_prefix(':') {
        // Else it is an image and its tag, or a host and its port.
        let is_header = name.starts_with("X-") || name.starts_with("x-") || name.eq_ignore_ascii_case("authorization");
        let is_field = is_header || unquoted.len() < after.len() || value.starts_with(' ');
        return is_field.then(|| (Sign::Colon, value.trim_start_matches([' ', '\\'])));
    }
    let value = after.strip_prefix(' ')?;
    (value.starts_with(QUOTES) || name.eq_ignore_ascii_case("bearer")).then_some((Sign::Space, value))
}

/// The first word of a text, without its quotes.
fn shell_word(text: &str) -> Range<usize> {
    if let Some(quote) = text.chars().next().filter(|first| QUOTES.contains(first)) {
        let inside = text.get(1..).unwrap_or_default();
        return 1..1 + inside.find(quote).unwrap_or(inside.len());
    }
    let ends_word = |byte: u8| byte.is_ascii_whitespace() || b"\"';&|".contains(&byte);
    0..text.bytes().position(ends_word).unwrap_or(text.len())
}

/// `--password value`, `-p value` and `-pvalue` in a line.
fn add_values_of_flags(text: &str, flags: PasswordFlags, found: &mut Vec<Range<usize>>) {
    let mut done = 0;
    let mut previous = "";
    for (start, word) in runs(text, |byte| !byte.is_ascii_whitespace()) {
        let flag = std::mem::replace(&mut previous, word);
        let value_start = if start < done {
            continue;
        } else if flags.takes_password(flag, word) || is_credential_flag(flag, word) {
            start
        } else if flags.has_password_attached(word) {
            start + "-p".len()
        } else if word.starts_with("--user=") && word.contains(':') {
            start + "--user=".len()
        } else {
            continue;
        };
        let value = text.get(value_start..).unwrap_or_default();
        let range = shell_word(value);
        done = value_start + range.end;
        if !is_reference(value.get(range.clone()).unwrap_or_default()) {
            found.push(value_start + range.start..done);
        }
    }
}
