//! The ClusterAdmissionPolicy around some settings.

use std::collections::BTreeSet;

use deputy_core::Descriptor;
use deputy_workload::{Description, Kind, NAME_LABEL};
use k8s_openapi::api::admissionregistration::v1::RuleWithOperations;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, LabelSelectorRequirement, ObjectMeta};
use serde::Serialize;
use serde_json::Value;

use crate::{needs, rules};

/// The SDK has this type too, but brings waPC's imports along, which no browser can load.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ClusterAdmissionPolicy {
    api_version: &'static str,
    kind: &'static str,
    metadata: ObjectMeta,
    spec: Spec,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    module: String,
    mutating: bool,
    namespace_selector: LabelSelector,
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
    pub fn new(
        policy: &Descriptor,
        registry: &str,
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
                registry.trim_end_matches('/'),
                policy.name,
                env!("CARGO_PKG_VERSION")
            ),
            mutating: false,
            namespace_selector: LabelSelector { match_expressions: Some(vec![in_namespaces]), match_labels: None },
            rules: rules::for_descriptions(kinds).into_iter().map(Into::into).collect(),
            context_aware_resources: granted
                .map(|lookup| ContextAwareResource { api_version: lookup.api_version(), kind: lookup.kind })
                .collect(),
            settings,
        };
        let metadata = ObjectMeta { name: Some(format!("deputy-{}", policy.name)), ..ObjectMeta::default() };
        Self { api_version: "policies.kubewarden.io/v1", kind: "ClusterAdmissionPolicy", metadata, spec }
    }
}
