//! Puts manifests to the policies whose rules and selectors take them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use deputy_core::{
    Access, Cluster, Failure, Finding, Findings, Freshness, Index, Key, Lookup, MAX_VIOLATIONS, Request, Resource,
    User, quoted,
};
use deputy_json::Json;
use deputy_patterns::Selector;
use deputy_workload::operators::kubernetes::NAMESPACE;
use deputy_workload::{NAME_LABEL, label_of, selects};

use crate::catalog::Catalog;
use crate::coverage;
use crate::deployed::{Deployed, Policies};
use crate::file::Problem;
use crate::manifest::{self, Manifest};
use crate::rules::Target;
use crate::snapshot::Snapshot;

static NAMESPACES: Lookup = Lookup::get(&NAMESPACE, &["metadata"]);

/// Who submits the manifests, and where.
pub struct Requester {
    /// For manifests that name none.
    pub namespace: String,
    /// With no user and no groups, it is like an audit: rules for certain authors apply to all.
    pub user: String,
    pub groups: Vec<String>,
}

impl Default for Requester {
    fn default() -> Self {
        Self { namespace: crate::DEFAULT_NAMESPACE.into(), user: String::new(), groups: Vec::new() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Denial,
    Warning,
}

pub struct Located {
    pub level: Level,
    pub line: u32,
    /// The name of the policy resource.
    pub policy: String,
    pub finding: Finding,
}

/// What the policies say of one manifest.
pub struct Review<'f> {
    pub file: &'f str,
    pub line: u32,
    /// `Deployment team-a/web`
    pub resource: String,
    /// False if no policy's rules and selectors take it.
    pub is_judged: bool,
    pub findings: Vec<Located>,
    /// Each denying policy's message, as its webhook would give it.
    pub messages: Vec<String>,
}

impl Review<'_> {
    pub fn is_denied(&self) -> bool {
        !self.messages.is_empty()
    }
}

pub struct Checker<'f> {
    policies: &'f Policies,
    requester: &'f Requester,
    cluster: Snapshot<'f>,
    catalog: Catalog<'f>,
    /// Each policy that looked up a kind that its `contextAwareResources` lack.
    not_granted: RefCell<BTreeSet<(&'f str, &'static str)>>,
    uncovered: RefCell<BTreeSet<String>>,
}

