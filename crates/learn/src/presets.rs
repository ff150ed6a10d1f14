//! The chart's presets. `presets.json` is what the chart renders with all of them on, and a test keeps it so.

use std::collections::BTreeSet;

use deputy_check::deployed::{Deployed, Policies};
use deputy_core::Resource;
use deputy_json::{Document, Json};
use deputy_manifests::{File, Manifest, to_serde};
use deputy_workload::Kind;
use deputy_workload::operators::PRESETS;
use serde_json::Value;

use crate::learner::strictest;

const RENDERED: &str = include_str!("presets.json");
/// It judges RBAC, which every cluster has, and its Pod tier guards a controller.
pub const KARGO: &str = "kargo";
const KARGO_GROUP: &str = "kargo.akuity.io";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tier {
    First,
    Pods,
}

/// Its name in the chart's values.
pub fn name_of(policy: &Deployed) -> &str {
    let name = policy.name.strip_prefix(&format!("{}-", policy.release)).unwrap_or(&policy.name);
    name.strip_suffix("-enforced").unwrap_or(name)
}

pub fn tier_of(policy: &Deployed) -> Option<(&'static str, Tier)> {
    let name = Some(name_of(policy)).filter(|_| !policy.release.is_empty())?;
    PRESETS.iter().find_map(|&preset| match name.strip_prefix(preset)? {
        "" => Some((preset, Tier::First)),
        "-pods" | "-llm-pods" => Some((preset, Tier::Pods)),
        _ => None,
    })
}

fn names_kind(policy: &Deployed, kind: &Kind) -> bool {
    policy.rules.iter().any(|rule| rule.api_groups == [kind.group] && rule.resources == [kind.plural])
}

/// Whether a preset's first tier is for this kind.
pub fn has_kind(policies: &[Deployed], kind: &Kind) -> bool {
    !kind.is_built_in() && policies.iter().any(|policy| names_kind(policy, kind))
}

pub fn owns(policies: &[Deployed], resource: &Resource) -> bool {
    resource.declared.is_some_and(|kind| has_kind(policies, kind))
}

/// Both tiers of each preset whose operator has objects here.
pub fn for_kinds_in(manifests: &[Manifest]) -> Policies {
    let seen: BTreeSet<_> = manifests.iter().map(|manifest| (manifest.group, manifest.kind)).collect();
    let mut all = Policies::load(&[File::parse("", RENDERED.into())], "").unwrap_or_default();
    let is_used = |policy: &&Deployed| {
        let mut kinds = seen.iter().filter_map(|(group, kind)| Kind::find(group, kind));
        kinds.any(|kind| has_kind(std::slice::from_ref(policy), kind))
    };
    let mut used: Vec<_> = all.deployed.iter().filter(is_used).filter_map(tier_of).map(|(name, _)| name).collect();
    used.extend(seen.iter().any(|(group, _)| *group == KARGO_GROUP).then_some(KARGO));
    all.deployed.retain(|policy| tier_of(policy).is_some_and(|(name, _)| used.contains(&name)));
    all
}

pub fn allowlists_left_off(policy: &Deployed) -> impl Iterator<Item = &'static str> {
    let is_for_tenants = tier_of(policy).is_some_and(|(name, _)| name != KARGO);
    strictest()
        .map(|(own, _)| own.section)
        .filter(move |section| is_for_tenants && policy.settings.get(section).is_none())
}

/// The users whose writes a first tier skips.
pub fn controllers(policy: &Deployed) -> impl Iterator<Item = &str> {
    policy.settings["exempt"]["controllers"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// No manifest says who an operator's controller is.
pub fn assumptions(presets: &Policies) -> Vec<String> {
    let sentence = |policy: &Deployed| {
        let users = controllers(policy).collect::<Vec<_>>().join(" or ");
        (!users.is_empty()).then(|| {
            format!(
                "the preset {} takes its controller to be {users}; set yours in its values if it is another",
                name_of(policy)
            )
        })
    };
    presets.deployed.iter().filter_map(sentence).collect()
}

/// The `matchConditions` that a policy on a kind needs: those of the kind's preset.
pub fn conditions_for(kind: &Kind) -> Vec<Value> {
    let Ok(rendered) = Document::parse(RENDERED) else { return Vec::new() };
    let is_its = |rule: Json| {
        rule.items_at(&["resources"])
            .chain(rule.items_at(&["apiGroups"]))
            .filter_map(Json::as_str)
            .eq([kind.plural, kind.group])
    };
    let policies =
        rendered.root().items().filter(|policy| !kind.is_built_in() && policy.items_at(&["spec", "rules"]).any(is_its));
    policies.flat_map(|policy| policy.items_at(&["spec", "matchConditions"])).map(to_serde).collect()
}
