//! Lists of patterns or rules in the settings.

use serde::Deserialize;

use crate::image::Image;
use crate::image_pattern::ImagePattern;

/// Each request reads the settings anew, and tries each entry against each value.
pub const MAX_PATTERNS: usize = 10_000;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct Patterns<T>(Vec<T>);

impl<T> TryFrom<Vec<T>> for Patterns<T> {
    type Error = String;

    fn try_from(entries: Vec<T>) -> Result<Self, String> {
        if entries.len() > MAX_PATTERNS {
            return Err(format!("more than the limit of {MAX_PATTERNS} entries"));
        }
        Ok(Self(entries))
    }
}

impl<T> Default for Patterns<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<T> for Patterns<T> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<T> std::ops::Deref for Patterns<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl Patterns<ImagePattern> {
    pub fn allows(&self, image: &Image) -> bool {
        self.iter().any(|pattern| pattern.allows(image))
    }

    /// The same as `allows_in`, for a resource without a namespace.
    pub fn allows_reference(&self, reference: &str) -> bool {
        self.allows_in(reference, "")
    }

    /// A reference that doesn't parse is allowed by nothing.
    pub fn allows_in(&self, reference: &str, namespace: &str) -> bool {
        Image::parse(reference).is_ok_and(|image| self.iter().any(|pattern| pattern.allows_in(&image, namespace)))
    }
}

#[cfg(feature = "schema")]
impl<T: schemars::JsonSchema> schemars::JsonSchema for Patterns<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        Vec::<T>::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let mut schema = Vec::<T>::json_schema(generator);
        schema.insert("maxItems".into(), MAX_PATTERNS.into());
        schema
    }
}
