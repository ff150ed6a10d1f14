//! Each operator's `story.yaml` and `recorded.jsonl`. CONTRIBUTING.md has their format.

use std::path::PathBuf;

use anyhow::{Context, Result};
use deputy_testbed::{pack_files, read_yaml, repository};
use serde::Deserialize;
use serde_json::Value;

/// It is in the name of each object that does harm, and of all that an operator makes of it.
pub const HARM: &str = "harm";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OperatorStory {
    #[serde(skip)]
    pub name: String,
    /// The testbed reads these.
    pub deployments: Vec<Value>,
    pub installs: Vec<String>,
    #[serde(default = "team")]
    pub namespace: String,
    pub values: Value,
    pub before: Vec<Value>,
    /// What a replay needs in place of the operator's own objects.
    #[serde(default)]
    pub assumed: Vec<Value>,
    pub harms: Vec<Harm>,
    pub life: Vec<Step>,
}

fn team() -> String {
    "team".into()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Harm {
    pub object: Value,
    #[serde(default)]
    pub check: String,
    /// A resource, and then what its objects come to hold.
    #[serde(default)]
    pub shows: Vec<String>,
    pub denied: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    pub apply: Vec<Value>,
    pub run: String,
    pub until: String,
}

impl OperatorStory {
    pub fn all() -> Result<Vec<Self>> {
        let read = |(name, path): (String, PathBuf)| {
            let mut story: Self = serde_json::from_value(read_yaml(&path)?.swap_remove(0)).context(name.clone())?;
            story.values["action"] = "deny".into();
            Ok(Self { name, ..story })
        };
        pack_files("story.yaml")?.into_iter().map(read).collect()
    }

    pub fn recording(&self) -> PathBuf {
        repository(&format!("operators/{}/recorded.jsonl", self.name))
    }
}
