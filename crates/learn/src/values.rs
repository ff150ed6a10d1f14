//! What was learned, as values for the chart.

use std::collections::BTreeSet;
use std::hash::Hasher;

use deputy_check::deployed::{Deployed, PresetTier};
use deputy_core::PolicyId;
use deputy_manifests::kubewarden::BYTES_PER_POLICY;
use deputy_manifests::yaml::{self, Comments};
use deputy_workload::Kind;
use serde_json::{Map, Value, json};

use crate::Seen;
use crate::learner::{Learner, REQUIRE_NAMED, strictest};
use crate::presets::{self, Outline};
use crate::stored::OWN;

/// A request carries all of its policy's settings. Up to this many bytes of rules hardly slow it.
const BYTES_PER_SHARD: usize = 8 << 10;
/// Each shard repeats the taught kinds and what Kubewarden adds, in the ConfigMap that all share.
const MAX_REPEATED_BYTES: usize = 200 << 10;

#[derive(Default)]
pub struct Values {
    pub tree: Value,
    pub comments: Comments,
}

impl Values {
    fn at(&mut self, path: &[&str]) -> &mut Value {
        path.iter().fold(&mut self.tree, |value, key| &mut value[*key])
    }

    /// What the user has set stays.
    fn set(&mut self, path: &[&str], value: Value, comment: &[String]) {
        if self.at(path).is_null() {
            *self.at(path) = value;
            self.comments.extend((!comment.is_empty()).then(|| (format!("/{}", path.join("/")), comment.to_vec())));
        }
    }

    /// Adds the entries that a list lacks, each with the comment for its position.
    fn extend(&mut self, path: &[&str], entries: Vec<Value>, comment_at: &dyn Fn(usize) -> Option<Vec<String>>) {
        if entries.is_empty() {
            return;
        }
        let mut list = self.at(path).as_array_mut().map(std::mem::take).unwrap_or_default();
        let sorted = |entry: &Value| {
            let mut entry = entry.clone();
            entry.sort_all_objects();
            entry.to_string()
        };
        let there: BTreeSet<_> = list.iter().map(sorted).collect();
        for (position, entry) in entries.into_iter().enumerate().filter(|(_, entry)| !there.contains(&sorted(entry))) {
            self.comments
                .extend(comment_at(position).map(|lines| (format!("/{}/{}", path.join("/"), list.len()), lines)));
            list.push(entry);
        }
        *self.at(path) = list.into();
    }

    /// A preset's settings go under `prefix`.
    fn add(&mut self, learner: &Learner, prefix: &[&str]) {
        for (policy, draft) in learner.drafts() {
            let comments = draft.comments(&|key| key.into());
            for (key, value) in draft.added() {
                let path = path_of(learner, policy.id, &key, value.is_array());
                let path = if path[0] == "presets" { [prefix, &path].concat() } else { path };
                match value {
                    Value::Array(entries) => {
                        self.extend(&path, entries, &|position| comments.get(&format!("{key}/{position}")).cloned())
                    }
                    _ => self.set(&path, value, comments.get(&key).map_or(&[], Vec::as_slice)),
                }
            }
        }
    }

    /// Changing their number moves namespaces between policies, so it is set only with the first rules.
    fn set_shards(&mut self, path: &[&str], learner: &Learner, repeated: usize) {
        let wanted = (learner.added().to_string().len() / BYTES_PER_SHARD)
            .min(MAX_REPEATED_BYTES / (repeated + BYTES_PER_POLICY));
        if wanted > 1 {
            let comment =
                "The tenants' rules are spread over this many policies, so that a request carries few of them.";
            self.set(&[path, &["shards"]].concat(), wanted.into(), &[comment.into()]);
        }
    }
}

/// Where one of a policy's settings stands in the values.
fn path_of<'p>(learner: &'p Learner, policy: PolicyId, key: &'p str, is_list: bool) -> Vec<&'p str> {
    let section = policy.section();
    let Some(PresetTier { preset, is_first }) = learner.deployed.and_then(|deployed| deployed.preset) else {
        return vec!["policies", learner.deployed.map_or(OWN, presets::name_of), "settings", section, key];
    };
    match policy.list() {
        _ if !is_first => vec!["presets", preset.name, "podSettings", section, key],
        Some(list) if key == "allow" => vec!["presets", preset.name, "allow", list],
        _ if is_list => vec!["presets", preset.name, "settings", section, key],
        _ => vec!["presets", preset.name, "submittedSettings", section, key],
    }
}

