//! Who can become whom through an operator, and what stops them.

mod allowed_values;
mod candidate_fields;
mod closing;
mod coverage;
mod exceptions;
mod kinds;
mod overlap;
mod paths;
pub mod picture;
mod report;
mod rights;
mod rule;
mod steps;
mod trial;
mod witness;

use std::collections::BTreeSet;

use deputy_core::{escaped, some_of};
use deputy_json::Json;
use deputy_workload::Description;
use serde_json::Value;

pub use coverage::{CONCERNS, Cell, Row, State};
pub use exceptions::Exception;
pub use report::{PathReport, PathState, StepReport, WayReport};
pub use rights::Rank;

use allowed_values::AllowedValues;
use deputy_check::Checker;
use deputy_check::Requester;
use deputy_check::Review;
use deputy_check::deployed::Deployed;
use deputy_check::deployed::Policies;
use deputy_check::rules::RequestAttributes;
use deputy_check::summary;
use deputy_check::summary::Group;
use deputy_check::summary::counted;
use deputy_manifests::File;
use deputy_manifests::Manifest;
use deputy_manifests::Problem;
use deputy_manifests::catalog::Catalog;
use deputy_manifests::catalog::is_custom;
use deputy_manifests::crd::Crd;
use deputy_manifests::twins;
use kinds::Served;
use paths::Path;
use rights::Rights;
use steps::{Places, Steps};
use trial::Trials;

/// What no audit can tell from these objects.
pub const UNKNOWABLE: &str =
    "It can't know an operator's own checks, other admission controllers, rights outside RBAC, or who is in a group.";

/// Every cluster has it, and charts bind it without bringing it.
const CLUSTER_ADMIN: &str = r#"{"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": {"name": "cluster-admin"},
    "rules": [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}]}"#;

pub struct Input<'i> {
    pub files: &'i [File],
    /// They take the place of those among the files.
    pub policies: Option<&'i Policies>,
    pub default_namespace: &'i str,
    /// The files hold all CRDs, ServiceAccounts and roles that there are.
    pub is_whole: bool,
    /// What couldn't be read.
    pub gaps: Vec<String>,
    pub with_components: bool,
}

pub struct Audit<'a> {
    paths: Vec<Path<'a>>,
    pub coverage: Vec<Row>,
    /// The workloads in the input, against the policies.
    pub running: Vec<Review<'a>>,
    pub exceptions: Vec<Exception>,
    pub policies: usize,
    /// Why paths may be missing.
    pub gaps: Vec<String>,
    pub notices: Vec<String>,
    pub problems: Vec<Problem>,
    manifests: &'a [Manifest<'a>],
}

impl<'i> Input<'i> {
    /// Files alone, with the policies among them.
    pub fn of(files: &'i [File], default_namespace: &'i str) -> Self {
        Self { files, policies: None, default_namespace, is_whole: false, gaps: Vec::new(), with_components: false }
    }

    /// The audit borrows from much that is made on the way, so it is lent to `then`.
    pub fn audit<T>(self, then: impl FnOnce(Audit) -> T) -> Result<T, Vec<Problem>> {
        let (built_in, contents) = ([File::parse("", CLUSTER_ADMIN.into())], File::contents_of(self.files));
        let mut notices: Vec<_> = contents.notices().collect();
        let manifests = [File::manifests_of(&built_in).0, contents.manifests].concat();
        let found = if self.policies.is_none() {
            Policies::among(&manifests, self.default_namespace)?
        } else {
            Policies::default()
        };
        let (policies, requester) = (self.policies.unwrap_or(&found), Requester::absent(self.default_namespace));
        // Of twin roles and bindings, either may be the cluster's.
        let widest =
            [File::parse("", Value::from(twins::widest(&manifests, self.default_namespace)).to_string().into())];
        let checker = Checker::new(policies, &[&manifests[..], &File::manifests_of(&widest).0].concat(), &requester);
        let rights = Rights::of(&checker.router.cluster);

        let named = named_in_roles(&manifests);
        let is_named = |kind: &Description| {
            !self.is_whole && [kind.plural, "*"].iter().any(|plural| named.contains(&(kind.group, plural)))
        };
        let (kinds, untaught) = kinds::served(&manifests, &policies.deployed, &is_named);
        let taking: Vec<_> = kinds
            .iter()
            .map(|kind| {
                policies
                    .deployed
                    .iter()
                    .filter(|policy| has_rule(policy, kind, &checker.router.catalog))
                    .collect::<Vec<_>>()
            })
            .collect();
        let allowed_values = AllowedValues::of(&policies.deployed);
        let steps = Steps {
            rights: &rights,
            places: Places::of(&manifests, &rights, self.default_namespace),
            kinds: &kinds,
            policies: &taking,
            trials: Trials::new(&checker, &allowed_values),
            knows_all_accounts: self.is_whole,
            memory: Default::default(),
        };
        let paths = paths::find(
            &steps,
            rights.holders.keys().copied().filter(|&holder| self.with_components || !rights.is_component(holder)),
        );

        let reviews = manifests
            .iter()
            .skip(1)
            .filter(|_| !policies.is_empty())
            .filter_map(|manifest| checker.check(manifest).ok());
        let running = reviews.filter(|review| review.is_judged || review.is_unjudged_workload).collect();
        let mut gaps = [self.gaps, checker.uncertainties()].concat();
        gaps.extend(untaught.iter().map(|problem| format!("a CRD couldn't be read: {problem}")));
        gaps.extend((!contents.problems.is_empty()).then(|| "some of the input couldn't be read".into()));
        if !self.is_whole {
            gaps.extend(lacking(&manifests, &rights, &kinds, &named));
        }
        notices.extend(checker.notices());
        Ok(then(Audit {
            paths,
            coverage: kinds.iter().zip(&taking).filter_map(|(kind, policies)| Row::of(kind, policies)).collect(),
            running,
            exceptions: exceptions::all(&policies.deployed, &rights.rbac),
            policies: policies.deployed.len(),
            gaps,
            notices,
            problems: contents.problems,
            manifests: &manifests[1..],
        }))
    }
}

