//! The cases in `cases/`, and the exact answers in `messages/`. CONTRIBUTING.md has their format.

mod chart;
mod operators;
mod pages;
mod schema;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

pub use chart::helm;
use deputy_learn::Learned;
use deputy_manifests::{DEFAULT_NAMESPACE, File};
use deputy_testbed::{
    AdmissionRequest, MockCluster, Response, WasmModule, entries, items_at, read_yaml, repository, text_at,
};
pub use operators::{HARM, Harm, OperatorStory};
pub use pages::{blocks, pages};
pub use schema::fits_schema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Expect {
    Accept,
    Deny,
    InvalidSettings,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Case {
    pub name: String,
    pub policy: String,
    pub settings: Value,
    pub expect: Expect,
    object: Option<Value>,
    old: Option<Value>,
    user: Option<Value>,
    sub_resource: Option<String>,
    #[serde(default)]
    base: Vec<Value>,
    #[serde(default)]
    cluster: Vec<Value>,
    #[serde(default)]
    stale: Vec<Value>,
    #[serde(default)]
    pub failing: Vec<String>,
    #[serde(default)]
    says: Vec<String>,
    #[serde(default)]
    never: Vec<String>,
    #[serde(default)]
    warns: bool,
    pub lookups: Option<usize>,
}

/// What a module said: a denial's message or a settings error, and the warnings.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl From<Response> for Answer {
    fn from(response: Response) -> Self {
        let message = (!response.accepted).then(|| response.message.unwrap_or_default());
        Self { message, warnings: response.warnings.unwrap_or_default() }
    }
}

/// One file of cases.
pub struct Suite {
    pub name: String,
    pub cases: Vec<Case>,
    /// By the name of the case. An accept without warnings has no entry.
    answers: BTreeMap<String, Answer>,
}

impl Suite {
    pub fn all() -> Result<Vec<Self>> {
        let read = |path: PathBuf| {
            let (name, mut cases) =
                (path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), Vec::<Case>::new());
            for group in read_yaml(&path)? {
                for own in items_at(&group, "/cases") {
                    let keys = [&group, own]
                        .into_iter()
                        .filter_map(Value::as_object)
                        .flatten()
                        .filter(|(key, _)| *key != "cases");
                    let merged = keys.map(|(key, value)| (key.clone(), value.clone())).collect();
                    cases.push(
                        serde_json::from_value(Value::Object(merged))
                            .with_context(|| format!("{name}: {}", own["name"]))?,
                    );
                }
            }
            ensure!(
                cases.iter().map(|case| &case.name).collect::<BTreeSet<_>>().len() == cases.len(),
                "{name} has two cases of one name"
            );
            let answers = std::fs::read(Self::answers_path(&name))
                .map_or(Ok(BTreeMap::new()), |json| serde_json::from_slice(&json))?;
            Ok(Self { name, cases, answers })
        };
        entries(&repository("e2e-tests/cases"))?.into_iter().map(read).collect()
    }

    pub fn answers_path(name: &str) -> PathBuf {
        repository(&format!("e2e-tests/messages/{name}.json"))
    }

    pub fn answer(&self, case: &Case) -> Answer {
        self.answers.get(&case.name).cloned().unwrap_or_default()
    }
}

/// Expands the shorthands `{image: …}` and `{pod: …}`, and fills in what the API server would.
pub fn complete(written: &Value) -> Value {
    let mut object = match (written.get("image"), written.get("pod")) {
        (Some(image), _) => return complete(&json!({"pod": {"containers": [{"name": "app", "image": image}]}})),
        (_, Some(spec)) => json!({"apiVersion": "v1", "kind": "Pod", "metadata": written["metadata"], "spec": spec}),
        _ => written.clone(),
    };
    let kind = text_at(&object, "/kind");
    let is_cluster_scoped = kind.starts_with("Cluster") || matches!(kind, "SidecarSet" | "Namespace");
    let mut metadata =
        if is_cluster_scoped { json!({"name": "demo"}) } else { json!({"name": "demo", "namespace": "team-a"}) };
    object["metadata"].as_object().into_iter().flatten().for_each(|(key, value)| metadata[key] = value.clone());
    object["metadata"] = metadata;
    object
}

impl Case {
    pub fn request(&self) -> Value {
        let (object, old) = (self.object.as_ref().map(complete), self.old.as_ref().map(complete));
        AdmissionRequest {
            object: object.as_ref(),
            old: old.as_ref(),
            user: self.user.as_ref(),
            subresource: self.sub_resource.as_deref(),
        }
        .to_json()
    }

    pub fn cluster(&self) -> MockCluster {
        let objects = self.base.iter().chain(&self.cluster).map(complete).collect();
        MockCluster {
            stale: self.stale.iter().map(complete).collect(),
            failing: self.failing.clone(),
            ..MockCluster::of(objects)
        }
    }

    /// Puts the case to a module, and checks all but the exact words.
    pub fn run(&self, module: &WasmModule, settings: &Value, cluster: &Arc<MockCluster>) -> Result<Answer> {
        let (verdict, answer) = match module.validate_settings(settings)? {
            Some(message) => (Expect::InvalidSettings, Answer { message: Some(message), ..Answer::default() }),
            None => {
                let response = module.validate(&self.request(), settings, cluster)?;
                let warnings: BTreeSet<_> = response.warnings.iter().flatten().collect();
                let annotations = response.audit_annotations.iter().flat_map(BTreeMap::values);
                ensure!(warnings == annotations.collect(), "each warning must be an audit annotation too");
                (if response.accepted { Expect::Accept } else { Expect::Deny }, response.into())
            }
        };
        let message = answer.message.as_deref().unwrap_or_default();
        ensure!(verdict == self.expect, "expected {:?}, got {verdict:?}: {answer:?}", self.expect);
        ensure!(
            self.says.iter().all(|text| message.to_lowercase().contains(&text.to_lowercase())),
            "it lacks one of {:?}: {message}",
            self.says
        );
        ensure!(!self.never.iter().any(|text| message.contains(text)), "it has one of {:?}: {message}", self.never);
        let is_warned_of = |text: &String| answer.warnings.iter().any(|warning| warning.contains(text));
        ensure!(
            verdict == Expect::Deny || !self.never.iter().any(is_warned_of),
            "a warning has one of {:?}",
            self.never
        );
        ensure!(!self.warns || !answer.warnings.is_empty(), "no warning");
        Ok(answer)
    }
}

/// What `deputy learn` prints by default.
pub fn learn(files: &[File]) -> Learned {
    deputy_learn::Input {
        registry: Some(deputy_learn::DEFAULT_REGISTRY),
        ..deputy_learn::Input::of(files, DEFAULT_NAMESPACE)
    }
    .learn()
}
