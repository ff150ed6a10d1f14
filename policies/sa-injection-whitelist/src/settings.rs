use deputy_core::Verb;
use deputy_json::Mismatch;
use deputy_patterns::{Globs, ImagePattern, Patterns};
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// Empty means no ServiceAccount but `default`.
    pub allow: Patterns<Rule>,
    /// A SidecarSet's ServiceAccount must exist in every namespace that it selects.
    #[serde(default = "on")]
    pub require_existing: bool,
    /// Kinds whose operator uses its own rights when no ServiceAccount is named: `Kind` or `group/Kind`.
    #[serde(default)]
    pub require_named: Globs,
}

fn on() -> bool {
    true
}

deputy_core::scoped_rule! {
    pub struct Rule {
        /// `${namespace}` is the resource's namespace.
        #[serde(default)]
        pub service_accounts: Globs,
        /// Every container that runs as the ServiceAccount must run one of these.
        pub images: Option<Patterns<ImagePattern>>,
        /// Only where RBAC gives the requester this verb on that ServiceAccount, or that Secret.
        pub if_requester_may: Option<Verb>,
        /// The Secrets that a SidecarSet may reference, since any may be a token.
        #[serde(default)]
        pub secrets: Globs,
        /// A SidecarSet may take the credentials of the pods that it lands in.
        #[serde(default)]
        pub host_token: bool,
        /// A kind in `requireNamed` may name no ServiceAccount, and so have the operator's own rights.
        #[serde(default)]
        pub as_operator: bool,
    }
}

impl Rule {
    pub(crate) fn terms(&self) -> (Option<&Patterns<ImagePattern>>, Option<&Verb>) {
        (self.images.as_ref(), self.if_requester_may.as_ref())
    }

    pub(crate) fn validate(&self) -> Result<(), Mismatch> {
        if self.host_token && self.if_requester_may.is_some() {
            return Err(Mismatch::new("ifRequesterMay has no object to ask about; give hostToken a rule of its own"));
        }
        if self.as_operator && self.if_requester_may.is_some() {
            return Err(Mismatch::new("ifRequesterMay has no object to ask about; give asOperator a rule of its own"));
        }
        Ok(())
    }
}
