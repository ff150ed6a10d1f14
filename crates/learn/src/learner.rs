//! One module with its settings, and what they lack for the resources that it takes.

use std::collections::BTreeMap;

use deputy_check::deployed::{Deployed, section_of};
use deputy_check::slices::Slices;
use deputy_check::unused::Needs;
use deputy_core::{
    Descriptor, Finding, Fix, LoadedSettings, MAX_VIOLATIONS, Module, PolicyId, Request, Resource, User, fix,
};
use deputy_json::Document;
use deputy_manifests::yaml::Comments;
use deputy_manifests::{Snapshot, manifest};
use deputy_workload::{Concerns, Kind, Scratch};
use serde_json::{Map, Value, json};

use crate::draft::Draft;
use crate::known::Known;
use crate::{folding, presets, stored};

const TAUGHT: &str = "customResources";
pub const REQUIRE_NAMED: &str = "requireNamed";
const UNRESOLVED: &str = "unresolved";

pub struct Learner<'t> {
    /// None for the policies that `learn` writes itself.
    pub deployed: Option<&'t Deployed>,
    module: Module,
    /// Made to enforce. What the input's CRDs teach is left out, since one resource needs only its own kind.
    base: Value,
    known: Option<&'t Known<'t>>,
    loaded: LoadedSettings,
    slices: Option<Slices>,
    drafts: BTreeMap<&'static str, (&'static Descriptor, Draft)>,
    /// What another resource's rule can make unresolved.
    intruders: Vec<Resource<'t>>,
    taken: Vec<Resource<'t>>,
    pub allows_any_tag: bool,
}

/// One entry of a list, or one other setting, that a policy lacks.
#[derive(PartialEq)]
struct MissingRule {
    policy: &'static str,
    key: String,
    value: Value,
    /// Only for what isn't an entry.
    cause: Option<String>,
    is_for_operator: bool,
}

/// The policies whose rules `learn` writes, allowing nothing.
pub fn strictest() -> impl Iterator<Item = (&'static Descriptor, Value)> {
    deputy::POLICIES.iter().filter_map(|&policy| Some((policy, serde_json::from_str(policy.strictest?).ok()?)))
}

/// Tells whether any took it. If one can't allow it, none gains anything, and the error says why.
pub fn teach_all<'t>(
    learners: Vec<&mut Learner<'t>>,
    resource: Resource<'t>,
    cluster: &Snapshot,
) -> Result<bool, String> {
    let lacks = learners.iter().map(|learner| learner.lacks(resource, cluster)).collect::<Result<Vec<_>, _>>()?;
    let is_taken = !learners.is_empty();
    for (learner, lacks) in learners.into_iter().zip(lacks) {
        learner.gain(lacks, resource);
        learner.taken.push(resource);
        learner.intruders.extend(is_intruder(&resource).then_some(resource));
    }
    Ok(is_taken)
}

fn is_intruder(resource: &Resource) -> bool {
    let scratch = Scratch::default();
    if resource.declared.is_none_or(|kind| kind.is_built_in()) {
        return false;
    }
    let workload = deputy_workload::read(resource.object, resource.declared, &[], Concerns::CONTENT, &scratch);
    !workload.intrusions().is_empty() || !workload.retags.is_empty()
}

impl<'t> Learner<'t> {
    /// `stored` is what a values file has for it so far.
    pub fn new(known: &'t Known<'t>, stored: Option<Value>, pod_labels: Vec<String>) -> Option<Self> {
        let mut settings: Value = strictest().map(|(policy, settings)| (policy.section(), settings)).collect();
        // A taught kind is required to name an account only if all its objects do, so it needs no rule for that.
        let declared = known.requiring_an_account.iter().filter(|key| Kind::with_key(key).is_some());
        settings[PolicyId::SaInjectionWhitelist.section()][REQUIRE_NAMED] = declared.cloned().collect();
        let mut settings = stored.unwrap_or(settings);
        stored::add(&mut settings["exempt"], &json!({"podLabels": pod_labels}));
        Self::with(None, deputy::COMBINED, settings, Some(known))
    }

    pub fn of(policy: &'t Deployed) -> Option<Self> {
        Self::with(Some(policy), policy.module, policy.settings.clone(), None)
    }

    /// With each allowlist on that the preset leaves off.
    pub fn of_preset(policy: &'t Deployed, known: &'t Known<'t>) -> Option<Self> {
        let mut settings = policy.settings.clone();
        for left_off in presets::allowlists_left_off(policy) {
            settings[left_off.section()] = json!({"allow": []});
        }
        Self::with(Some(policy), policy.module, settings, Some(known))
    }

