//! JSON Schemas of the settings, from their types.

use deputy_core::{Combination, Common, Descriptor, Module, PolicyId};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

fn with_common(mut schema: Value) -> Value {
    let common = generator().into_root_schema_for::<Common>().to_value();
    for (key, property) in common["properties"].as_object().into_iter().flatten() {
        schema["properties"][key] = property.clone();
    }
    schema
}

/// Draft 7, without references, is what Helm and most editors read.
fn generator() -> schemars::SchemaGenerator {
    SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator()
}

fn of_policy(policy: &Descriptor) -> Value {
    let mut schema = with_common((policy.schema)(&mut generator()).to_value());
    schema["description"] = policy.summary.into();
    schema
}

/// Null is absent, for every key that isn't required.
fn allow_nulls(schema: &mut Value) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    for (key, property) in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        allow_nulls(property);
        if let Some(Value::String(own)) = property.get("type").filter(|_| !required.contains(&json!(key))) {
            property["type"] = json!([own, "null"]);
        }
    }
    schema.get_mut("items").into_iter().for_each(allow_nulls);
    schema.get_mut("anyOf").and_then(Value::as_array_mut).into_iter().flatten().for_each(allow_nulls);
}

pub fn defined(name: &str) -> Value {
    json!({"$ref": format!("#/definitions/{name}")})
}

pub fn strict(properties: Value) -> Value {
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

pub fn without_required(mut schema: Value) -> Value {
    for key in ["required", "anyOf"] {
        schema.as_object_mut().and_then(|members| members.shift_remove(key));
    }
    schema
}

/// A list of rules for each allowlist. `sections` are the properties of the combined module's settings.
pub fn lists(sections: &Value) -> Value {
    strict(
        PolicyId::allowlists()
            .map(|(id, list)| (list, sections[id.section()]["properties"]["allow"].clone()))
            .collect(),
    )
}

/// `presets` has each one's name and default values.
pub fn of(module: Module, presets: &[(String, Value)]) -> Value {
    let mut schema = without_preset(module);
    if let Module::Single(_) = module {
        return schema;
    }
    let texts = json!({"type": "array", "items": {"type": "string"}});
    let object = json!({"type": "object"});
    let lists = PolicyId::allowlists()
        .map(|(id, list)| (list, json!({"$ref": format!("#/properties/{}/properties/allow", id.section())})));
    let mut preset = strict(json!({
        "name": {"enum": presets.iter().map(|(name, _)| name).collect::<Vec<_>>()},
        "tier": {"type": "string"},
        "allow": strict(lists.collect()),
        "waivers": defined("waivers"),
        "kinds": texts, "without": texts, "values": object, "mesh": object, "settings": object,
    }));
    preset["required"] = json!(["name"]);
    preset["description"] = "The rules of one tier of an operator's preset. The other settings add to them.".into();
    schema["properties"]["preset"] = preset;

    // Beside a preset, a section is a part of one.
    let mut alone = json!({"anyOf": schema.as_object_mut().and_then(|members| members.shift_remove("anyOf"))});
    for policy in module.policies() {
        let section = schema["properties"][policy.section()].as_object_mut();
        if let Some(required) = section.and_then(|members| members.shift_remove("required")) {
            alone["properties"][policy.section()] = json!({"required": required});
        }
    }
    schema["if"] = json!({"required": ["preset"]});
    schema["else"] = alone;
    schema
}

pub fn without_preset(module: Module) -> Value {
    let mut schema = match module {
        Module::Single(policy) => of_policy(policy),
        Module::Combined(Combination { policies, .. }) => {
            let sections: serde_json::Map<_, _> =
                policies.iter().map(|policy| (policy.section().into(), of_policy(policy))).collect();
            let any_section: Vec<_> = policies.iter().map(|policy| json!({"required": [policy.section()]})).collect();
            with_common(
                json!({"type": "object", "properties": sections, "additionalProperties": false, "anyOf": any_section}),
            )
        }
    };
    allow_nulls(&mut schema);
    if let Module::Combined(Combination { policies, .. }) = module {
        for key in Common::KEYS {
            schema["definitions"][key] = std::mem::replace(&mut schema["properties"][key], defined(key));
            for policy in *policies {
                schema["properties"][policy.section()]["properties"][key] = defined(key);
            }
        }
    }
    schema["$comment"] = "Written by `make generate`.".into();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = format!("Settings of {}", module.name()).into();
    schema
}
