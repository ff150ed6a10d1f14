//! What a submitted binding or role would add.

use std::collections::HashSet;

use deputy_core::{Cluster, Failure, Resource, Violation, code};
use deputy_json::{Json, Mismatch};
use deputy_workload::Kind;
use deputy_workload::operators::kubernetes::{CLUSTER_ROLE, CLUSTER_ROLE_BINDING, ROLE, ROLE_BINDING};
use k8s_openapi::api::rbac::v1::{PolicyRule, RoleRef, Subject};

use crate::binding::{Binding, Holder, RoleKey};
use crate::grant::Grant;
use crate::index;
use crate::permission::may_share;
use crate::roles::{self, Roles};

pub static KINDS: &[&Kind] = &[&ROLE, &CLUSTER_ROLE, &ROLE_BINDING, &CLUSTER_ROLE_BINDING];

pub fn is_rbac(kind: &Kind) -> bool {
    KINDS.contains(&kind)
}

fn is_binding(resource: &Resource) -> bool {
    resource.is(&ROLE_BINDING) || resource.is(&CLUSTER_ROLE_BINDING)
}

/// Each is held against every ClusterRole.
const MAX_SELECTORS: usize = 100;

/// Whose rights a policy watches, and which. Any other change is settled without a look-up.
pub struct Guard<'g> {
    pub watches: &'g dyn Fn(Holder) -> Result<bool, Failure>,
    pub sought: &'g [PolicyRule],
}

impl Guard<'_> {
    /// The watched subjects of a binding.
    pub fn watched<'a>(&self, binding: &Binding<'a>) -> Result<Vec<(Holder<'a>, Json<'a>)>, Failure> {
        let keep =
            |subject: (Holder<'a>, Json<'a>)| (self.watches)(subject.0).map(|is| is.then_some(subject)).transpose();
        binding.holders().filter_map(keep).collect()
    }
}

pub enum Change<'c> {
    /// The bindings with a watched subject that would give more than they did.
    Grants(Vec<Grant<'c>>),
    /// The submitted binding has a watched subject, and its role doesn't exist.
    MissingRole(RoleKey<'c>),
    Malformed(Mismatch),
}

impl<'c> Change<'c> {
    pub fn of(
        old: Option<Json<'c>>,
        new: &Resource<'c>,
        guard: &Guard,
        cluster: &'c dyn Cluster,
    ) -> Result<Self, Failure> {
        // Only a ClusterRole's labels can aggregate it.
        let labels = new.is(&CLUSTER_ROLE).then_some(&["metadata", "labels"][..]);
        let mut read_fields =
            [&["subjects"][..], &["roleRef"], &["rules"], &["aggregationRule"]].into_iter().chain(labels);
        if old.is_some_and(|old| read_fields.all(|path| old.at(path) == new.object.at(path))) {
            return Ok(Self::Grants(Vec::new()));
        }
        if is_binding(new) {
            let binding = |object| Binding { object, namespace: new.namespace };
            return Self::of_binding(old.map(binding), binding(new.object), guard, cluster);
        }
        Self::of_role(RoleKey { namespace: new.namespace, name: new.name }, old, new.object, guard, cluster)
    }

    /// The denial of an object that can't be read.
    pub fn violation_of<'a>(error: &Mismatch) -> Violation<'a> {
        Violation::of(code::MALFORMED, None, error.to_string(), "Correct the field")
    }

    pub fn violation_of_missing<'a>(binding: &Resource<'a>, role: RoleKey) -> Violation<'a> {
        let problem = format!("{role} does not exist yet, so what this binding grants can't be judged");
        Violation::of("role-missing", binding.object.get("roleRef"), problem, "Create the role before its binding")
            .with_value(role.name.to_owned())
    }

    /// The field of the submitted object that brings a grant to `holder`.
    pub fn cause_in<'a>(new: &Resource<'a>, holder: Holder) -> Option<Json<'a>> {
        let subject =
            Binding { object: new.object, namespace: new.namespace }.holders().find(|(own, _)| *own == holder);
        Self::cause_of(new, subject.map_or(new.object, |(_, at)| at))
    }

    /// The same, for a subject that is written at `subject`: in the submitted binding, or in one of the cluster.
    pub fn cause_of<'a>(new: &Resource<'a>, subject: Json) -> Option<Json<'a>> {
        if is_binding(new) {
            return new.object.find(subject).filter(|at| at.place() != new.object.place());
        }
        new.object.get("aggregationRule").or(new.object.get("rules"))
    }

    /// One more subject makes the whole binding new.
    fn of_binding(
        old: Option<Binding<'c>>,
        new: Binding<'c>,
        guard: &Guard,
        cluster: &'c dyn Cluster,
    ) -> Result<Self, Failure> {
        let subjects = new
            .object
            .get("subjects")
            .map(Json::read::<Vec<Subject>>)
            .transpose()
            .map_err(|error| error.under("subjects"));
        let role_ref =
            new.object.get("roleRef").map(Json::read::<RoleRef>).transpose().map_err(|error| error.under("roleRef"));
        if let Some(error) = subjects.err().or(role_ref.err()) {
            return Ok(Self::Malformed(error));
        }
        let mut held = HashSet::new();
        held.extend(old.iter().flat_map(Binding::holders).map(|(holder, _)| holder));
        let adds_nothing =
            old.is_some_and(|old| old.role() == new.role()) && new.holders().all(|(holder, _)| held.contains(&holder));
        if adds_nothing || guard.watched(&new)?.is_empty() {
            return Ok(Self::Grants(Vec::new()));
        }
        // A role is often written a moment before its binding.
        let key = new.role();
        Ok(match Roles::new(cluster).fresh_rules(key)? {
            Some(rules) => Self::Grants(vec![Grant { binding: new, rules, before: None }]),
            None => Self::MissingRole(key),
        })
    }

    fn of_role(
        key: RoleKey<'c>,
        old: Option<Json<'c>>,
        new: Json<'c>,
        guard: &Guard,
        cluster: &'c dyn Cluster,
    ) -> Result<Self, Failure> {
        let (rules, selectors) = match (roles::own_rules(new), index::selectors(new)) {
            (Ok(rules), Ok(selectors)) => (rules, selectors),
            (Err(error), _) | (_, Err(error)) => return Ok(Self::Malformed(error)),
        };
        if selectors.len() > MAX_SELECTORS {
            let problem = format!("more than the limit of {MAX_SELECTORS} selectors");
            return Ok(Self::Malformed(Mismatch::new(problem).under("aggregationRule.clusterRoleSelectors")));
        }
        let is_sought = |rule| guard.sought.iter().any(|sought| may_share(rule, sought));
        if selectors.is_empty() && !rules.iter().any(is_sought) {
            return Ok(Self::Grants(Vec::new()));
        }

        let roles = Roles::new(cluster);
        let (before, after) = (roles.swapping(key, old), roles.swapping(key, Some(new)));
        if selectors.is_empty() {
            after.remember(key, rules);
        }
        let affected = after.with_aggregates(key, new)?;
        let mut grants = Vec::new();
        for binding in roles.finder.bindings_to(&affected)? {
            if !guard.watched(&binding)?.is_empty() {
                let before = before.rules(binding.role())?;
                grants.extend(after.rules(binding.role())?.map(|rules| Grant { binding, rules, before }));
            }
        }
        Ok(Self::Grants(grants))
    }
}
