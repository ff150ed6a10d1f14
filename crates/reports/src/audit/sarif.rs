//! An audit as SARIF: a result for each open path, and for each kind with a gap.

use std::collections::HashMap;

use deputy_audit::{Audit, Detail, PathReport, Rank, Row, UNKNOWABLE, Undecided, WayReport};
use deputy_manifests::{CLUSTER, Manifest};
use serde::Serialize;

use super::text::{byline, gap_of};
use crate::sarif::{
    CodeFlow, Extras, Location, Log, MAX_RESULTS, Message, Remarks, Rule, SarifResult, Severity, Streamed,
};

const OPEN_PATH: &str = "open-path";
const UNDECIDED: &str = "undecided";
const UNJUDGED_KIND: &str = "unjudged-kind";

#[derive(Serialize)]
#[serde(untagged)]
enum Properties<'r> {
    Path(Box<PathReport>),
    Undecided(&'r Undecided),
    Kind(&'r Row),
}

pub fn log(audit: &Audit) -> impl Serialize {
    let rules = vec![
        Rule::new(
            OPEN_PATH,
            "A subject can come to hold rights that it wasn't given",
            "Its rights lead, step by step, to an account, a role, Secrets or a node that RBAC doesn't give it.",
            "Follow the advice in the result's properties, or deploy the chart values there.",
        ),
        Rule::new(
            UNDECIDED,
            "A kind may hide a path",
            "Deputy can't read what the kind holds, or doesn't know what its operator may do.",
            "Add the operator's Deployment and RBAC to the input, or read what it does with these fields.",
        ),
        Rule::new(
            UNJUDGED_KIND,
            "No policy judges some fields of a kind",
            "The kind can name an image, a command, a Secret or a ServiceAccount in a field that no policy reads.",
            "Run deputy teach on its CRD, and add the kind to a policy.",
        ),
    ];
    let notices = audit.notices.iter().cloned().chain([UNKNOWABLE.into(), byline(&audit.origin)]).collect();
    let results = || {
        let bindings = audit.bindings();
        let open = audit.paths(Detail::Full).take(audit.open_paths()).map(move |path| of_path(path, &bindings));
        let rows = audit.coverage.iter().filter(|row| row.has_gap()).map(of_row);
        open.chain(audit.undecided.iter().map(of_undecided)).chain(rows).take(MAX_RESULTS)
    };
    Log::new(rules, Remarks { problems: &audit.problems, gaps: &audit.gaps, notices }, Streamed(results))
}

pub fn count(audit: &Audit) -> usize {
    audit.open_paths() + audit.undecided.len() + audit.coverage.iter().filter(|row| row.has_gap()).count()
}

fn of_path<'r>(path: PathReport, bindings: &HashMap<(&str, &str), &Manifest>) -> SarifResult<Properties<'r>> {
    let location_of = |way: &WayReport| {
        let (namespace, name) = way.origin.as_ref()?;
        let binding = bindings.get(&(namespace, name)).or(bindings.get(&("", name)))?;
        Some(Location::of(binding.file, binding.source, binding.line(0)))
    };
    let steps: Vec<_> = path.steps.iter().filter_map(|step| Some((step, step.ways.first()?))).collect();
    let words = |way: &WayReport| {
        if way.binding.is_empty() { way.action() } else { format!("{}, through {}", way.action(), way.binding) }
    };
    let all: Vec<_> = steps.iter().map(|(_, way)| words(way)).collect();
    let text = format!("{}: {}. It gains {}.", path.headline(), all.join("; then "), path.gains.join("; "));
    let location = |way| location_of(way).unwrap_or_else(|| Location::of(CLUSTER, "", 1));
    let flow = steps.iter().map(|(step, way)| location(way).saying(&format!("{}, to get {}", words(way), step.title)));
    let accepted = path.remark().filter(|_| path.label() == "accepted");
    SarifResult {
        rule_id: OPEN_PATH,
        level: if path.rank == Rank::Other { Severity::Warning } else { Severity::Error },
        message: Message::of(&text),
        locations: [steps.first().map_or_else(|| Location::of(CLUSTER, "", 1), |(_, way)| location(way))],
        extras: Extras::of_path(&path.id, CodeFlow::through(flow.collect()), path.is_new, accepted),
        properties: Properties::Path(Box::new(path)),
    }
}

fn of_undecided(one: &Undecided) -> SarifResult<Properties<'_>> {
    SarifResult {
        rule_id: UNDECIDED,
        level: Severity::Warning,
        message: Message::of(&format!("{}: {}.", one.kind, one.why)),
        locations: [Location::of(CLUSTER, "", 1)],
        extras: Extras::default(),
        properties: Properties::Undecided(one),
    }
}

fn of_row(row: &Row) -> SarifResult<Properties<'_>> {
    SarifResult {
        rule_id: UNJUDGED_KIND,
        level: Severity::Note,
        message: Message::of(&format!("{}: {}.", row.kind, gap_of(row))),
        locations: [Location::of(CLUSTER, "", 1)],
        extras: Extras::default(),
        properties: Properties::Kind(row),
    }
}
