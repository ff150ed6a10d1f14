//! Kinds that are declared in the settings.

mod joined;
mod loose;
mod role;
mod search;

use deputy_json::Json;
use serde::Deserialize;

use crate::kind::Description;
use crate::reader::Reader;
pub use joined::{ImageParts, NamespacedName};
pub use role::Role;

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
    /// These paths hold only in these versions.
    in_versions: Option<Vec<Name>>,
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
    /// Fields that hold a Secret's name or the credential itself. No output shows their values.
    #[serde(default)]
    possible_secrets: Vec<Path>,
    #[serde(default)]
    service_accounts: Vec<Path>,
    /// Images behind `docker://` or `oci://`. A value with another scheme is no image.
    #[serde(default)]
    image_urls: Vec<Path>,
    #[serde(default)]
    args: Vec<Path>,
    #[serde(default)]
    scripts: Vec<Path>,
    /// Lists like a container's `env`, or maps of names to values.
    #[serde(default)]
    env: Vec<Path>,
    #[serde(default)]
    volumes: Vec<Path>,
    #[serde(default)]
    pull_secrets: Vec<Path>,
    /// Searched for containers, pod specs and whole resources.
    #[serde(default)]
    untyped: Vec<Path>,
    #[serde(default)]
    pub image_parts: Vec<ImageParts>,
    #[serde(default)]
    pub references: Vec<NamespacedName>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String")]
pub struct Path(String);

impl Path {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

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

    pub fn holds_in(&self, version: &str) -> bool {
        self.in_versions.as_ref().is_none_or(|versions| versions.iter().any(|own| own.0 == version))
    }

    pub fn paths(&self) -> impl Iterator<Item = (Role, &str)> {
        let lists = [
            (Role::PodTemplates, &self.pod_templates),
            (Role::PodSpecs, &self.pod_specs),
            (Role::Containers, &self.containers),
            (Role::Images, &self.images),
            (Role::ImageUrls, &self.image_urls),
            (Role::Commands, &self.commands),
            (Role::Args, &self.args),
            (Role::Scripts, &self.scripts),
            (Role::Env, &self.env),
            (Role::Volumes, &self.volumes),
            (Role::Secrets, &self.secrets),
            (Role::PossibleSecrets, &self.possible_secrets),
            (Role::PullSecrets, &self.pull_secrets),
            (Role::ServiceAccounts, &self.service_accounts),
            (Role::Untyped, &self.untyped),
        ];
        lists.into_iter().flat_map(|(role, paths)| paths.iter().map(move |path| (role, path.as_str())))
    }

    fn runs_code(&self) -> bool {
        !self.image_parts.is_empty() || self.paths().any(|(role, _)| role.runs_code())
    }
}

/// Reads an object along all that the settings say of its kind.
pub(crate) fn read<'a>(reader: &mut Reader<'a>, taught: &[&CustomResource], object: Json<'a>) {
    let version = object.text_at(&["apiVersion"]).rsplit('/').next().unwrap_or_default();
    let taught = || taught.iter().filter(|resource| resource.holds_in(version));
    let runs_code = !reader.found.containers.is_empty() || taught().any(|resource| resource.runs_code());
    reader.found.runs_no_code = !runs_code;
    let (mut typed, mut untyped) = (Vec::new(), Vec::new());
    for resource in taught() {
        for (role, path) in resource.paths() {
            let (shape, accounts) = (role.shape(runs_code), reader.found.accounts.len());
            reader.visit(path, role.concerns(), object, &mut |reader, value| {
                if role == Role::Untyped { &mut untyped } else { &mut typed }.push(value);
                reader.walk(shape, value);
            });
            if role == Role::ServiceAccounts {
                reader.note_account_field(path, accounts);
            }
        }
        resource.image_parts.iter().for_each(|parts| parts.read(reader, object, &mut typed));
        resource.references.iter().for_each(|name| name.read(reader, object, runs_code, &mut typed));
    }
    if !untyped.is_empty() {
        search::within(reader, &untyped, &typed);
    }
}

impl Reader<'_> {
    /// Of a kind's ServiceAccounts, its operator acts as the one nearest the top. The others are for parts of its work.
    fn note_account_field(&mut self, path: &str, accounts_before: usize) {
        let depth = |path: &str| path.matches(['.', '[']).count();
        let is_named = self.found.accounts.len() > accounts_before;
        match &mut self.found.main_account {
            Some((main, was_named)) if depth(main) <= depth(path) => {
                *was_named |= is_named && depth(main) == depth(path)
            }
            other => *other = Some((path.into(), is_named)),
        }
    }
}
