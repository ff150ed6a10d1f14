//! The ClusterAdmissionPolicy and AdmissionPolicy resources that users deploy.

use std::collections::{BTreeMap, BTreeSet};

use deputy_core::fix::is_storable;
use deputy_core::{
    Cluster, Descriptor, Judges, LoadedSettings, MAX_VIOLATIONS, Module, Request, Verdict, escaped, quoted,
};
use deputy_json::{Document, Json, Mismatch};
use deputy_manifests::kubewarden::{self, GROUP};
use deputy_manifests::{Contents, File, Manifest, Problem, to_serde};
use deputy_patterns::Selector;
use deputy_presets::{Choice, FIRST_TIER, Preset};
use deputy_workload::{CustomResource, Kind};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::conditions::Condition;
use crate::lint;
use crate::rules::{self, Rule};
use crate::slices::Slices;

const KINDS: [&str; 2] = ["ClusterAdmissionPolicy", "AdmissionPolicy"];

const CHOICES: [(&str, [&str; 2]); 3] =
    [("mode", ["protect", "monitor"]), ("failurePolicy", ["Fail", "Ignore"]), ("matchPolicy", ["Equivalent", "Exact"])];

pub struct Deployed {
    pub name: String,
    /// The Helm release that it comes from, if any.
    pub release: String,
    pub module: Module,
    /// Those in force, with its preset written out.
    pub settings: Value,
    pub preset: Option<PresetTier>,
    /// Only with a preset.
    written: Option<Value>,
    /// The policy of the chart's values that it is a shard or a twin of. Else empty.
    pub part_of: String,
    server: String,
    pub loaded: LoadedSettings,
    slices: Option<Slices>,
    /// An AdmissionPolicy's own.
    pub namespace: Option<String>,
    pub rules: Vec<Rule>,
    pub matches_exact_version: bool,
    pub namespace_selector: Selector,
    pub object_selector: Selector,
    pub only_monitors: bool,
    /// Why the API server doesn't enforce this spec, if it doesn't.
    pub not_in_force: Option<String>,
    /// A request that policy-server can't take goes through.
    pub fails_open: bool,
    /// Another policy has its name, and only one of them can be in the cluster.
    pub has_twin: bool,
    /// Empty if it doesn't say.
    pub kubewardens_namespace: String,
    pub conditions: Vec<Condition>,
    /// The apiVersion and kind of what the host would let it look up.
    pub granted: Vec<(String, String)>,
}

/// The preset that a policy's settings name.
#[derive(Clone, Copy)]
pub struct PresetTier {
    pub preset: &'static Preset,
    /// It judges what people submit, and not the Pods that come of it.
    pub is_first: bool,
}

impl PresetTier {
    fn of(settings: Json) -> Option<Self> {
        let choice = Choice::read(settings.get(deputy_presets::KEY)?).ok()?;
        Some(Self { preset: choice.preset, is_first: choice.tier == FIRST_TIER })
    }
}

/// For settings that have loaded.
fn in_force(settings: Json) -> Value {
    match deputy_presets::expand(settings, None) {
        Ok(Some(expanded)) => to_serde(expanded.root()),
        _ => to_serde(settings),
    }
}

impl Deployed {
    pub fn judge(&self, request: &Request, cluster: &dyn Cluster) -> Verdict {
        let slice = self.slices.as_ref().and_then(|slices| slices.for_resource(&request.new));
        slice.as_deref().unwrap_or(&self.loaded).judge(request, cluster, MAX_VIOLATIONS)
    }

    pub fn as_written(&self) -> &Value {
        self.written.as_ref().unwrap_or(&self.settings)
    }

    /// Whether what it denies is refused.
    pub fn can_deny(&self) -> bool {
        !self.only_monitors && self.not_in_force.is_none()
    }

