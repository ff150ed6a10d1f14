//! What was found in a resource. Each value keeps its place, from which a message gets its path.

use std::collections::BTreeSet;
use std::ops::Range;

use deputy_json::Json;

use crate::commands::Command;
use crate::container_set::{ContainerSet, Index};
use crate::kind::Kind;
use crate::lent::Lent;
use crate::placeholders::Placeholders;
use crate::reach::Reach;
use crate::shape::{Concerns, Merge};

/// A text that isn't empty, and where it was written.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub at: Json<'a>,
    pub text: &'a str,
}

#[derive(Default)]
pub struct Workload<'a> {
    /// The one namespace that it runs in. Empty for a cluster-wide resource that isn't confined to one.
    pub namespace: &'a str,
    pub placeholders: Placeholders,
    pub(crate) is_pod: bool,
    pub(crate) only_pulls_images: bool,
    /// It starts no container: its operator does the work itself.
    pub(crate) runs_no_code: bool,
    /// The first is the whole resource.
    pub scopes: Vec<Scope<'a>>,
    pub containers: Vec<Container<'a>>,
    /// Every image, a container's or not.
    pub images: Vec<Field<'a>>,
    /// Tags that the operator puts on an image that is named elsewhere.
    pub retags: Vec<Field<'a>>,
    pub secrets: Vec<Secret<'a>>,
    /// The places of those that stand in a field which can hold the credential itself.
    pub(crate) possible_literals: BTreeSet<(usize, u32)>,
    pub pull_secrets: Vec<Field<'a>>,
    pub accounts: Vec<Account<'a>>,
    /// The taught field for the account that its operator acts as, and whether it names one.
    pub main_account: Option<(String, bool)>,
    pub lent: Lent<'a>,
    /// Ways in which an injected container gets the credentials of the pod that it lands in.
    pub host_credentials: Vec<Field<'a>>,
    /// The pods that an injector selects.
    pub reach: Option<Reach<'a>>,
    /// The token volumes that the resource declares itself.
    pub tokens: Vec<Secret<'a>>,
    pub references: Vec<Reference<'a>>,
    /// What the resource gives its placeholders.
    pub parameters: Vec<Json<'a>>,
    pub unresolved: Vec<Unresolved<'a>>,
    pub faults: Vec<Fault<'a>>,
    /// Each volume's scope, and the volume with its name.
    pub(crate) volumes: Vec<(usize, Field<'a>)>,
    pub(crate) mounts: Vec<Mount<'a>>,
    /// A placeholder in the name of a volume or a mount hides who mounts what.
    pub(crate) mounts_are_unknown: bool,
    pub(crate) fragment_shares_processes: Option<Json<'a>>,
    /// A key or a directive leaves open which fields take effect, or what a patch keeps.
    pub is_uncertain: bool,
    /// How many variants the template comes in, each with a patch or without.
    pub(crate) variants: usize,
    /// Another resource can run its templates without what its spec merges onto them.
    pub(crate) lends_templates: bool,
    pub(crate) marks: Marks<'a>,
    pub(crate) index: std::cell::OnceCell<Index<'a>>,
}

impl<'a> Workload<'a> {
    /// Whether a Secret's field may hold the credential itself, and not a name.
    pub fn may_be_literal(&self, name: Field) -> bool {
        self.possible_literals.contains(&name.at.place())
    }

    /// Whether all that it names stays with the operator, and gets to no Pod.
    pub fn starts_no_pod(&self) -> bool {
        self.runs_no_code && self.images.is_empty()
    }

    /// Whether it has nothing that a policy judges.
    pub fn is_empty(&self) -> bool {
        let has_credentials = !self.secrets.is_empty() || !self.accounts.is_empty();
        !has_credentials && self.containers.is_empty() && self.lent.places().next().is_none() && self.faults.is_empty()
    }

