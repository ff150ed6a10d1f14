//! Puts manifests to the policies whose rules and selectors take them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use deputy_core::{
    Access, Cluster, Failure, Finding, Findings, Freshness, Index, Key, Lookup, Request, Verdict, escaped, quoted,
};
use deputy_json::Json;
use deputy_manifests::{Manifest, Problem, Snapshot, manifest, twins};
use serde::Serialize;
use serde_json::Value;

use crate::coverage;
use crate::deployed::{Deployed, Policies};
use crate::routing::{Route, Router};

/// Who submits the manifests, and where.
pub struct Requester {
    /// For manifests that name none.
    pub namespace: String,
    pub author: Author,
}

pub enum Author {
    /// Somebody who is logged in, and whom no rule names. What a live cluster has stored has no author.
    Unknown,
    Known {
        user: String,
        groups: Vec<String>,
    },
    /// As for Kubewarden's scanner: rules for certain authors hold for all.
    Absent,
}

impl Author {
    /// Both may be empty.
    pub fn of(user: String, groups: Vec<String>) -> Self {
        if user.is_empty() && groups.is_empty() { Self::Unknown } else { Self::Known { user, groups } }
    }
}

impl Requester {
    /// For objects that were admitted before.
    pub fn absent(namespace: &str) -> Self {
        Self { namespace: namespace.into(), author: Author::Absent }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Denial,
    Warning,
}

pub struct Located {
    pub level: Level,
    pub line: u32,
    /// The name of the policy resource.
    pub policy: String,
    /// Only an AdmissionPolicy has one.
    pub policy_namespace: Option<String>,
    pub finding: Finding,
    /// The finding's fix, as JSON. A tree of it would take ten times the memory.
    fix: Option<Box<str>>,
}

impl Located {
    pub fn fix(&self) -> Value {
        self.fix.as_deref().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
    }
}

/// What the policies say of one manifest.
pub struct Review<'f> {
    pub file: &'f str,
    /// The template that Helm made it from, if it says.
    pub source: &'f str,
    pub line: u32,
    /// `Deployment team-a/web`
    pub resource: String,
    /// False if no policy's rules and selectors take it.
    pub is_judged: bool,
    /// It is a workload, and no policy takes it, or each that does exempts it.
    pub is_unjudged_workload: bool,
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
    pub router: Router<'f>,
    /// Each policy that looked up a kind that its `contextAwareResources` lack.
    not_granted: RefCell<BTreeSet<(&'f str, &'static Lookup)>>,
    uncovered: RefCell<BTreeSet<String>>,
    /// Something was denied to an unknown author that a rule allows to certain ones.
    depends_on_author: Cell<bool>,
    twins: Vec<String>,
}

