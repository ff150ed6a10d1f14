//! A path, as every format has it. All its texts are safe to show.

use std::fmt;

use deputy_core::{escaped, quoted, some_of};
use deputy_rbac::Holder;
use deputy_workload::Nature;
use serde::Serialize;
use serde_json::Value;

use crate::fix::values::Closings;
use crate::graph::Graph;
use crate::known::{Accepted, Standing};
use crate::paths::Path;
use crate::rights::Rank;
use crate::routes::Hop;
use crate::steps::{Sort, Tried, Way};
use crate::subjects::{Named, Party};
use crate::target::Target;
use crate::trial::Reason;

const MAX_OTHERS: usize = 20;

/// How much of a path is worked out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Its ways, with no witness.
    Ways,
    /// Also a witness for the first way of each step.
    Example,
    /// Also every witness, and the values that close it.
    Full,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PathReport {
    pub id: String,
    pub state: PathState,
    pub rank: Rank,
    pub party: Party,
    /// A list of one.
    pub subjects: [SubjectReport; 1],
    pub steps: Vec<StepReport>,
    /// What the last step gives that the subject lacks.
    pub gains: Vec<String>,
    /// Some of the other targets that the same rights reach, and how many there are.
    pub others: Vec<String>,
    pub other_count: usize,
    pub advice: String,
    /// For an open path that a policy can close.
    pub values: Option<String>,
    pub is_new: Option<bool>,
    pub accepted: Option<Accepted>,
}

#[derive(Serialize)]
pub struct SubjectReport {
    pub kind: &'static str,
    pub namespace: Option<String>,
    pub name: String,
    pub title: String,
    /// As `--from` takes it.
    pub key: String,
    /// Those that give it the first step.
    pub bindings: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StepReport {
    pub title: String,
    pub gets: &'static str,
    /// Of the account, or of the Secrets.
    pub namespaces: Vec<String>,
    pub service_account: Option<String>,
    pub ways: Vec<WayReport>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WayReport {
    pub state: PathState,
    pub sort: Sort,
    pub verb: &'static str,
    /// `group/Kind` where it is by a field, and else the resource.
    pub kind: String,
    pub field: String,
    pub binding: String,
    /// The further rights that it takes.
    pub with: Vec<String>,
    pub why: String,
    pub is_reasoned: bool,
    /// Null where there is none, or it wasn't asked for.
    pub witness: Value,
    /// The binding's namespace and name.
    #[serde(skip)]
    pub origin: Option<(String, String)>,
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

impl PathReport {
    pub(super) fn of<'a>(graph: &Graph<'a>, path: &Path<'a>, standing: &Standing, detail: Detail) -> Self {
        let (mut from, mut steps, mut advice) = (Target::Subject(path.subject), Vec::new(), None);
        for hop in &path.hops {
            let ways = graph.ways(from, hop.lead.namespace, hop.to);
            advice = advice.or(ways.first().map(advice_for));
            steps.push(StepReport::of(hop, &ways, detail));
            from = hop.to;
        }
        let actor = graph.rights.actor(path.subject);
        let alike = path.others.iter().flat_map(|edges| edges.iter()).map(|edge| graph.targets[edge.to]);
        let mut alike: Vec<_> = alike
            .filter(|&other| other != path.first().to && (path.home().is_empty() || other.namespace() != path.home()))
            .collect();
        if let (Target::Secrets { .. }, [step]) = (from, &mut steps[..]) {
            step.namespaces.extend(
                alike
                    .drain(..)
                    .filter(|other| !actor.reads_secrets(other.namespace()))
                    .map(|other| escaped(other.namespace())),
            );
            step.title = format!("the Secrets of {}", some_of(step.namespaces.iter().map(|name| quoted(name))));
        }

        let of_rights =
            graph.actor(from).map(|other| graph.world.gains.describe(&actor, &other, path.first().lead.namespace));
        let of_cloud = graph.cloud_roles(from).iter().map(|role| format!("the cloud role {}", quoted(role)));
        let mut gains: Vec<_> = of_rights.into_iter().flatten().chain(of_cloud).map(|gain| escaped(&gain)).collect();
        if gains.is_empty() {
            gains.extend(steps.last().map(|step| step.title.clone()));
        }
        let mut closings = Closings::default();
        if detail == Detail::Full {
            closings.add(graph, path);
        }
        Self {
            id: path.id.to_string(),
            state: state(path.is_open()),
            rank: path.rank,
            party: path.party,
            subjects: [SubjectReport::of(path.subject, steps.first())],
            steps,
            gains,
            others: alike.iter().take(MAX_OTHERS).map(|other| escaped(&other.to_string())).collect(),
            other_count: alike.len(),
            advice: advice.unwrap_or_default().into(),
            values: closings.to_values(graph.world, |_| true),
            is_new: standing.is_new,
            accepted: standing.accepted.clone(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.state == PathState::Open
    }

    /// `open`, `closed`, `new`, `known` or `accepted`.
    pub fn label(&self) -> &'static str {
        match (&self.accepted, self.is_new) {
            _ if !self.is_open() => "closed",
            (Some(accepted), _) if !accepted.has_expired => "accepted",
            (None, Some(true)) => "new",
            (None, Some(false)) => "known",
            _ => "open",
        }
    }

    /// How bad it is, in words.
    pub fn harm(&self) -> &'static str {
        match (self.rank, self.steps.last().map(|step| step.gets)) {
            (Rank::ClusterAdmin, _) => "cluster-admin",
            (Rank::SecretsElsewhere, _) => "Secrets elsewhere",
            (Rank::Other, Some("secrets")) => "its namespace's Secrets",
            (Rank::Other, _) => "more rights",
        }
    }

    /// `user "dev" can get ServiceAccount "ml/deployer"`
    pub fn headline(&self) -> String {
        format!("{} can get {}", self.subjects[0].title, self.steps.last().map_or("", |step| &step.title))
    }

    /// Why it is let through, or no longer.
    pub fn remark(&self) -> Option<String> {
        let Accepted { reason, until, has_expired } = self.accepted.as_ref()?;
        Some(format!("{} until {until}: {reason}", if *has_expired { "was accepted" } else { "accepted" }))
    }
}

fn advice_for<'a>(way: &Way<'a>) -> &'a str {
    match &way.tried {
        Some(tried) if tried.evasion.is_some() => {
            "Take away the right that gets the subject out from under the policy."
        }
        Some(tried)
            if tried.outcome.reason == Reason::Unguarded || tried.outcome.witness.namespace == "kube-system" =>
        {
            "No policy guards this namespace. Take away the right to write this kind there."
        }
        tried => tried.as_ref().and_then(|tried| tried.advice).unwrap_or(way.sort.advice()),
    }
}

