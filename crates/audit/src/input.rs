//! From files to an audit.

use std::collections::BTreeSet;

use deputy_check::deployed::Policies;
use deputy_check::{Checker, Requester};
use deputy_core::{Cluster, escaped};
use deputy_manifests::kubewarden::LEFT_ALONE;
use deputy_manifests::{File, Manifest, Problem, twins};
use deputy_rbac::{Binding, CLUSTER_ROLE_BINDINGS, ROLE_BINDINGS, Rbac};
use deputy_workload::Description;
use serde::Serialize;
use serde_json::Value;
use typed_arena::Arena;

use crate::allowed_values::AllowedValues;
use crate::authors::Authors;
use crate::controllers::Operators;
use crate::fix::Changes;
use crate::graph::Graph;
use crate::places::Places;
use crate::rights::Rights;
use crate::rights::role::Roles;
use crate::steps::AWS_AUTH;
use crate::trial::Trials;
use crate::world::{Guards, World};
use crate::{Audit, Goal, Known, Named, Party, Row, exceptions, fix, gaps, kinds, paths, undecided};

pub const DEFAULT_ROLES: &str = include_str!("default_roles.yaml");

/// What a report says of itself.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Origin {
    /// In RFC 3339.
    pub made_at: String,
    pub version: &'static str,
    /// Its API server, or the files that stand for it.
    pub cluster: String,
}

pub struct Input<'i> {
    pub files: &'i [File],
    /// They take the place of those among the files.
    pub policies: Option<&'i Policies>,
    pub default_namespace: &'i str,
    /// The files hold all CRDs, ServiceAccounts and roles that there are.
    pub is_whole: bool,
    /// What couldn't be read.
    pub gaps: Vec<String>,
    pub with_system: bool,
    /// Only this subject's paths, and all of those.
    pub from: Option<&'i Named>,
    pub to: Option<&'i Goal>,
    pub known: Known,
    pub origin: Origin,
}

impl<'i> Input<'i> {
    /// Files alone, with the policies among them.
    pub fn of(files: &'i [File], default_namespace: &'i str) -> Self {
        let (gaps, known, origin) = Default::default();
        Self {
            files,
            policies: None,
            default_namespace,
            is_whole: false,
            gaps,
            with_system: false,
            from: None,
            to: None,
            known,
            origin,
        }
    }

