use deputy_json::Mismatch;
use deputy_patterns::{Glob, Globs, Patterns, Requirement, Selector};
use serde::Deserialize;

/// The defaults fit Kargo's chart.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Settings {
    /// The controllers' ServiceAccounts.
    pub(crate) controllers: Patterns<Controller>,
    /// The namespaces that are projects.
    pub(crate) project_selector: Selector,
    /// Other namespaces whose Secrets a controller may read.
    pub(crate) shared_namespaces: Globs,
    /// In projects, where concurrent reconcilers can't merge a list of subjects.
    pub(crate) one_subject_per_binding: bool,
    /// What to do with a binding whose role doesn't exist yet.
    pub(crate) missing_role: MissingRole,
    /// A namespace is a project only while a Kargo Project of its name exists.
    pub(crate) require_project: bool,
    /// Who may make a namespace a project. Without it, anyone.
    pub(crate) project_managers: Option<Managers>,
}

impl Default for Settings {
    fn default() -> Self {
        let controller = Controller {
            namespace: Glob::trusted("kargo"),
            name: Some(Glob::trusted("kargo-controller*")),
            selector: None,
        };
        let shared = ["kargo-shared-resources", "kargo-system-resources", "kargo-cluster-secrets"];
        Self {
            controllers: [controller].into_iter().collect(),
            project_selector: Selector::new(vec![Requirement::equals("kargo.akuity.io/project", "true")]),
            shared_namespaces: Globs(shared.into_iter().map(Glob::trusted).collect()),
            one_subject_per_binding: true,
            missing_role: MissingRole::Warn,
            require_project: false,
            project_managers: None,
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Controller {
    pub namespace: Glob,
    pub name: Option<Glob>,
    /// The ServiceAccounts' labels, in place of `name`.
    pub selector: Option<Selector>,
}

#[derive(PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum MissingRole {
    Warn,
    Deny,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Managers {
    pub users: Option<Globs>,
    pub groups: Option<Globs>,
}

impl Settings {
    pub(crate) fn check_controllers(&self) -> Result<(), Mismatch> {
        if self.controllers.is_empty() {
            return Err(Mismatch::new("an empty list guards nothing; leave it out for Kargo's controllers")
                .under("controllers"));
        }
        match self.controllers.iter().position(|controller| controller.name.is_some() == controller.selector.is_some())
        {
            Some(position) => {
                Err(Mismatch::new("give either a name or a selector").under(&format!("controllers[{position}]")))
            }
            None => Ok(()),
        }
    }
}
