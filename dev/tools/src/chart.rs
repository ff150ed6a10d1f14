//! What the Helm chart needs to know of the code.

use deputy_check::rules;
use deputy_core::{ASKS_AUTHORIZER, Descriptor, Judges, Need, PolicyId, When};
use deputy_workload::{Concerns, Kind, Role, outline};
use serde_json::{Map, Value, json};

use crate::metadata::{HOME_PAGE, VERSION};

pub fn definition() -> Value {
    json!({
        "apiVersion": "v2",
        "name": "deputy",
        "description": "Deputy's Kubewarden policies, with the least RBAC that they need",
        "home": HOME_PAGE,
        "type": "application",
        "version": VERSION,
        "appVersion": format!("v{VERSION}"),
        "annotations": {"artifacthub.io/license": env!("CARGO_PKG_LICENSE")},
    })
}

fn condition(when: When) -> Value {
    match when {
        When::Has(path) => json!({"path": path}),
        When::Is(path, text) => json!({"path": path, "is": text}),
        When::IsNot(path, text) => json!({"path": path, "is": text, "negated": true}),
    }
}

/// The lists of `customResources` that give a policy something to judge.
fn taught_lists(policy: &Descriptor) -> Vec<String> {
    let Judges::Carrying(concerns) = policy.judges else {
        let has_pods = policy.watches_controllers.then_some([Role::PodTemplates, Role::PodSpecs]);
        return has_pods.into_iter().flatten().map(Role::key).collect();
    };
    let roles = Role::ALL.into_iter().filter(|role| role.carried().intersects(concerns)).map(Role::key);
    let joined = [
        ("imageParts", Concerns::IMAGES),
        ("references", Concerns::SECRETS | Concerns::ACCOUNTS | Concerns::REFERENCES),
        ("ambientCredentials", Concerns::IDENTITIES),
    ];
    roles.chain(joined.into_iter().filter(|(_, own)| own.intersects(concerns)).map(|(key, _)| key.into())).collect()
}

/// For each section, the tests of which one holds if an object has a field for it.
fn sent_if(kind: &Kind) -> Value {
    let (name, other_kind) = rules::condition_start(kind);
    let mut sections = Map::new();
    for policy in deputy::POLICIES {
        if let Judges::Carrying(concerns) = policy.judges
            && rules::judges(policy, kind)
        {
            sections.insert(policy.section().into(), outline::conditions(kind, concerns).into());
        }
    }
    json!({"name": name, "otherKind": other_kind, "sections": sections})
}

/// What each policy looks up, and when. A kind is described as in `customResources`.
pub fn modules() -> Value {
    let of_need = |need: &Need| {
        json!({
            "group": need.group,
            "apiVersion": need.api_version(),
            "kind": need.kind,
            "resource": need.plural,
            "verbs": if need.is_listed { &["get", "list", "watch"][..] } else { &["get"] },
            "judging": need.kinds.iter().map(|kind| kind.key()).collect::<Vec<_>>(),
            "when": need.when.map(condition),
        })
    };
    let of_policy = |policy: &&Descriptor| {
        let lookups: Vec<_> = policy.reads.iter().map(of_need).collect();
        let labelled =
            policy.reads_labels_of.iter().map(|kind| (kind.key(), rules::labelling_subresources(kind).into()));
        (
            policy.section().into(),
            json!({"taught": taught_lists(policy), "lookups": lookups, "labelSubresources": labelled.collect::<Map<_, _>>()}),
        )
    };
    let of_kind = |kind: &Kind| {
        let scope = if kind.is_cluster_scoped { "Cluster" } else { "Namespaced" };
        let mut described =
            json!({"group": kind.group, "version": kind.version, "plural": kind.plural, "scope": scope});
        if let Some(version) = kind.newer_version {
            described["newerVersion"] = version.into();
        }
        if let versions @ [_, ..] = rules::further_versions(kind) {
            described["furtherVersions"] = versions.into();
        }
        if kind.is_taken_in_any_version {
            let judging = deputy::POLICIES.iter().filter(|policy| rules::judges(policy, kind));
            described["judgedBy"] = judging.map(|policy| policy.section()).collect();
        }
        if let subresources @ [_, ..] = rules::subresources(kind) {
            described["subresources"] = subresources.into();
        }
        if kind.extensible().is_some() {
            described["sentIf"] = sent_if(kind);
        }
        if kind.is_built_in() && outline::carried(kind).is_empty() {
            described["apiServerWrites"] = true.into();
        }
        (kind.key(), described)
    };
    json!({
        "lists": PolicyId::allowlists().map(|(id, list)| (list, id.section())).collect::<Value>(),
        "policies": deputy::POLICIES.iter().map(of_policy).collect::<Map<_, _>>(),
        "asksAuthorizer": ASKS_AUTHORIZER.iter().copied().map(condition).collect::<Vec<_>>(),
        "kinds": rules::judged_kinds(deputy::COMBINED).into_iter().map(of_kind).collect::<Map<_, _>>(),
    })
}
