//! The name of a Secret or a ServiceAccount. Authors paste the credential itself into such fields, too.

use std::fmt;

use deputy_patterns::credentials::{self, HIDDEN};
use deputy_workload::{Field, Workload, can_be_name};

use crate::text::quoted;

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub text: &'a str,
    is_hidden: bool,
}

impl<'a> Name<'a> {
    pub fn of(field: Field<'a>, workload: &Workload) -> Self {
        let is_name = can_be_name(field.text) || workload.placeholders.are_in(field.text);
        Self { text: field.text, is_hidden: !is_name || workload.may_be_literal(field) }
    }

    /// `None` if it may be a credential.
    pub fn shown(self) -> Option<&'a str> {
        if self.is_hidden { None } else { Some(self.text) }
    }
}

/// In quotes, if it is shown.
impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.shown() {
            Some(text) => f.write_str(&quoted(text)),
            None => f.write_str(HIDDEN),
        }
    }
}

/// An image in quotes, without the password that some write before its registry.
pub fn quoted_image(image: &str) -> String {
    /// No valid reference is longer.
    const MAX_SEARCHED_BYTES: usize = 1024;
    if image.len() <= MAX_SEARCHED_BYTES {
        return quoted(&credentials::mask_urls(image));
    }
    // Thousands of violations can name one image, so it isn't searched. A password would follow a colon.
    let start = image.get(..image.floor_char_boundary(MAX_SEARCHED_BYTES)).unwrap_or_default();
    match start.split_once(':') {
        Some((before, _)) => quoted(&format!("{before}…")),
        None => quoted(start),
    }
}

/// Text that may be a URL, but needn't parse: without all before an `@`, and without its query.
pub fn without_credentials(text: &str) -> String {
    const MAX_SEARCHED_BYTES: usize = 1024;
    let query = text.find(['?', '#']).unwrap_or(text.len());
    let start = match text.rfind('@') {
        Some(at) if at > query => return HIDDEN.into(),
        Some(at) => at + 1,
        None => 0,
    };
    let kept = text.get(start..query).unwrap_or_default();
    credentials::mask_urls(kept.get(..kept.floor_char_boundary(MAX_SEARCHED_BYTES)).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_password_is_hidden_however_far_off_its_end_is() {
        let image = format!("bot:{}@registry.example.com/a", "p".repeat(5_000));
        assert_eq!(super::quoted_image(&image), "\"bot…\"");
    }
}
