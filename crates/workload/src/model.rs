//! What was found in a resource. Each value keeps its place, from which a message gets its path.

use std::ops::Range;

use deputy_json::Json;

use crate::kind::{Kind, Placeholders};
use crate::reach::Reach;
use crate::shape::{Concerns, Merge};
use crate::who::{Index, Who};

/// A text that isn't empty, and where it was written.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub at: Json<'a>,
    pub text: &'a str,
}

#[derive(Default)]
pub struct Workload<'a> {
    pub placeholders: Placeholders,
    pub(crate) is_pod: bool,
    pub(crate) only_pulls_images: bool,
    /// The first is the whole resource.
    pub scopes: Vec<Scope<'a>>,
    pub containers: Vec<Container<'a>>,
    /// Every image, a container's or not.
    pub images: Vec<Field<'a>>,
    /// Tags that the operator puts on an image that is named elsewhere.
    pub retags: Vec<Field<'a>>,
    pub secrets: Vec<Secret<'a>>,
    pub pull_secrets: Vec<Field<'a>>,
    pub accounts: Vec<Account<'a>>,
    /// Ways in which an injected container gets the credentials of the pod that it lands in.
    pub host_credentials: Vec<Field<'a>>,
    /// The pods that an injector selects.
    pub reach: Option<Reach<'a>>,
    pub references: Vec<Reference<'a>>,
    /// What the resource gives its placeholders.
    pub parameters: Vec<Json<'a>>,
    pub unresolved: Vec<Unresolved<'a>>,
    pub faults: Vec<Fault<'a>>,
    pub(crate) mounts: Vec<Mount<'a>>,
    /// A placeholder in the name of a volume or a mount hides who mounts what.
    pub(crate) mounts_are_unknown: bool,
    pub(crate) index: std::cell::OnceCell<Index<'a>>,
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
    pub(crate) shares_processes: bool,
}

impl Scope<'_> {
    /// Whether it is what several pods share, such as an Argo spec.
    pub fn is_shared(&self) -> bool {
        !self.is_pod && self.parent.is_some()
    }
}

#[derive(Default)]
pub struct Container<'a> {
    pub scope: usize,
    pub merge: Option<Merge>,
    pub name: &'a str,
    /// None if the operator fills it in; more than one if it swaps them.
    pub images: Vec<Field<'a>>,
    /// It runs for as long as the pod, which an init container or a debugger doesn't.
    pub stays_up: bool,
    /// False for one that the mesh's injector is only asked to add.
    pub(crate) concerns_mesh: bool,
    pub(crate) command: Option<Json<'a>>,
    pub(crate) args: Vec<Json<'a>>,
    pub(crate) scripts: Vec<Field<'a>>,
    pub(crate) probes: Vec<Json<'a>>,
    pub(crate) hooks: Vec<Json<'a>>,
    pub(crate) env: Vec<Json<'a>>,
    pub(crate) has_env_from: bool,
    pub(crate) mirrors_mounts: bool,
    /// The container whose processes this one sees.
    pub(crate) debugs: Option<&'a str>,
}

impl<'a> Container<'a> {
    /// The name of each env entry, and the whole entry.
    pub fn env(&self) -> impl Iterator<Item = (Field<'a>, Json<'a>)> {
        let named = |entry: Json<'a>| entry.get("name").and_then(|at| Some((Field { at, text: at.as_str()? }, entry)));
        self.env.iter().flat_map(|list| list.items()).filter_map(named)
    }
}

pub(crate) struct Mount<'a> {
    pub volume: &'a str,
    pub scope: usize,
    /// None if all of the scope's containers mount it.
    pub container: Option<usize>,
    pub is_merged: bool,
}

#[derive(Clone, Copy)]
pub struct Secret<'a> {
    pub name: Field<'a>,
    pub read_by: Who<'a>,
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
