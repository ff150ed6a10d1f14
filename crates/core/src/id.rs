//! The policies by name. Code that treats them differently matches on this, so that a new one can't be forgotten.

use serde::Deserialize;

/// A module holds only its own policies, and its waivers may name any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum PolicyId {
    ImageAllowlist,
    CommandAllowlist,
    SecretScope,
    SaInjectionWhitelist,
    NamespaceInMesh,
    ExecutorRbac,
    ControllerSecretAccess,
    ReferenceScope,
    AddressAllowlist,
    FileAllowlist,
    CloudIdentity,
}

struct Names {
    module: &'static str,
    section: &'static str,
    list: Option<&'static str>,
}

impl PolicyId {
    pub const ALL: [Self; 11] = [
        Self::ImageAllowlist,
        Self::CommandAllowlist,
        Self::SecretScope,
        Self::SaInjectionWhitelist,
        Self::NamespaceInMesh,
        Self::ExecutorRbac,
        Self::ControllerSecretAccess,
        Self::ReferenceScope,
        Self::AddressAllowlist,
        Self::FileAllowlist,
        Self::CloudIdentity,
    ];

    fn names(self) -> Names {
        let (module, section, list) = match self {
            Self::ImageAllowlist => ("image-allowlist", "imageAllowlist", Some("images")),
            Self::CommandAllowlist => ("command-allowlist", "commandAllowlist", Some("commands")),
            Self::SecretScope => ("secret-scope", "secretScope", Some("secrets")),
            Self::SaInjectionWhitelist => ("sa-injection-whitelist", "saInjectionWhitelist", Some("serviceAccounts")),
            Self::NamespaceInMesh => ("namespace-in-mesh", "namespaceInMesh", None),
            Self::ExecutorRbac => ("executor-rbac", "executorRbac", None),
            Self::ControllerSecretAccess => ("controller-secret-access", "controllerSecretAccess", None),
            Self::ReferenceScope => ("reference-scope", "referenceScope", Some("references")),
            Self::AddressAllowlist => ("address-allowlist", "addressAllowlist", Some("addresses")),
            Self::FileAllowlist => ("file-allowlist", "fileAllowlist", Some("files")),
            Self::CloudIdentity => ("cloud-identity", "cloudIdentity", Some("identities")),
        };
        Names { module, section, list }
    }

    /// That of its module.
    pub fn name(self) -> &'static str {
        self.names().module
    }

    /// Its key in the combined module's settings.
    pub fn section(self) -> &'static str {
        self.names().section
    }

    /// The key of its rules in the `allow` of a preset or of the chart, if it is an allowlist.
    pub fn list(self) -> Option<&'static str> {
        self.names().list
    }

    /// Whether a preset that lacks it turns it on once the user has a rule for it.
    pub fn is_on_once_listed(self) -> bool {
        match self {
            Self::ReferenceScope | Self::AddressAllowlist | Self::FileAllowlist | Self::CloudIdentity => true,
            Self::ImageAllowlist | Self::CommandAllowlist | Self::SecretScope | Self::SaInjectionWhitelist => false,
            Self::NamespaceInMesh | Self::ExecutorRbac | Self::ControllerSecretAccess => false,
        }
    }

    /// Whether a Pod shows what it judges, so that a policy on Pods can be the backstop for a placeholder.
    pub fn shows_in_pods(self) -> bool {
        match self {
            Self::ReferenceScope | Self::AddressAllowlist | Self::CloudIdentity | Self::ControllerSecretAccess => false,
            Self::ImageAllowlist | Self::CommandAllowlist | Self::SecretScope | Self::SaInjectionWhitelist => true,
            Self::NamespaceInMesh | Self::ExecutorRbac | Self::FileAllowlist => true,
        }
    }

    /// Each allowlist, with its `list`.
    pub fn allowlists() -> impl Iterator<Item = (Self, &'static str)> {
        Self::ALL.into_iter().filter_map(|id| Some((id, id.list()?)))
    }
}
