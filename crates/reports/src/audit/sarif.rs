//! An audit as SARIF: a result for each open path, and for each kind with a gap.

use deputy_audit::{Audit, PathReport, Rank, Row, UNKNOWABLE};
use deputy_manifests::{CLUSTER, Manifest};
use serde::Serialize;

use super::text::gap_of;
use crate::sarif::{Location, Log, MAX_RESULTS, Message, Remarks, Rule, SarifResult, Severity, Streamed};

const OPEN_PATH: &str = "open-path";
const UNJUDGED_KIND: &str = "unjudged-kind";

#[derive(Serialize)]
#[serde(untagged)]
enum Properties<'r> {
    Path(PathReport),
    Kind(&'r Row),
}

pub fn log(audit: &Audit) -> impl Serialize {
    let rules = vec![
        Rule::new(
            OPEN_PATH,
            "A subject gains rights through an operator",
            "Whoever may write this kind can run as a ServiceAccount, or read Secrets, that RBAC doesn't give them.",
            "Narrow the binding, or deploy the chart values in the result's properties.",
        ),
        Rule::new(
            UNJUDGED_KIND,
            "No policy judges some fields of a kind",
            "The kind can name an image, a command, a Secret or a ServiceAccount in a field that no policy reads.",
            "Run deputy teach on its CRD, and add the kind to a policy.",
        ),
    ];
    let notices = audit.notices.iter().cloned().chain([UNKNOWABLE.into()]).collect();
    let results = || {
        let open = audit.paths(1).zip(audit.origins()).take(audit.open_paths()).map(of_path);
        open.chain(audit.coverage.iter().filter(|row| row.has_gap()).map(of_row)).take(MAX_RESULTS)
    };
    Log::new(rules, Remarks { problems: &audit.problems, gaps: &audit.gaps, notices }, Streamed(results))
}

pub fn count(audit: &Audit) -> usize {
    audit.open_paths() + audit.coverage.iter().filter(|row| row.has_gap()).count()
}

fn of_path<'r>((path, binding): (PathReport, Option<&Manifest>)) -> SarifResult<Properties<'r>> {
    let ways = path.steps.iter().filter_map(|step| step.ways.first());
    let steps: Vec<_> = ways.map(|way| format!("{}, through {}", way.action(), way.binding)).collect();
    let text = format!("{}: {}. It gains {}.", path.headline(), steps.join("; then "), path.gains.join("; "));
    let location = match binding {
        Some(binding) => Location::of(binding.file, binding.source, binding.line(0)),
        None => Location::of(CLUSTER, "", 1),
    };
    SarifResult {
        rule_id: OPEN_PATH,
        level: if path.rank == Rank::Other { Severity::Warning } else { Severity::Error },
        message: Message::of(&text),
        locations: [location],
        properties: Properties::Path(path),
    }
}

fn of_row(row: &Row) -> SarifResult<Properties<'_>> {
    SarifResult {
        rule_id: UNJUDGED_KIND,
        level: Severity::Note,
        message: Message::of(&format!("{}: {}.", row.kind, gap_of(row))),
        locations: [Location::of(CLUSTER, "", 1)],
        properties: Properties::Kind(row),
    }
}
