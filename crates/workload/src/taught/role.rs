//! What a taught path can lead to.

use super::loose;
use crate::container_set::ContainerSet;
use crate::leaves::{ACCOUNT, COMMAND_OR_WORD, IMAGE, PULL_SECRET, SCRIPT, SECRET, SENT_SECRET};
use crate::lent::leaves as lent;
use crate::lent::text::{ANY_TEMPLATE, OPERATOR_SCRIPT, PASTED_TEXT};
use crate::name::can_be_name;
use crate::parts::{NO_WORKLOAD, POD_SPEC, POD_TEMPLATE, VOLUME};
use crate::shape::Shape::{self, Container, Merged, ReadBy};
use crate::shape::{Concerns, Merge, judged};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    PodTemplates,
    PodSpecs,
    Containers,
    Images,
    ImageUrls,
    Commands,
    Args,
    Scripts,
    Env,
    Volumes,
    Secrets,
    PossibleSecrets,
    PullSecrets,
    ServiceAccounts,
    Untyped,
    Namespaces,
    AllNamespaces,
    Shared,
    Manifests,
    Addresses,
    Files,
    RelativeFiles,
    CloudIdentities,
    OperatorScripts,
    Templates,
    PastedText,
}

static LONE_IMAGE: Shape = Container(&IMAGE);
// Nothing says which container these are for, so they count for all.
static LONE_COMMAND: Shape = Merged(Merge::Defaults, &Container(&COMMAND_OR_WORD));
static LONE_ARGS: Shape = Merged(Merge::Defaults, &Container(&loose::ARGS));
static LONE_SCRIPT: Shape = Merged(Merge::Defaults, &Container(&SCRIPT));
static LONE_ENV: Shape = Merged(Merge::Defaults, &Container(&ReadBy(ContainerSet::All, &loose::ENV)));
static LONE_VOLUME: Shape = Merged(Merge::Defaults, &VOLUME);

/// A value that can't be a name is the credential itself, and reads no Secret.
static POSSIBLE_SECRET: Shape = judged(Concerns::SECRETS, "Secret", |reader, value| {
    if reader.text(value).is_some_and(|name| can_be_name(name.text)) {
        reader.found.possible_literals.insert(value.place());
        reader.walk(Role::Secrets.shape(!reader.found.runs_no_code), value);
    }
});

impl Role {
    pub const ALL: [Self; 26] = [
        Self::PodTemplates,
        Self::PodSpecs,
        Self::Containers,
        Self::Images,
        Self::ImageUrls,
        Self::Commands,
        Self::Args,
        Self::Scripts,
        Self::Env,
        Self::Volumes,
        Self::Secrets,
        Self::PossibleSecrets,
        Self::PullSecrets,
        Self::ServiceAccounts,
        Self::Untyped,
        Self::Namespaces,
        Self::AllNamespaces,
        Self::Shared,
        Self::Manifests,
        Self::Addresses,
        Self::Files,
        Self::RelativeFiles,
        Self::CloudIdentities,
        Self::OperatorScripts,
        Self::Templates,
        Self::PastedText,
    ];

    /// Its list in `customResources`.
    pub fn key(self) -> String {
        let name = format!("{self:?}");
        name.char_indices()
            .map(|(position, letter)| if position == 0 { letter.to_ascii_lowercase() } else { letter })
            .collect()
    }

    pub(super) fn runs_code(self) -> bool {
        match self {
            Self::PodTemplates | Self::PodSpecs | Self::Containers | Self::Images | Self::ImageUrls => true,
            Self::Commands | Self::Args | Self::Scripts | Self::Env | Self::Volumes => true,
            Self::Secrets | Self::PossibleSecrets | Self::PullSecrets | Self::ServiceAccounts | Self::Untyped => false,
            Self::Namespaces | Self::AllNamespaces | Self::Shared | Self::Manifests | Self::Addresses => false,
            Self::Files | Self::RelativeFiles | Self::CloudIdentities => false,
            Self::OperatorScripts | Self::Templates | Self::PastedText => false,
        }
    }

    /// Whether it is a pod, a container, a volume or a script, and no part of one.
    pub(super) fn is_whole(self) -> bool {
        let is_script = matches!(self, Self::OperatorScripts | Self::Templates | Self::PastedText);
        is_script || matches!(self, Self::PodTemplates | Self::PodSpecs | Self::Containers | Self::Volumes)
    }

    /// Whether it is looked through once all else has been read.
    pub fn is_searched(self) -> bool {
        matches!(self, Self::Untyped | Self::Manifests)
    }

    /// Where a kind runs no code, only the controller can read a Secret.
    pub(crate) fn shape(self, runs_code: bool) -> &'static Shape {
        match self {
            Self::PodTemplates => &POD_TEMPLATE,
            Self::PodSpecs => &POD_SPEC,
            Self::Containers => &loose::CONTAINER,
            Self::Images => &LONE_IMAGE,
            Self::ImageUrls => &loose::IMAGE_URL,
            Self::Commands => &LONE_COMMAND,
            Self::Args => &LONE_ARGS,
            Self::Scripts => &LONE_SCRIPT,
            Self::Env => &LONE_ENV,
            Self::Volumes => &LONE_VOLUME,
            Self::Secrets if runs_code => &SECRET,
            Self::Secrets => &SENT_SECRET,
            Self::PossibleSecrets => &POSSIBLE_SECRET,
            Self::PullSecrets => &PULL_SECRET,
            Self::ServiceAccounts => &ACCOUNT,
            Self::Untyped | Self::Manifests => &NO_WORKLOAD,
            Self::Namespaces => &lent::NAMESPACE,
            Self::AllNamespaces => &lent::ALL_NAMESPACES,
            Self::Shared => &lent::SHARED_REFERENCE,
            Self::Addresses => &lent::ADDRESS,
            Self::Files => &lent::FILE,
            Self::RelativeFiles => &lent::RELATIVE_FILE,
            Self::CloudIdentities => &lent::CLOUD_IDENTITY,
            Self::OperatorScripts => &OPERATOR_SCRIPT,
            Self::Templates => &ANY_TEMPLATE,
            Self::PastedText => &PASTED_TEXT,
        }
    }

    /// Whom a fault on the way to it concerns.
    pub(super) fn concerns(self) -> Concerns {
        self.shape(true).concerns()
    }
}
