//! Kinds that are declared in the settings.

mod borrowed;
mod joined;
mod loose;
mod role;
mod search;

use std::collections::BTreeSet;

use deputy_json::Json;
use serde::Deserialize;

use crate::kind::Description;
use crate::reader::Reader;
use crate::shape::Concerns;
pub use borrowed::{AmbientCredentials, SharedObject};
pub use joined::{ImageParts, NamespacedName};
pub use role::Role;
pub(crate) use search::UNTYPED;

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
    namespaces: Vec<Path>,
    /// Label selectors for namespaces, and flags that mean all of them.
    #[serde(default)]
    all_namespaces: Vec<Path>,
    /// Objects that the operator creates: each a manifest, a list of them, or a text of YAML.
    #[serde(default)]
    manifests: Vec<Path>,
    #[serde(default)]
    addresses: Vec<Path>,
    /// Paths on the operator's disk, or the node's.
    #[serde(default)]
    files: Vec<Path>,
    /// Paths inside something of the author's, such as a repository.
    #[serde(default)]
    relative_files: Vec<Path>,
    #[serde(default)]
    cloud_identities: Vec<Path>,
    /// Code that the operator itself evaluates.
    #[serde(default)]
    operator_scripts: Vec<Path>,
    /// Each is a script if it does more than fill in values.
    #[serde(default)]
    templates: Vec<Path>,
    /// Each is a script unless it is plain.
    #[serde(default)]
    pasted_text: Vec<Path>,
    #[serde(default)]
    pub shared: Vec<SharedObject>,
    #[serde(default)]
    pub ambient_credentials: Vec<AmbientCredentials>,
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
            (Role::Namespaces, &self.namespaces),
            (Role::AllNamespaces, &self.all_namespaces),
            (Role::Manifests, &self.manifests),
            (Role::Addresses, &self.addresses),
            (Role::Files, &self.files),
            (Role::RelativeFiles, &self.relative_files),
            (Role::CloudIdentities, &self.cloud_identities),
            (Role::OperatorScripts, &self.operator_scripts),
            (Role::Templates, &self.templates),
            (Role::PastedText, &self.pasted_text),
        ];
        lists.into_iter().flat_map(|(role, paths)| paths.iter().map(move |path| (role, path.as_str())))
    }

    /// The concerns that it has a field for.
    pub fn carried(&self) -> Concerns {
        let mut concerns = Concerns::empty();
        for (role, _) in crate::cursor::fields(self) {
            concerns |= role.carried();
        }
        concerns
            .set(Concerns::IDENTITIES, concerns.contains(Concerns::IDENTITIES) || !self.ambient_credentials.is_empty());
        if self.references.iter().any(|reference| reference.kind.is_some() && reference.namespace.is_some()) {
            concerns |= Concerns::REFERENCES;
        }
        concerns
    }

    pub fn runs_code(&self) -> bool {
        !self.image_parts.is_empty() || self.paths().any(|(role, _)| role.runs_code())
    }
}

/// Reads an object along all that the settings say of its kind.
pub(crate) fn read<'a>(reader: &mut Reader<'a>, taught: &[&CustomResource], object: Json<'a>) {
    let version = object.text_at(&["apiVersion"]).rsplit('/').next().unwrap_or_default();
    let taught = || taught.iter().filter(|resource| resource.holds_in(version));
    let has_containers = !reader.found.runs_no_code && !reader.found.containers.is_empty();
    let runs_code = has_containers || taught().any(|resource| resource.runs_code());
    reader.found.runs_no_code = !runs_code;

    // Settings may have taught a kind before it had a pack, and no field should count twice.
    let declared: Vec<_> =
        reader.found.named_places().chain(reader.found.images.iter().map(|image| image.at)).collect();
    let is_declared: BTreeSet<_> = declared.iter().filter(|at| at.scalar().is_some()).map(|at| at.place()).collect();
    let containers = reader.found.containers.iter().filter_map(|container| container.at);
    let pods = reader.found.scopes.iter().skip(1).filter_map(|scope| scope.at);
    let volumes = reader.found.volumes.iter().map(|(_, volume)| volume.at);
    let wholes = containers.chain(pods).chain(volumes).map(|at| at.place()).collect();
    let mut fields =
        Fields { runs_code, declared: is_declared, declared_wholes: wholes, typed: Vec::new(), searched: Vec::new() };
    for resource in taught() {
        for (role, path) in resource.paths() {
            fields.read(reader, role, path, object);
        }
        resource.image_parts.iter().for_each(|parts| parts.read(reader, object, &mut fields.typed));
        resource.references.iter().for_each(|name| name.read(reader, object, &mut fields));
        resource.shared.iter().for_each(|shared| shared.read(reader, object, &fields));
        resource.ambient_credentials.iter().for_each(|ambient| ambient.read(reader, object));
    }
    if !fields.searched.is_empty() {
        fields.typed.extend(declared.into_iter().filter(|at| at.scalar().is_some() && !at.is_embedded()));
        search::within(reader, &fields.searched, &fields.typed);
    }
}

/// What the taught paths of one object have led to so far.
struct Fields<'a> {
    runs_code: bool,
    /// The places that its kind's declaration has read.
    declared: BTreeSet<(usize, u32)>,
    /// The same for its pods, containers, volumes and scripts.
    declared_wholes: BTreeSet<(usize, u32)>,
    typed: Vec<Json<'a>>,
    searched: Vec<Json<'a>>,
}

impl<'a> Fields<'a> {
    fn is_declared(&self, value: Json) -> bool {
        self.declared.contains(&value.place())
    }

    fn read(&mut self, reader: &mut Reader<'a>, role: Role, path: &str, object: Json<'a>) {
        // The keys beside it may say what is in that namespace.
        if role == Role::Namespaces
            && let Some(parent) = path.strip_suffix(".namespace")
        {
            return reader.visit(parent, Concerns::REFERENCES, object, &mut |reader, reference| {
                if reader.is(deputy_json::Type::Object, reference)
                    && let Some(namespace) = reference.get("namespace").filter(|&value| !self.is_declared(value))
                {
                    self.typed.push(namespace);
                    reader.read_object_reference(reference, "");
                }
            });
        }
        let accounts = reader.found.accounts.len();
        let mut is_declared = false;
        reader.visit(path, role.concerns(), object, &mut |reader, value| {
            if role == Role::Manifests
                && value.as_str().is_some()
                && let Some(text) = reader.text(value)
            {
                self.searched.extend(reader.open_manifests(text));
            } else if role.is_searched() {
                self.searched.push(value);
            } else if self.is_declared(value) && role.concerns() != Concerns::COMMANDS {
                is_declared = true;
            } else if self.declared_wholes.contains(&value.place()) && role.is_whole() {
                self.typed.push(value);
            } else {
                self.typed.push(value);
                reader.walk(role.shape(self.runs_code), value);
            }
        });
        if role == Role::ServiceAccounts && !is_declared {
            reader.note_account_field(path, accounts);
        }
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
