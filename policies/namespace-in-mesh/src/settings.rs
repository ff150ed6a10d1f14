use deputy_patterns::{Globs, ImagePattern, Patterns};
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