    /// For `enforceNamespaces`, the chart makes two policies that find the same things there.
    pub fn speaks_for(&self, other: &Self) -> bool {
        let is_of_one_policy =
            !self.part_of.is_empty() && (&self.release, &self.part_of) == (&other.release, &other.part_of);
        is_of_one_policy
            && self.name != other.name
            && self.name.ends_with("-enforced")
            && self.can_deny()
            && self.settings["action"] == "deny"
    }

    fn is_twin_of(&self, other: &Self) -> bool {
        let is_same = self.settings == other.settings && self.rules == other.rules;
        self.name == other.name && self.namespace == other.namespace && !self.name.is_empty() && !is_same
    }
}

/// The settings of one policy, among those of its module.
pub fn section_of<'s>(module: Module, settings: &'s Value, policy: &Descriptor) -> &'s Value {
    if matches!(module, Module::Combined(_)) { &settings[policy.section()] } else { settings }
}

#[derive(Default)]
pub struct Policies {
    pub deployed: Vec<Deployed>,
    /// What isn't evaluated, and what can't do what it seems to.
    pub notices: Vec<Problem>,
    /// The policy groups that run one of Deputy's modules.
    groups: Vec<String>,
}

impl Policies {
    /// Validates all settings first: one bad policy stops a whole policy-server.
    pub fn load(files: &[File], default_namespace: &str) -> Result<Self, Vec<Problem>> {
        let (mut policies, mut problems) = (Self::default(), Vec::new());
        for file in files {
            let (Contents { manifests, problems: own, skipped, .. }, before) =
                (File::contents_of(std::slice::from_ref(file)), (policies.deployed.len(), policies.notices.len()));
            problems.extend(own.into_iter().chain(policies.add_all(&manifests, default_namespace)));
            if files.len() > 1 && !file.is_in_folder() && before == (policies.deployed.len(), policies.notices.len()) {
                policies.notices.push(Problem { file: file.name.clone(), line: 0, message: "it has no policy".into() });
            }
            policies.notices.extend(skipped);
        }
        if problems.is_empty() && policies.deployed.is_empty() {
            let message = "no ClusterAdmissionPolicy or AdmissionPolicy here runs one of Deputy's modules".into();
            problems.append(&mut policies.notices);
            problems.push(Problem {
                file: files.first().map(|file| file.name.clone()).unwrap_or_default(),
                line: 0,
                message,
            });
        }
        if problems.is_empty() { Ok(policies) } else { Err(problems) }
    }

    /// The policies among some objects. There may be none.
    pub fn among(manifests: &[Manifest], default_namespace: &str) -> Result<Self, Vec<Problem>> {
        let mut policies = Self::default();
        let problems = policies.add_all(manifests, default_namespace);
        if problems.is_empty() { Ok(policies) } else { Err(problems) }
    }

    pub fn is_empty(&self) -> bool {
        self.deployed.is_empty()
    }

    /// A sentence for each PolicyServer whose policies don't fit into its ConfigMap.
    pub fn past_ceiling(&self) -> Vec<String> {
        let mut bytes: BTreeMap<&str, usize> = BTreeMap::new();
        for policy in &self.deployed {
            *bytes.entry(&policy.server).or_default() +=
                policy.as_written().to_string().len() + kubewarden::BYTES_PER_POLICY;
        }
        bytes.retain(|_, bytes| *bytes > kubewarden::MAX_SERVER_BYTES);
        let sentence = |(server, bytes)| {
            format!(
                "the policies of the PolicyServer {} come to {bytes} bytes, {}",
                quoted(server),
                kubewarden::WAY_OUT
            )
        };
        bytes.into_iter().map(sentence).collect()
    }