impl<'f> Checker<'f> {
    /// `cluster` is what look-ups read: what is there already, and then the manifests themselves.
    pub fn new(policies: &'f Policies, cluster: &[Manifest<'f>], requester: &'f Requester) -> Self {
        let uncovered = coverage::idle_paths(&policies.deployed, cluster).into();
        let twins = twins::describe(cluster, &requester.namespace);
        let router = Router::new(&policies.deployed, cluster, &requester.namespace);
        Self {
            policies,
            requester,
            router,
            uncovered,
            not_granted: RefCell::default(),
            depends_on_author: Cell::new(false),
            twins,
        }
    }

    /// A manifest is judged as a CREATE; an AdmissionReview, as the request in it.
    pub fn check(&self, manifest: &Manifest<'f>) -> Result<Review<'f>, Problem> {
        let submission = self.router.submission(manifest, self.requester);
        let submission = submission.map_err(|cause| manifest.problem(format!("the request can't be read: {cause}")))?;
        let mut review = Review {
            file: manifest.file,
            source: manifest.source,
            line: manifest.line(0),
            resource: manifest::title(&submission.as_ref().map_or(manifest.resource(""), |one| one.request.new)),
            is_judged: false,
            is_unjudged_workload: false,
            findings: Vec::new(),
            messages: Vec::new(),
        };
        let Some(submission) = submission else { return Ok(review) };

        let (request, mut has_say) = (&submission.request, false);
        let start = manifest.object.nodes_before(request.new.object).unwrap_or_default();
        let routes = self.policies.deployed.iter().zip(self.router.routes(&self.policies.deployed, &submission));
        let taking: Vec<_> = routes.filter(|(_, route)| *route != Route::No).map(|(policy, _)| policy).collect();
        for &policy in taking.iter().filter(|policy| !taking.iter().any(|other| other.speaks_for(policy))) {
            let mut verdict = self.judge(policy, request);
            review.is_judged = true;
            has_say = has_say || (policy.not_in_force.is_none() && policy.loaded.judging(request).next().is_some());
            let is_author_unknown = request.user.is_some() && !submission.names_its_author();
            // One case is enough for the notice.
            if is_author_unknown && !verdict.is_accepted() && !self.depends_on_author.get() {
                let authorless = self.judge(policy, &Request { user: None, ..*request });
                self.depends_on_author.set(authorless.denials.total < verdict.denials.total);
            }
            self.uncovered.borrow_mut().extend(coverage::unreached_images(policy, &request.new));
            review.messages.extend(verdict.message().filter(|_| policy.can_deny()));
            if !self.router.cluster.has_rbac() {
                // Every workflow would get this one.
                verdict.warnings.listed.retain(|one| one.code != deputy::executor_rbac::RESULTS_NOT_PERMITTED);
            }
            let mut list = |findings: Findings, level| {
                let locate = |mut finding: Finding| Located {
                    level,
                    line: manifest.line(start + finding.offset),
                    policy: policy.name.clone(),
                    policy_namespace: policy.namespace.clone(),
                    fix: finding.fix.take().and_then(|fix| serde_json::to_string(fix.settings()).ok()).map(Into::into),
                    finding,
                };
                review.findings.extend(findings.listed.into_iter().map(locate));
            };
            list(verdict.denials, if policy.can_deny() { Level::Denial } else { Level::Warning });
            list(verdict.warnings, Level::Warning);
        }
        review.is_unjudged_workload = !has_say && self.router.catalog.is_workload(&request.new);
        Ok(review)
    }

    pub fn judge(&self, policy: &'f Deployed, request: &Request) -> Verdict {
        policy.judge(request, &Granted { checker: self, policy })
    }

    /// What the verdicts couldn't take into account.
    pub fn gaps(&self) -> Vec<String> {
        let gap = "the input has no RoleBinding or ClusterRoleBinding, so nobody's rights were judged; add them with --cluster, or use --live";
        self.router.cluster.missed_rbac().then(|| gap.into()).into_iter().chain(self.uncertainties()).collect()
    }

    /// Why the cluster may have other policies or objects than these.
    pub fn uncertainties(&self) -> Vec<String> {
        [self.policies.gaps(), self.router.stale_rules(&self.policies.deployed), self.twins.clone()].concat()
    }

    /// What may make these verdicts differ from a cluster's.
    pub fn notices(&self) -> Vec<String> {
        let absent = self.router.cluster.absent().into_iter();
        let absent = absent
            .map(|object| format!("the input lacks {object}, which a policy looked up; if the cluster has it, add it"));
        let not_granted = self.not_granted.borrow();
        let not_granted = not_granted.iter().map(|(policy, lookup)| {
            format!(
                "policy {} looks up {} of {}, which its contextAwareResources lack; in a cluster it would deny",
                escaped(&quoted(policy)),
                lookup.kind,
                lookup.api_version()
            )
        });
        let mut notices: Vec<_> = self.policies.notices.iter().map(Problem::to_string).chain(not_granted).collect();
        notices.dedup();
        notices.extend(self.router.notices().into_iter().chain(self.uncovered.borrow().clone()).chain(absent));
        if self.depends_on_author.get() {
            notices
                .push("some of what is denied is allowed to certain authors; name yours with --user or --group".into());
        }
        notices
    }
}

/// The snapshot, noting the look-ups that the host would refuse one policy.
struct Granted<'c, 'f> {
    checker: &'c Checker<'f>,
    policy: &'f Deployed,
}

impl<'f> Granted<'_, 'f> {
    fn for_kind(&self, lookup: &'static Lookup) -> &Snapshot<'f> {
        if !self
            .policy
            .granted
            .iter()
            .any(|(api_version, kind)| kind == lookup.kind && *api_version == lookup.api_version())
        {
            self.checker.not_granted.borrow_mut().insert((&self.policy.name, lookup));
        }
        &self.checker.router.cluster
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
        self.checker.router.cluster.allows(access)
    }
}
