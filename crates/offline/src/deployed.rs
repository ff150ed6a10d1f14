//! The ClusterAdmissionPolicy and AdmissionPolicy resources that users deploy.

use std::collections::BTreeSet;

use deputy_core::{Descriptor, Judges, Module, Pack, quoted};
use deputy_json::{Document, Json, Mismatch};
use deputy_patterns::Selector;
use deputy_workload::{CustomResource, Kind};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::conditions::{Condition, to_serde};
use crate::doubts;
use crate::file::{File, Problem};
use crate::manifest::{Contents, Manifest};
use crate::rules::{self, Rule};

pub(crate) const GROUP: &str = "policies.kubewarden.io";
const KINDS: [&str; 2] = ["ClusterAdmissionPolicy", "AdmissionPolicy"];

pub(crate) struct Deployed {
    pub name: String,
    /// The Helm release that it comes from, if any.
    pub release: String,
    pub module: Module,
    pub settings: Value,
    pub pack: Pack,
    /// An AdmissionPolicy's own.
    pub namespace: Option<String>,
    pub rules: Vec<Rule>,
    pub matches_exact_version: bool,
    pub namespace_selector: Selector,
    pub object_selector: Selector,
    pub only_monitors: bool,
    pub conditions: Vec<Condition>,
    /// The apiVersion and kind of what the host would let it look up.
    pub granted: Vec<(String, String)>,
}

/// The settings of one policy, among those of its module.
pub(crate) fn section_of<'s>(module: Module, settings: &'s Value, policy: &Descriptor) -> &'s Value {
    if matches!(module, Module::Combined(_)) { &settings[policy.section] } else { settings }
}

#[derive(Default)]
pub struct Policies {
    pub(crate) deployed: Vec<Deployed>,
    /// What isn't evaluated, and what can't do what it seems to.
    pub notices: Vec<Problem>,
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
            .filter(|policy| policy.pack.policies().any(|own| matches!(own.judges, Judges::Carrying(_))))
        {
            let mut settings = policy.settings.clone();
            let mut all = settings["customResources"].as_array().cloned().unwrap_or_default();
            for (entry, taught) in entries.iter().filter_map(|entry| Some((entry, typed(entry)?))) {
                let kind = taught.description();
                if !policy.pack.taught().any(|own| own.description().has_name(kind.group, kind.name)) {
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
            let pack = Document::parse(settings.to_string())
                .ok()
                .and_then(|document| policy.module.load(Some(document.root())).ok());
            if let Some(pack) = pack {
                (policy.pack, policy.settings) = (pack, settings);
            }
        }
        lacked
    }

    /// Findings will carry their fixes.
    pub fn with_fixes(self) -> Self {
        let deployed = self.deployed.into_iter().map(|policy| Deployed { pack: policy.pack.with_fixes(), ..policy });
        Self { deployed: deployed.collect(), ..self }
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
        let pack = module.try_load(field("settings")).map_err(|error| {
            let place = field("settings").map_or(manifest.object, |settings| error.place_in(settings));
            at_value(place, format!("invalid settings: {}", Module::describe(&error)))
        })?;
        let invalid = |key| move |error: Mismatch| at(key, error.under(key).under("spec").to_string());
        let rules: Vec<Rule> = read(field("rules")).map_err(invalid("rules"))?;
        if rules.is_empty() {
            return Err(at("rules", "it has no rules, so it judges nothing".into()));
        }
        self.notices
            .extend(doubts::about(manifest.object, &pack).into_iter().map(|(place, doubt)| at_value(place, doubt)));
        let granted = manifest.object.items_at(&["spec", "contextAwareResources"]).filter(|_| namespace.is_none());
        self.deployed.push(Deployed {
            name: name.into(),
            release: manifest.object.text_at(&["metadata", "labels", "app.kubernetes.io/instance"]).into(),
            module,
            settings: field("settings").map(to_serde).unwrap_or_default(),
            pack,
            rules,
            matches_exact_version: field("matchPolicy").and_then(Json::as_str) == Some("Exact"),
            namespace_selector: read(field("namespaceSelector")).map_err(invalid("namespaceSelector"))?,
            object_selector: read(field("objectSelector")).map_err(invalid("objectSelector"))?,
            only_monitors: field("mode").and_then(Json::as_str) == Some("monitor"),
            conditions: manifest.object.items_at(&["spec", "matchConditions"]).map(Condition::of).collect(),
            granted: granted.map(|one| (one.text_at(&["apiVersion"]).into(), one.text_at(&["kind"]).into())).collect(),
            namespace,
        });
        Ok(())
    }
}

fn read<T: DeserializeOwned + Default>(value: Option<Json>) -> Result<T, Mismatch> {
    value.map_or(Ok(T::default()), Json::read)
}

/// The module that a URL's last segment names, without its tag, digest or `.wasm`.
fn module_at(url: &str) -> Option<Module> {
    let last = url.rsplit('/').next()?.split([':', '@']).next()?;
    deputy::module(last.trim_end_matches(".wasm").trim_start_matches("deputy-"))
}