    /// Where it has a value that a rule lists by itself.
    pub(crate) fn named_places(&self) -> impl Iterator<Item = Json<'a>> {
        let secrets = self.secrets.iter().map(|secret| &secret.name).chain(&self.pull_secrets);
        let names = secrets.chain(self.accounts.iter().map(|account| &account.name));
        names.map(|name| name.at).chain(self.lent.places())
    }

    pub(crate) fn object(&self) -> Option<Json<'a>> {
        self.scopes.first()?.at
    }
}

/// What the UPDATE rule needs to know of fields that aren't judged themselves.
#[derive(Default)]
pub(crate) struct Marks<'a> {
    pub harmless: Vec<Json<'a>>,
    /// What feeds the containers of a scope without a placeholder, such as a file.
    pub inputs: Vec<(usize, Json<'a>)>,
    /// Parts of the status that the controller runs, as if they were in the spec.
    pub stored: Vec<Json<'a>>,
    /// Parts of the status that matter only for the Secrets in them.
    pub addresses: Vec<Json<'a>>,
    /// The operator fills labels and annotations into `{{…}}`.
    pub fills_in_metadata: bool,
    /// A placeholder takes what other parts of the resource put out.
    pub has_feedback: bool,
    /// The starts of the keys of labels and annotations that the operator takes as input.
    pub metadata_keys: &'static [&'static str],
}

/// A pod, or what several pods share.
#[derive(Default)]
pub struct Scope<'a> {
    pub at: Option<Json<'a>>,
    pub parent: Option<usize>,
    pub is_pod: bool,
    pub merge: Option<Merge>,
    pub containers: Range<usize>,
    pub labels: Option<Json<'a>>,
    pub annotations: Option<Json<'a>>,
    pub host_network: Option<Json<'a>>,
    pub automounts_token: Option<Json<'a>>,
    /// It has an account for the operator's executor.
    pub names_executor: bool,
    /// It has an account for its pods, and no placeholder could leave that empty.
    pub(crate) names_account: bool,
    /// The operator's own code there does, as its account, whatever the author writes.
    pub(crate) acts_for_author: bool,
    pub(crate) shares_processes: bool,
    /// The annotations that hold a document, parsed.
    pub(crate) documents: Vec<(&'static str, Json<'a>)>,
    /// A patch that takes away all labels, or all annotations, of the template.
    pub(crate) drops_labels: bool,
    pub(crate) drops_annotations: bool,
    /// It, or a scope inside it, runs containers that are written in another resource.
    pub(crate) has_reference: bool,
    /// It is merged onto another resource, whose volumes it can mount.
    pub(crate) has_base: bool,
}

impl Scope<'_> {
    /// Whether it is what several pods share, such as an Argo spec.
    pub fn is_shared(&self) -> bool {
        !self.is_pod && self.parent.is_some()
    }
}

#[derive(Default)]
pub struct Container<'a> {
    pub at: Option<Json<'a>>,
    pub scope: usize,
    pub merge: Option<Merge>,
    pub name: &'a str,
    /// None if the operator fills it in; more than one if it swaps them.
    pub images: Vec<Field<'a>>,
    /// It runs for as long as the pod, which an init container or a debugger doesn't.
    pub stays_up: bool,
    pub(crate) list: List,
    pub(crate) slot: Slot,
    /// It is merged onto a container of another resource.
    pub(crate) overlays: bool,
    /// A patch that takes the command, or the args, away.
    pub(crate) drops_command: bool,
    pub(crate) drops_args: bool,
    /// What the operator makes of its words before they run.
    pub(crate) launch: Option<Launch>,
    /// The name of an env entry that makes the operator read more args from a file.
    pub(crate) args_file: Option<Field<'a>>,
    pub(crate) command: Option<Json<'a>>,
    pub(crate) args: Vec<Json<'a>>,
    pub(crate) scripts: Vec<Field<'a>>,
    pub(crate) probes: Vec<Json<'a>>,
    pub(crate) hooks: Vec<Json<'a>>,
    pub(crate) env: Vec<Json<'a>>,
    /// Env that the operator makes from other fields: the name, at its value.
    pub(crate) env_names: Vec<Field<'a>>,
    pub(crate) has_env_from: bool,
    pub(crate) mirrors_mounts: bool,
    /// The container whose processes this one sees.
    pub(crate) debugs: Option<&'a str>,
}