impl SubjectReport {
    fn of(holder: Holder, first: Option<&StepReport>) -> Self {
        let (kind, namespace, name) = match holder {
            Holder::Account { namespace, name } => ("ServiceAccount", Some(escaped(namespace)), name),
            Holder::User(name) => ("User", None, name),
            Holder::Group(name) => ("Group", None, name),
        };
        let mut bindings: Vec<_> =
            first.into_iter().flat_map(|step| &step.ways).map(|way| way.binding.clone()).collect();
        bindings.sort();
        bindings.dedup();
        Self {
            kind,
            namespace,
            name: escaped(name),
            title: escaped(&holder.to_string()),
            key: escaped(&Named::text_of(holder)),
            bindings,
        }
    }
}

impl StepReport {
    fn of(hop: &Hop, ways: &[Way], detail: Detail) -> Self {
        let has_witness = |position| detail == Detail::Full || (detail == Detail::Example && position == 0);
        Self {
            title: escaped(&hop.to.to_string()),
            gets: hop.to.noun(),
            namespaces: Some(hop.to.namespace()).filter(|name| !name.is_empty()).map(escaped).into_iter().collect(),
            service_account: if let Target::Subject(Holder::Account { name, .. }) = hop.to {
                Some(escaped(name))
            } else {
                None
            },
            ways: ways.iter().enumerate().map(|(position, way)| WayReport::of(way, has_witness(position))).collect(),
        }
    }
}

impl WayReport {
    fn of(way: &Way, has_witness: bool) -> Self {
        let (permit, tried) = (way.permits.first(), way.tried.as_deref());
        let by_field = tried.filter(|_| matches!(way.sort, Sort::Field | Sort::Loan));
        let kind = by_field.map(|tried| tried.kind.description.key()).or(permit.map(|permit| permit.object()));
        let why: Vec<_> =
            Some(way.how.to_owned()).filter(|how| !how.is_empty()).into_iter().chain(tried.map(verdict_of)).collect();
        Self {
            state: state(way.is_open),
            sort: way.sort,
            verb: permit.map_or("", |permit| permit.verb),
            kind: escaped(&kind.unwrap_or_default()),
            field: escaped(tried.map_or("", |tried| tried.field)),
            binding: permit.map(|permit| escaped(&permit.grant.to_string())).unwrap_or_default(),
            with: way.permits.iter().skip(1).map(|permit| escaped(&permit.to_string())).collect(),
            why: escaped(&why.join("; ")),
            is_reasoned: way.sort.is_reasoned(),
            witness: tried
                .filter(|_| has_witness)
                .map_or(Value::Null, |tried| tried.outcome.witness.manifest_to_show(tried.kind)),
            origin: permit
                .and_then(|permit| permit.grant.binding_key())
                .map(|(namespace, name)| (namespace.into(), name.into())),
        }
    }

    /// `create example.com/Trainer, by spec.serviceAccountName`
    pub fn action(&self) -> String {
        match (self.verb, self.field.as_str()) {
            ("", _) => "be on its node".into(),
            (verb, "") => format!("{verb} {}", self.kind),
            (verb, field) => format!("{verb} {}, by {field}", self.kind),
        }
    }
}

/// What the policies make of a witness.
fn verdict_of(Tried { kind, outcome, evasion, .. }: &Tried) -> String {
    if let Some(evasion) = evasion {
        return evasion.clone();
    }
    let policy = format!("policy {}", quoted(outcome.policy.map_or("", |policy| &policy.name)));
    let why = match outcome.reason {
        Reason::Unguarded => "Kubewarden leaves its own namespace out of every policy".into(),
        Reason::Untaken => "no policy takes it".into(),
        Reason::Allowed => format!("{policy} lets it through"),
        Reason::Warned => format!("{policy} only warns"),
        Reason::NotInForce => {
            format!("{policy} {}", outcome.policy.and_then(|policy| policy.not_in_force.as_deref()).unwrap_or_default())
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
    let named = outcome.witness.named.as_ref();
    let is_placed = named.is_some_and(|(field, ..)| field.namespace_at.is_some()) || !outcome.witness.content.is_null();
    let is_injector = kind.declared.is_some_and(|own| own.nature == Nature::Injector);
    if kind.description.is_cluster_scoped && !is_placed && !is_injector {
        return why + "; the kind is cluster-wide, so it counts only where it is used";
    }
    why
}
