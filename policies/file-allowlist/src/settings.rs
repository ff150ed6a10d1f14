use deputy_core::PatternRule;
use deputy_core::scope::Scope;
use deputy_patterns::{FilePattern, Patterns};
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// Empty means no files.
    pub allow: Patterns<Entry>,
}

pub type Entry = deputy_core::Entry<Rule>;

deputy_core::scoped_rule! {
    pub struct Rule {
        pub files: Patterns<FilePattern>,
    }
}

impl PatternRule for Rule {
    type Pattern = FilePattern;
    const KEY: &'static str = "files";

    fn patterns(&self) -> &[FilePattern] {
        &self.files
    }

    fn rule_scope(&self) -> Scope<'_> {
        self.scope()
    }
}