fn has_rule<'f>(policy: &Deployed, kind: &Served<'f>, catalog: &Catalog<'f>) -> bool {
    let versions = catalog.versions_of(kind.description.group, kind.description.name);
    let creating =
        RequestAttributes { versions: versions.as_deref(), ..RequestAttributes::creating(&kind.description) };
    policy
        .rules
        .iter()
        .any(|rule| rule.takes(&creating) || rule.takes(&RequestAttributes { operation: "UPDATE", ..creating }))
}

/// The group and resource of each operator's kind that a role lets someone write.
fn named_in_roles<'f>(manifests: &[Manifest<'f>]) -> BTreeSet<(&'f str, &'f str)> {
    let texts = |rule: Json<'f>, key| rule.items_at(&[key]).filter_map(Json::as_str);
    let roles = manifests.iter().filter(|manifest| matches!(manifest.kind, "Role" | "ClusterRole"));
    let rules = roles.flat_map(|role| role.object.items_at(&["rules"]));
    let writing =
        rules.filter(|&rule| texts(rule, "verbs").any(|verb| ["*", "create", "update", "patch"].contains(&verb)));
    let pairs = writing.flat_map(|rule| {
        texts(rule, "apiGroups").flat_map(move |group| texts(rule, "resources").map(move |resource| (group, resource)))
    });
    pairs.filter(|(group, resource)| is_custom(group) && !resource.contains('/')).collect()
}

/// What files can lack, and a cluster can't.
fn lacking(manifests: &[Manifest], rights: &Rights, kinds: &[Served], named: &BTreeSet<(&str, &str)>) -> Vec<String> {
    let described = manifests
        .iter()
        .filter_map(Crd::of)
        .map(|crd| crd.description())
        .chain(kinds.iter().map(|kind| kind.description));
    let known: BTreeSet<_> = described.flat_map(|kind| [(kind.group, kind.plural), (kind.group, "*")]).collect();
    let undefined: Vec<_> = named.difference(&known).map(|(group, resource)| format!("{resource}.{group}")).collect();
    let missing = rights.missing_roles();
    let gaps = [
        rights.holders.is_empty().then(|| "the input has no RoleBinding or ClusterRoleBinding".into()),
        (!missing.is_empty()).then(|| format!("the input lacks {}, which bindings name", some_of(missing.into_iter()))),
        (!undefined.is_empty())
            .then(|| format!("the input lacks the CRDs of {}, which roles may write", some_of(undefined.into_iter()))),
    ];
    gaps.into_iter().flatten().map(|gap: String| escaped(&gap)).collect()
}

impl Audit<'_> {
    /// The open ones first, and then the worst. Each is worded when it is asked for, with this many witnesses a step.
    pub fn paths(&self, witnesses: usize) -> impl ExactSizeIterator<Item = PathReport> {
        self.paths.iter().map(move |path| PathReport::of(path, witnesses))
    }

    pub fn open_paths(&self) -> usize {
        self.paths.iter().filter(|path| path.is_open()).count()
    }

    pub fn is_empty(&self) -> bool {
        self.manifests.is_empty()
    }

    /// Chart values that close every open path that a policy can.
    pub fn values(&self) -> Option<String> {
        let open = self.paths.iter().filter(|path| path.is_open());
        closing::values(open.filter_map(|path| Some((&**path.steps.first()?, &path.also_in[..]))), usize::MAX)
    }

    /// Where the binding of each path's first step is written.
    pub fn origins(&self) -> impl Iterator<Item = Option<&Manifest<'_>>> {
        let bindings = self.manifests.iter().filter(|manifest| manifest.kind.ends_with("RoleBinding"));
        let by_name: std::collections::HashMap<_, _> = bindings
            .map(|manifest| ((manifest.object.text_at(&["metadata", "namespace"]), manifest.name()), manifest))
            .collect();
        self.paths.iter().map(move |path| {
            let binding = path.steps.first()?.ways.first()?.binding;
            by_name.get(&(binding.namespace, binding.name())).or(by_name.get(&("", binding.name()))).copied()
        })
    }

    pub fn findings(&self) -> Vec<Group<'_>> {
        summary::by_value(&self.running)
    }

    /// It never says that there is no path where some may be missing.
    pub fn headline(&self) -> String {
        let (open, closed) = (self.open_paths(), self.paths.len() - self.open_paths());
        match (open, self.gaps.is_empty()) {
            (0, true) => format!("No path is open, and {closed} {} closed", if closed == 1 { "is" } else { "are" }),
            (0, false) => {
                format!("Partial: what could be read shows {}, and the rest is unknown", counted(closed, "closed path"))
            }
            (_, true) => format!("{}, and {closed} closed", counted(open, "open path")),
            (_, false) => format!("Partial: at least {}, and {closed} closed", counted(open, "open path")),
        }
    }
}