    /// The audit borrows from much that is made on the way, so it is lent to `then`.
    pub fn audit<T>(self, then: impl FnOnce(Audit) -> T) -> Result<T, Vec<Problem>> {
        let (defaults, contents) = ([File::parse("", DEFAULT_ROLES.into())], File::contents_of(self.files));
        let manifests = &contents.manifests[..];
        let found = if self.policies.is_none() {
            Policies::among(manifests, self.default_namespace)?
        } else {
            Policies::default()
        };
        let (policies, requester) = (self.policies.unwrap_or(&found), Requester::absent(self.default_namespace));
        // Of twin roles and bindings, either may be the cluster's.
        let widest =
            [File::parse("", Value::from(twins::widest(manifests, self.default_namespace)).to_string().into())];
        let all = [&lacking_roles(&defaults, manifests), manifests, &File::manifests_of(&widest).0].concat();
        let checker = Checker::new(policies, &all, &requester);

        let named = gaps::named_in_roles(manifests);
        let is_named = |kind: &Description| {
            !self.is_whole && [kind.plural, "*"].iter().any(|plural| named.contains(&(kind.group, plural)))
        };
        let (kinds, untaught) = kinds::served(manifests, &policies.deployed, &is_named);
        let (role_arena, policy_arena) = (Arena::new(), Arena::new());
        let roles = Roles::new(Rbac::new(&checker.router.cluster), &kinds, &role_arena);
        let bindings = bindings_in(&checker.router.cluster);
        let rights = Rights::of(&bindings, &roles, |_, _| true);
        let goal = if let Some(Goal::Subject(named)) = self.to { Some(named.holder()) } else { None };
        let places = Places::of(manifests, &kinds, &rights, self.default_namespace, goal);
        let allowed_values = AllowedValues::of(&policies.deployed);
        let world = World {
            kinds: &kinds,
            guards: kinds.iter().map(|kind| Guards::of(kind, &policies.deployed, &checker.router.catalog)).collect(),
            bindings: &bindings,
            roles: &roles,
            places: &places,
            operators: Operators::of(manifests, &kinds, &places, &rights),
            trials: Trials::new(&checker, &allowed_values),
            authors: Authors::of(&policies.deployed),
            gains: Default::default(),
            knows_all_accounts: self.is_whole,
            is_on_eks: is_on_eks(manifests, &bindings),
            is_exhaustive: self.from.is_some() || self.to.is_some(),
            verdicts: Default::default(),
        };

        let is_shown = |holder: &_| self.with_system || Party::of(*holder, &world, &rights) != Party::System;
        let subjects: Vec<_> = match self.from {
            Some(named) => vec![named.holder()],
            None => rights.holders.keys().copied().filter(is_shown).collect(),
        };
        let graph = Graph::from(&subjects, &world, Changes::default());
        let paths = paths::find(&graph, &subjects, self.to, self.from.is_some());
        let standings: Vec<_> = paths.iter().map(|path| self.known.standing_of(path)).collect();
        let is_to_close = |(path, standing): &(&paths::Path, &crate::Standing)| {
            path.is_open() && standing.accepted.as_ref().is_none_or(|accepted| accepted.has_expired)
        };
        let to_close = paths.iter().zip(&standings).filter(is_to_close).map(|(path, _)| path).collect();
        let audit_with =
            |changes| paths::find(&Graph::from(&subjects, &world, changes), &subjects, self.to, self.from.is_some());
        let changes = fix::propose(&graph, to_close, &policy_arena, &audit_with);

        let reviews =
            manifests.iter().filter(|_| !policies.is_empty()).filter_map(|manifest| checker.check(manifest).ok());
        let running = reviews.filter(|review| review.is_judged || review.is_unjudged_workload).collect();
        let mut gaps = [&self.gaps[..], &checker.uncertainties()].concat();
        gaps.extend(untaught.iter().map(|problem| format!("a CRD couldn't be read: {problem}")));
        gaps.extend(contents.problems.iter().map(|problem| format!("some of the input couldn't be read: {problem}")));
        if !self.is_whole {
            gaps.extend(gaps::lacking(manifests, &bindings, &roles, &kinds, &named));
        }
        let mut notices: Vec<_> = contents.notices().chain(self.known.unused(&paths)).collect();
        notices.extend(checker.notices().into_iter().filter(|_| !policies.is_empty()));
        for holder in
            self.from.map(Named::holder).into_iter().chain(goal).filter(|holder| !rights.holders.contains_key(holder))
        {
            notices.push(escaped(&format!("no binding names {holder}")));
        }
        let covered = kinds.iter().zip(&world.guards).filter(|(kind, _)| kind.lends_by_fields());
        Ok(then(Audit {
            graph: &graph,
            paths,
            standings,
            origin: Origin { version: env!("CARGO_PKG_VERSION"), ..self.origin.clone() },
            changes,
            undecided: undecided::find(&graph, &subjects),
            coverage: covered.filter_map(|(kind, guards)| Row::of(kind, &guards.policies)).collect(),
            running,
            exceptions: exceptions::all(&policies.deployed, &roles.rbac),
            policies: policies.deployed.len(),
            gaps,
            notices,
            problems: contents.problems.clone(),
            manifests,
        }))
    }
}

/// Those of Kubernetes' own roles that the input doesn't have.
fn lacking_roles<'f>(defaults: &'f [File], manifests: &[Manifest<'f>]) -> Vec<Manifest<'f>> {
    let roles = manifests.iter().filter(|manifest| manifest.kind.ends_with("Role"));
    let present: BTreeSet<_> = roles.map(|role| (role.kind, role.name())).collect();
    let (mut lacking, _) = File::manifests_of(defaults);
    lacking.retain(|role| !present.contains(&(role.kind, role.name())));
    lacking
}

/// By namespace, with the cluster-wide ones first.
fn bindings_in(cluster: &dyn Cluster) -> Vec<Binding<'_>> {
    let objects = [&CLUSTER_ROLE_BINDINGS, &ROLE_BINDINGS]
        .into_iter()
        .flat_map(|lookup| cluster.list(lookup).unwrap_or_default());
    objects.map(Binding::stored).collect()
}

fn is_on_eks(manifests: &[Manifest], bindings: &[Binding]) -> bool {
    let is_aws_auth = |one: &Manifest| {
        one.kind == "ConfigMap"
            && one.name() == AWS_AUTH
            && one.object.text_at(&["metadata", "namespace"]) == LEFT_ALONE
    };
    manifests.iter().any(is_aws_auth) || bindings.iter().any(|binding| binding.name().starts_with("eks:"))
}
