//! An audit's result, as every format has it. All its texts are safe to show.

use std::fmt;

use deputy_core::{escaped, quoted, some_of};
use deputy_rbac::{Binding, Holder};
use serde::Serialize;
use serde_json::Value;

use crate::closing::{self, FEW_KINDS};
use crate::paths::Path;
use crate::rights::Rank;
use crate::steps::{Step, Target, Way};
use crate::trial::Reason;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PathReport {
    pub state: PathState,
    pub rank: Rank,
    pub subjects: Vec<SubjectReport>,
    pub steps: Vec<StepReport>,
    /// What the last step gives that the subjects lack.
    pub gains: Vec<String>,
    /// For an open path that a policy can close.
    pub values: Option<String>,
}

#[derive(Serialize)]
pub struct SubjectReport {
    pub kind: &'static str,
    pub namespace: Option<String>,
    pub name: String,
    pub title: String,
    /// Those that give it the first step.
    pub bindings: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StepReport {
    pub title: String,
    /// Of the account, or of the Secrets.
    pub namespaces: Vec<String>,
    pub service_account: Option<String>,
    pub ways: Vec<WayReport>,
}

#[derive(Serialize)]
pub struct WayReport {
    pub state: PathState,
    pub verb: &'static str,
    pub kind: String,
    pub field: String,
    pub binding: String,
    pub why: String,
    /// Null where it wasn't asked for.
    pub witness: Value,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PathState {
    Open,
    Closed,
}

impl fmt::Display for PathState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Open => "open",
            Self::Closed => "closed",
        })
    }
}

fn state(is_open: bool) -> PathState {
    if is_open { PathState::Open } else { PathState::Closed }
}

fn describe(binding: &Binding) -> String {
    escaped(&format!("{binding} {}", binding.reach()))
}

impl PathReport {
    /// It has a witness for the first `witnesses` ways of each step.
    pub(super) fn of(path: &Path, witnesses: usize) -> Self {
        let subject = |(holder, step): &(Holder, std::rc::Rc<Step>)| {
            let (kind, namespace, name) = match *holder {
                Holder::Account { namespace, name } => ("ServiceAccount", Some(escaped(namespace)), name),
                Holder::User(name) => ("User", None, name),
                Holder::Group(name) => ("Group", None, name),
            };
            let mut bindings: Vec<_> = step.ways.iter().map(|way| way.binding).collect();
            bindings.sort_by_key(|binding| (binding.namespace, binding.name()));
            bindings.dedup_by_key(|binding| (binding.namespace, binding.name()));
            SubjectReport {
                kind,
                namespace,
                name: escaped(name),
                title: escaped(&holder.to_string()),
                bindings: bindings.iter().map(describe).collect(),
            }
        };
        let steps: Vec<_> = path.steps.iter().map(|step| StepReport::of(step, &path.also_in, witnesses)).collect();
        let mut gains: Vec<_> = path.gain.grants.iter().map(|grant| escaped(grant)).collect();
        if gains.is_empty() {
            gains.extend(steps.last().map(|step| step.title.clone()));
        }
        let first = if path.is_open() { path.steps.first() } else { None };
        Self {
            state: state(path.is_open()),
            rank: path.gain.rank,
            subjects: path.subjects.iter().map(subject).collect(),
            gains,
            values: closing::values(first.map(|step| (&**step, &path.also_in[..])).into_iter(), FEW_KINDS),
            steps,
        }
    }

    pub fn is_open(&self) -> bool {
        self.state == PathState::Open
    }

    /// How bad it is, in words.
    pub fn harm(&self) -> &'static str {
        match self.rank {
            Rank::ClusterAdmin => "cluster-admin, or as good",
            Rank::SecretsElsewhere => "Secrets elsewhere",
            Rank::Other if self.steps.last().is_some_and(|step| step.service_account.is_none()) => {
                "its namespace's Secrets"
            }
            Rank::Other => "more rights",
        }
    }

    pub fn who(&self) -> String {
        some_of(self.subjects.iter().map(|subject| subject.title.clone()))
    }

    /// `user "dev" can get ServiceAccount "ml/deployer"`
    pub fn headline(&self) -> String {
        format!("{} can get {}", self.who(), self.steps.last().map_or("", |step| &step.title))
    }
}

impl StepReport {
    fn of(step: &Step, also_in: &[&str], witnesses: usize) -> Self {
        let namespaces: Vec<_> = [step.target.namespace()].iter().chain(also_in).map(|name| escaped(name)).collect();
        let (title, service_account) = match (step.target, step.target.account()) {
            (Target::Account { name, .. }, Some(account)) => (escaped(&account.to_string()), Some(escaped(name))),
            _ => (format!("the Secrets of {}", some_of(namespaces.iter().map(|name| quoted(name)))), None),
        };
        let ways =
            step.ways.iter().enumerate().map(|(position, way)| WayReport::of(way, position < witnesses)).collect();
        Self { title, namespaces, service_account, ways }
    }
}

impl WayReport {
    fn of(Way { kind, field, verb, binding, outcome }: &Way, has_witness: bool) -> Self {
        let policy = format!("policy {}", quoted(outcome.policy.map_or("", |policy| &policy.name)));
        let mut why = match outcome.reason {
            Reason::Unguarded => "Kubewarden leaves its own namespace out of every policy".into(),
            Reason::Untaken => "no policy takes it".into(),
            Reason::Allowed => format!("{policy} lets it through"),
            Reason::Warned => format!("{policy} only warns"),
            Reason::NotInForce => {
                format!(
                    "{policy} {}",
                    outcome.policy.and_then(|policy| policy.not_in_force.as_deref()).unwrap_or_default()
                )
            }
            Reason::Avoidable if outcome.policy.is_some_and(|policy| policy.has_twin) => {
                format!("{policy} is defined twice, and the cluster may have the other")
            }
            Reason::Avoidable if outcome.policy.is_some_and(|policy| policy.fails_open) => {
                format!("{policy} has failurePolicy Ignore, so a request that policy-server can't take goes through")
            }
            Reason::Avoidable => format!("{policy} has matchPolicy Exact, and misses a served version"),
            Reason::Undecided => format!("{policy} has a condition that can't be evaluated here"),
            Reason::Mendable => format!("{policy} refuses the witness only for a detail that its author can change"),
            Reason::ImageDenied | Reason::Denied => format!("{policy} denies it"),
        };
        let is_placed = outcome.witness.named.as_ref().is_some_and(|(field, ..)| field.namespace_at.is_some());
        if kind.description.is_cluster_scoped
            && !is_placed
            && kind.declared.is_none_or(|own| own.nature != deputy_workload::Nature::Injector)
        {
            why += "; the kind is cluster-wide, so it counts only where it is used";
        }
        Self {
            state: state(outcome.is_open()),
            verb,
            kind: escaped(&kind.description.key()),
            field: escaped(field),
            binding: describe(binding),
            why: escaped(&why),
            witness: if has_witness { outcome.witness.manifest_to_show(kind) } else { Value::Null },
        }
    }

    /// `create example.com/Trainer, by spec.serviceAccountName`
    pub fn action(&self) -> String {
        format!("{} {}, by {}", self.verb, self.kind, self.field)
    }
}
