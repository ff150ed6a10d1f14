use deputy_core::PatternRule;
use deputy_core::scope::Scope;
use deputy_patterns::{AddressPattern, Patterns};
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// Empty means no addresses.
    pub allow: Patterns<Entry>,
    /// Hosts or ranges. Wins over `allow`.
    #[serde(default)]
    pub deny: Patterns<AddressPattern>,
}

pub type Entry = deputy_core::Entry<Rule>;

deputy_core::scoped_rule! {
    pub struct Rule {
        pub addresses: Patterns<AddressPattern>,
    }
}

impl PatternRule for Rule {
    type Pattern = AddressPattern;
    const KEY: &'static str = "addresses";

    fn patterns(&self) -> &[AddressPattern] {
        &self.addresses
    }

    fn rule_scope(&self) -> Scope<'_> {
        self.scope()
    }
}
