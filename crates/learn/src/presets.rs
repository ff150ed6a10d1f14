//! The presets, as the policy resources that the chart makes of them when the values say no more than `enabled`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use deputy_check::deployed::{Deployed, Policies};
use deputy_check::rules;
use deputy_core::{Descriptor, PolicyId, Resource};
use deputy_manifests::kubewarden::{GROUP, LEFT_ALONE};
use deputy_manifests::{File, Manifest, Problem, to_serde};
use deputy_presets::{FIRST_TIER, Preset};
use deputy_workload::operators::kubernetes::POD;
use deputy_workload::{Kind, NAME_LABEL, Nature};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::learner::strictest;
use crate::stored::Stored;

/// What a pack's `preset.yaml` says of its webhooks.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Outline {
    tiers: BTreeMap<String, Tier>,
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
    /// Kubernetes' own controllers make its Pods, of a workload that the operator makes.
    through_workloads: bool,
}

static OUTLINES: LazyLock<BTreeMap<&str, Outline>> = LazyLock::new(|| {
    let read = |preset: &Preset| serde_json::from_value(to_serde(preset.filled(None).ok()?.root())).ok();
    deputy_presets::ALL.iter().map(|preset| (preset.name, read(preset).unwrap_or_default())).collect()
});

impl Outline {
    pub fn of(preset: &Preset) -> &'static Self {
        &OUTLINES[preset.name]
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
    let mut tiers: Vec<_> = Outline::of(preset).tiers.iter().collect();
    tiers.sort_by_key(|(name, _)| *name != FIRST_TIER);
    tiers.iter().map(|(name, tier)| tier.resource(preset, name)).collect()
}

/// All tiers of each preset that the values turn on, or whose operator has objects here.
pub fn for_kinds_in(manifests: &[Manifest], stored: &Stored) -> Result<Policies, Vec<Problem>> {
    let seen: BTreeSet<_> = manifests.iter().map(|manifest| (manifest.group, manifest.kind)).collect();
    let mut resources = Vec::new();
    for preset in deputy_presets::ALL {
        let outline = Outline::of(preset);
        for mut resource in
            resources_of(preset).into_iter().filter(|_| stored.is_enabled(preset).unwrap_or(outline.is_used(&seen)))
        {
            let settings = &mut resource["spec"]["settings"];
            *settings = stored.preset_settings(
                preset,
                settings["preset"]["tier"].as_str().unwrap_or(FIRST_TIER),
                !outline.guards_controller,
            );
            resources.push(resource);
        }
    }
    if resources.is_empty() {
        return Ok(Policies::default());
    }
    Policies::load(&[File::parse("", Value::from(resources).to_string().into())], "")
}

/// The labels of the Pods that these presets' operators make through Kubernetes' own workloads.
pub fn pod_labels(policies: &[Deployed]) -> Vec<String> {
    let presets = policies.iter().filter_map(|policy| policy.preset).filter(|tier| tier.is_first);
    let tiers = presets.flat_map(|tier| Outline::of(tier.preset).tiers.values());
    tiers.filter(|tier| tier.through_workloads).filter_map(|tier| pod_label(tier.object_selector.as_ref()?)).collect()
}

/// A Pod tier's selector, as `exempt.podLabels` takes it.
pub fn pod_label(selector: &Value) -> Option<String> {
    if let Some((key, value)) = selector["matchLabels"].as_object().and_then(|labels| labels.iter().next()) {
        return Some(format!("{key}={}", value.as_str()?));
    }
    let (key, value) =
        (selector["matchExpressions"][0]["key"].as_str()?, &selector["matchExpressions"][0]["values"][0]);
    Some(value.as_str().map_or(key.into(), |value| format!("{key}={value}")))
}

/// The name that one of the user's own policies has in the chart's values.
pub fn name_of(policy: &Deployed) -> &str {
    if !policy.part_of.is_empty() {
        return &policy.part_of;
    }
    let name = policy.name.strip_prefix(&format!("{}-", policy.release)).unwrap_or(&policy.name);
    name.strip_suffix("-enforced").unwrap_or(name)
}

fn takes(policy: &Deployed, kind: &Kind) -> bool {
    let names_it =
        |rule: &rules::Rule| rule.api_groups == [kind.group] && rule.resources.iter().any(|own| own == kind.plural);
    policy.rules.iter().any(names_it)
}

pub fn has_pod_tier(policy: &Deployed) -> bool {
    policy.preset.is_some_and(|tier| Outline::of(tier.preset).tiers.len() > 1)
}

/// Whether a preset judges this kind, and any Pod that comes of it.
pub fn has_kind(policy: &Deployed, kind: &Kind) -> bool {
    !kind.is_built_in() && takes(policy, kind) && (kind.nature == Nature::RunsNoCode || has_pod_tier(policy))
}

pub fn owns<'p>(mut policies: impl Iterator<Item = &'p Deployed>, resource: &Resource) -> bool {
    resource.declared.is_some_and(|kind| policies.any(|policy| has_kind(policy, kind)))
}

pub fn allowlists_left_off(policy: &Deployed) -> Vec<PolicyId> {
    if policy.preset.is_none_or(|tier| Outline::of(tier.preset).guards_controller) {
        return Vec::new();
    }
    let has_field = |own: &Descriptor| Kind::all().any(|kind| takes(policy, kind) && rules::judges(own, kind));
    let is_off = |own: &Descriptor| !policy.loaded.policies().any(|other| other.id == own.id);
    strictest().filter(|(own, _)| is_off(own) && has_field(own)).map(|(own, _)| own.id).collect()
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
    for outline in deputy_presets::ALL.iter().map(Outline::of) {
        if outline.own_kinds().any(|own| kinds.contains(&own)) {
            conditions.extend(outline.tiers.get(FIRST_TIER).into_iter().flat_map(|tier| tier.match_conditions.clone()));
        }
    }
    conditions
}
