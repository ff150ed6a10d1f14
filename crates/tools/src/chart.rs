//! What the Helm chart needs to know of the code.

use deputy_core::{Common, Descriptor, Lookup, Module};
use deputy_offline::rules;
use deputy_workload::Kind;
use serde_json::{Map, Value, json};

use crate::metadata::VERSION;
use crate::schema;

pub fn definition() -> Value {
    json!({
        "apiVersion": "v2",
        "name": "deputy",
        "description": "Deputy's Kubewarden policies, with the least RBAC that they need",
        "type": "application",
        "version": VERSION,
        "appVersion": format!("v{VERSION}"),
        "annotations": {"artifacthub.io/license": env!("CARGO_PKG_LICENSE")},
    })
}

fn key(kind: &Kind) -> String {
    format!("{}/{}", if kind.group.is_empty() { "core" } else { kind.group }, kind.name)
}

/// What each policy looks up, and how webhook rules name each kind.
pub fn modules() -> Value {
    let of_lookup = |lookup: &&Lookup| {
        let verbs = if lookup.is_listed { &["get", "list", "watch"][..] } else { &["get"] };
        json!({"group": lookup.group, "apiVersion": lookup.api_version(), "kind": lookup.kind, "resource": lookup.plural, "verbs": verbs})
    };
    let of_policy = |policy: &&Descriptor| {
        (policy.section.into(), json!({"lookups": policy.reads.iter().map(of_lookup).collect::<Vec<_>>()}))
    };
    let of_kind =
        |kind: &Kind| (key(kind), json!({"group": kind.group, "version": kind.version, "resource": kind.plural}));
    json!({
        "policies": deputy::POLICIES.iter().map(of_policy).collect::<Map<_, _>>(),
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
    let kinds: Vec<_> = rules::judged_kinds(deputy::COMBINED).into_iter().map(key).collect();
    let mut policy = strict(json!({
        "kinds": {"type": "array", "minItems": 1, "items": {"enum": kinds}},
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
