//! Kinds that are declared in the settings.

use deputy_json::Type;
use serde::Deserialize;

use crate::leaves::{ACCOUNT, COMMAND, IMAGE, SECRET};
use crate::parts::{CONTAINER, POD_SPEC, POD_TEMPLATE};
use crate::shape::Shape::{Container, Merged};
use crate::shape::{Concerns, Merge, Shape, judged};

/// Where a kind that isn't built in keeps its workload. In a path, `[]` is every item and `*` every map value.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CustomResource {
    pub group: String,
    pub kind: String,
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

/// Some operators take a command as one string.
static COMMAND_OR_WORD: Shape = judged(Concerns::COMMANDS, "command", |reader, value| match value.type_of() {
    Type::String => reader
        .in_container(|container| container.command = value.as_str().filter(|word| !word.is_empty()).and(Some(value))),
    _ => reader.walk(&COMMAND, value),
});

static LONE_IMAGE: Shape = Container(&IMAGE);
/// Nothing says which image it is for, so it runs under all.
static LONE_COMMAND: Shape = Merged(Merge::Defaults, &Container(&COMMAND_OR_WORD));

impl CustomResource {
    pub fn has_pods(&self) -> bool {
        !(self.pod_templates.is_empty() && self.pod_specs.is_empty())
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = (&str, &'static Shape)> {
        let lists = [
            (&self.pod_templates, &POD_TEMPLATE),
            (&self.pod_specs, &POD_SPEC),
            (&self.containers, &CONTAINER),
            (&self.images, &LONE_IMAGE),
            (&self.commands, &LONE_COMMAND),
            (&self.secrets, &SECRET),
            (&self.service_accounts, &ACCOUNT),
        ];
        lists.into_iter().flat_map(|(paths, shape)| paths.iter().map(move |path| (path.0.as_str(), shape)))
    }
}
