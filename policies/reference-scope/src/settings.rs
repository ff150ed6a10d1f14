use deputy_core::Verb;
use deputy_json::Mismatch;
use deputy_patterns::{Globs, Patterns, variable};
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// Empty means the resource's own namespace alone.
    pub allow: Patterns<Rule>,
}

deputy_core::scoped_rule! {
    pub struct Rule {
        /// The namespaces that it may point into. Only `*` allows a value that means many.
        #[serde(default)]
        pub other_namespaces: Globs,
        /// The shared objects that it may name, as `Kind/name`.
        #[serde(default)]
        pub shared: Globs,
        /// The keys that it may use, where the shared object is a store. Absent means any.
        pub keys: Option<Globs>,
        /// The kinds of the manifests that the operator may create for it: `Kind` or `group/Kind`.
        #[serde(default)]
        pub embedded: Globs,
        /// Only where RBAC gives the requester this verb on the object that it points at.
        pub if_requester_may: Option<Verb>,
    }
}

impl Rule {
    pub(crate) fn validate(&self) -> Result<(), Mismatch> {
        let keys = self.keys.iter().flat_map(Globs::texts);
        for pattern in self.other_namespaces.texts().chain(self.shared.texts()).chain(keys) {
            variable::check_only_namespace(pattern)
                .map_err(|cause| Mismatch::new(format!("\"{pattern}\": {cause}")))?;
        }
        if let Some(pattern) = self.shared.texts().find(|&pattern| pattern != "*" && !pattern.contains('/')) {
            return Err(Mismatch::new(format!("\"{pattern}\" has no kind; write Kind/name")).under("shared"));
        }
        Ok(())
    }
}
