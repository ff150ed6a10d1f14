//! The reported problems in `examples/`.

use anyhow::Result;
use serde_json::Value;

use crate::{AdmissionRequest, MockCluster, Modules, entries, read_yaml, repository, text_at};

pub struct Story {
    /// Its folder.
    pub name: String,
    /// The comment on the first line of `denied.yaml`.
    pub title: String,
    pub policies: Vec<Value>,
    pub cluster: Vec<Value>,
    pub denied: Vec<Value>,
    pub repaired: Vec<Value>,
}

impl Story {
    pub fn all() -> Result<Vec<Self>> {
        let folders = entries(&repository("examples"))?.into_iter().filter(|path| path.join("denied.yaml").exists());
        folders.map(|folder| Self::named(&folder.file_name().unwrap_or_default().to_string_lossy())).collect()
    }

    pub fn named(name: &str) -> Result<Self> {
        let path = |file| repository(&format!("examples/{name}/{file}.yaml"));
        let denied = std::fs::read_to_string(path("denied"))?;
        Ok(Self {
            name: name.into(),
            title: denied.lines().next().unwrap_or_default().trim_start_matches("# ").into(),
            policies: read_yaml(&path("policies"))?,
            cluster: read_yaml(&path("cluster"))?,
            denied: read_yaml(&path("denied"))?,
            repaired: read_yaml(&path("repaired"))?,
        })
    }

    /// The message of each of its policies that denies the object.
    pub fn denials_of(&self, object: &Value, modules: &mut Modules) -> Result<Vec<String>> {
        let (cluster, mut denials) = (MockCluster::of(self.cluster.clone()).into(), Vec::new());
        for (name, settings) in self.modules() {
            let response = modules.get(name)?.validate(&AdmissionRequest::create(object), settings, &cluster)?;
            denials.extend((!response.accepted).then(|| response.message.unwrap_or_default()));
        }
        Ok(denials)
    }

    /// The same policies, as sections of the combined module.
    pub fn combined_settings(&self) -> Value {
        let section =
            |name| deputy::POLICIES.iter().find(|policy| policy.name() == name).map(|policy| policy.section());
        self.modules().filter_map(|(name, settings)| Some((section(name)?, settings.clone()))).collect()
    }

    /// Each policy's module and settings.
    pub fn modules(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.policies.iter().filter_map(|policy| {
            let name = text_at(policy, "/spec/module").rsplit('/').next()?.split(':').next()?;
            Some((name, &policy["spec"]["settings"]))
        })
    }
}
