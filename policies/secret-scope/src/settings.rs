use deputy_core::Verb;
use deputy_json::Mismatch;
use deputy_patterns::variable::{self, NAME, NAMESPACE};
use deputy_patterns::{Globs, ImagePattern, Patterns};
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// Empty means no Secrets.
    pub allow: Patterns<Rule>,
    /// Pull secrets are judged only when this is set.
    pub pull_secrets: Option<Globs>,
}

deputy_core::scoped_rule! {
    pub struct Rule {
        /// Names of Secrets. `${name}` is the resource's own name, and `${namespace}` its namespace.
        pub secrets: Globs,
        /// Every container that can read the Secret must run one of these.
        pub images: Option<Patterns<ImagePattern>>,
        /// Only where RBAC gives the requester this verb on that Secret.
        pub if_requester_may: Option<Verb>,
    }
}

impl Settings {
    /// No Secret has a `$` in its name, so any other is a misspelt variable.
    pub(crate) fn check_variables(&self) -> Result<(), Mismatch> {
        let has_another = |pattern: &&str| {
            variable::is_in(pattern) && variable::is_in(&pattern.replace(NAME, "x").replace(NAMESPACE, "x"))
        };
        let check = |patterns: &Globs| match patterns.0.iter().map(|glob| glob.as_str()).find(has_another) {
            Some(pattern) => {
                Err(Mismatch::new(format!("\"{pattern}\" has a variable other than {NAME} and {NAMESPACE}")))
            }
            None => Ok(()),
        };
        for (position, rule) in self.allow.iter().enumerate() {
            check(&rule.secrets).map_err(|error| error.under(&format!("allow[{position}].secrets")))?;
        }
        self.pull_secrets.iter().try_for_each(check).map_err(|error| error.under("pullSecrets"))
    }
}