pub(crate) type Launch = for<'a> fn(&Container<'a>, &mut Command<'a>);

/// Which list of a pod spec a container ends up in. A patch lands on its namesake in the same list.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum List {
    #[default]
    Containers,
    Init,
    Ephemeral,
    /// A mesh's injector is asked to add it, after all patches.
    Injected,
}

/// Which containers some defaults are for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Slot {
    #[default]
    None,
    /// All that are written in a field of this name.
    Field(&'static str),
    /// Their namesake. Without one, they are a container of their own.
    Named,
}

impl<'a> Container<'a> {
    /// Whether it says what to run, or to take that away.
    pub fn sets_words(&self) -> bool {
        let adds = self.command.is_some() || !self.args.is_empty() || !self.scripts.is_empty();
        adds || self.drops_command || self.drops_args || self.args_file.is_some()
    }

    /// Its `envFrom`, whose names the resource doesn't show.
    pub fn env_source(&self) -> Option<Json<'a>> {
        self.at?.get("envFrom").filter(|list| self.has_env_from && list.items().next().is_some())
    }

    /// Its command and its args, as they are written.
    pub fn written_words(&self) -> [Vec<Field<'a>>; 2] {
        let words = |key| {
            let items = self.at.into_iter().flat_map(|at| at.items_at(&[key]));
            items.filter_map(|at| Some(Field { at, text: at.as_str()? })).collect()
        };
        [words("command"), words("args")]
    }

    /// The names in its `env`, whatever was read of it.
    pub fn written_env_names(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let names = self.at.into_iter().flat_map(|at| at.items_at(&["env"])).filter_map(|entry| entry.get("name"));
        names.filter_map(|at| Some(Field { at, text: at.as_str()? }))
    }

    /// The name of each env entry, and the whole entry.
    pub fn env(&self) -> impl Iterator<Item = (Field<'a>, Json<'a>)> {
        let named = |entry: Json<'a>| entry.get("name").and_then(|at| Some((Field { at, text: at.as_str()? }, entry)));
        let made = self.env_names.iter().map(|name| (*name, name.at));
        self.env.iter().flat_map(|list| list.items()).filter_map(named).chain(made)
    }
}

pub(crate) struct Mount<'a> {
    pub at: Json<'a>,
    pub volume: &'a str,
    pub scope: usize,
    /// None if all of the scope's containers mount it.
    pub container: Option<usize>,
    pub is_merged: bool,
}

#[derive(Clone, Copy)]
pub struct Secret<'a> {
    pub name: Field<'a>,
    pub read_by: ContainerSet<'a>,
    /// False if the controller reads it by itself, so that a policy on Pods never sees it.
    pub shows_in_pod: bool,
}

#[derive(Clone, Copy)]
pub struct Account<'a> {
    pub name: Field<'a>,
    pub purpose: Purpose,
    pub scope: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// The pod runs as it.
    Pod,
    /// Only the operator's executor, inside the pod, gets its token.
    Executor,
    /// Something beside the workload uses it: a cleaner, a logger, a plugin.
    Helper,
}

/// A pointer to containers that are written in another resource.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub at: Json<'a>,
    /// The other resource, where it can name ServiceAccounts too.
    pub template: Option<Template<'a>>,
}

#[derive(Clone, Copy)]
pub struct Template<'a> {
    pub kind: &'static Kind,
    pub name: Field<'a>,
    /// Its whole spec is the base of the referring one; else only its templates are called.
    pub is_base: bool,
}

/// A field whose effect admission can't know.
pub struct Unresolved<'a> {
    pub at: Json<'a>,
    pub concerns: Concerns,
    pub cause: &'static str,
}

/// A field that can't be read.
pub struct Fault<'a> {
    pub at: Json<'a>,
    pub concerns: Concerns,
    pub problem: String,
    pub way_out: &'static str,
    /// Reading stopped here, so nothing is known of the rest of the resource.
    pub hides_the_rest: bool,
}
