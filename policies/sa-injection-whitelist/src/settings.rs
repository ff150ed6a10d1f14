use deputy_patterns::{Globs, Patterns, glob};
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// Empty means no ServiceAccount but `default`.
    pub(crate) allow: Patterns<Rule>,
    /// A SidecarSet's ServiceAccount must exist in every namespace that it selects.
    #[serde(default = "on")]
    pub(crate) require_existing: bool,
    /// Kinds whose operator uses its own rights when no ServiceAccount is named: `Kind` or `group/Kind`.
    #[serde(default)]
    pub(crate) require_named: Globs,
}

fn on() -> bool {
    true
}

deputy_core::scoped_rule! {
    pub struct Rule {
        #[serde(default)]
        pub(crate) service_accounts: Globs,
        /// The Secrets that a SidecarSet may reference, since any may be a token.
        #[serde(default)]
        pub(crate) secrets: Globs,
        /// A SidecarSet may take the credentials of the pods that it lands in.
        #[serde(default)]
        pub(crate) host_token: bool,
    }
}

pub fn lists(patterns: &Globs, name: &str) -> bool {
    patterns.0.iter().any(|pattern| glob::matches_reference(pattern.as_str(), name))
}