    /// Why the cluster may judge otherwise than these policies do.
    pub fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        for policy in &self.deployed {
            gaps.extend(policy.not_in_force.iter().map(|cause| format!("policy {} {cause}", quoted(&policy.name))));
        }
        gaps.extend(self.groups.iter().map(|name| format!("the policy group {} was not evaluated", quoted(name))));
        gaps.iter().map(|gap| escaped(gap)).collect()
    }

    fn add_all(&mut self, manifests: &[Manifest], default_namespace: &str) -> Vec<Problem> {
        manifests.iter().filter_map(|manifest| self.add(manifest, default_namespace).err()).collect()
    }

    /// Makes each policy take these kinds, as if `deputy teach` had been added to it. Returns those that one lacked.
    pub fn teach(&mut self, entries: &[Value]) -> BTreeSet<String> {
        let typed = |entry: &Value| serde_json::from_value::<CustomResource>(entry.clone()).ok();
        let mut lacked = BTreeSet::new();
        for policy in self
            .deployed
            .iter_mut()
            .filter(|policy| policy.loaded.policies().any(|own| matches!(own.judges, Judges::Carrying(_))))
        {
            let mut settings = policy.settings.clone();
            let mut all = settings["customResources"].as_array().cloned().unwrap_or_default();
            for (entry, taught) in entries.iter().filter_map(|entry| Some((entry, typed(entry)?))) {
                let kind = taught.description();
                if !policy.loaded.taught().any(|own| own.description().has_name(kind.group, kind.name)) {
                    all.push(entry.clone());
                    policy.rules.extend(
                        rules::for_descriptions(&[kind])
                            .into_iter()
                            .filter(|_| Kind::find(kind.group, kind.name).is_none()),
                    );
                    lacked.insert(kind.key());
                }
            }
            settings["customResources"] = all.into();
            let loaded = Document::parse(settings.to_string())
                .ok()
                .and_then(|document| policy.module.load(Some(document.root())).ok());
            if let Some(loaded) = loaded {
                policy.slices = Slices::of(policy.module, &settings);
                (policy.loaded, policy.settings) = (loaded, settings);
            }
        }
        lacked
    }

    /// Findings will carry their fixes.
    pub fn with_fixes(self) -> Self {
        let with_fixes = |mut policy: Deployed| {
            policy.slices.iter_mut().for_each(|slices| slices.gives_fixes = true);
            Deployed { loaded: policy.loaded.with_fixes(), ..policy }
        };
        Self { deployed: self.deployed.into_iter().map(with_fixes).collect(), ..self }
    }

    fn add(&mut self, manifest: &Manifest, default_namespace: &str) -> Result<(), Problem> {
        let name = manifest.name();
        let field = |key| manifest.object.at(&["spec", key]);
        let at_value = |value: Json, message: String| Problem {
            line: manifest.line_of(value),
            ..manifest.problem(format!("policy {}: {message}", quoted(name)))
        };
        let at = |key, message: String| at_value(field(key).unwrap_or(manifest.object), message);
        let url = manifest.object.text_at(&["spec", "module"]);
        let namespace = match (manifest.group, manifest.kind) {
            (GROUP, "ClusterAdmissionPolicy") => None,
            (GROUP, "AdmissionPolicy") => Some(manifest.resource(default_namespace).namespace.into()),
            (GROUP, "ClusterAdmissionPolicyGroup" | "AdmissionPolicyGroup") => {
                self.notices.push(at("policies", "policy groups are not evaluated".into()));
                let mut members = field("policies").into_iter().flat_map(Json::members);
                if members.any(|(_, member)| module_at(member.text_at(&["module"])).is_some()) {
                    self.groups.push(name.into());
                }
                return Ok(());
            }
            (_, kind) if KINDS.contains(&kind) || (module_at(url).is_some() && field("rules").is_some()) => {
                let written = quoted(&format!("{kind} of {}", manifest.object.text_at(&["apiVersion"])));
                let message = format!("{written} is no policy; write {} of {GROUP}/v1", KINDS.join(" or "));
                return Err(at_value(manifest.object, message));
            }
            _ => return Ok(()),
        };
        let Some(module) = module_at(url) else {
            self.notices.push(at("module", format!("skipped, since {} is not one of Deputy's modules", quoted(url))));
            return Ok(());
        };
        let loaded = module.try_load(field("settings")).map_err(|error| {
            let place = field("settings").map_or(manifest.object, |settings| error.place_in(settings));
            at_value(place, format!("invalid settings: {}", Module::describe(&error)))
        })?;
        let settings = field("settings").into_iter().flat_map(Json::descendants);
        for value in settings {
            if let Some(odd) = value.as_str().and_then(|text| text.chars().find(|&one| !is_storable(one))) {
                let code = u32::from(odd);
                let problem = format!("invalid settings: policy-server can't load U+{code:04X}; write * in its place");
                return Err(at_value(value, problem));
            }
        }
        for (key, choices) in CHOICES {
            if let Some(value) = field(key).filter(|value| !value.as_str().is_some_and(|text| choices.contains(&text)))
            {
                return Err(at_value(
                    value,
                    format!(
                        "spec.{key} is {}, and the API server refuses it; write {}",
                        to_serde(value),
                        choices.join(" or ")
                    ),
                ));
            }
        }
        let invalid = |key| move |error: Mismatch| at(key, error.under(key).under("spec").to_string());
        let rules: Vec<Rule> = read(field("rules")).map_err(invalid("rules"))?;
        if rules.is_empty() {
            return Err(at("rules", "it has no rules, so it judges nothing".into()));
        }
        self.notices
            .extend(lint::about(manifest.object, &loaded).into_iter().map(|(place, lint)| at_value(place, lint)));
        let granted = manifest.object.items_at(&["spec", "contextAwareResources"]).filter(|_| namespace.is_none());
        let settings = field("settings").map(in_force).unwrap_or_default();
        let mut policy = Deployed {
            name: name.into(),
            release: manifest.object.text_at(&["metadata", "labels", "app.kubernetes.io/instance"]).into(),
            module,
            slices: Slices::of(module, &settings),
            settings,
            preset: field("settings").and_then(PresetTier::of),
            written: field("settings").filter(|own| own.get(deputy_presets::KEY).is_some()).map(to_serde),
            part_of: manifest.object.text_at(&["metadata", "annotations", "deputy/part-of"]).into(),
            server: field("policyServer").and_then(Json::as_str).unwrap_or("default").into(),
            loaded,
            rules,
            matches_exact_version: field("matchPolicy").and_then(Json::as_str) == Some("Exact"),
            namespace_selector: read(field("namespaceSelector")).map_err(invalid("namespaceSelector"))?,
            object_selector: read(field("objectSelector")).map_err(invalid("objectSelector"))?,
            only_monitors: field("mode").and_then(Json::as_str) == Some("monitor"),
            not_in_force: kubewarden::why_not_in_force(manifest.object),
            fails_open: field("failurePolicy").and_then(Json::as_str) == Some("Ignore"),
            has_twin: false,
            kubewardens_namespace: kubewarden::annotated_namespace(manifest.object).into(),
            conditions: manifest.object.items_at(&["spec", "matchConditions"]).map(Condition::of).collect(),
            granted: granted.map(|one| (one.text_at(&["apiVersion"]).into(), one.text_at(&["kind"]).into())).collect(),
            namespace,
        };
        for other in &mut self.deployed {
            if other.is_twin_of(&policy) {
                other.has_twin = true;
                policy.has_twin = true;
            }
        }
        if policy.has_twin {
            self.notices.push(at_value(manifest.object, "it is defined twice, and a cluster keeps only one".into()));
        }
        self.deployed.push(policy);
        Ok(())
    }
}

fn read<T: DeserializeOwned + Default>(value: Option<Json>) -> Result<T, Mismatch> {
    value.map_or(Ok(T::default()), Json::read)
}

/// The module that a URL's last segment names, without its tag, digest or `.wasm`.
pub fn module_at(url: &str) -> Option<Module> {
    let last = url.rsplit('/').next()?.split([':', '@']).next()?;
    deputy::module(last.trim_end_matches(".wasm").trim_start_matches("deputy-"))
}
