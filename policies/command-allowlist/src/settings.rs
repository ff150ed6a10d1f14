use deputy_json::Mismatch;
use deputy_patterns::{Globs, ImagePattern, Patterns};
use serde::Deserialize;

use crate::words::ANY_WORDS;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// Empty means that every image runs its own entrypoint.
    pub allow: Patterns<Rule>,
    /// Words that no command or args may have. Wins over `allow`.
    #[serde(default)]
    pub deny_args: Globs,
    /// Names that `env` may not set.
    #[serde(default)]
    pub deny_env: Globs,
    /// If set, the only flags that a word may be, up to its `=`, besides those that a rule spells out.
    pub allow_flags: Option<Globs>,
    /// If set, the only names that `env` may set.
    pub allow_env: Option<Globs>,
    /// In the Pods that these users write, Tekton's wrapper is looked through.
    pub tekton_controllers: Option<Globs>,
}

deputy_core::scoped_rule! {
    pub struct Rule {
        /// Only in these images. An image that the operator fills in matches.
        pub images: Option<Patterns<ImagePattern>>,
        /// A glob for each word; a last `**` is any further words. Without it, there must be no command.
        #[serde(default)]
        pub command: Vec<String>,
        /// Like `command`.
        #[serde(default)]
        pub args: Vec<String>,
        /// Allows an inline script.
        #[serde(default)]
        pub script: bool,
    }
}

impl Rule {
    pub(crate) fn validate(&self) -> Result<(), Mismatch> {
        for (key, words) in [("command", &self.command), ("args", &self.args)] {
            if words.iter().rev().skip(1).any(|word| word == ANY_WORDS) {
                return Err(Mismatch::new("\"**\" must be the last word; write \"*\" for any one word").under(key));
            }
        }
        Ok(())
    }
}
