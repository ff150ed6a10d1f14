//! The narrowest rule that allows a command, and holds no credential.

use deputy_core::fix::{NarrowRule, is_storable, repositories};
use deputy_core::{Fix, Subject};
use deputy_patterns::credentials;
use deputy_workload::{Command, ContainerSet, Value, Word};

use crate::words::ANY_WORDS;

pub fn allowing<'a>(subject: Subject<'a>, command: &Command<'a>) -> Option<Fix> {
    let rule = NarrowRule::around(subject)?;
    let images = repositories(subject.workload, ContainerSet::Container(command.container));
    // With no image to tie it to, it is tied to the kind.
    let has_images = images.as_ref().is_some_and(|images| !images.is_empty());
    let mut rule = if has_images { rule } else { rule.with("kinds", [subject.resource.kind]) };
    if let Some(images) = images {
        rule = rule.with("images", images);
    }
    let (program, args) = (patterns(&command.command), patterns(&command.args));
    let words: Vec<_> = program.iter().chain(&args).map(String::as_str).collect();
    let mut masked = credentials::mask_words(&words, "*");
    for (pattern, word) in masked.iter_mut().zip(words) {
        // A star that is put in stands for one word, and `**` for any number.
        if word == ANY_WORDS {
            *pattern = ANY_WORDS.into();
        } else {
            *pattern = storable(pattern);
        }
    }
    let (program, args) = masked.split_at_checked(program.len())?;
    for (key, words) in [("command", program), ("args", args)] {
        if !words.is_empty() {
            rule = rule.with(key, words);
        }
    }
    let fix = if command.scripts.is_empty() { rule } else { rule.with("script", true) }.into_fix();
    // Only `**` would match what is written elsewhere.
    Some(if command.unseen_command || command.unseen_args { fix.and("unresolved", "warn") } else { fix })
}

/// With one star in place of each run of stars, or of characters that no settings can hold.
fn storable(pattern: &str) -> String {
    let mut text = String::new();
    for character in pattern.chars() {
        if is_storable(character) && character != '*' {
            text.push(character);
        } else if !text.ends_with('*') {
            text.push('*');
        }
    }
    text
}

/// What a word takes from env becomes a star, so that no env value is printed.
fn patterns(words: &[Word]) -> Vec<String> {
    let mut patterns = Vec::new();
    for Word { written, value } in words {
        patterns.push(match value {
            Value::Known(text) if text == ANY_WORDS => "*".into(),
            Value::Known(text) if text == written.text || !written.text.contains('$') => text.to_string(),
            Value::Known(_) => format!("{}*", written.text.split(['$', '*']).next().unwrap_or_default()),
            Value::Unknown | Value::Placeholder => return [patterns, vec![ANY_WORDS.into()]].concat(),
        });
    }
    patterns
}
