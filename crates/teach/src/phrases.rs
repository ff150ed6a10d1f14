//! Finds phrases among words. Every field of every schema is put to the same lists, so each list is indexed once.

use std::cell::RefCell;
use std::ops::Range;

use fnv::FnvHashMap;

/// Separated by `|`.
pub type Phrases = &'static str;

/// A list's phrases, by the low bits of their first byte.
type ByInitial = [Vec<&'static str>; 32];

thread_local! {
    /// By the address and length of the list.
    static INDEXES: RefCell<FnvHashMap<*const str, ByInitial>> = RefCell::default();
}

fn initial_of(text: &str) -> usize {
    text.bytes().next().map_or(0, |byte| usize::from(byte % 32))
}

fn index(phrases: Phrases) -> ByInitial {
    let mut index = ByInitial::default();
    for phrase in phrases.split('|').filter(|phrase| !phrase.is_empty()) {
        index[initial_of(phrase)].push(phrase);
    }
    index
}

/// Where the first phrase starts that stands as whole words, in a wanted place. `words` has a space before and after each.
pub fn position(words: &str, phrases: Phrases, is_wanted: impl Fn(Range<usize>) -> bool) -> Option<usize> {
    INDEXES.with_borrow_mut(|indexes| {
        let (index, mut start) = (indexes.entry(phrases).or_insert_with(|| index(phrases)), 1);
        for (end, _) in words.bytes().enumerate().skip(1).filter(|&(_, byte)| byte == b' ') {
            for phrase in &index[initial_of(&words[start..])] {
                let is_whole = words[start..].strip_prefix(phrase).is_some_and(|rest| rest.starts_with(' '));
                if is_whole && is_wanted(start..start + phrase.len()) {
                    return Some(start);
                }
            }
            start = end + 1;
        }
        None
    })
}
