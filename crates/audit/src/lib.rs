//! Who can come to hold rights that they weren't given, and what stops them.
//!
//! `steps` finds the steps from what someone holds, and `graph` joins them. `paths` picks the chains that a report
//! shows, and `fix` the changes that close them. Whether a policy closes a step is tried on a `witness`.

mod allowed_values;
mod authors;
mod candidate_fields;
mod causes;
mod controllers;
mod coverage;
mod exceptions;
mod fix;
mod gaps;
mod graph;
mod input;
mod kinds;
mod known;
mod overlap;
mod paths;
pub mod picture;
mod places;
mod report;
mod rights;
mod routes;
mod rule;
mod steps;
mod subjects;
mod target;
mod trial;
mod undecided;
mod witness;
mod world;

use std::collections::HashMap;

use deputy_check::Review;
use deputy_check::summary::{self, Group, counted};
use deputy_manifests::{Manifest, Problem};

pub use causes::Cause;
pub use coverage::{CONCERNS, Cell, Row, State};
pub use exceptions::Exception;
pub use fix::{Change, Form};
pub use input::{DEFAULT_ROLES, Input, Origin};
pub use known::Known;
pub use report::{Detail, PathReport, PathState, StepReport, WayReport};
pub use rights::Rank;
pub use subjects::{Goal, Named, Party};
pub use undecided::Undecided;

use fix::values::Closings;
use graph::Graph;
use known::Standing;
use paths::Path;

/// What no audit can tell from these objects.
pub const UNKNOWABLE: &str =
    "It can't know an operator's own checks, other admission controllers, rights outside RBAC, or who is in a group.";

pub struct Audit<'g, 'a> {
    graph: &'g Graph<'a>,
    paths: Vec<Path<'a>>,
    /// In the order of `paths`.
    standings: Vec<Standing>,
    pub origin: Origin,
    /// In the order in which they are to be applied.
    pub changes: Vec<Change>,
    pub undecided: Vec<Undecided>,
    pub coverage: Vec<Row>,
    /// The workloads in the input, against the policies.
    pub running: Vec<Review<'a>>,
    pub exceptions: Vec<Exception>,
    pub policies: usize,
    /// Why paths may be missing.
    pub gaps: Vec<String>,
    pub notices: Vec<String>,
    pub problems: Vec<Problem>,
    manifests: &'a [Manifest<'a>],
}

impl<'a> Audit<'_, 'a> {
    /// The open ones first: people's, and among those the worst. Each is worded when it is asked for.
    pub fn paths(&self, detail: Detail) -> impl ExactSizeIterator<Item = PathReport> {
        (0..self.paths.len()).map(move |position| self.path(position, detail))
    }

    pub fn path(&self, position: usize, detail: Detail) -> PathReport {
        PathReport::of(self.graph, &self.paths[position], &self.standings[position], detail)
    }

    pub fn causes(&self) -> Vec<Cause> {
        causes::of(self.graph, &self.paths, &self.standings)
    }

    pub fn all_paths(&self) -> usize {
        self.paths.len()
    }

    pub fn open_paths(&self) -> usize {
        self.paths.partition_point(Path::is_open)
    }

    /// The open ones that are neither accepted nor in the baseline.
    pub fn failing_paths(&self) -> usize {
        self.standings[..self.open_paths()].iter().filter(|standing| standing.fails()).count()
    }

    pub fn accepted_paths(&self) -> usize {
        self.standings.iter().filter(|standing| standing.accepted.as_ref().is_some_and(|own| !own.has_expired)).count()
    }

    /// `None` without a baseline.
    pub fn new_paths(&self) -> Option<usize> {
        self.standings.first()?.is_new?;
        Some(self.standings.iter().filter(|standing| standing.is_new == Some(true)).count())
    }

    pub fn is_empty(&self) -> bool {
        self.manifests.is_empty()
    }

    /// Chart values that close every open path that a policy can.
    pub fn values(&self) -> Option<String> {
        let mut closings = Closings::default();
        for path in &self.paths {
            closings.add(self.graph, path);
        }
        closings.to_values(self.graph.world, |_| true)
    }

    /// Each binding, by its namespace and name.
    pub fn bindings(&self) -> HashMap<(&'a str, &'a str), &'a Manifest<'a>> {
        let bindings = self.manifests.iter().filter(|manifest| manifest.kind.ends_with("RoleBinding"));
        bindings
            .map(|manifest| ((manifest.object.text_at(&["metadata", "namespace"]), manifest.name()), manifest))
            .collect()
    }

    pub fn findings(&self) -> Vec<Group<'_>> {
        summary::by_value(&self.running)
    }

    /// It never says that there is no path where some may be missing.
    pub fn headline(&self) -> String {
        let (open, closed) = (self.open_paths(), self.paths.len() - self.open_paths());
        let are_closed = format!("{closed} {} closed", if closed == 1 { "is" } else { "are" });
        let mut headline = match (open, self.gaps.is_empty()) {
            (0, true) if self.undecided.is_empty() => format!("No path is open, and {are_closed}"),
            (0, true) => format!("No path is known to be open, and {are_closed}"),
            (0, false) => {
                format!("Partial: what could be read shows {}, and the rest is unknown", counted(closed, "closed path"))
            }
            (_, true) => format!("{}, and {closed} closed", counted(open, "open path")),
            (_, false) => format!("Partial: at least {}, and {closed} closed", counted(open, "open path")),
        };
        headline.extend(self.new_paths().map(|new| format!("; {new} new")));
        for (count, what) in [(self.accepted_paths(), "accepted"), (self.undecided.len(), "undecided")] {
            if count > 0 {
                headline += &format!("; {count} {what}");
            }
        }
        headline
    }

    /// `These 3 changes close 41 of 44 open paths`
    pub fn headline_of_changes(&self) -> Option<String> {
        let closed: usize = self.changes.iter().map(|change| change.closes.len()).sum();
        let start = match self.changes.len() {
            0 => return None,
            1 => "This change closes".into(),
            count => format!("These {count} changes close"),
        };
        Some(format!("{start} {closed} of {}", counted(self.open_paths() - self.accepted_paths(), "open path")))
    }
}
