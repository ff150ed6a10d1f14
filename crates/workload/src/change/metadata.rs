//! The labels and annotations that something takes as input.

use std::collections::HashSet;

use crate::model::Workload;

/// The domains, or the ends of them, whose keys make a well-known injector add to a pod.
const INJECTORS: [&str; 8] = [
    "istio.io",
    "linkerd.io",
    "kuma.io",
    "dapr.io",
    "hashicorp.com",
    "opentelemetry.io",
    "apm.datadoghq.com",
    "image.openshift.io",
];

/// Injectors have seen a Pod once and for all, and write on it for their own use.
pub(super) fn is_read_by_operator(workload: &Workload, key: &str) -> bool {
    let domain = key.split_once('/').map_or("", |(domain, _)| domain);
    let is_injectors = key == "istio-injection" || INJECTORS.iter().any(|end| domain.ends_with(end));
    !workload.is_pod && (is_injectors || workload.marks.metadata_keys.iter().any(|start| key.starts_with(start)))
}

/// The key in a `fieldPath` of the downward API.
pub(super) fn key_in_field_path(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("metadata.")?;
    rest.strip_prefix("annotations['").or(rest.strip_prefix("labels['"))?.strip_suffix("']")
}

/// The keys that placeholders and the downward API name. `None` if a placeholder can take any.
pub(super) fn mentioned_keys<'a>(workload: &Workload<'a>) -> Option<HashSet<&'a str>> {
    let mut keys = HashSet::new();
    for text in workload.object()?.texts() {
        keys.extend(key_in_field_path(text));
        for opened in text.split("{{").skip(1).filter(|_| workload.marks.fills_in_metadata) {
            let placeholder = opened.split("}}").next().unwrap_or_default().trim_matches([' ', '-']);
            if let Some((_, key)) = placeholder.split_once("nnotations").or(placeholder.split_once("abels")) {
                let is_plain = placeholder.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._/-".contains(&byte));
                // Such as `{{workflow.parameters.labels}}`.
                if !(is_plain && placeholder.contains(".parameters.") && !key.contains(".parameters.")) {
                    keys.insert(key.strip_prefix('.').filter(|key| is_plain && *key != "json")?);
                }
            }
        }
    }
    Some(keys)
}
