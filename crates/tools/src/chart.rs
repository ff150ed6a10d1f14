//! What the Helm chart needs to know of the code.

use deputy_core::{Descriptor, Module};
use deputy_offline::rules;
use deputy_workload::{Concerns, Kind};
use serde_json::{Map, Value, json};

/// For each module: the kinds that it judges, and those that it looks up.
pub fn modules() -> Value {
    let of_policy = |policy: &&'static Descriptor| {
        let judged = rules::judged_kinds(Module::Single(policy)).into_iter().map(key);
        let lookups = policy.reads.iter().map(|lookup| {
            let verbs = if lookup.is_listed { &["get", "list", "watch"][..] } else { &["get"] };
            json!({"group": lookup.group, "apiVersion": lookup.api_version(), "kind": lookup.kind, "resource": lookup.plural, "verbs": verbs})
        });
        (
            policy.section.into(),
            json!({"module": policy.name, "kinds": judged.collect::<Vec<_>>(), "lookups": lookups.collect::<Vec<_>>()}),
        )
    };
    let of_kind = |kind: &Kind| {
        let is_workload = deputy_workload::outline::carried(kind).intersects(Concerns::CONTENT);
        (
            key(kind),
            json!({"group": kind.group, "version": kind.version, "resource": kind.plural, "workload": is_workload}),
        )
    };
    json!({
        "policies": deputy::POLICIES.iter().map(of_policy).collect::<Map<_, _>>(),
        "kinds": Kind::all().map(of_kind).collect::<Map<_, _>>(),
    })
}

fn key(kind: &Kind) -> String {
    format!("{}/{}", if kind.group.is_empty() { "core" } else { kind.group }, kind.name)
}

pub fn definition() -> Value {
    json!({
        "apiVersion": "v2",
        "name": "deputy",
        "description": "Deputy's Kubewarden policies, with the least RBAC that they need",
        "type": "application",
        "version": crate::metadata::VERSION,
        "appVersion": format!("v{}", crate::metadata::VERSION),
        "annotations": {"artifacthub.io/license": env!("CARGO_PKG_LICENSE")},
    })
}
