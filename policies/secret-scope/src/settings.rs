use deputy_json::Mismatch;
use deputy_patterns::{Globs, ImagePattern, Patterns, glob};
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// Empty means no Secrets.
    pub(crate) allow: Patterns<Rule>,
    /// Pull secrets are judged only when this is set.
    pub(crate) pull_secrets: Option<Globs>,
}

deputy_core::scoped_rule! {
    pub struct Rule {
        /// Names of Secrets. `${name}` is the resource's own name.
        pub(crate) secrets: Globs,
        /// Every container that can read the Secret must run one of these.
        pub(crate) images: Option<Patterns<ImagePattern>>,
    }
}

const OWN_NAME: &str = "${name}";

fn has_variable(text: &str) -> bool {
    text.bytes().any(|byte| byte == b'$')
}

pub fn lists(patterns: &Globs, secret: &str, own_name: &str) -> bool {
    patterns.0.iter().any(|pattern| match pattern.as_str() {
        plain if !has_variable(plain) => glob::matches_reference(plain, secret),
        // An empty name, or a star in it, would widen the pattern.
        _ if own_name.is_empty() || own_name.len() > secret.len() || own_name.contains('*') => false,
        template => glob::matches_reference(&template.replace(OWN_NAME, own_name), secret),
    })
}

impl Settings {
    /// No Secret has a `$` in its name, so any other is a misspelt `${name}`.
    pub(crate) fn check_variables(&self) -> Result<(), Mismatch> {
        let mut patterns =
            self.allow.iter().map(|rule| &rule.secrets).chain(&self.pull_secrets).flat_map(|globs| globs.0.iter());
        match patterns
            .find(|pattern| has_variable(pattern.as_str()) && pattern.as_str().split(OWN_NAME).any(has_variable))
        {
            Some(pattern) => {
                Err(Mismatch::new(format!("\"{}\" has a variable other than {OWN_NAME}", pattern.as_str())))
            }
            None => Ok(()),
        }
    }
}