impl<'f> Checker<'f> {
    /// `cluster` is what look-ups read: what is there already, and then the manifests themselves.
    pub fn new(policies: &'f Policies, cluster: &[Manifest<'f>], requester: &'f Requester) -> Self {
        let catalog = Catalog::new(policies.deployed.iter().flat_map(|policy| policy.pack.taught()), cluster);
        let uncovered = coverage::idle_paths(&policies.deployed, cluster).into();
        let cluster = Snapshot::new(cluster.iter().copied(), &requester.namespace);
        Self { policies, requester, cluster, catalog, uncovered, not_granted: RefCell::default() }
    }

    /// A manifest is judged as a CREATE; an AdmissionReview, as the request in it.
    pub fn check(&self, manifest: &Manifest<'f>) -> Result<Review<'f>, Problem> {
        let written = manifest.object.get("request").filter(|_| manifest.kind == "AdmissionReview");
        let request = match written {
            Some(written) => Request::read(written)
                .map_err(|cause| manifest.problem(format!("the request can't be read: {cause}")))?,
            None => Some(self.creation_of(manifest)),
        };
        let resource = manifest::title(&request.as_ref().map_or(manifest.resource(""), |request| request.new));
        let mut review = Review {
            file: manifest.file,
            line: manifest.line(0),
            resource,
            is_judged: false,
            findings: Vec::new(),
            messages: Vec::new(),
        };
        let Some(request) = request else { return Ok(review) };

        let new = request.new;
        let plural = self.catalog.plural_of(new.group, new.kind);
        let start = manifest.object.nodes_before(new.object).unwrap_or_default();
        for policy in &self.policies.deployed {
            let target = Target {
                group: new.group,
                version: policy
                    .matches_exact_version
                    .then(|| written.map_or(manifest.version, |one| one.text_at(&["kind", "version"]))),
                plural: &plural,
                subresource: written.map_or("", |written| written.text_at(&["subResource"])),
                operation: written.map_or("CREATE", |written| written.text_at(&["operation"])),
                is_namespaced: !new.namespace.is_empty(),
            };
            if !policy.rules.iter().any(|rule| rule.takes(&target)) || !self.is_selected(policy, &request) {
                continue;
            }
            let verdict = policy.pack.judge(&request, &Granted { checker: self, policy }, MAX_VIOLATIONS);
            review.is_judged = true;
            self.uncovered.borrow_mut().extend(coverage::unreached_images(policy, &new));
            review.messages.extend(verdict.message().filter(|_| !policy.only_monitors));
            let mut list = |findings: Findings, level| {
                let locate = |finding: Finding| Located {
                    level,
                    line: manifest.line(start + finding.offset),
                    policy: policy.name.clone(),
                    finding,
                };
                review.findings.extend(findings.listed.into_iter().map(locate));
            };
            list(verdict.denials, if policy.only_monitors { Level::Warning } else { Level::Denial });
            list(verdict.warnings, Level::Warning);
        }
        Ok(review)
    }

    fn creation_of(&self, manifest: &Manifest<'f>) -> Request<'f> {
        let Requester { namespace, user, groups } = self.requester;
        let mut new = manifest.resource(namespace);
        if self.catalog.find(new.group, new.kind).is_some_and(|kind| kind.is_cluster_scoped) {
            new.namespace = "";
        }
        // The API server adds this group to everyone who has a name.
        let all_groups = groups.iter().map(String::as_str).chain(["system:authenticated"]).collect();
        Request {
            new,
            old: None,
            user: (!user.is_empty() || !groups.is_empty()).then_some(User { name: user, groups: all_groups }),
        }
    }

    fn is_selected(&self, policy: &Deployed, request: &Request) -> bool {
        let new = &request.new;
        let is_object_selected = |object: Json| selects(&policy.object_selector, object);
        (is_object_selected(new.object) || request.old.is_some_and(is_object_selected))
            && match &policy.namespace {
                Some(own) => own == new.namespace,
                None => self.is_namespace_selected(&policy.namespace_selector, new),
            }
    }

    fn is_namespace_selected(&self, selector: &Selector, resource: &Resource) -> bool {
        let is_namespace = resource.is(&NAMESPACE);
        let name = if is_namespace { resource.name } else { resource.namespace };
        let namespace = || {
            if is_namespace {
                Some(resource.object)
            } else {
                self.cluster.get(&NAMESPACES, "", name, Freshness::Cached).ok()?
            }
        };
        // A selector doesn't hold back other cluster-scoped objects.
        name.is_empty()
            || selector.matches(|key| if key == NAME_LABEL { Some(name) } else { label_of(namespace()?, key) })
    }

    /// What may make these verdicts differ from a cluster's.
    pub fn notices(&self) -> Vec<String> {
        let absent =
            self.cluster.absent().into_iter().map(|object| {
                format!("the input lacks {object}, which a policy looked up; if the cluster has it, add it")
            });
        let not_granted = self.not_granted.borrow();
        let not_granted = not_granted.iter().map(|(policy, kind)| {
            format!(
                "policy {} looks up {kind}, which its contextAwareResources lack; in a cluster it would deny",
                deputy_core::escaped(&quoted(policy))
            )
        });
        self.policies
            .notices
            .iter()
            .map(Problem::to_string)
            .chain(not_granted)
            .chain(self.uncovered.borrow().clone())
            .chain(absent)
            .collect()
    }
}

/// The snapshot, noting the look-ups that the host would refuse one policy.
struct Granted<'c, 'f> {
    checker: &'c Checker<'f>,
    policy: &'f Deployed,
}

impl<'f> Granted<'_, 'f> {
    fn for_kind(&self, lookup: &'static Lookup) -> &Snapshot<'f> {
        if !self.policy.granted_kinds.iter().any(|kind| kind == lookup.kind) {
            self.checker.not_granted.borrow_mut().insert((&self.policy.name, lookup.kind));
        }
        &self.checker.cluster
    }
}

impl Cluster for Granted<'_, '_> {
    fn get(
        &self,
        lookup: &'static Lookup,
        namespace: &str,
        name: &str,
        freshness: Freshness,
    ) -> Result<Option<Json<'_>>, Failure> {
        self.for_kind(lookup).get(lookup, namespace, name, freshness)
    }

    fn list(&self, lookup: &'static Lookup) -> Result<Vec<Json<'_>>, Failure> {
        self.for_kind(lookup).list(lookup)
    }

    fn filed_under(&self, lookup: &'static Lookup, index: &'static Index, key: Key) -> Option<Vec<Json<'_>>> {
        self.for_kind(lookup).filed_under(lookup, index, key)
    }

    fn allows(&self, access: Access) -> Result<bool, Failure> {
        self.checker.cluster.allows(access)
    }
}
