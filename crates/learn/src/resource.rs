//! What was learned, as ClusterAdmissionPolicy resources.

use std::collections::BTreeSet;

use deputy_check::{needs, rules};
use deputy_core::{Descriptor, PolicyId};
use deputy_manifests::yaml;
use deputy_workload::{Description, Kind, NAME_LABEL};
use k8s_openapi::api::admissionregistration::v1::RuleWithOperations;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, LabelSelectorRequirement, ObjectMeta};
use serde::Serialize;
use serde_json::Value;

use crate::learner::{Learner, REQUIRE_NAMED, strictest};
use crate::{DEFAULT_REGISTRY, Seen, presets};

pub const ONLY_THESE: &str = "Only the namespaces that this was learned from.";

/// A module that can't be pulled would stop a whole policy-server, so no real one gets such a policy.
const NO_SERVER: &str = "none-until-learn-has-a-registry";

/// One for each allowlist that has a kind to judge.
pub fn all(learner: &Learner, seen: &Seen, registry: Option<&str>) -> String {
    let mut text = String::new();
    for ((policy, mut settings), (_, draft)) in strictest().zip(learner.drafts()) {
        let kinds = seen.known.judged_by(policy);
        if kinds.is_empty() {
            continue;
        }
        draft.added().into_iter().for_each(|(key, value)| settings[key] = value);
        if policy.id == PolicyId::SaInjectionWhitelist && !seen.known.requiring_an_account.is_empty() {
            settings[REQUIRE_NAMED] = seen.known.requiring_an_account.iter().cloned().collect();
        }
        let taught = seen.known.taught_for(policy);
        if !taught.is_empty() {
            settings["customResources"] = taught.into();
        }
        let resource = ClusterAdmissionPolicy::new(policy, registry, &kinds, &seen.namespaces, settings);
        let mut comments = draft.comments(&|key| format!("/spec/settings/{key}"));
        comments.insert("/spec/namespaceSelector".into(), vec![ONLY_THESE.into()]);
        text += &format!("---\n{}", yaml::document(&serde_json::to_value(resource).unwrap_or_default(), &comments));
    }
    text
}

/// The SDK has this type too, but brings waPC's imports along, which no browser can load.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ClusterAdmissionPolicy {
    api_version: &'static str,
    kind: &'static str,
    metadata: ObjectMeta,
    spec: Spec,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    module: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy_server: Option<&'static str>,
    mutating: bool,
    namespace_selector: LabelSelector,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    match_conditions: Vec<Value>,
    rules: Vec<RuleWithOperations>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    context_aware_resources: Vec<ContextAwareResource>,
    settings: Value,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ContextAwareResource {
    api_version: String,
    kind: &'static str,
}

impl ClusterAdmissionPolicy {
    fn new(
        policy: &Descriptor,
        registry: Option<&str>,
        kinds: &[Description],
        namespaces: &BTreeSet<&str>,
        settings: Value,
    ) -> Self {
        let in_namespaces = LabelSelectorRequirement {
            key: NAME_LABEL.into(),
            operator: if namespaces.is_empty() { "DoesNotExist" } else { "In" }.into(),
            values: (!namespaces.is_empty()).then(|| namespaces.iter().map(|&name| name.into()).collect()),
        };
        let declared: Vec<_> = kinds.iter().filter_map(|kind| Kind::find(kind.group, kind.name)).collect();
        let granted = needs::lookups(policy, &declared, &settings).into_iter();
        let spec = Spec {
            module: format!(
                "registry://{}/{}:v{}",
                registry.unwrap_or(DEFAULT_REGISTRY).trim_end_matches('/'),
                policy.name(),
                env!("CARGO_PKG_VERSION")
            ),
            policy_server: registry.is_none().then_some(NO_SERVER),
            mutating: false,
            namespace_selector: LabelSelector { match_expressions: Some(vec![in_namespaces]), match_labels: None },
            match_conditions: [presets::conditions_for(&declared), rules::conditions(policy, &declared)].concat(),
            rules: rules::for_descriptions(kinds).into_iter().map(Into::into).collect(),
            context_aware_resources: granted
                .map(|lookup| ContextAwareResource { api_version: lookup.api_version(), kind: lookup.kind })
                .collect(),
            settings,
        };
        // The way out of an outage deletes by this.
        let labels = Some([("app.kubernetes.io/name".into(), "deputy".into())].into());
        let metadata = ObjectMeta { name: Some(format!("deputy-{}", policy.name())), labels, ..ObjectMeta::default() };
        Self { api_version: "policies.kubewarden.io/v1", kind: "ClusterAdmissionPolicy", metadata, spec }
    }
}
