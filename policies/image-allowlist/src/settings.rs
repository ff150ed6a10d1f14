use deputy_core::PatternRule;
use deputy_core::scope::Scope;
use deputy_patterns::{ImagePattern, Patterns};
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// The images that may run.
    pub allow: Patterns<Entry>,
    /// Wins over `allow`.
    #[serde(default)]
    pub deny: Patterns<ImagePattern>,
    /// Every image must be pinned to a digest.
    #[serde(default)]
    pub require_digest: bool,
}

pub type Entry = deputy_core::Entry<Rule>;

deputy_core::scoped_rule! {
    pub struct Rule {
        pub images: Patterns<ImagePattern>,
    }
}

impl PatternRule for Rule {
    type Pattern = ImagePattern;
    const KEY: &'static str = "images";

    fn patterns(&self) -> &[ImagePattern] {
        &self.images
    }

    fn rule_scope(&self) -> Scope<'_> {
        self.scope()
    }
}
