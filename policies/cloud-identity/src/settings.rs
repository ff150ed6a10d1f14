use deputy_core::PatternRule;
use deputy_core::scope::Scope;
use deputy_json::Mismatch;
use deputy_patterns::{Glob, Globs, Patterns, variable};
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// Empty means no cloud roles.
    pub allow: Patterns<Entry>,
}

pub type Entry = deputy_core::Entry<Rule>;

deputy_core::scoped_rule! {
    pub struct Rule {
        /// Role ARNs or names, Google service accounts, or Azure client IDs.
        #[serde(default)]
        pub identities: Globs,
        /// The operator may use its own cloud credentials, where the resource names none.
        #[serde(default)]
        pub ambient: bool,
    }
}

impl PatternRule for Rule {
    type Pattern = Glob;
    const KEY: &'static str = "identities";

    fn patterns(&self) -> &[Glob] {
        &self.identities.0
    }

    fn rule_scope(&self) -> Scope<'_> {
        self.scope()
    }
}

impl Settings {
    pub(crate) fn check_variables(&self) -> Result<(), Mismatch> {
        for (position, entry) in self.allow.iter().enumerate() {
            for pattern in entry.patterns().iter().map(Glob::as_str) {
                if let Err(cause) = variable::check_only_namespace(pattern) {
                    return Err(Mismatch::new(format!("\"{pattern}\": {cause}")).under(&format!("allow[{position}]")));
                }
            }
        }
        Ok(())
    }
}
