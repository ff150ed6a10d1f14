//! RBAC rules in a policy's settings.

use k8s_openapi::api::rbac::v1::PolicyRule;
use serde::Deserialize;

/// A rule, as in a Role.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct WrittenRule {
    api_groups: Vec<String>,
    resources: Vec<String>,
    verbs: Vec<String>,
    resource_names: Option<Vec<String>>,
}

/// `PolicyRule` itself drops unknown keys, so that a typo would forbid nothing.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "WrittenRule"))]
#[serde(try_from = "WrittenRule")]
pub struct RuleSetting(pub PolicyRule);

impl TryFrom<WrittenRule> for RuleSetting {
    type Error = &'static str;

    fn try_from(
        WrittenRule { api_groups, resources, verbs, resource_names }: WrittenRule,
    ) -> Result<Self, Self::Error> {
        if [&api_groups, &resources, &verbs].iter().any(|list| list.is_empty()) {
            return Err(
                "an empty apiGroups, resources or verbs matches nothing; write [\"\"] for the core group, or [\"*\"] for all",
            );
        }
        Ok(Self(PolicyRule {
            api_groups: Some(api_groups),
            resources: Some(resources),
            verbs,
            resource_names,
            non_resource_urls: None,
        }))
    }
}
