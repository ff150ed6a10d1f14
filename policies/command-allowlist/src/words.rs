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
    let by_count = if words.len() == fixed.len() || (is_open && words.len() > fixed.len()) {
        Match::Yes
    } else if !fixed.is_empty() && may_spread() {
        Match::Maybe
    } else {
        return Match::No;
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

/// For words of which any number, from one on, may be the command, and the rest its args.
pub fn compare_joined(command: &[String], args: &[String], words: &[Word]) -> Match {
    let is_open = |patterns: &[String]| patterns.last().is_some_and(|last| last == ANY_WORDS);
    let (fewest, most) = match (is_open(command), is_open(args)) {
        (false, _) => (command.len(), command.len()),
        (true, false) => (words.len().saturating_sub(args.len()), words.len().saturating_sub(args.len())),
        (true, true) => (command.len() - 1, words.len().saturating_sub(args.len() - 1)),
    };
    let splits = (fewest.max(1)..=most).filter_map(|count| words.split_at_checked(count));
    splits.map(|(first, rest)| compare(command, first).min(compare(args, rest))).max().unwrap_or(Match::No)
}
