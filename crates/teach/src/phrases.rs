//! Finds phrases among words. Every field of every schema is put to the same lists, so each list is indexed once.

use std::cell::RefCell;
use std::ops::Range;

use fnv::FnvHashMap;

/// Separated by `|`.
pub type Phrases = &'static str;

type ByFirstWord = FnvHashMap<&'static str, Vec<&'static str>>;

thread_local! {
    /// By the address and length of the list.
    static INDEXES: RefCell<FnvHashMap<*const str, ByFirstWord>> = RefCell::default();
}

fn index(phrases: Phrases) -> ByFirstWord {
    let mut index = ByFirstWord::default();
    for phrase in phrases.split('|').filter(|phrase| !phrase.is_empty()) {
        index.entry(phrase.split(' ').next().unwrap_or(phrase)).or_default().push(phrase);
    }
    index
}

/// Where the first phrase starts that stands as whole words, in a wanted place. `words` has a space before and after each.
pub fn position(words: &str, phrases: Phrases, is_wanted: impl Fn(Range<usize>) -> bool) -> Option<usize> {
    INDEXES.with_borrow_mut(|indexes| {
        let (index, mut start) = (indexes.entry(phrases).or_insert_with(|| index(phrases)), 1);
        for (end, _) in words.bytes().enumerate().skip(1).filter(|&(_, byte)| byte == b' ') {
            for phrase in index.get(&words[start..end]).into_iter().flatten() {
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
