//! The paths that someone has seen already: those of an earlier report, and those that were accepted for a time.

use std::collections::HashSet;

use deputy_core::{Deadline, escaped};
use deputy_json::Json;
use deputy_manifests::{File, Problem};
use deputy_patterns::glob;
use serde::{Deserialize, Serialize};

use crate::paths::Path;
use crate::subjects::Named;

#[derive(Default)]
pub struct Known {
    /// The ids of the paths that were open in an earlier report, if there is one.
    pub baseline: Option<HashSet<String>>,
    accepted: Vec<Acceptance>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Acceptance {
    id: Option<String>,
    #[serde(default)]
    subjects: Vec<String>,
    reason: String,
    until: Deadline,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Accepted {
    pub reason: String,
    pub until: String,
    pub has_expired: bool,
}

/// What is known of an open path.
#[derive(Clone, Default)]
pub struct Standing {
    /// `None` without an earlier report.
    pub is_new: Option<bool>,
    pub accepted: Option<Accepted>,
}

impl Standing {
    /// An acceptance that has ended fails again, though the path is no new one.
    pub fn fails(&self) -> bool {
        self.accepted.as_ref().map_or(self.is_new != Some(false), |accepted| accepted.has_expired)
    }
}

fn problem(file: &File, line: u32, message: impl Into<String>) -> Problem {
    Problem { file: file.name.clone(), line, message: message.into() }
}

impl Known {
    pub fn read_baseline(&mut self, file: &File) -> Result<(), Problem> {
        let documents = file.documents()?;
        let report = documents.first().map(|(root, _)| *root).filter(|root| root.get("summary").is_some());
        let report = report.ok_or_else(|| problem(file, 0, "it is no report of `deputy audit --output json`"))?;
        let mut ids = HashSet::new();
        for path in report.items_at(&["paths"]).filter(|path| path.text_at(&["state"]) == "open") {
            let id = path.get("id").and_then(Json::as_str);
            ids.insert(
                id.ok_or_else(|| problem(file, 0, "its paths have no ids; make it again with this version"))?.into(),
            );
        }
        self.baseline = Some(ids);
        Ok(())
    }

    pub fn set_baseline(&mut self, ids: impl Iterator<Item = String>) {
        self.baseline = Some(ids.collect());
    }

    pub fn read_accepted(&mut self, file: &File) -> Result<(), Problem> {
        for (root, lines) in file.documents()?.into_iter().filter(|(root, _)| !root.is_null()) {
            let at = |value: Json, message: String| {
                problem(file, lines.get(root.nodes_before(value).unwrap_or_default()).copied().unwrap_or(1), message)
            };
            let entries: Vec<Acceptance> = root.read().map_err(|error| at(error.place_in(root), error.to_string()))?;
            for (entry, written) in entries.into_iter().zip(root.items()) {
                entry.check().map_err(|cause| at(written, cause.into()))?;
                self.accepted.push(entry);
            }
        }
        Ok(())
    }

    pub(crate) fn standing_of(&self, path: &Path) -> Standing {
        if !path.is_open() || (self.baseline.is_none() && self.accepted.is_empty()) {
            return Standing::default();
        }
        let (id, subject) = (path.id.to_string(), Named::text_of(path.subject));
        let last =
            self.accepted.iter().filter(|one| one.covers(&id, &subject)).max_by_key(|one| one.until.seconds_left());
        let accepted = last.map(|one| Accepted {
            reason: escaped(&one.reason),
            until: one.until.written.clone(),
            has_expired: one.until.seconds_left() <= 0,
        });
        Standing { is_new: self.baseline.as_ref().map(|ids| !ids.contains(&id)), accepted }
    }

    /// A notice for each acceptance that is for no open path.
    pub(crate) fn unused(&self, paths: &[Path]) -> Vec<String> {
        let open = paths.iter().filter(|path| path.is_open() && !self.accepted.is_empty());
        let open: Vec<_> = open.map(|path| (path.id.to_string(), Named::text_of(path.subject))).collect();
        let unused = self.accepted.iter().filter(|one| !open.iter().any(|(id, subject)| one.covers(id, subject)));
        unused
            .map(|one| {
                escaped(&format!(
                    "no open path is accepted by the entry for {}",
                    one.id.clone().unwrap_or(one.subjects.join(", "))
                ))
            })
            .collect()
    }
}

impl Acceptance {
    fn check(&self) -> Result<(), &'static str> {
        if self.id.is_none() && self.subjects.is_empty() {
            return Err("it accepts nothing; add an id, or subjects");
        }
        if self.reason.trim().is_empty() {
            return Err("say why it is accepted, in reason");
        }
        self.subjects.iter().try_for_each(|subject| subject.parse::<Named>().map(drop))
    }

    fn covers(&self, id: &str, subject: &str) -> bool {
        let is_it = |written: &String| {
            written.parse::<Named>().is_ok_and(|named| glob::matches(&Named::text_of(named.holder()), subject))
        };
        self.id.as_ref().is_none_or(|own| own == id) && (self.subjects.is_empty() || self.subjects.iter().any(is_it))
    }
}
