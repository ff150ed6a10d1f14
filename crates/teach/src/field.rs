//! A field's name and description, as words.

use deputy_manifests::crd::Schema;

use crate::phrases::{self, Phrases};

/// Descriptions say what a field is at their start.
const MAX_DESCRIPTION_BYTES: usize = 400;

pub(super) struct Field<'f> {
    pub key: &'f str,
    /// Of an item, for a list.
    pub schema: Schema<'f>,
    pub is_list: bool,
    /// The key's words, in lowercase, with a space before and after each.
    name: String,
    /// The description's, without the field's own name at its start.
    description: String,
    /// How much of that is the first sentence.
    first_sentence: usize,
    /// The description, with its punctuation.
    written: &'f str,
}

/// `serverCASecret` is ` server ca secret `.
fn words_of_key(key: &str) -> String {
    let letters = key.as_bytes();
    let is_lower = |position: usize| letters.get(position).is_some_and(|one| !one.is_ascii_uppercase());
    let (mut words, mut start) = (String::from(" "), 0);
    for position in (1..key.len()).filter(|&position| letters[position].is_ascii_uppercase()) {
        // The last capital of `URLs` starts no word.
        let is_plural =
            letters.get(position + 1) == Some(&b's') && !letters.get(position + 2).is_some_and(u8::is_ascii_lowercase);
        if is_lower(position - 1) || (is_lower(position + 1) && !is_plural) {
            push_words(&mut words, &key[start..position]);
            start = position;
        }
    }
    push_words(&mut words, &key[start..]);
    words
}

pub(super) fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// In lowercase, with a space after each.
fn push_words(words: &mut String, text: &str) {
    let start = words.len();
    words.reserve(text.len() + 1);
    for word in words_in(text) {
        words.push_str(word);
        words.push(' ');
    }
    words[start..].make_ascii_lowercase();
}

/// Go's comments start with the field's name, which says nothing new.
fn without_key<'t>(text: &'t str, key: &str) -> &'t str {
    const VERBS: [&str; 9] =
        ["is", "are", "defines", "specifies", "holds", "contains", "represents", "references", "refers"];
    let Some((start, rest)) = text.split_at_checked(key.len()) else { return text };
    let is_verb = |word: &str| VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(word));
    if start.eq_ignore_ascii_case(key) && words_in(rest).next().is_some_and(is_verb) { rest } else { text }
}

fn end_of_first_sentence(text: &str) -> usize {
    let mut dots = text.match_indices('.').map(|(position, _)| position);
    dots.find(|position| text[position + 1..].starts_with([' ', '\n'])).unwrap_or(text.len())
}

impl<'f> Field<'f> {
    pub fn new(key: &'f str, own: Schema<'f>) -> Self {
        let items = own.items();
        let text = match (own.description(), items) {
            ("", Some(items)) => items.description(),
            (text, _) => text,
        };
        let text = &text[..text.floor_char_boundary(MAX_DESCRIPTION_BYTES)];
        let text =
            text.trim_start_matches("Optional:").trim_start_matches("Optional.").trim_start().trim_start_matches('`');
        let written = without_key(text, key);

        let (first, rest) = written.split_at(end_of_first_sentence(written));
        let mut description = String::from(" ");
        push_words(&mut description, first);
        let first_sentence = description.len();
        push_words(&mut description, rest);
        let (schema, is_list) = (items.unwrap_or(own), items.is_some());
        Self { key, schema, is_list, name: words_of_key(key), description, first_sentence, written }
    }

    /// The same, for the values of a map.
    pub fn for_values(&self, values: Schema<'f>) -> Self {
        let (name, description) = (self.name.clone(), self.description.clone());
        Self { schema: values.items().unwrap_or(values), name, description, ..*self }
    }

    pub fn words(&self) -> Vec<&str> {
        self.name.split_whitespace().collect()
    }

    pub fn is_named(&self, phrases: Phrases) -> bool {
        phrases::position(&self.name, phrases, |at| at == (1..self.name.len() - 1)).is_some()
    }

    pub fn name_has(&self, phrases: Phrases) -> bool {
        position_in(&self.name, phrases).is_some()
    }

    pub fn name_ends(&self, phrases: Phrases) -> bool {
        phrases::position(&self.name, phrases, |at| at.end == self.name.len() - 1).is_some()
    }

    pub fn is_map(&self) -> bool {
        self.schema.values().is_some()
    }

    pub fn is_described(&self) -> bool {
        self.description.len() > 1
    }

    pub fn says(&self, phrases: Phrases) -> bool {
        position_in(&self.description, phrases).is_some()
    }

    /// Whether the first sentence has one of `phrases`, with none of `rivals` before it.
    pub fn is_about(&self, phrases: Phrases, rivals: Phrases) -> bool {
        let sentence = self.description.get(..self.first_sentence).unwrap_or(&self.description);
        position_in(sentence, phrases).is_some_and(|own| position_in(sentence, rivals).is_none_or(|rival| own <= rival))
    }

    /// Whether its description has one of these among its first few words.
    pub fn starts_with_any(&self, phrases: Phrases) -> bool {
        position_in(&self.description, phrases).is_some_and(|position| position < 30)
    }

    pub fn has_example_url(&self) -> bool {
        let mut before_urls = self.written.split("://").take(self.written.matches("://").count());
        before_urls.any(|before| ["e.g", "xample", "such as", "like ", "ormat"].iter().any(|cue| before.contains(cue)))
    }

    /// Whether its description says that it is an image behind a scheme.
    pub fn has_image_scheme(&self) -> bool {
        self.written.contains("docker://") || self.written.contains("oci://")
    }

    /// For a comment.
    pub fn summary(&self) -> String {
        let words: Vec<_> =
            self.description.get(..self.first_sentence).unwrap_or_default().split_whitespace().take(14).collect();
        words.join(" ")
    }
}

fn position_in(words: &str, phrases: Phrases) -> Option<usize> {
    phrases::position(words, phrases, |_| true)
}
