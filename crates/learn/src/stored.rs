//! A values file that is to be brought up to date: what it allows already, as the chart would hand it to a module.

use deputy_check::unused::Needs;
use deputy_core::PolicyId;
use deputy_manifests::Problem;
use deputy_presets::{FIRST_TIER, Preset};
use serde_json::{Map, Value, json};

/// The name of the policy that `learn` writes, and of its `additions`.
pub const OWN: &str = "learned";

/// As the chart does it: lists are joined, maps are merged, and a null takes a key out.
pub fn add(into: &mut Value, more: &Value) {
    match (into, more) {
        (_, Value::Null) => {}
        (Value::Array(own), Value::Array(more)) => own.extend_from_slice(more),
        (Value::Object(own), Value::Object(more)) => {
            for (key, value) in more {
                add(own.entry(key).or_insert(Value::Null), value);
                own.retain(|own, _| own != key || !value.is_null());
            }
        }
        (own, more) => *own = more.clone(),
    }
}

/// About the values as a whole.
pub fn problem(message: String) -> Vec<Problem> {
    vec![Problem { file: String::new(), line: 0, message }]
}

/// The values, with their `additions` added.
pub struct Stored(Value);

impl Stored {
    pub fn of(written: &Value) -> Result<Self, Vec<Problem>> {
        let is_map = |value: &Value| value.is_object() || value.is_null();
        let has_maps =
            |key| is_map(&written[key]) && written[key].as_object().is_none_or(|all| all.values().all(is_map));
        if !["policies", "presets", "additions"].into_iter().all(has_maps) {
            return Err(problem("policies, presets and additions are maps of maps".into()));
        }
        let mut values = written.clone();
        for addition in written["additions"].as_object().into_iter().flat_map(|all| all.values()) {
            add(&mut values, addition);
        }
        // What a waiver was for must not become a rule once it has ended.
        for waiver in values.get_mut("waivers").and_then(Value::as_array_mut).into_iter().flatten() {
            waiver.get_mut("until").into_iter().for_each(|until| *until = "2999-12-31".into());
        }
        let stored = Self(values);
        if let Some(settings) = stored.own_settings() {
            let invalid = |cause| problem(format!("policies.{OWN} has invalid settings: {cause}"));
            deputy::COMBINED.validate_settings(settings.to_string().as_bytes()).map_err(invalid)?;
        }
        Ok(stored)
    }

    /// `None` if the values don't say.
    pub fn is_enabled(&self, preset: &Preset) -> Option<bool> {
        self.0["presets"][preset.name]["enabled"].as_bool()
    }

    /// Whether the learned policy is kept to a list of namespaces that lacks this one.
    pub fn leaves_out(&self, namespace: &str) -> bool {
        let listed = self.0["policies"][OWN]["namespaces"].as_array();
        listed.is_some_and(|names| !names.is_empty() && !names.iter().any(|name| name == namespace))
    }

    pub fn taught(&self) -> &[Value] {
        self.0["customResources"].as_array().map_or(&[], Vec::as_slice)
    }

    fn with_shared(&self, mut settings: Value) -> Value {
        for key in ["exempt", "customResources"].into_iter().filter(|&key| !self.0[key].is_null()) {
            add(&mut settings[key], &self.0[key]);
        }
        settings
    }

    /// `None` if the values lack that policy.
    pub fn own_settings(&self) -> Option<Value> {
        let mut settings = self.0["policies"][OWN].get("settings").filter(|own| own.is_object())?.clone();
        for (id, list) in PolicyId::allowlists() {
            if let Some(section) = settings.get_mut(id.section()).filter(|section| section.is_object()) {
                add(&mut section["allow"], &self.0["allow"][list]);
            }
        }
        add(&mut settings["waivers"], &self.0["waivers"]);
        Some(self.with_shared(settings))
    }

    pub fn preset_settings(&self, preset: &Preset, tier: &str, takes_tenants_rules: bool) -> Value {
        let values = &self.0["presets"][preset.name];
        let mut choice = json!({"name": preset.name, "tier": tier});
        let defaults: Map<String, Value> = serde_json::from_str(preset.defaults).unwrap_or_default();
        let own_values: Value = defaults.keys().filter_map(|key| Some((key, values.get(key)?.clone()))).collect();
        let shared_rules = if takes_tenants_rules { &self.0["allow"] } else { &Value::Null };
        let parts = [
            ("values", &own_values),
            ("allow", shared_rules),
            ("allow", &values["allow"]),
            ("waivers", &self.0["waivers"]),
            ("mesh", &self.0["mesh"]),
            ("settings", &values["settings"]),
        ];
        for (key, part) in parts.into_iter().filter(|(_, part)| !part.is_null() && **part != json!({})) {
            add(&mut choice[key], part);
        }
        let mut settings = json!({"preset": choice});
        add(&mut settings, &values[if tier == FIRST_TIER { "submittedSettings" } else { "podSettings" }]);
        self.with_shared(settings)
    }
}

/// Takes what nothing needs out of the rules that `learn` wrote. The user's own lists are elsewhere.
pub fn prune(values: &mut Value, needs: &Needs) {
    for root in ["policies", "additions"] {
        values
            .get_mut(root)
            .and_then(|all| all.get_mut(OWN))
            .into_iter()
            .for_each(|own| prune_below(own, false, needs));
    }
}

fn prune_below(value: &mut Value, is_allow: bool, needs: &Needs) {
    match value {
        Value::Array(rules) if is_allow => *rules = rules.iter().filter_map(|rule| needs.needed_part(rule)).collect(),
        Value::Object(members) => {
            members.iter_mut().for_each(|(key, member)| prune_below(member, is_allow || key == "allow", needs))
        }
        _ => {}
    }
}