    fn with(
        deployed: Option<&'t Deployed>,
        module: Module,
        mut base: Value,
        known: Option<&'t Known<'t>>,
    ) -> Option<Self> {
        // A first tier stops leaving placeholders to the Pod tier once a rule is narrower than the preset.
        let is_first_tier = deployed.and_then(|policy| policy.preset).is_some_and(|tier| tier.is_first);
        let is_on = |policy: &&Descriptor| matches!(module, Module::Single(_)) || base[policy.section()].is_object();
        let policies: Vec<_> = module.policies().into_iter().filter(is_on).collect();
        for policy in &policies {
            let section = section_in(module, &mut base, policy);
            section["action"] = "deny".into();
            if is_first_tier {
                section[UNRESOLVED] = "deny".into();
            }
        }
        let loaded = load(module, base.clone(), known.map(Known::all_taught))?;
        let mut whole = base.clone();
        known.into_iter().for_each(|known| apply(&mut whole, TAUGHT, known.all_taught().into()));
        let mut slices = Slices::of(module, &whole);
        slices.iter_mut().for_each(|slices| slices.gives_fixes = true);
        let drafts = policies.into_iter().map(|policy| (policy.name(), (policy, Draft::default()))).collect();
        Some(Self {
            deployed,
            module,
            base,
            known,
            loaded,
            slices,
            drafts,
            intruders: Vec::new(),
            taken: Vec::new(),
            allows_any_tag: false,
        })
    }

    /// Who wrote a stored object isn't known, so the users' own rules for certain authors hold for it. A preset's are
    /// for its controller, which writes only status and what it owns.
    fn denials_of(&self, loaded: &LoadedSettings, new: Resource, cluster: &Snapshot) -> Vec<Finding> {
        let denials_to = |user| loaded.judge(&Request { new, old: None, user }, cluster, MAX_VIOLATIONS).denials.listed;
        let is_stock_preset = self.deployed.is_some() && self.known.is_some();
        if !is_stock_preset || new.controller().is_some() {
            return denials_to(None);
        }
        let is_in_status = |finding: &Finding| finding.path.starts_with("status.");
        let mut denials = denials_to(Some(User { name: "", groups: Vec::new() }));
        if denials.iter().any(is_in_status) {
            denials.retain(|finding| !is_in_status(finding));
            denials.extend(denials_to(None).into_iter().filter(is_in_status));
        }
        denials
    }

    /// Judges the resource with its own fixes alone until it is accepted, so that the work grows with the input.
    fn lacks(&self, resource: Resource, cluster: &Snapshot) -> Result<Vec<MissingRule>, String> {
        let slice = self.slices.as_ref().and_then(|slices| slices.for_resource(&resource));
        let (mut lacks, mut denials) =
            (Vec::new(), self.denials_of(slice.as_deref().unwrap_or(&self.loaded), resource, cluster));
        while let Some(first) = denials.iter().find(|finding| finding.fix.is_none()).or(denials.first()) {
            // A rule is tried before a looser setting.
            let is_new = |missing: &MissingRule| {
                !lacks.iter().any(|own: &MissingRule| {
                    (own.policy, &own.key, &own.value) == (missing.policy, &missing.key, &missing.value)
                })
            };
            let (entries, switches): (Vec<_>, Vec<_>) = denials
                .iter()
                .flat_map(|finding| lacks_in(finding, &resource))
                .filter(is_new)
                .partition(|missing| missing.cause.is_none());
            let can_be_scoped =
                fix::literal(if resource.namespace.is_empty() { resource.name } else { resource.namespace }).is_some();
            if !can_be_scoped || (entries.is_empty() && switches.is_empty()) {
                return Err(first.statement());
            }
            lacks.extend(if entries.is_empty() { switches } else { entries });
            let mut settings = self.base.clone();
            for MissingRule { policy, key, value, cause, .. } in &lacks {
                let Some((policy, _)) = self.drafts.get(policy) else { continue };
                apply(
                    section_in(self.module, &mut settings, policy),
                    key,
                    if cause.is_some() { value.clone() } else { json!([value]) },
                );
            }
            let loaded = load(self.module, settings, self.known.map(|known| known.taught_of(&resource)))
                .ok_or_else(|| first.statement())?;
            denials = self.denials_of(&loaded, resource, cluster);
        }
        Ok(lacks)
    }

    fn gain(&mut self, lacks: impl IntoIterator<Item = MissingRule>, resource: Resource) {
        for MissingRule { policy, key, mut value, cause, is_for_operator } in lacks {
            let Some((policy, draft)) = self.drafts.get_mut(policy) else { continue };
            if self.allows_any_tag {
                folding::drop_tags(&mut value);
            }
            match cause {
                Some(cause) => draft.switch(&key, &value, cause),
                None => draft.add(policy.id, &key, value, &resource, is_for_operator),
            }
        }
    }

