//! The JSON Schema of the chart's values.

use serde_json::{Map, Value, json};

use crate::schema::{self, defined, strict, without_required};

fn joined<const N: usize>(objects: [&Value; N]) -> Value {
    objects.into_iter().filter_map(Value::as_object).flat_map(Map::clone).collect::<Map<_, _>>().into()
}

// The API server refuses a webhook whose selector breaks these, and Kubewarden then leaves the policy inactive.
const LOWERCASE: &str = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const LABEL_VALUE: &str = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";

fn dns_label() -> Value {
    json!({"type": "string", "pattern": format!("^{LOWERCASE}$"), "maxLength": 63})
}

fn dns_subdomain(length: usize) -> Value {
    json!({"type": "string", "pattern": format!(r"^{LOWERCASE}(\.{LOWERCASE})*$"), "maxLength": length})
}

fn qualified_name() -> Value {
    json!({"type": "string", "pattern": format!(r"^({LOWERCASE}(\.{LOWERCASE})*/)?{LABEL_VALUE}$")})
}

fn selector() -> Value {
    let value = json!({"type": "string", "pattern": format!("^({LABEL_VALUE})?$")});
    let mut expression = strict(json!({
        "key": qualified_name(),
        "operator": {"enum": ["In", "NotIn", "Exists", "DoesNotExist"]},
        "values": {"type": "array", "items": value},
    }));
    expression["required"] = json!(["key", "operator"]);
    expression["if"] = json!({"properties": {"operator": {"enum": ["In", "NotIn"]}}});
    expression["then"] = json!({"required": ["values"], "properties": {"values": {"minItems": 1}}});
    expression["else"] = json!({"properties": {"values": {"maxItems": 0}}});
    strict(json!({
        "matchLabels": {"type": "object", "propertyNames": qualified_name(), "additionalProperties": value},
        "matchExpressions": {"type": "array", "items": expression},
    }))
}

/// A preset's own values have the types of their defaults.
fn like(defaults: &Value) -> Value {
    let mut properties = Map::new();
    for (key, default) in defaults.as_object().into_iter().flatten() {
        let schema = match default {
            Value::Bool(_) => json!({"type": "boolean"}),
            Value::Array(_) => json!({"type": "array", "items": {"type": "string"}}),
            _ if key == "namespace" => dns_label(),
            _ => json!({"type": "string"}),
        };
        properties.insert(key.clone(), schema);
    }
    properties.into()
}

/// It has the settings' own schemas in it, since bad settings stop a whole policy-server.
pub fn schema(presets: &[(String, Value)]) -> Value {
    let mut combined = schema::without_preset(deputy::COMBINED);
    let [common, ..] = ["definitions", "$comment", "$schema"]
        .map(|key| combined.as_object_mut().and_then(|members| members.shift_remove(key)).unwrap_or_default());
    let sections = &combined["properties"];
    let mut overrides = without_required(combined.clone());
    for policy in deputy::POLICIES {
        overrides["properties"][policy.section()] = without_required(sections[policy.section()].clone());
    }
    let allow = schema::lists(sections);

    let (text, flag) = (json!({"type": "string"}), json!({"type": "boolean"}));
    let (texts, action) = (json!({"type": "array", "items": text}), json!({"enum": ["warn", "deny"]}));
    let namespaces = json!({"type": "array", "items": dns_label()});
    // Each of these stands at the top too, for all policies.
    let rollout = json!({
        "action": action,
        "mode": {"enum": ["protect", "monitor"]},
        "failurePolicy": {"enum": ["Fail", "Ignore"]},
        "timeoutEvalSeconds": {"type": "integer", "minimum": 2, "maximum": 30},
        "backgroundAudit": flag,
        "namespaceSelector": defined("selector"),
        "enforceNamespaces": namespaces,
    });
    let preset_rules = json!({
        "allow": defined("allow"),
        "settings": defined("overrides"),
        "submittedSettings": defined("overrides"),
        "podSettings": defined("overrides"),
    });
    let each = |properties: Value| json!({"type": "object", "additionalProperties": strict(properties)});
    let additions = each(json!({
        "presets": each(preset_rules.clone()),
        "policies": each(json!({"settings": defined("overrides")})),
        "customResources": defined("customResources"),
    }));
    let shards = json!({"type": "integer", "minimum": 1, "maximum": 512});
    let preset = |own: Value| {
        let shared = json!({
            "enabled": flag,
            "namespaces": namespaces,
            "addKinds": texts,
            "dropKinds": texts,
            "shards": shards,
        });
        strict(joined([&rollout, &shared, &preset_rules, &own]))
    };
    let mut condition = strict(json!({"name": qualified_name(), "expression": {"type": "string", "pattern": "\\S"}}));
    condition["required"] = json!(["name", "expression"]);
    let own = json!({
        "kinds": {"type": "array", "minItems": 1, "items": text},
        "namespaces": namespaces,
        "objectSelector": defined("selector"),
        "matchConditions": {"type": "array", "items": condition},
        "settings": combined,
        "shards": shards,
    });
    let mut policy = strict(joined([&rollout, &own]));
    policy["required"] = json!(["kinds", "settings"]);

    let top = json!({
        "registry": {"type": "string", "not": {"pattern": "://"}},
        "tag": text,
        "policyServer": dns_subdomain(63),
        "policyServers": {"type": "array", "items": dns_subdomain(63)},
        "audit": strict(json!({
            "schedule": text,
            "reportKind": {"enum": ["openreports", "policyreport"]},
            "image": text,
            "imagePullSecrets": {"type": "array", "items": strict(json!({"name": text}))},
            // The empty group has Secrets.
            "groups": {"type": "array", "items": dns_subdomain(253)},
            "accept": {"type": "array", "items": {"type": "object", "required": ["reason", "until"]}},
            "resources": {"type": "object"},
        })),
        "warnOnly": flag,
        "customResources": defined("customResources"),
        "waivers": defined("waivers"),
        "contact": text,
        "excludeNamespaces": namespaces,
        "exempt": sections["exempt"],
        "allow": defined("allow"),
        "mesh": overrides["properties"]["namespaceInMesh"],
        "presets": strict(presets.iter().map(|(name, defaults)| (name.clone(), preset(like(defaults)))).collect()),
        "policies": {"type": "object", "additionalProperties": policy},
        "additions": additions,
        "rbac": strict(json!({"create": flag, "namespace": text, "policyServer": {"type": ["string", "null"]}, "auditScanner": text})),
        // Helm adds it to a subchart's values.
        "global": {},
    });
    let mut schema = strict(joined([&rollout, &top]));
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["definitions"] = common;
    schema["definitions"]["selector"] = selector();
    (schema["definitions"]["allow"], schema["definitions"]["overrides"]) = (allow, overrides);
    schema
}
