//! The cluster, through Kubewarden's context-aware host calls.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use deputy_core::{Access, Cluster, Failure, Freshness, Lookup};
use deputy_json::{Document, Json, Type};
use kubewarden_policy_sdk::host_capabilities::kubernetes as sdk;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

/// Roles and bindings may have any of these in their names.
const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b':');

/// An object, or the cause of the failure.
type Answer = Result<Json<'static>, Rc<str>>;

/// Asks each question once. The SDK's helpers would build a typed tree of every answer, so the calls are raw.
#[derive(Default)]
pub struct Host {
    answers: RefCell<HashMap<Vec<u8>, Answer>>,
}

impl Host {
    fn ask(&self, operation: &str, query: &impl Serialize) -> Answer {
        let query = serde_json::to_vec(query).map_err(|error| error.to_string())?;
        let mut answers = self.answers.borrow_mut();
        let answer = answers.entry(query).or_insert_with_key(|query| {
            let answer = wapc_guest::host_call("kubewarden", "kubernetes", operation, query)
                .map_err(|error| cause_in(&error.to_string()))?;
            let document = Document::from_vec(answer).map_err(|error| format!("the answer is {error}"))?;
            // The instance ends with this request.
            let root = Box::leak(Box::new(document)).root();
            if root.type_of() == Type::Object { Ok(root) } else { Err("the answer is not an object".into()) }
        });
        answer.clone()
    }
}

fn cause_in(error: &str) -> Rc<str> {
    // With RUST_BACKTRACE, the host adds a trace that would crowd out the rest of the message.
    let error = error.split_once("\n\nStack backtrace:").map_or(error, |(cause, _)| cause);
    error.trim_start_matches("Host error: ").trim_start_matches("Callback evaluation failure: ").into()
}

fn masks(lookup: &Lookup) -> Option<BTreeSet<String>> {
    // `collect` would link a sort of its own.
    let mut masks = BTreeSet::new();
    masks.extend(lookup.fields.iter().map(|&field| field.into()));
    Some(masks)
}

fn given(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

impl Cluster for Host {
    fn get(
        &self,
        lookup: &'static Lookup,
        namespace: &str,
        name: &str,
        freshness: Freshness,
    ) -> Result<Option<Json<'_>>, Failure> {
        // No object has such a name.
        if matches!(name, "" | "." | "..") || name.contains(['/', '%']) {
            return Ok(None);
        }
        // The host puts the name into a URL as it is.
        let in_url = Cow::from(utf8_percent_encode(name, NOT_IN_A_PATH));
        let query = sdk::GetResourceRequest {
            api_version: lookup.api_version(),
            kind: lookup.kind.into(),
            name: in_url.to_string(),
            namespace: given(namespace),
            disable_cache: freshness == Freshness::Fresh,
            field_masks: masks(lookup),
        };
        match self.ask("get_resource", &query) {
            Ok(object) if object.text_at(&["metadata", "name"]) == name => Ok(Some(object)),
            Ok(_) => Err(Failure { kind: lookup.kind, cause: "the answer is another object".into() }),
            Err(cause) if cause.starts_with(&format!("Cannot find {}/{} named '", query.api_version, query.kind)) => {
                // A host that escapes names itself was asked for another one, and a role that reads as missing is let in.
                let listed = if in_url != name && lookup.is_listed { self.list(lookup)? } else { Vec::new() };
                let is_it = |one: &Json| {
                    one.text_at(&["metadata", "name"]) == name && one.text_at(&["metadata", "namespace"]) == namespace
                };
                Ok(listed.into_iter().find(is_it))
            }
            Err(cause) => Err(Failure { kind: lookup.kind, cause: cause.to_string() }),
        }
    }

    fn list(&self, lookup: &'static Lookup) -> Result<Vec<Json<'_>>, Failure> {
        let query = sdk::ListAllResourcesRequest {
            api_version: lookup.api_version(),
            kind: lookup.kind.into(),
            label_selector: None,
            field_selector: None,
            field_masks: masks(lookup),
        };
        let failure = |cause: &str| Failure { kind: lookup.kind, cause: cause.into() };
        let items = self.ask("list_resources_all", &query).map_err(|cause| failure(&cause))?.get("items");
        Ok(items
            .filter(|items| items.type_of() == Type::List)
            .ok_or_else(|| failure("the answer is not a list"))?
            .items()
            .collect())
    }

    fn allows(&self, access: Access) -> Result<bool, Failure> {
        self.review(access, Freshness::Cached)
    }

    fn allows_now(&self, access: Access) -> Result<bool, Failure> {
        Ok(self.allows(access)? || self.review(access, Freshness::Fresh)?)
    }
}

impl Host {
    fn review(&self, access: Access, freshness: Freshness) -> Result<bool, Failure> {
        let (resource, subresource) = access.resource.split_once('/').unwrap_or((access.resource, ""));
        let resource_attributes = sdk::ResourceAttributes {
            group: given(access.group),
            name: given(access.name),
            namespace: given(access.namespace),
            resource: resource.into(),
            subresource: given(subresource),
            verb: access.verb.into(),
            version: None,
        };
        let groups = Some(access.groups.iter().map(|&group| group.into()).collect());
        let subject_access_review = sdk::SubjectAccessReview { user: access.user.into(), groups, resource_attributes };
        let status = self
            .ask("can_i", &sdk::CanIRequest { subject_access_review, disable_cache: freshness == Freshness::Fresh });
        let status = status.map_err(|cause| Failure { kind: "SubjectAccessReview", cause: cause.to_string() })?;
        Ok(status.get("allowed").and_then(Json::as_bool) == Some(true))
    }
}
