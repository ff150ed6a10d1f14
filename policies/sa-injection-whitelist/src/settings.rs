use deputy_core::Verb;
use deputy_json::Mismatch;
use deputy_patterns::{Globs, ImagePattern, Patterns};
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
        /// `${namespace}` is the resource's namespace.
        #[serde(default)]
        pub(crate) service_accounts: Globs,
        /// Every container that runs as the ServiceAccount must run one of these.
        pub(crate) images: Option<Patterns<ImagePattern>>,
        /// Only where RBAC gives the requester this verb on that ServiceAccount, or that Secret.
        pub(crate) if_requester_may: Option<Verb>,
        /// The Secrets that a SidecarSet may reference, since any may be a token.
        #[serde(default)]
        pub(crate) secrets: Globs,
        /// A SidecarSet may take the credentials of the pods that it lands in.
        #[serde(default)]
        pub(crate) host_token: bool,
    }
}

impl Rule {
    pub(crate) fn terms(&self) -> (Option<&Patterns<ImagePattern>>, Option<&Verb>) {
        (self.images.as_ref(), self.if_requester_may.as_ref())
    }

    pub(crate) fn validate(&self) -> Result<(), Mismatch> {
        match self.host_token && self.if_requester_may.is_some() {
            true => Err(Mismatch::new("ifRequesterMay has no object to ask about; give hostToken a rule of its own")),
            false => Ok(()),
        }
    }
}
