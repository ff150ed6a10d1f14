//! What the Helm chart needs to know of the code.

use deputy_core::{ASKS_AUTHORIZER, Common, Descriptor, Module, Need, When};
use deputy_offline::rules;
use deputy_workload::Kind;
use serde_json::{Map, Value, json};

use crate::metadata::{HOME_PAGE, VERSION};
use crate::schema;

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
        (policy.section.into(), json!({"lookups": policy.reads.iter().map(of_need).collect::<Vec<_>>()}))
    };
    let of_kind = |kind: &Kind| {
        let scope = if kind.is_cluster_scoped { "Cluster" } else { "Namespaced" };
        let mut described =
            json!({"group": kind.group, "version": kind.version, "plural": kind.plural, "scope": scope});
        if let subresources @ [_, ..] = rules::subresources(kind) {
            described["subresources"] = subresources.into();
        }
        (kind.key(), described)
    };
    json!({
        "policies": deputy::POLICIES.iter().map(of_policy).collect::<Map<_, _>>(),
        "asksAuthorizer": ASKS_AUTHORIZER.iter().copied().map(condition).collect::<Vec<_>>(),
        "kinds": rules::judged_kinds(deputy::COMBINED).into_iter().map(of_kind).collect::<Map<_, _>>(),
    })
}

fn strict(properties: Value) -> Value {
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

fn without_required(mut schema: Value) -> Value {
    for key in ["required", "anyOf"] {
        schema.as_object_mut().and_then(|members| members.shift_remove(key));
    }
    schema
}

/// It has the settings' own schemas in it, since bad settings stop a whole policy-server.
pub fn values_schema() -> Value {
    let mut combined = schema::of(Module::Combined(deputy::POLICIES));
    combined.as_object_mut().and_then(|members| members.shift_remove("$schema"));
    let common: Map<_, _> = Common::KEYS.iter().map(|&key| (key.into(), combined["properties"][key].clone())).collect();
    let defined = |name: &str| json!({"$ref": format!("#/definitions/{name}")});
    for key in Common::KEYS {
        combined["properties"][key] = defined(key);
        deputy::POLICIES
            .iter()
            .for_each(|policy| combined["properties"][policy.section]["properties"][key] = defined(key));
    }
    let sections = &combined["properties"];
    let mut overrides = without_required(combined.clone());
    for policy in deputy::POLICIES {
        overrides["properties"][policy.section] = without_required(sections[policy.section].clone());
    }
    let rules_of = |section: &str| sections[section]["properties"]["allow"].clone();
    let allow = strict(json!({
        "images": rules_of("imageAllowlist"),
        "commands": rules_of("commandAllowlist"),
        "secrets": rules_of("secretScope"),
        "serviceAccounts": rules_of("saInjectionWhitelist"),
    }));

    let (text, flag) = (json!({"type": "string"}), json!({"type": "boolean"}));
    let (texts, action) = (json!({"type": "array", "items": text}), json!({"enum": ["warn", "deny"]}));
    let preset = |own: Value| {
        let mut properties = json!({
            "enabled": flag,
            "namespaces": texts,
            "action": action,
            "allow": defined("allow"),
            "settings": defined("overrides"),
            "podSettings": defined("overrides"),
        });
        own.as_object().into_iter().flatten().for_each(|(key, schema)| properties[key] = schema.clone());
        strict(properties)
    };
    let mut policy = strict(json!({
        "kinds": {"type": "array", "minItems": 1, "items": text},
        "namespaces": texts,
        "objectSelector": {"type": "object"},
        "matchConditions": {"type": "array"},
        "settings": combined,
    }));
    policy["required"] = json!(["kinds", "settings"]);

    let mut schema = strict(json!({
        "registry": {"type": "string", "not": {"pattern": "://"}},
        "tag": text,
        "policyServer": text,
        "action": action,
        "failurePolicy": {"enum": ["Fail", "Ignore"]},
        "excludeNamespaces": texts,
        "exempt": sections["exempt"],
        "allow": defined("allow"),
        "mesh": overrides["properties"]["namespaceInMesh"],
        "presets": strict(json!({
            "nebari": preset(json!({})),
            "argo": preset(json!({"controller": text})),
            "kserve": preset(json!({"controllers": texts})),
            "kargo": preset(json!({"namespace": text})),
            "kruise": preset(json!({"controller": text})),
        })),
        "policies": {"type": "object", "additionalProperties": policy},
        "rbac": strict(json!({"create": flag, "namespace": text, "policyServer": text, "auditScanner": text})),
        // Helm adds it to a subchart's values.
        "global": {},
    }));
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["definitions"] = common.into();
    (schema["definitions"]["allow"], schema["definitions"]["overrides"]) = (allow, overrides);
    schema
}
