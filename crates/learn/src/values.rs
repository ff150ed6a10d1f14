//! What was learned, as values for the chart.

use std::collections::BTreeSet;
use std::hash::Hasher;

use deputy_check::deployed::PresetTier;
use deputy_core::PolicyId;
use deputy_manifests::yaml::{self, Comments};
use deputy_workload::Kind;
use serde_json::{Map, Value, json};

use crate::Seen;
use crate::learner::{Learner, REQUIRE_NAMED, strictest};
use crate::presets::{self, Outline};

const OWN_POLICY: &str = "learned";

#[derive(Default)]
struct Values {
    tree: Value,
    comments: Comments,
}

impl Values {
    fn at(&mut self, path: &[&str]) -> &mut Value {
        path.iter().fold(&mut self.tree, |value, key| &mut value[*key])
    }

    /// Two policies can come from one place in the values, so a list adds to what is there.
    fn add(&mut self, learner: &Learner) {
        for (policy, draft) in learner.drafts() {
            let comments = draft.comments(&|key| key.into());
            for (key, value) in draft.added() {
                let path = path_of(learner, policy.id, &key, value.is_array());
                let pointer = format!("/{}", path.join("/"));
                let Value::Array(entries) = value else {
                    *self.at(&path) = value;
                    self.comments.extend(comments.get(&key).map(|lines| (pointer, lines.clone())));
                    continue;
                };
                let mut list = self.at(&path).as_array_mut().map(std::mem::take).unwrap_or_default();
                let there: BTreeSet<_> = list.iter().map(Value::to_string).collect();
                for (position, entry) in
                    entries.into_iter().enumerate().filter(|(_, entry)| !there.contains(&entry.to_string()))
                {
                    let lines = comments.get(&format!("{key}/{position}")).cloned().unwrap_or_default();
                    self.comments.insert(format!("{pointer}/{}", list.len()), lines);
                    list.push(entry);
                }
                *self.at(&path) = list.into();
            }
        }
    }
}

/// Where one of a policy's settings stands in the values.
fn path_of<'p>(learner: &'p Learner, policy: PolicyId, key: &'p str, is_list: bool) -> Vec<&'p str> {
    let section = policy.section();
    let Some(PresetTier { preset, is_first }) = learner.deployed.and_then(|deployed| deployed.preset) else {
        return vec!["policies", learner.deployed.map_or(OWN_POLICY, presets::name_of), "settings", section, key];
    };
    match policy.list() {
        _ if !is_first => vec!["presets", preset.name, "podSettings", section, key],
        Some(list) if key == "allow" => vec!["presets", preset.name, "allow", list],
        _ if is_list => vec!["presets", preset.name, "settings", section, key],
        _ => vec!["presets", preset.name, "submittedSettings", section, key],
    }
}

/// They start by warning.
pub fn whole(learners: &[Learner], seen: &Seen, registry: Option<&str>) -> String {
    let mut values = Values { tree: json!({"action": "warn"}), ..Values::default() };
    // Without it, the chart asks for one.
    if let Some(registry) = registry {
        values.tree["registry"] = registry.into();
    }
    values.comments.insert("/action".into(), vec!["Read the warnings, and then set deny.".into()]);
    let deployed: Vec<_> = learners.iter().filter_map(|learner| learner.deployed).collect();
    for policy in &deployed {
        let Some(PresetTier { preset, is_first: true }) = policy.preset else { continue };
        *values.at(&["presets", preset.name, "enabled"]) = true.into();
        if !Outline::of(preset).guards_controller {
            *values.at(&["presets", preset.name, "namespaces"]) = json!(seen.namespaces);
        }
        for left_off in presets::allowlists_left_off(policy) {
            *values.at(&["presets", preset.name, "settings", left_off.section()]) = json!({"allow": []});
        }
    }

    let is_presets = |kind: &Kind| deployed.iter().any(|policy| presets::has_kind(policy, kind));
    let kinds = strictest().flat_map(|(policy, _)| seen.known.judged_by(policy));
    // To the chart, no namespaces means all.
    let kinds = kinds.filter(|kind| kind.is_cluster_scoped || !seen.namespaces.is_empty());
    let kinds: BTreeSet<_> = kinds
        .filter(|kind| !Kind::find(kind.group, kind.name).is_some_and(is_presets))
        .map(|kind| kind.key())
        .collect();
    let mut settings: Map<_, _> = strictest().map(|(policy, settings)| (policy.section().into(), settings)).collect();
    let required: Vec<_> = seen.known.requiring_an_account.iter().filter(|key| kinds.contains(*key)).collect();
    if !required.is_empty() {
        settings[PolicyId::SaInjectionWhitelist.section()][REQUIRE_NAMED] = json!(required);
    }
    let controllers: Vec<_> = deployed
        .iter()
        .filter(|policy| presets::has_pod_tier(policy))
        .flat_map(|policy| presets::controllers(policy))
        .collect();
    if !controllers.is_empty() {
        settings.insert("exempt".into(), json!({"controllers": controllers}));
        let pointer = format!("/policies/{OWN_POLICY}/settings/exempt");
        values.comments.insert(pointer, vec!["The presets judge what these make.".into()]);
    }
    if !kinds.is_empty() {
        *values.at(&["policies", OWN_POLICY]) =
            json!({"kinds": kinds, "namespaces": seen.namespaces, "settings": settings});
    }
    values.comments.insert(format!("/policies/{OWN_POLICY}/namespaces"), vec![super::resource::ONLY_THESE.into()]);

    learners.iter().for_each(|learner| values.add(learner));
    let taught = seen.known.all_taught();
    if !taught.is_empty() {
        values.tree["customResources"] = taught.into();
    }
    yaml::document(&values.tree, &values.comments)
}

/// Helm lets a later file replace a list. So these stand under a name of their own, and the chart adds them.
pub fn additions(learners: &[Learner]) -> String {
    let mut values = Values::default();
    learners.iter().for_each(|learner| values.add(learner));
    if values.tree.is_null() {
        return String::new();
    }
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(values.tree.to_string().as_bytes());
    let name = format!("learned-{:08x}", hasher.finish() as u32);
    let comments =
        values.comments.into_iter().map(|(pointer, lines)| (format!("/additions/{name}{pointer}"), lines)).collect();
    yaml::document(&json!({"additions": {&name: values.tree}}), &comments)
}
