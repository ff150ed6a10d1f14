//! The presets, as the policy resources that the chart makes of them when the values say no more than `enabled`.

use std::collections::BTreeSet;

use deputy_check::deployed::{Deployed, Policies};
use deputy_check::rules;
use deputy_core::{PolicyId, Resource};
use deputy_manifests::kubewarden::{GROUP, LEFT_ALONE};
use deputy_manifests::{File, Manifest, to_serde};
use deputy_presets::{FIRST_TIER, Preset};
use deputy_workload::operators::kubernetes::POD;
use deputy_workload::{Kind, NAME_LABEL};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::learner::strictest;

/// What a pack's `preset.yaml` says of its webhooks.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Outline {
    tiers: std::collections::BTreeMap<String, Tier>,
    /// An API group whose objects show that the operator is there, if its first tier's kinds don't.
    installed_with: Option<String>,
    /// It judges RBAC and a controller's own Pods, and so takes none of the tenants' rules.
    pub guards_controller: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Tier {
    kinds: Vec<String>,
    optional_kinds: Vec<String>,
    namespaces: Vec<String>,
    object_selector: Option<Value>,
    match_conditions: Vec<Value>,
}

impl Outline {
    pub fn of(preset: &Preset) -> Self {
        let filled = preset.filled(None).map(|filled| to_serde(filled.root()));
        filled.ok().and_then(|filled| serde_json::from_value(filled).ok()).unwrap_or_default()
    }

    /// The operator's own kinds that its first tier judges.
    fn own_kinds(&self) -> impl Iterator<Item = &'static Kind> {
        self.tiers.get(FIRST_TIER).into_iter().flat_map(Tier::kinds).filter(|kind| !kind.is_built_in())
    }

    fn is_used(&self, seen: &BTreeSet<(&str, &str)>) -> bool {
        self.own_kinds().any(|kind| seen.contains(&(kind.group, kind.name)))
            || seen.iter().any(|&(group, _)| self.installed_with.as_deref() == Some(group))
    }
}

impl Tier {
    fn kinds(&self) -> impl Iterator<Item = &'static Kind> {
        self.kinds.iter().chain(&self.optional_kinds).filter_map(|key| Kind::with_key(key))
    }

    fn resource(&self, preset: &Preset, tier: &str) -> Value {
        let (name, kinds) = if tier == FIRST_TIER {
            (format!("deputy-{}", preset.name), self.kinds().collect())
        } else {
            (format!("deputy-{}-{tier}", preset.name), vec![&POD])
        };
        let namespaces = if self.namespaces.is_empty() {
            json!({"key": NAME_LABEL, "operator": "NotIn", "values": [LEFT_ALONE]})
        } else {
            json!({"key": NAME_LABEL, "operator": "In", "values": self.namespaces})
        };
        let is_everywhere = tier == FIRST_TIER && Outline::of(preset).guards_controller;
        json!({
            "apiVersion": format!("{GROUP}/v1"),
            "kind": "ClusterAdmissionPolicy",
            "metadata": {"name": name},
            "spec": {
                "module": deputy::COMBINED.name(),
                "rules": rules::for_kinds(&kinds),
                "namespaceSelector": {"matchExpressions": if is_everywhere { vec![] } else { vec![namespaces] }},
                "objectSelector": self.object_selector,
                "matchConditions": self.match_conditions,
                "settings": {"preset": {"name": preset.name, "tier": tier}},
            },
        })
    }
}

/// One for each tier, the first tier first.
pub fn resources_of(preset: &Preset) -> Vec<Value> {
    let mut tiers: Vec<_> = Outline::of(preset).tiers.into_iter().collect();
    tiers.sort_by_key(|(name, _)| name != FIRST_TIER);
    tiers.iter().map(|(name, tier)| tier.resource(preset, name)).collect()
}

/// All tiers of each preset whose operator has objects here.
pub fn for_kinds_in(manifests: &[Manifest]) -> Policies {
    let seen: BTreeSet<_> = manifests.iter().map(|manifest| (manifest.group, manifest.kind)).collect();
    let mut resources = Vec::new();
    for preset in deputy_presets::ALL {
        if Outline::of(preset).is_used(&seen) {
            resources.extend(resources_of(preset));
        }
    }
    Policies::load(&[File::parse("", Value::from(resources).to_string().into())], "").unwrap_or_default()
}

/// The name that one of the user's own policies has in the chart's values.
pub fn name_of(policy: &Deployed) -> &str {
    let name = policy.name.strip_prefix(&format!("{}-", policy.release)).unwrap_or(&policy.name);
    name.strip_suffix("-enforced").unwrap_or(name)
}

/// Whether a preset's first tier is for this kind.
pub fn has_kind(policy: &Deployed, kind: &Kind) -> bool {
    let names_it =
        |rule: &rules::Rule| rule.api_groups == [kind.group] && rule.resources.iter().any(|own| own == kind.plural);
    !kind.is_built_in() && policy.rules.iter().any(names_it)
}

pub fn owns(policies: &[Deployed], resource: &Resource) -> bool {
    resource.declared.is_some_and(|kind| policies.iter().any(|policy| has_kind(policy, kind)))
}

pub fn allowlists_left_off(policy: &Deployed) -> Vec<PolicyId> {
    if policy.preset.is_none_or(|tier| Outline::of(tier.preset).guards_controller) {
        return Vec::new();
    }
    strictest().map(|(own, _)| own.id).filter(|&id| !policy.loaded.policies().any(|own| own.id == id)).collect()
}

/// The users whose writes a first tier skips.
pub fn controllers(policy: &Deployed) -> Vec<&str> {
    let exempt = policy.loaded.sections().iter().take(1).flat_map(|section| &section.exempt);
    exempt.flat_map(|exempt| &exempt.controllers).flat_map(|users| users.texts()).collect()
}

/// No manifest says who an operator's controller is.
pub fn assumptions(presets: &Policies) -> Vec<String> {
    let mut sentences = Vec::new();
    for policy in &presets.deployed {
        let users = controllers(policy).join(" or ");
        if let Some(tier) = policy.preset
            && !users.is_empty()
        {
            let name = tier.preset.name;
            sentences.push(format!(
                "the preset {name} takes its controller to be {users}; set yours in its values if it is another"
            ));
        }
    }
    sentences
}

/// The `matchConditions` that a policy on some kinds needs: those of their presets.
pub fn conditions_for(kinds: &[&Kind]) -> Vec<Value> {
    let mut conditions = Vec::new();
    for mut outline in deputy_presets::ALL.iter().map(Outline::of) {
        if outline.own_kinds().any(|own| kinds.contains(&own)) {
            conditions.extend(outline.tiers.remove(FIRST_TIER).into_iter().flat_map(|tier| tier.match_conditions));
        }
    }
    conditions
}
