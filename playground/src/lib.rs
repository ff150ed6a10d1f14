//! The command's `check`, `learn` and `audit`, for the page. Each returns JSON.

use deputy_audit::picture;
use deputy_check::report::{Input, Report};
use deputy_check::{Author, Policies, Requester};
use deputy_manifests::{DEFAULT_NAMESPACE, File, Problem};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// The page lists no more than this.
const MAX_PATHS: usize = 200;

/// Each text is a file that has its editor's name. An empty editor is no file.
fn file(name: &str, text: String) -> Vec<File> {
    let is_blank = text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with('#'));
    if is_blank { Vec::new() } else { vec![File::parse(name, text.into())] }
}

fn or_default(namespace: &str) -> &str {
    if namespace.is_empty() { DEFAULT_NAMESPACE } else { namespace }
}

/// Broken policies count as none, so that the other editors' errors still show.
fn load(policies: String, namespace: &str) -> (Policies, Vec<Problem>) {
    let files = file("policies", policies);
    let loaded = if files.is_empty() { Ok(Policies::default()) } else { Policies::load(&files, namespace) };
    loaded.map_or_else(|problems| (Policies::default(), problems), |policies| (policies, Vec::new()))
}

/// The report of `deputy check --output json`, and as `passed`, each manifest that no policy took.
#[wasm_bindgen]
pub fn check(
    policies: String,
    manifests: String,
    cluster: String,
    namespace: &str,
    user: String,
    groups: Vec<String>,
) -> String {
    let requester = Requester { namespace: or_default(namespace).into(), author: Author::of(user, groups) };
    let (manifests, cluster) = (file("manifests", manifests), file("cluster", cluster));
    let ((mut policies, mut problems), taught) = (load(policies, &requester.namespace), deputy_teach::teach(&cluster));
    let lacked = policies.teach(&taught.resources);
    let policies = policies.with_fixes();
    let mut report = Report::of(
        &policies,
        &Input { manifests: &manifests, cluster: &cluster, requester: &requester, only_namespace: None },
        &mut |_, _| (),
    );
    problems.extend(taught.problems.into_iter().filter(|problem| !report.problems.contains(problem)));
    report.problems.splice(0..0, problems);
    report.notices.extend(lacked.into_iter().map(|kind| {
        format!("{kind} is taught from its CRD on this page. In a cluster, the policies need the output of `deputy teach` and a rule for it")
    }));

    let passed = report.reviews.iter().filter(|review| !review.is_judged || review.is_unjudged_workload);
    let passed: Value = passed.map(|review| json!({"line": review.line, "resource": review.resource})).collect();
    let mut json = json!(deputy_check::json::JsonReport::of(&report));
    (json["passed"], json["hasPolicies"]) = (passed, (!policies.is_empty()).into());
    json.to_string()
}

/// `{yaml, notices, errors, leftOut}`, where `yaml` is empty if the input is broken or has no workload.
#[wasm_bindgen]
pub fn learn(manifests: String, namespace: &str, cluster: Option<String>) -> String {
    let (files, cluster) = (&file("manifests", manifests), &file("cluster", cluster.unwrap_or_default()));
    let default_namespace = or_default(namespace);
    let learned = deputy_learn::Input { cluster, ..deputy_learn::Input::of(files, default_namespace) }.learn();
    let yaml = if learned.problems.is_empty() && learned.workloads > 0 { &learned.yaml } else { "" };
    json!({"yaml": yaml, "notices": learned.notices, "errors": learned.problems, "leftOut": learned.left_out})
        .to_string()
}

/// `{headline, open, total, partial, picture, paths}`, where `picture` is an SVG.
#[wasm_bindgen]
pub fn audit(policies: String, cluster: String, namespace: &str) -> String {
    let (files, (policies, _)) = (file("cluster", cluster), load(policies, or_default(namespace)));
    let input =
        deputy_audit::Input { policies: Some(&policies), ..deputy_audit::Input::of(&files, or_default(namespace)) };
    let report = input.audit(|audit| {
        let path = |path: deputy_audit::PathReport| {
            let ways = path.steps.iter().filter_map(|step| step.ways.first()).map(|way| format!("{}: {}", way.action(), way.why));
            json!({"isOpen": path.is_open(), "headline": path.headline(), "harm": path.harm(), "ways": ways.collect::<Vec<_>>()})
        };
        json!({
            "headline": audit.headline(),
            "open": audit.open_paths(),
            "total": audit.all_paths(),
            "partial": audit.gaps,
            "undecided": audit.undecided.iter().map(|one| format!("{}: {}", one.kind, one.why)).collect::<Value>(),
            "changesHeadline": audit.headline_of_changes(),
            "changes": audit.changes,
            "picture": picture::svg(&audit),
            "paths": audit.paths(deputy_audit::Detail::Ways).take(MAX_PATHS).map(path).collect::<Value>(),
        })
    });
    report.unwrap_or_default().to_string()
}
