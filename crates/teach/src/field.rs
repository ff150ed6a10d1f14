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

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.filter(|word| !word.is_empty()).fold(" ".into(), |text, word| text + &word + " ")
}

/// `serverCASecret` is `server ca secret`.
fn words_of_key(key: &str) -> impl Iterator<Item = String> {
    let (mut words, letters) = (vec![String::new()], key.as_bytes());
    for (position, letter) in key.char_indices() {
        let is_lower = |position: Option<usize>| {
            position.and_then(|at| letters.get(at)).is_some_and(|one| !one.is_ascii_uppercase())
        };
        let is_plural =
            letters.get(position + 1) == Some(&b's') && !letters.get(position + 2).is_some_and(u8::is_ascii_lowercase);
        let starts = letter.is_ascii_uppercase()
            && (is_lower(position.checked_sub(1)) || (is_lower(Some(position + 1)) && !is_plural));
        if starts || !letter.is_alphanumeric() {
            words.push(String::new());
        }
        words
            .last_mut()
            .into_iter()
            .for_each(|word| word.extend(letter.to_lowercase().filter(|one| one.is_alphanumeric())));
    }
    words.into_iter()
}

fn words_of_text(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric()).map(str::to_lowercase)
}

impl<'f> Field<'f> {
    pub fn new(key: &'f str, own: Schema<'f>) -> Self {
        let schema = own.items().unwrap_or(own);
        let text =
            [own.description(), schema.description()].into_iter().find(|text| !text.is_empty()).unwrap_or_default();
        let text = text.get(..text.floor_char_boundary(MAX_DESCRIPTION_BYTES)).unwrap_or_default();
        let text =
            text.trim_start_matches("Optional:").trim_start_matches("Optional.").trim_start().trim_start_matches('`');
        let repeats_key = text.get(..key.len()).is_some_and(|start| start.eq_ignore_ascii_case(key))
            && ["is", "are", "defines", "specifies", "holds", "contains", "represents", "references", "refers"]
                .iter()
                .any(|verb| {
                    words_of_text(text.get(key.len()..).unwrap_or_default()).find(|word| !word.is_empty()).as_deref()
                        == Some(verb)
                });
        let text = text.get(if repeats_key { key.len() } else { 0 }..).unwrap_or_default();
        let first = text.split(". ").next().unwrap_or_default().split(".\n").next().unwrap_or_default();
        Self {
            key,
            schema,
            is_list: own.items().is_some(),
            name: spaced(words_of_key(key)),
            first_sentence: spaced(words_of_text(first)).len(),
            description: spaced(words_of_text(text)),
            written: text,
        }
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
