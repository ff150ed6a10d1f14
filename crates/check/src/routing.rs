//! Which policies the API server would send a request to.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;

use deputy_core::{Cluster, Freshness, Lookup, Request, Resource, User, escaped, quoted};
use deputy_json::Json;
use deputy_manifests::catalog::Catalog;
use deputy_manifests::{Manifest, Snapshot, kubewarden, to_serde};
use deputy_patterns::Selector;
use deputy_workload::operators::kubernetes::NAMESPACE;
use deputy_workload::{NAME_LABEL, label_of, selects};
use serde_json::{Value, json};

use crate::conditions::Variables;
use crate::deployed::Deployed;
use crate::rules::RequestAttributes;
use crate::{Author, Requester};

static NAMESPACES: Lookup = Lookup::get(&NAMESPACE, &["metadata"]);

/// The API server adds this group to everyone who has logged in.
const AUTHENTICATED: &str = "system:authenticated";

/// A request, with what the API server routes it by.
pub struct Submission<'s> {
    pub request: Request<'s>,
    pub version: &'s str,
    pub plural: Cow<'s, str>,
    pub subresource: &'s str,
    /// The request of an AdmissionReview.
    pub written: Option<Json<'s>>,
}

impl Submission<'_> {
    fn operation(&self) -> &str {
        let implied = if self.request.old.is_some() { "UPDATE" } else { "CREATE" };
        self.written.map_or(implied, |written| written.text_at(&["operation"]))
    }

    pub fn names_its_author(&self) -> bool {
        self.request.user.as_ref().is_some_and(|user| !user.name.is_empty() || user.groups != [AUTHENTICATED])
    }

    /// What CEL has as `request`.
    pub fn attributes(&self) -> Value {
        if let Some(written) = self.written {
            let kept = written.written_members().filter(|(key, _)| !matches!(*key, "object" | "oldObject"));
            return kept.map(|(key, value)| (key, to_serde(value))).collect();
        }
        let Request { new: Resource { group, kind, name, namespace, .. }, user, .. } = &self.request;
        let kind = json!({"group": group, "version": self.version, "kind": kind});
        let resource = json!({"group": group, "version": self.version, "resource": self.plural});
        let (username, groups) = user.as_ref().map_or(("", &[][..]), |user| (user.name, &user.groups));
        let mut attributes = json!({
            "kind": kind, "requestKind": kind, "resource": resource, "requestResource": resource, "name": name,
            "operation": self.operation(), "userInfo": {"username": username, "groups": groups}, "dryRun": false,
        });
        if !namespace.is_empty() {
            attributes["namespace"] = (*namespace).into();
        }
        if !self.subresource.is_empty() {
            attributes["subResource"] = self.subresource.into();
        }
        attributes
    }
}

/// Whether a policy gets a request.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Yes,
    /// But for a condition that can't be evaluated.
    Maybe,
    No,
}

pub struct Router<'f> {
    pub catalog: Catalog<'f>,
    pub cluster: Snapshot<'f>,
    /// Kubewarden's own, where no policy is called.
    pub unguarded: BTreeSet<&'f str>,
    undecided: RefCell<BTreeSet<String>>,
}

