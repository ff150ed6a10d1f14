//! The settings of one tier: the preset's own, the user's rules, and what makes the tiers agree.
//!
//! The Pod tier gets each of the user's rules as it shows in a Pod. Where that is wider than the rule, the first tier
//! denies unresolved values of that concern, since nothing else would judge them as strictly.

use deputy_core::PolicyId;
use deputy_json::{Document, Json, Mismatch};

use crate::choice::Choice;
use crate::injector::{self, Injector};
use crate::making::{Making, PodRule, forget_name};
use crate::rule::Rule;
use crate::tree::{Object, Value};
use crate::{FIRST_TIER, KEY};
use deputy_core::narrowing::reaches;

struct Tier<'c, 'a> {
    choice: &'c Choice<'a>,
    preset: Json<'a>,
    is_first: bool,
    /// That of the request, if the settings are for one.
    namespace: Option<&'c str>,
    settings: Object<'a>,
}

/// `beside` is the settings that name the preset. Their other keys are added last, as they are written.
pub fn expand(choice: &Choice, beside: Json, namespace: Option<&str>) -> Result<Document<'static>, Mismatch> {
    let preset = choice.preset.filled(choice.values)?;
    let preset = preset.root();
    let Some(own) = preset.at(&["tiers", choice.tier]) else {
        let tiers: Vec<_> = preset.get("tiers").into_iter().flat_map(Json::members).map(|(name, _)| name).collect();
        return Err(Mismatch::new(format!("\"{}\" is none of {}", choice.tier, tiers.join(", "))).under("tier"));
    };
    let injectors = choice.mesh.map(|_| injector::all()).transpose()?;
    let injector = match (choice.mesh, &injectors) {
        (Some(mesh), Some(all)) => Injector::of(mesh, all.root()),
        _ => Injector::default(),
    };

    let is_first = choice.tier == FIRST_TIER;
    let mut tier = Tier { choice, preset, is_first, namespace, settings: Object::default() };
    tier.start_from_preset(own, &injector);
    tier.add_rules_as_written();
    match preset.get("making") {
        Some(written) => {
            let making = Making::read(written, tier.first_kinds(), injector.images)?;
            tier.derive_rules(&making)?;
            tier.derive_waivers(&making)?;
        }
        None => tier.add_waivers_as_written(),
    }

    let mut settings = tier.settings;
    for path in &choice.without {
        settings.remove_at(path);
    }
    settings.add_members(beside, KEY);
    Ok(settings.into_document())
}

