//! For each kind and concern, whether a policy enforces it, and which fields none reads.

use std::collections::BTreeSet;

use deputy_check::deployed::Deployed;
use deputy_check::routing::{Route, Router, Submission};
use deputy_core::{Action, Judges, Request, Resource};
use deputy_json::Document;
use deputy_workload::Concerns;
use serde::Serialize;

use crate::kinds::Served;
use crate::witness::NAME;

pub const CONCERNS: [(&str, Concerns); 4] = [
    ("images", Concerns::IMAGES),
    ("commands", Concerns::COMMANDS),
    ("secrets", Concerns::SECRETS),
    ("serviceAccounts", Concerns::ACCOUNTS),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Unjudged,
    Warning,
    Enforced,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Cell {
    pub state: State,
    /// False where selectors or conditions keep it to some namespaces or objects.
    pub everywhere: bool,
}

#[derive(Serialize)]
pub struct Row {
    pub kind: String,
    /// In the order of `CONCERNS`; none where the kind has no such field.
    #[serde(serialize_with = "by_concern")]
    pub concerns: [Option<Cell>; 4],
    pub unread: BTreeSet<String>,
}

fn by_concern<S: serde::Serializer>(cells: &[Option<Cell>; 4], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(CONCERNS.iter().map(|(name, _)| name).zip(cells))
}

impl State {
    /// `None` if the policy has no say on this concern of the request.
    fn of(policy: &Deployed, concern: Concerns, request: &Request) -> Option<Self> {
        let mut sections = policy.loaded.judging(request);
        let section = sections.find(|one| matches!(one.descriptor.judges, Judges::Carrying(own) if own == concern))?;
        Some(if policy.can_deny() && section.action == Action::Deny { Self::Enforced } else { Self::Warning })
    }
}

impl Cell {
    pub fn word(self) -> &'static str {
        match (self.state, self.everywhere) {
            (State::Unjudged, _) => "unjudged",
            (State::Warning, true) => "warning",
            (State::Warning, false) => "warning in part",
            (State::Enforced, true) => "enforced",
            (State::Enforced, false) => "enforced in part",
        }
    }
}

impl Row {
    /// `None` for a kind with no field of any concern.
    pub(super) fn of(kind: &Served, policies: &[&Deployed]) -> Option<Self> {
        let (description, document) = (kind.description, Document::parse(r#"{"metadata": {}, "spec": {}}"#).ok()?);
        let new = Resource::new(
            description.group,
            description.name,
            if description.is_cluster_scoped { "" } else { NAME },
            NAME,
            document.root(),
        );
        let submission = Submission {
            request: Request { new, old: None, user: None },
            version: description.version,
            plural: description.plural.into(),
            subresource: "",
            written: None,
        };
        // A bare object in a namespace without labels is taken only by a policy that selects nothing.
        let routes = Router::new(&[], &[], "").routes(policies.iter().copied(), &submission);
        let readings: Vec<_> = policies.iter().map(|policy| kind.reading_of(policy)).collect();

        let mut unread = BTreeSet::new();
        let concerns = CONCERNS.map(|(_, concern)| {
            kind.fields_of(concern).next()?;
            let mut best = Cell { state: State::Unjudged, everywhere: true };
            let mut judged = Vec::new();
            for ((policy, route), reading) in policies.iter().zip(&routes).zip(&readings) {
                if let Some(state) = State::of(policy, concern, &submission.request)
                    && kind.fields_of(concern).any(|field| reading.has(field))
                {
                    best = best.max(Cell { state, everywhere: *route == Route::Yes });
                    judged.push(reading);
                }
            }
            let missed = kind.fields_of(concern).filter(|field| !judged.iter().any(|reading| reading.has(field)));
            unread.extend(missed.filter_map(|field| field.taught_as.clone()));
            Some(best)
        });
        concerns.iter().any(Option::is_some).then(|| Self { kind: description.key(), concerns, unread })
    }

    pub fn has_gap(&self) -> bool {
        !self.unread.is_empty() || self.concerns.iter().flatten().any(|cell| cell.state == State::Unjudged)
    }
}