impl<'f> Router<'f> {
    pub fn new(policies: &'f [Deployed], cluster: &[Manifest<'f>], default_namespace: &'f str) -> Self {
        Self {
            catalog: Catalog::new(policies.iter().flat_map(|policy| policy.loaded.taught()), cluster),
            cluster: Snapshot::new(cluster.iter().copied(), default_namespace),
            unguarded: kubewarden::namespaces(cluster, policies.iter().map(|policy| &*policy.kubewardens_namespace)),
            undecided: RefCell::default(),
        }
    }

    /// A manifest is a CREATE; an AdmissionReview, the request in it. `None` for one that can't bring a workload in.
    pub fn submission(
        &self,
        manifest: &Manifest<'f>,
        requester: &'f Requester,
    ) -> Result<Option<Submission<'f>>, &'static str> {
        let written = manifest.object.get("request").filter(|_| manifest.kind == "AdmissionReview");
        let Some(request) = written.map_or_else(|| Ok(Some(self.creation_of(manifest, requester))), Request::read)?
        else {
            return Ok(None);
        };
        let version = written.map_or(manifest.version, |written| written.text_at(&["kind", "version"]));
        Ok(Some(Submission {
            plural: self.catalog.plural_of(request.new.group, request.new.kind),
            subresource: written.map_or("", |written| written.text_at(&["subResource"])),
            request,
            version,
            written,
        }))
    }

    fn creation_of(&self, manifest: &Manifest<'f>, Requester { namespace, author }: &'f Requester) -> Request<'f> {
        let mut new = manifest.resource(namespace);
        if self.catalog.find(new.group, new.kind).is_some_and(|kind| kind.is_cluster_scoped) {
            new.namespace = "";
        }
        let user = match author {
            Author::Absent => None,
            Author::Unknown if manifest.is_stored => None,
            Author::Unknown => Some(User { name: "", groups: vec![AUTHENTICATED] }),
            Author::Known { user, groups } => {
                Some(User { name: user, groups: groups.iter().map(String::as_str).chain([AUTHENTICATED]).collect() })
            }
        };
        Request { new, old: None, user }
    }

    /// For each policy, in their order.
    pub fn routes<'p>(&self, policies: impl IntoIterator<Item = &'p Deployed>, submission: &Submission) -> Vec<Route> {
        let variables = Variables::of(submission);
        let route = |policy| {
            if self.is_selected(policy, submission) { self.by_conditions(policy, &variables) } else { Route::No }
        };
        policies.into_iter().map(route).collect()
    }

    fn is_selected(&self, policy: &Deployed, submission: &Submission) -> bool {
        let Request { new, old, .. } = &submission.request;
        if self.unguarded.contains(new.selected_namespace()) {
            return false;
        }
        let versions = if policy.matches_exact_version {
            Some(vec![submission.version])
        } else {
            self.catalog.versions_of(new.group, new.kind).map(|listed| [listed, vec![submission.version]].concat())
        };
        let target = RequestAttributes {
            group: new.group,
            versions: versions.as_deref(),
            plural: &submission.plural,
            subresource: submission.subresource,
            operation: submission.operation(),
            is_namespaced: !new.namespace.is_empty(),
        };
        let is_object_selected = |object: Json| selects(&policy.object_selector, object);
        policy.rules.iter().any(|rule| rule.takes(&target))
            && (is_object_selected(new.object) || old.is_some_and(is_object_selected))
            && match &policy.namespace {
                Some(own) => own == new.namespace,
                None => self.is_namespace_selected(&policy.namespace_selector, new),
            }
    }

    fn is_namespace_selected(&self, selector: &Selector, resource: &Resource) -> bool {
        let name = resource.selected_namespace();
        let namespace = || {
            if resource.is(&NAMESPACE) {
                return Some(resource.object);
            }
            self.cluster.get(&NAMESPACES, "", name, Freshness::Cached).ok()?
        };
        // A selector doesn't hold back other cluster-scoped objects.
        name.is_empty()
            || selector.matches(|key| if key == NAME_LABEL { Some(name) } else { label_of(namespace()?, key) })
    }

    /// One that is false settles it, whatever the others are.
    fn by_conditions(&self, policy: &Deployed, variables: &Variables) -> Route {
        let mut undecided = Vec::new();
        for condition in &policy.conditions {
            match condition.holds(variables) {
                Ok(true) => {}
                Ok(false) => return Route::No,
                Err(cause) => undecided.push(escaped(&format!(
                    "policy {}: {} of its matchConditions is not evaluated, and is taken to hold: {cause}",
                    quoted(&policy.name),
                    quoted(&condition.name)
                ))),
            }
        }
        let route = if undecided.is_empty() { Route::Yes } else { Route::Maybe };
        self.undecided.borrow_mut().extend(undecided);
        route
    }

    /// Each rule for a version that its kind's CRD no longer lists. The API server then calls no webhook.
    pub fn stale_rules(&self, policies: &[Deployed]) -> Vec<String> {
        let mut stale = Vec::new();
        for crd in self.catalog.definitions() {
            let (kind, listed) = (crd.description(), crd.listed_versions());
            let any_version = RequestAttributes::creating(&kind);
            let as_listed = RequestAttributes { versions: Some(&listed), ..any_version };
            for policy in policies {
                let takes = |target| policy.rules.iter().any(|rule| rule.takes(target));
                if takes(&any_version) && !takes(&as_listed) {
                    let (name, key) = (quoted(&policy.name), kind.key());
                    stale.push(escaped(&format!(
                        "policy {name} gets no {key}, since its rule names a version that the CRD doesn't list; run deputy teach again"
                    )));
                }
            }
        }
        stale
    }

    pub fn notices(&self) -> Vec<String> {
        self.undecided.borrow().iter().cloned().collect()
    }
}