    /// Holds all the rules together against the few resources that they can affect.
    pub fn settle(&mut self, cluster: &Snapshot) {
        let intruders = std::mem::take(&mut self.intruders);
        let mut settings = self.base.clone();
        for (policy, draft) in self.drafts.values().filter(|_| !intruders.is_empty()) {
            draft
                .added()
                .into_iter()
                .for_each(|(key, value)| apply(section_in(self.module, &mut settings, policy), &key, value));
        }
        if let Some(loaded) = load(self.module, settings, self.known.map(Known::all_taught)) {
            for resource in intruders {
                let denials = self.denials_of(&loaded, resource, cluster);
                self.gain(
                    denials
                        .iter()
                        .flat_map(|finding| lacks_in(finding, &resource))
                        .filter(|missing| missing.cause.is_some()),
                    resource,
                );
            }
        }
        let Some(Deployed { module, settings, .. }) = self.deployed else { return };
        for (policy, draft) in self.drafts.values_mut() {
            let written =
                [section_of(*module, settings, policy), settings].map(|settings| settings[UNRESOLVED].as_str());
            if !draft.has_rules() && written.into_iter().flatten().next() == Some("warn") {
                draft.unswitch(UNRESOLVED);
            }
        }
    }

    /// `everywhere` is how many namespaces there are, if the rules are to hold for new ones.
    pub fn fold(&mut self, everywhere: Option<usize>) {
        self.drafts.values_mut().for_each(|(_, draft)| draft.fold(everywhere));
    }

    /// Notes which of the rules that it started with are needed.
    pub fn add_needs(&self, needs: &mut Needs, cluster: &Snapshot) {
        let mut settings = self.deployed.map_or(&self.base, Deployed::as_written).clone();
        self.known.into_iter().for_each(|known| apply(&mut settings, TAUGHT, known.all_taught().into()));
        needs.add(self.module, &settings, &self.taken, cluster);
    }

    pub fn drafts(&self) -> impl Iterator<Item = (&'static Descriptor, &Draft)> {
        deputy::POLICIES
            .iter()
            .filter_map(|policy| self.drafts.get(policy.name()))
            .map(|(policy, draft)| (*policy, draft))
    }

    pub fn is_idle(&self) -> bool {
        self.drafts().all(|(_, draft)| draft.is_empty())
    }

    /// In the shape of its module's settings.
    pub fn added(&self) -> Value {
        let mut added = Value::Object(Map::new());
        for (policy, draft) in self.drafts().filter(|(_, draft)| !draft.is_empty()) {
            *section_in(self.module, &mut added, policy) = draft.added().into();
        }
        added
    }

    /// For `added`, where it stands at `pointer`.
    pub fn comments(&self, pointer: &str) -> Comments {
        let of_draft = |(policy, draft): (&Descriptor, &Draft)| match self.module {
            Module::Single(_) => draft.comments(&|key| format!("{pointer}/{key}")),
            Module::Combined(_) => draft.comments(&|key| format!("{pointer}/{}/{key}", policy.section())),
        };
        self.drafts().flat_map(of_draft).collect()
    }

    pub fn notices(&self) -> Vec<String> {
        let title = |policy: &Descriptor| match self.deployed {
            Some(deployed) => deputy_core::escaped(&format!("{} of {}", policy.name(), deployed.name)),
            None => policy.name().into(),
        };
        self.drafts().flat_map(|(policy, draft)| draft.notices(&title(policy))).collect()
    }
}

fn section_in<'s>(module: Module, settings: &'s mut Value, policy: &Descriptor) -> &'s mut Value {
    if matches!(module, Module::Combined(_)) { &mut settings[policy.section()] } else { settings }
}

/// A list adds to the one that is there.
fn apply(section: &mut Value, key: &str, value: Value) {
    match (&mut section[key], value) {
        (Value::Array(own), Value::Array(more)) => own.extend(more),
        (own, value) => *own = value,
    }
}

fn load(module: Module, mut settings: Value, taught: Option<Vec<Value>>) -> Option<LoadedSettings> {
    taught.into_iter().for_each(|taught| apply(&mut settings, TAUGHT, taught.into()));
    Some(module.load(Some(Document::parse(settings.to_string()).ok()?.root())).ok()?.with_fixes())
}

fn lacks_in(finding: &Finding, resource: &Resource) -> Vec<MissingRule> {
    let mut lacks = Vec::new();
    for (key, value) in finding.fix.iter().flat_map(|fix| fix.settings()) {
        let missing = |value: &Value, cause| MissingRule {
            policy: finding.policy,
            key: key.clone(),
            value: value.clone(),
            cause,
            is_for_operator: finding.fix.as_ref().is_some_and(Fix::is_for_operator),
        };
        match value.as_array() {
            Some(entries) => lacks.extend(entries.iter().map(|entry| missing(entry, None))),
            None => lacks.push(missing(value, Some(format!("{}: {}", manifest::title(resource), finding.statement())))),
        }
    }
    lacks
}
