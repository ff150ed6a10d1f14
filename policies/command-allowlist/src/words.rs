//! Matches a command against a rule, word by word.

use deputy_patterns::glob;
use deputy_workload::{Value, Word};

pub const ANY_WORDS: &str = "**";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    No,
    /// It depends on what the operator fills in.
    Maybe,
    Yes,
}

pub fn compare(patterns: &[String], words: &[Word]) -> Match {
    let (fixed, is_open) = match patterns.split_last() {
        Some((last, fixed)) if last == ANY_WORDS => (fixed, true),
        _ => (patterns, false),
    };
    // Tekton spreads an array parameter over any number of words.
    let may_spread = || words.iter().any(|word| word.value == Value::Placeholder && word.written.text.contains("[*]"));
    let by_count = match words.len() == fixed.len() || (is_open && words.len() > fixed.len()) {
        true => Match::Yes,
        false if !fixed.is_empty() && may_spread() => Match::Maybe,
        false => return Match::No,
    };
    let by_word = fixed.iter().zip(words).map(|(pattern, word)| match &word.value {
        Value::Known(text) if glob::matches(pattern, text) => Match::Yes,
        Value::Placeholder => Match::Maybe,
        _ => Match::No,
    });
    by_word.fold(by_count, Match::min)
}

/// For words that are written elsewhere, and could be any or none.
pub fn compare_unseen(patterns: &[String]) -> Match {
    if patterns == [ANY_WORDS] { Match::Yes } else { Match::Maybe }
}
