//! The ClusterAdmissionPolicy and AdmissionPolicy resources that users deploy.

use std::collections::BTreeSet;

use deputy_core::{Module, Pack, Waiver, escaped, quoted};
use deputy_json::{Json, Mismatch};
use deputy_patterns::Selector;
use serde::de::DeserializeOwned;

use crate::file::{File, Problem};
use crate::manifest::Manifest;
use crate::rules::Rule;

const NOTICE_DAYS: i64 = 14;

pub(crate) struct Deployed {
    pub name: String,
    pub pack: Pack,
    /// An AdmissionPolicy's own.
    pub namespace: Option<String>,
    pub rules: Vec<Rule>,
    pub matches_exact_version: bool,
    pub namespace_selector: Selector,
    pub object_selector: Selector,
    pub only_monitors: bool,
    /// The kinds that the host would let it look up.
    pub granted_kinds: Vec<String>,
}

#[derive(Default)]
pub struct Policies {
    pub(crate) deployed: Vec<Deployed>,
    /// What isn't evaluated, and the waivers that end.
    pub notices: Vec<Problem>,
}

impl Policies {
    /// Validates all settings first: one bad policy stops a whole policy-server.
    pub fn load(files: &[File], default_namespace: &str) -> Result<Self, Vec<Problem>> {
        let (manifests, mut problems) = File::manifests_of(files);
        let mut policies = Self::default();
        for manifest in manifests.iter().filter(|manifest| manifest.group == "policies.kubewarden.io") {
            problems.extend(policies.add(manifest, default_namespace).err());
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

    /// Findings will carry their fixes.
    pub fn with_fixes(self) -> Self {
        let deployed = self.deployed.into_iter().map(|policy| Deployed { pack: policy.pack.with_fixes(), ..policy });
        Self { deployed: deployed.collect(), ..self }
    }

    fn add(&mut self, manifest: &Manifest, default_namespace: &str) -> Result<(), Problem> {
        let name = manifest.name();
        let field = |key| manifest.object.at(&["spec", key]);
        let at = |key, message: String| Problem {
            line: manifest.line_of(field(key).unwrap_or(manifest.object)),
            ..manifest.problem(format!("policy {}: {message}", quoted(name)))
        };
        let namespace = match manifest.kind {
            "ClusterAdmissionPolicy" => None,
            "AdmissionPolicy" => Some(manifest.resource(default_namespace).namespace.into()),
            group if group.ends_with("PolicyGroup") => {
                self.notices.push(at("policies", "policy groups are not evaluated".into()));
                return Ok(());
            }
            _ => return Ok(()),
        };
        let url = manifest.object.text_at(&["spec", "module"]);
        let Some(module) = module_at(url) else {
            self.notices.push(at("module", format!("skipped, since {} is not one of Deputy's modules", quoted(url))));
            return Ok(());
        };
        let pack =
            module.load(field("settings")).map_err(|error| at("settings", format!("invalid settings: {error}")))?;
        let invalid = |key| move |error: Mismatch| at(key, error.under(key).under("spec").to_string());
        let rules: Vec<Rule> = read(field("rules")).map_err(invalid("rules"))?;
        if rules.is_empty() {
            return Err(at("rules", "it has no rules, so it judges nothing".into()));
        }
        if field("matchConditions").is_some_and(|conditions| conditions.items().next().is_some()) {
            self.notices
                .push(at("matchConditions", "matchConditions are not evaluated; they are taken to hold".into()));
        }
        self.notices.extend(endings(&pack).into_iter().map(|ending| at("settings", ending)));
        let granted = manifest.object.items_at(&["spec", "contextAwareResources"]).filter(|_| namespace.is_none());
        self.deployed.push(Deployed {
            name: name.into(),
            pack,
            rules,
            matches_exact_version: field("matchPolicy").and_then(Json::as_str) == Some("Exact"),
            namespace_selector: read(field("namespaceSelector")).map_err(invalid("namespaceSelector"))?,
            object_selector: read(field("objectSelector")).map_err(invalid("objectSelector"))?,
            only_monitors: field("mode").and_then(Json::as_str) == Some("monitor"),
            granted_kinds: granted.map(|resource| resource.text_at(&["kind"]).into()).collect(),
            namespace,
        });
        Ok(())
    }
}

/// A sentence on each waiver that has ended, or soon will.
fn endings(pack: &Pack) -> BTreeSet<String> {
    let ending = pack.waivers().filter(|waiver| waiver.seconds_left() <= NOTICE_DAYS * 24 * 60 * 60);
    let sentence = |waiver: &Waiver| {
        let state =
            if waiver.seconds_left() > 0 { format!("ends within {NOTICE_DAYS} days") } else { "has expired".into() };
        format!("the waiver {}, until {}, {state}", escaped(&quoted(waiver.reason())), waiver.until())
    };
    ending.map(sentence).collect()
}

fn read<T: DeserializeOwned + Default>(value: Option<Json>) -> Result<T, Mismatch> {
    value.map_or(Ok(T::default()), Json::read)
}

/// The module that a URL's last segment names, without its tag, digest or `.wasm`.
fn module_at(url: &str) -> Option<Module> {
    let last = url.rsplit('/').next()?.split([':', '@']).next()?;
    deputy::module(last.trim_end_matches(".wasm").trim_start_matches("deputy-"))
}