/// Adds what `stored` lacks. New values start by warning.
///
/// Helm lets a later file replace a list, so each list that a user may have too goes under `additions`.
pub fn whole(stored: Value, learners: &[Learner], seen: &Seen, registry: Option<&str>) -> Values {
    let is_new = stored["policies"][OWN].is_null();
    let mut values = Values { tree: stored, ..Values::default() };
    values.set(&["action"], "warn".into(), &["Read the warnings, and then set deny.".into()]);
    // Without it, the chart asks for one.
    if let Some(registry) = registry {
        values.tree["registry"] = registry.into();
    }
    let taught = seen.known.all_taught();
    let taught_bytes = taught.iter().map(|entry| entry.to_string().len()).sum();
    for learner in learners {
        match learner.deployed {
            Some(policy) => add_preset(&mut values, learner, policy, seen),
            None => {
                add_own_policy(&mut values, learners, seen);
                if is_new {
                    values.set_shards(&["policies", OWN], learner, taught_bytes);
                }
            }
        }
        values.add(learner, &["additions", OWN]);
    }
    let lacking = taught.into_iter().filter(|entry| !seen.stored.taught().contains(entry)).collect();
    values.extend(&["additions", OWN, "customResources"], lacking, &|_| None);
    values
}

fn add_preset(values: &mut Values, learner: &Learner, policy: &Deployed, seen: &Seen) {
    let Some(PresetTier { preset, is_first }) = policy.preset else { return };
    if is_first && seen.stored.is_enabled(preset).is_none() {
        values.set(&["presets", preset.name, "enabled"], true.into(), &[]);
        values.set_shards(&["presets", preset.name], learner, 0);
        if seen.is_confined && !Outline::of(preset).guards_controller {
            values.set(&["presets", preset.name, "namespaces"], json!(seen.namespaces), &[]);
        }
    }
    for left_off in presets::allowlists_left_off(policy).into_iter().filter(|_| is_first) {
        values.set(
            &["additions", OWN, "presets", preset.name, "settings", left_off.section()],
            json!({"allow": []}),
            &[],
        );
    }
}

fn add_own_policy(values: &mut Values, learners: &[Learner], seen: &Seen) {
    let presets: Vec<_> = learners.iter().filter_map(|learner| learner.deployed).collect();
    let is_presets = |kind: &Kind| presets.iter().any(|policy| presets::has_kind(policy, kind));
    let kinds = strictest().flat_map(|(policy, _)| seen.known.judged_by(policy));
    let kinds = kinds.filter(|kind| !Kind::find(kind.group, kind.name).is_some_and(is_presets));
    let kinds: BTreeSet<_> = kinds.map(|kind| kind.key()).collect();
    let is_new = values.tree["policies"][OWN].is_null();
    // A user may have left out one of Kubernetes' own workloads.
    let is_always_there =
        |key: &str| Kind::with_key(key).is_some_and(|kind| kind.is_built_in() && kind.extensible().is_none());
    let added = kinds.iter().filter(|key| is_new || !is_always_there(key)).map(|key| json!(key));
    values.extend(&["policies", OWN, "kinds"], added.collect(), &|_| None);
    if is_new {
        let settings: Map<_, _> = strictest().map(|(policy, settings)| (policy.section().into(), settings)).collect();
        values.set(&["policies", OWN, "settings"], settings.into(), &[]);
    }
    if seen.is_confined && is_new {
        values.set(&["policies", OWN, "namespaces"], json!(seen.namespaces), &[super::resource::ONLY_THESE.into()]);
    }

    let accounts = PolicyId::SaInjectionWhitelist.section();
    if values.tree["policies"][OWN]["settings"][accounts].is_object() {
        let required = seen.known.requiring_an_account.iter().filter(|key| kinds.contains(*key)).map(|key| json!(key));
        values.extend(&["policies", OWN, "settings", accounts, REQUIRE_NAMED], required.collect(), &|_| None);
    }
    let with_pods = presets.iter().filter(|policy| presets::has_pod_tier(policy));
    let controllers: BTreeSet<_> = with_pods.flat_map(|policy| presets::controllers(policy)).collect();
    if !controllers.is_empty() {
        values.set(&["policies", OWN, "settings", "exempt"], json!({}), &["The presets judge what these make.".into()]);
        values.extend(
            &["policies", OWN, "settings", "exempt", "controllers"],
            controllers.into_iter().map(Into::into).collect(),
            &|_| None,
        );
    }
}

/// Helm lets a later file replace a list. So these stand under a name of their own, and the chart adds them.
pub fn additions(learners: &[Learner]) -> String {
    let mut values = Values::default();
    learners.iter().for_each(|learner| values.add(learner, &[]));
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
