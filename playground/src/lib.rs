//! The command's `check` and `learn`, for the page. Both return JSON.

use deputy_offline::learn::DEFAULT_REGISTRY;
use deputy_offline::report::{Input, Report};
use deputy_offline::{DEFAULT_NAMESPACE, File, Policies, Requester};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

/// Each text is a file that has its editor's name.
fn file(name: &str, text: String) -> [File; 1] {
    [File::parse(name, text.into())]
}

fn or_default(namespace: &str) -> &str {
    if namespace.is_empty() { DEFAULT_NAMESPACE } else { namespace }
}

/// The report of `deputy check --output json`.
#[wasm_bindgen]
pub fn check(
    policies: String,
    manifests: String,
    cluster: String,
    namespace: &str,
    user: String,
    groups: Vec<String>,
) -> String {
    let requester = Requester { namespace: or_default(namespace).into(), user, groups };
    let (manifests, cluster) = (file("manifests", manifests), file("cluster", cluster));
    let input = Input { manifests: &manifests, cluster: &cluster, requester: &requester };
    match Policies::load(&file("policies", policies), &requester.namespace) {
        Ok(policies) => Report::of(&policies.with_fixes(), &input, &mut |_, _| ()).to_json(),
        Err(problems) => Report { problems, ..Report::default() }.to_json(),
    }
    .to_string()
}

/// `{yaml, notices}`, where `yaml` is empty if the manifests are broken or have no workload.
#[wasm_bindgen]
pub fn learn(manifests: String, namespace: &str) -> String {
    let learned = deputy_offline::learn::learn(&file("manifests", manifests), or_default(namespace), DEFAULT_REGISTRY);
    let is_usable = learned.problems.is_empty() && learned.workloads > 0;
    json!({"yaml": if is_usable { &learned.yaml } else { "" }, "notices": learned.notices}).to_string()
}
