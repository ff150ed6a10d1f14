use deputy_json::Mismatch;
use deputy_patterns::{Globs, ImagePattern, Patterns, variable};
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    pub(crate) mesh: MeshName,
    #[serde(default)]
    pub(crate) require: Level,
    /// Maistra: where the ServiceMeshMemberRoll is.
    #[serde(default = "istio_system")]
    pub(crate) control_plane_namespace: String,
    /// Maistra: members' pods need no opt-in.
    #[serde(default)]
    pub(crate) auto_inject: bool,
    /// Istio: the `istio.io/rev` values that exist.
    pub(crate) revisions: Option<Globs>,
    /// Inbound ports that may be taken off the proxy, besides its own.
    #[serde(default)]
    pub(crate) allow_excluded_ports: Patterns<u16>,
    /// What a real proxy container runs.
    pub(crate) proxy_images: Option<Patterns<ImagePattern>>,
    /// Judge only objects with such a direct owner: `Kind` or `group/Kind`.
    pub(crate) owned_by: Option<Globs>,
}

fn istio_system() -> String {
    "istio-system".into()
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum MeshName {
    Maistra,
    Istio,
    IstioAmbient,
    Linkerd,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The workload's inbound traffic will really pass a proxy.
    #[default]
    Proxy,
    /// The namespace is in the mesh, or the workload opts in or out explicitly.
    Membership,
}

impl Settings {
    pub(crate) fn check_values(&self) -> Result<(), Mismatch> {
        if self.control_plane_namespace.is_empty() {
            return Err(Mismatch::new("a namespace's name can't be empty").under("controlPlaneNamespace"));
        }
        if self.proxy_images.iter().any(|images| images.iter().any(|image| variable::is_in(image.as_str()))) {
            return Err(Mismatch::new("a mesh has one proxy for all, so these take no variable").under("proxyImages"));
        }
        // Either would switch the policy off without a word.
        let matches_nothing =
            |owners: &Globs| owners.is_empty() || owners.0.iter().any(|owner| owner.as_str().matches('/').count() > 1);
        if self.owned_by.as_ref().is_some_and(matches_nothing) {
            return Err(
                Mismatch::new("list owners as Kind or group/Kind, without a version, or leave it out").under("ownedBy")
            );
        }
        Ok(())
    }
}
