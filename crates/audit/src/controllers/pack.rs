//! A pack's `controllers.yaml`: which programs handle its kinds, and what they lend. CONTRIBUTING.md explains the keys.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use deputy_core::PolicyId;
use deputy_json::Json;
use deputy_json::path::Step;
use deputy_patterns::Globs;
use serde::Deserialize;
use serde_json::Value;

use crate::kinds::steps_of;

pub static CONTROLLERS: LazyLock<Vec<Controller>> = LazyLock::new(|| read().unwrap_or_default());

fn read() -> serde_json::Result<Vec<Controller>> {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/controllers.json")))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Controller {
    /// The end of its workload's name, or of its image's repository.
    #[serde(default)]
    pub programs: Vec<String>,
    #[serde(default)]
    pub kinds: Globs,
    /// Kinds whose Secrets it uses without showing them to the author.
    #[serde(default)]
    pub shows_no_secret: Globs,
    /// Kinds whose images, accounts and Secrets are not in the author's namespace.
    #[serde(default)]
    pub lends_only_by_loans: Globs,
    #[serde(default)]
    pub loans: Vec<Loan>,
}

/// One way in which a controller acts for an author with what is its own.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Loan {
    /// Those of its controller, if it lists none.
    pub kinds: Option<Globs>,
    pub field: String,
    pub how: String,
    pub gives: Gives,
    /// A part of a manifest that takes it. `$object`, `$namespace` and `$address` are filled in.
    pub witness: Value,
    /// What an object that doesn't take it has in its place.
    #[serde(default)]
    pub before: Value,
    #[serde(default)]
    pub closed_by: Vec<PolicyId>,
    pub advice: String,
    pub unless_flag: Option<String>,
    /// With `unlessFlag`, the author gets the account that the flag names, in their own namespace.
    #[serde(default)]
    pub flag_names_account: bool,
    pub only_with_flag: Option<String>,
    pub unless_all: Option<Objects>,
    pub only_if_any: Option<Objects>,
    #[serde(default)]
    pub only_in_controllers_namespace: bool,
    pub through: Option<Through>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Gives {
    OwnAccount,
    Secrets(String),
    Other(String),
}

/// Texts that objects of a kind have, by path.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objects {
    pub kind: String,
    pub has: BTreeMap<String, String>,
}

/// The shared objects that a loan goes through.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Through {
    pub kind: String,
    #[serde(default)]
    pub has: BTreeMap<String, String>,
    /// Where one lists the namespaces that may use it.
    pub usable_from: Option<String>,
    /// Fields that pick namespaces in ways that aren't followed.
    #[serde(default)]
    pub or_anywhere_with: Vec<String>,
    pub or_else: Otherwise,
    /// The one that a stock install has, if the input has none.
    pub assumed: Option<String>,
}

#[derive(Deserialize, Clone, Copy, PartialEq, Eq)]
#[serde(rename_all = "camelCase")]
pub enum Otherwise {
    /// If it lists no namespace.
    Anywhere,
    /// Whatever it lists.
    ControllersNamespace,
}

pub fn values_at<'j>(object: Json<'j>, path: &str) -> Vec<Json<'j>> {
    let mut values = vec![object];
    for step in steps_of(path) {
        values = match step {
            Step::Key(key) => values.into_iter().filter_map(|value| value.get(key)).collect(),
            Step::Items => values.into_iter().flat_map(Json::items).collect(),
            Step::Values => values.into_iter().flat_map(Json::members).map(|(_, member)| member).collect(),
        };
    }
    values
}

pub fn has_all(object: Json, texts: &BTreeMap<String, String>) -> bool {
    let is =
        |value: Json, text: &str| value.as_str() == Some(text) || (text == "true" && value.as_bool() == Some(true));
    texts.iter().all(|(path, text)| values_at(object, path).into_iter().any(|value| is(value, text)))
}

#[cfg(test)]
mod tests {
    use deputy_core::scope::kind_matches;
    use deputy_workload::Kind;

    #[test]
    fn each_loan_is_for_a_declared_kind() -> serde_json::Result<()> {
        let controllers = super::read()?;
        assert!(controllers.len() > 10);
        for controller in &controllers {
            for loan in &controller.loans {
                let patterns = loan.kinds.as_ref().unwrap_or(&controller.kinds);
                assert!(Kind::all().any(|kind| kind_matches(patterns, kind.group, kind.name)), "{}", loan.how);
            }
        }
        Ok(())
    }
}