impl<'a> Tier<'_, 'a> {
    fn has_flag(&self, key: &str) -> bool {
        self.preset.get(key).and_then(Json::as_bool) == Some(true)
    }

    fn first_kinds(&self) -> Vec<&'a str> {
        let listed = |key| self.preset.items_at(&["tiers", FIRST_TIER, key]).filter_map(Json::as_str);
        self.choice.kinds.clone().unwrap_or_else(|| listed("kinds").chain(listed("optionalKinds")).collect())
    }

    fn start_from_preset(&mut self, own: Json<'a>, injector: &Injector<'a>) {
        if self.is_first || !self.has_flag("guardsController") {
            self.start_like_first_tier();
        }
        if self.is_first {
            // A placeholder can name any image that the Pod tier takes.
            if self.settings.has("unresolved") {
                injector.allow_images(&mut self.settings);
            }
            return;
        }
        // A Pod tier is the backstop, so it trusts no controller and no placeholder.
        self.settings.remove("exempt");
        self.settings.remove("unresolved");
        // A Pod's owner is a ReplicaSet, so this would switch the check off.
        if let Some(mesh) = self.settings.object(PolicyId::NamespaceInMesh.section()) {
            mesh.remove("ownedBy");
        }
        if let Some(settings) = own.get("settings") {
            self.settings.add_members(settings, "");
        }
        injector.allow_images(&mut self.settings);
        injector.allow_commands(&mut self.settings);
    }

    fn start_like_first_tier(&mut self) {
        self.settings = self.preset.at(&["tiers", FIRST_TIER, "settings"]).map(Object::of).unwrap_or_default();
        for (policy, list) in PolicyId::allowlists() {
            let is_optional = policy.is_on_once_listed()
                || self.preset.items_at(&["onceListed"]).any(|own| own.as_str() == Some(list));
            if is_optional && !self.settings.has(policy.section()) && self.choice.listed_rules(list).next().is_some() {
                let mut section = Object::default();
                section.extend("allow", []);
                self.settings.set(policy.section(), Value::Object(section));
            }
        }
        if let Some(mesh) = self.choice.mesh
            && mesh.get("mesh").is_some()
            && self.has_flag("enforcesMesh")
        {
            self.settings.add(PolicyId::NamespaceInMesh.section(), mesh);
        }
    }

    fn add_rules_as_written(&mut self) {
        if let Some(settings) = self.choice.settings {
            self.settings.add_members(settings, "waivers");
        }
        for (policy, list) in PolicyId::allowlists() {
            if let Some(section) = self.settings.object(policy.section()) {
                let rules = self.choice.listed_rules(list).filter(|&rule| reaches(rule, self.namespace));
                section.extend("allow", rules.map(Value::Written));
            }
        }
    }

    /// A tier that guards a controller takes only the waivers that are meant for it.
    fn add_waivers_as_written(&mut self) {
        for waiver in self.choice.waivers() {
            if self.is_first || waiver.get("namespaces").is_some() || waiver.get("policies").is_some() {
                self.settings.extend("waivers", [Value::Written(waiver)]);
            }
        }
    }

    fn derive_rules(&mut self, making: &Making<'a>) -> Result<(), Mismatch> {
        for (policy, list) in PolicyId::allowlists() {
            if !self.settings.has(policy.section()) {
                continue;
            }
            let derived = if self.is_first { self.for_first(policy, making) } else { self.for_pods(policy, making) };
            let Derived { rules, is_wider } = derived.map_err(|error| error.under(list).under("allow"))?;
            let Some(section) = self.settings.object(policy.section()) else { continue };
            section.extend("allow", rules);
            if !self.is_first {
                loosen_for_pods(section);
            } else if is_wider
                || !policy.shows_in_pods()
                || making.leaves_to_first_tier(list)
                || is_looser_for_pods(section)
            {
                section.set("unresolved", Value::Text("deny".into()));
            }
        }
        Ok(())
    }

    fn for_pods(&self, policy: PolicyId, making: &Making<'a>) -> Result<Derived<'a>, Mismatch> {
        let mut rules: Vec<_> = making.added_rules(policy.list().unwrap_or_default()).map(Value::Written).collect();
        for (position, written) in self.choice.rules(policy).enumerate() {
            if !reaches(written, self.namespace) {
                continue;
            }
            let rule = read_rule(written, Some(policy), position)?;
            if let Some(pod) = making.in_a_pod(&rule, Some(policy))
                && pod.rule != rule
            {
                rules.push(pod.rule.write_over(written));
            }
        }
        Ok(Derived { rules, is_wider: false })
    }

    fn for_first(&self, policy: PolicyId, making: &Making<'a>) -> Result<Derived<'a>, Mismatch> {
        let mut derived = Derived { rules: Vec::new(), is_wider: false };
        let mut add_on_the_way = |rule: &Rule<'a>, written: Json<'a>| {
            if written.as_str().is_none()
                && reaches(written, self.namespace)
                && let Some(made) = making.on_the_way(rule, false)
            {
                derived.rules.push(made.write_over(written));
            }
        };
        for written in making.added_rules(policy.list().unwrap_or_default()) {
            add_on_the_way(&Rule::read(written, Some(policy))?, written);
        }
        for (position, written) in self.choice.rules(policy).enumerate() {
            if derived.is_wider && !reaches(written, self.namespace) {
                continue;
            }
            if let Some(pod) = making.in_a_pod(&read_rule(written, Some(policy), position)?, Some(policy)) {
                add_on_the_way(&pod.rule, written);
                derived.is_wider |= pod.is_wider;
            }
        }
        Ok(derived)
    }

    fn derive_waivers(&mut self, making: &Making<'a>) -> Result<(), Mismatch> {
        for (position, written) in self.choice.waivers().enumerate() {
            let waiver = read_rule(written, None, position).map_err(|error| error.under("waivers"))?;
            if self.is_first {
                self.settings.extend("waivers", [Value::Written(written)]);
            }
            let Some(PodRule { rule, is_wider }) = making.in_a_pod(&waiver, None) else { continue };
            if !self.is_first {
                self.settings.extend("waivers", [rule.write_over(written)]);
                continue;
            }
            if let Some(made) = making.on_the_way(&rule, true) {
                self.settings.extend("waivers", [made.write_over(written)]);
            }
            if is_wider {
                self.deny_unresolved_where_waived(&waiver, written);
            }
        }
        Ok(())
    }

    fn deny_unresolved_where_waived(&mut self, waiver: &Rule, written: Json) {
        for policy in PolicyId::ALL {
            let is_waived = match &waiver.policies {
                Some(named) => named.contains(&policy),
                None => policy.list().is_some_and(|list| written.get(list).is_some()),
            };
            if is_waived && let Some(section) = self.settings.object(policy.section()) {
                section.set("unresolved", Value::Text("deny".into()));
            }
        }
    }
}

/// What one allowlist gains in a tier.
struct Derived<'a> {
    rules: Vec<Value<'a>>,
    /// The Pod tier allows more than the user's rules.
    is_wider: bool,
}

fn read_rule(written: Json<'_>, policy: Option<PolicyId>, position: usize) -> Result<Rule<'_>, Mismatch> {
    Rule::read(written, policy).map_err(|error| error.under(&format!("[{position}]")))
}

/// The operator and the mesh bring flags and env of their own.
const FIRST_TIER_ONLY: [&str; 2] = ["allowFlags", "allowEnv"];

fn is_looser_for_pods(section: &mut Object) -> bool {
    let has_name = |pattern: &Value| text_of(pattern).is_some_and(|text| forget_name(&mut text.into()));
    FIRST_TIER_ONLY.iter().any(|key| section.has(key))
        || section.list("pullSecrets").is_some_and(|patterns| patterns.iter().any(has_name))
}

fn loosen_for_pods(section: &mut Object) {
    for key in FIRST_TIER_ONLY {
        section.remove(key);
    }
    for pattern in section.list("pullSecrets").into_iter().flatten() {
        if let Some(mut text) = text_of(pattern).map(Into::into)
            && forget_name(&mut text)
        {
            *pattern = Value::Text(text);
        }
    }
}

fn text_of<'a>(value: &Value<'a>) -> Option<&'a str> {
    match value {
        Value::Written(json) => json.as_str(),
        _ => None,
    }
}
