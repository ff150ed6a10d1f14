//! Kinds that are declared in the settings.

use serde::Deserialize;

use crate::kind::Description;
use crate::leaves::{ACCOUNT, COMMAND_OR_WORD, IMAGE, SECRET, SENT_SECRET};
use crate::parts::{CONTAINER, POD_SPEC, POD_TEMPLATE};
use crate::shape::Shape::{Container, Merged};
use crate::shape::{Merge, Shape};

/// Where a kind that isn't built in keeps its workload. In a path, `[]` is every item and `*` every map value.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CustomResource {
    pub group: String,
    pub kind: String,
    /// The version that webhook rules name.
    version: Option<Name>,
    /// The resource that webhook rules name.
    plural: Option<Name>,
    scope: Option<ApiScope>,
    #[serde(default)]
    pod_templates: Vec<Path>,
    #[serde(default)]
    pod_specs: Vec<Path>,
    #[serde(default)]
    containers: Vec<Path>,
    #[serde(default)]
    images: Vec<Path>,
    #[serde(default)]
    commands: Vec<Path>,
    #[serde(default)]
    secrets: Vec<Path>,
    #[serde(default)]
    service_accounts: Vec<Path>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String")]
struct Path(String);

impl TryFrom<String> for Path {
    type Error = String;

    fn try_from(path: String) -> Result<Self, String> {
        if deputy_json::path::is_valid(&path) {
            return Ok(Self(path));
        }
        Err(format!("\"{path}\" is not a field path; write one like spec.roles.*.steps[].image"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
enum ApiScope {
    Namespaced,
    Cluster,
}

/// As in a CustomResourceDefinition.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String")]
struct Name(#[cfg_attr(feature = "schema", schemars(regex(pattern = "^[a-z0-9-]+$")))] String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
            return Ok(Self(name));
        }
        Err(format!("\"{name}\" is not a version or a plural; write it in lowercase, without the group"))
    }
}

static LONE_IMAGE: Shape = Container(&IMAGE);
/// Nothing says which image it is for, so it runs under all.
static LONE_COMMAND: Shape = Merged(Merge::Defaults, &Container(&COMMAND_OR_WORD));

impl CustomResource {
    /// The version and the plural are empty where the settings leave them out.
    pub fn description(&self) -> Description<'_> {
        let [version, plural] = [&self.version, &self.plural].map(|name| name.as_ref().map_or("", |name| &name.0));
        let is_cluster_scoped = self.scope == Some(ApiScope::Cluster);
        Description { group: &self.group, version, name: &self.kind, plural, is_cluster_scoped }
    }

    pub fn has_pods(&self) -> bool {
        !(self.pod_templates.is_empty() && self.pod_specs.is_empty())
    }

    pub(crate) fn runs_code(&self) -> bool {
        self.has_pods() || !(self.containers.is_empty() && self.images.is_empty() && self.commands.is_empty())
    }

    /// Where the kind runs no code, only the controller can read a Secret.
    pub(crate) fn fields(&self, runs_code: bool) -> impl Iterator<Item = (&str, &'static Shape)> {
        let lists = [
            (&self.pod_templates, &POD_TEMPLATE),
            (&self.pod_specs, &POD_SPEC),
            (&self.containers, &CONTAINER),
            (&self.images, &LONE_IMAGE),
            (&self.commands, &LONE_COMMAND),
            (&self.secrets, if runs_code { &SECRET } else { &SENT_SECRET }),
            (&self.service_accounts, &ACCOUNT),
        ];
        lists.into_iter().flat_map(|(paths, shape)| paths.iter().map(move |path| (path.0.as_str(), shape)))
    }
}
