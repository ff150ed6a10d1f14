//! Answers host calls from a list of objects, in policy-server's words.

use std::sync::{Mutex, PoisonError};

use deputy_core::{Access, Cluster};
use deputy_manifests::{File, Snapshot};
use serde_json::{Map, Value, json};

use crate::{items_at, text_at};

/// One look-up and its answer.
#[derive(Clone)]
pub struct Exchange {
    pub operation: String,
    pub query: Value,
    pub answer: Result<Value, String>,
}

#[derive(Default)]
pub struct MockCluster {
    pub objects: Vec<Value>,
    /// What cached reads see in place of their namesakes.
    pub stale: Vec<Value>,
    /// The kinds whose look-ups fail.
    pub failing: Vec<String>,
    pub exchanges: Mutex<Vec<Exchange>>,
    pub logs: Mutex<Vec<Value>>,
}

impl MockCluster {
    pub fn of(objects: Vec<Value>) -> Self {
        Self { objects, ..Self::default() }
    }

    pub fn take_exchanges(&self) -> Vec<Exchange> {
        std::mem::take(&mut self.exchanges.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn take_logs(&self) -> Vec<Value> {
        std::mem::take(&mut self.logs.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// It grants only what the module's metadata declares.
    pub(crate) fn serve(&self, metadata: &Value, area: &str, operation: &str, query: &[u8]) -> Result<Vec<u8>, String> {
        let query: Value = serde_json::from_slice(query).map_err(|error| error.to_string())?;
        if area == "tracing" {
            self.logs.lock().unwrap_or_else(PoisonError::into_inner).push(query);
            return Ok(Vec::new());
        }
        let capability = format!("{area}/{operation}");
        if !items_at(metadata, "/hostCapabilities").contains(&json!(capability)) {
            return Err(format!("Policy has not been granted access to the '{capability}' host capability."));
        }
        let resource = json!({"apiVersion": query["api_version"], "kind": query["kind"]});
        if operation != "can_i" && !items_at(metadata, "/contextAwareResources").contains(&resource) {
            return Err(format!("Policy has not been granted access to Kubernetes {resource} resources."));
        }
        let answer = self.answer(operation, &query);
        let reply = answer
            .as_ref()
            .map(|value| value.to_string().into_bytes())
            .map_err(|cause| format!("Callback evaluation failure: {cause}"));
        self.exchanges.lock().unwrap_or_else(PoisonError::into_inner).push(Exchange {
            operation: operation.into(),
            query,
            answer,
        });
        reply
    }

    fn answer(&self, operation: &str, query: &Value) -> Result<Value, String> {
        let kind = query["kind"].as_str().unwrap_or("SubjectAccessReview");
        if self.failing.iter().any(|failing| failing == kind) {
            let cause = "ApiError: the server is currently unable to handle the request";
            // As from a host that runs with RUST_BACKTRACE.
            return Err(format!("{cause}\n\nStack backtrace:\n   0: anyhow::error"));
        }
        let masks: Vec<Vec<&str>> = items_at(query, "/field_masks")
            .iter()
            .filter_map(Value::as_str)
            .chain(["apiVersion", "kind", "metadata"])
            .map(|mask| mask.split('.').collect())
            .collect();
        let masks: Vec<&[&str]> = masks.iter().map(Vec::as_slice).collect();
        let of_kind = |object: &&Value| object["kind"] == kind;
        match operation {
            "can_i" => self.review(&query["subject_access_review"]),
            "list_resources_all" => {
                // A watch keeps no order, so no verdict may depend on one.
                let items: Vec<_> =
                    self.objects.iter().rev().filter(of_kind).map(|object| masked(object, &masks)).collect();
                Ok(
                    json!({"apiVersion": query["api_version"], "kind": format!("{kind}List"), "metadata": {}, "items": items}),
                )
            }
            _ => {
                // The host puts the name into a URL as it is.
                let in_path = text_at(query, "/name").split(['?', '#']).next().unwrap_or_default();
                let wanted = percent_encoding::percent_decode_str(in_path).decode_utf8_lossy();
                let is_named = |object: &&Value| {
                    object["metadata"]["name"] == *wanted && object["metadata"]["namespace"] == query["namespace"]
                };
                let stale = self.stale.iter().filter(|_| query["disable_cache"] != true);
                let found =
                    stale.chain(&self.objects).filter(of_kind).find(is_named).map(|object| masked(object, &masks));
                let (api_version, name) = (text_at(query, "/api_version"), text_at(query, "/name"));
                found.ok_or_else(|| {
                    format!(
                        "Cannot find {api_version}/{kind} named '{name}' inside of namespace '{:?}'",
                        query["namespace"].as_str()
                    )
                })
            }
        }
    }

    fn review(&self, review: &Value) -> Result<Value, String> {
        let file = File::parse("", Value::from(self.objects.clone()).to_string().into());
        let attribute = |key| text_at(&review["resource_attributes"], key);
        let groups: Vec<&str> = items_at(review, "/groups").iter().filter_map(Value::as_str).collect();
        let resource = [attribute("/resource"), attribute("/subresource")].join("/");
        let access = Access {
            user: text_at(review, "/user"),
            groups: &groups,
            verb: attribute("/verb"),
            group: attribute("/group"),
            resource: resource.trim_end_matches('/'),
            name: attribute("/name"),
            namespace: attribute("/namespace"),
        };
        let allowed = Snapshot::new(file.manifests().0, "").allows(access).map_err(|failure| failure.cause)?;
        Ok(json!({"allowed": allowed}))
    }
}

fn masked(value: &Value, masks: &[&[&str]]) -> Value {
    match value {
        _ if masks.iter().any(|mask| mask.is_empty()) => value.clone(),
        Value::Array(items) => items.iter().map(|item| masked(item, masks)).collect(),
        Value::Object(members) => {
            let kept = members.iter().filter_map(|(key, member)| {
                let below: Vec<_> = masks.iter().filter_map(|mask| mask.strip_prefix(&[key.as_str()])).collect();
                (!below.is_empty()).then(|| (key.clone(), masked(member, &below)))
            });
            kept.collect::<Map<_, _>>().into()
        }
        _ => value.clone(),
    }
}
