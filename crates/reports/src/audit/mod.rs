//! An audit, in each format.

pub mod html;
pub mod text;

use deputy_audit::{Audit, PathReport, Row};
use deputy_manifests::Manifest;
use serde::Serialize;
use serde_json::{Value, json};

use super::sarif::{Log, MAX_RESULTS, Remarks, Streamed, message, place, rule};

#[derive(Serialize)]
struct Json<P> {
    #[serde(flatten)]
    rest: Value,
    paths: P,
}

pub fn json(audit: &Audit) -> impl Serialize {
    Json { rest: audit.rest_to_json(), paths: Streamed(|| audit.paths(usize::MAX)) }
}

pub fn sarif(audit: &Audit) -> impl Serialize {
    let rules = vec![
        rule(
            "open-path",
            "A subject gains rights through an operator",
            "Whoever may write this kind can run as a ServiceAccount, or read Secrets, that RBAC doesn't give them.",
            "Narrow the binding, or deploy the chart values in the result's properties.",
        ),
        rule(
            "unjudged-kind",
            "No policy judges some fields of a kind",
            "The kind can name an image, a command, a Secret or a ServiceAccount in a field that no policy reads.",
            "Run deputy teach on its CRD, and add the kind to a policy.",
        ),
    ];
    let notices = audit.notices.iter().cloned().chain([deputy_audit::UNKNOWABLE.into()]).collect();
    let results = || {
        let open = audit.paths(1).zip(audit.origins()).take(audit.open_paths()).map(of_path);
        open.chain(audit.coverage.iter().filter(|row| row.has_gap()).map(of_row)).take(MAX_RESULTS)
    };
    Log::new(rules, Remarks { problems: &audit.problems, gaps: &audit.gaps, notices }, Streamed(results))
}

pub fn sarif_results(audit: &Audit) -> usize {
    audit.open_paths() + audit.coverage.iter().filter(|row| row.has_gap()).count()
}

fn of_path((path, origin): (PathReport, Option<&Manifest>)) -> Value {
    let steps: Vec<_> = path
        .steps
        .iter()
        .filter_map(|step| step.ways.first())
        .map(|way| format!("{}, through {}", way.action(), way.binding))
        .collect();
    json!({
        "ruleId": "open-path",
        "level": if path.rank == "other" { "warning" } else { "error" },
        "message": message(&format!("{}: {}. It gains {}.", path.headline(), steps.join("; then "), path.gains.join("; "))),
        "locations": [origin.map_or_else(|| place(deputy_manifests::CLUSTER, "", 1), |binding| place(binding.file, binding.source, binding.line(0)))],
        "properties": path,
    })
}

fn of_row(row: &Row) -> Value {
    json!({
        "ruleId": "unjudged-kind",
        "level": "note",
        "message": message(&format!("{}: {}.", row.kind, text::gap_of(row))),
        "locations": [place(deputy_manifests::CLUSTER, "", 1)],
        "properties": row,
    })
}
