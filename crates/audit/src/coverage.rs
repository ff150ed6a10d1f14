//! For each kind and concern, whether a policy enforces it, and which fields none reads.

use std::collections::BTreeSet;

use deputy_check::deployed::{Deployed, section_of};
use deputy_check::routing::{Route, Router, Submission};
use deputy_core::{Judges, Request, Resource};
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
            written: None,
        };
        // A bare object in a namespace without labels is taken only by a policy that selects nothing.
        let routes = Router::new(&[], &[], "").routes(policies.iter().copied(), &submission);
        let readings: Vec<_> = policies.iter().map(|policy| kind.reading_of(policy)).collect();

        let mut unread = BTreeSet::new();
        let concerns = CONCERNS.map(|(_, concern)| {
            kind.fields_of(concern).next()?;
            let (mut best, mut reading) = (Cell { state: State::Unjudged, everywhere: true }, Vec::new());
            for ((policy, route), own) in policies.iter().zip(&routes).zip(&readings) {
                let section = policy
                    .loaded
                    .judging(&submission.request)
                    .find(|one| matches!(one.judges, Judges::Carrying(own) if own == concern));
                let Some(section) = section.filter(|_| kind.fields_of(concern).any(|field| own.has(field))) else {
                    continue;
                };
                let action = section_of(policy.module, &policy.settings, section)["action"]
                    .as_str()
                    .or(policy.settings["action"].as_str());
                let state = if !policy.can_deny() || action == Some("warn") { State::Warning } else { State::Enforced };
                best = best.max(Cell { state, everywhere: *route == Route::Yes });
                reading.push(own);
            }
            let missed = kind.fields_of(concern).filter(|field| !reading.iter().any(|own| own.has(field)));
            unread.extend(missed.filter_map(|field| field.taught_as.clone()));
            Some(best)
        });
        concerns.iter().any(Option::is_some).then(|| Self { kind: description.key(), concerns, unread })
    }

    pub fn has_gap(&self) -> bool {
        !self.unread.is_empty() || self.concerns.iter().flatten().any(|cell| cell.state == State::Unjudged)
    }
}
