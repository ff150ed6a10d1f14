//! What one binding gives.

use std::rc::Rc;

use deputy_core::{quoted, some_of};
use k8s_openapi::api::rbac::v1::PolicyRule;

use crate::binding::Binding;
use crate::permission::{Permission, may_share, shared, size};
use crate::roles::Rules;

/// Two rules' long lists multiply. Past this many, the next permission counts as not excused.
const MAX_EXCUSED: usize = 10_000;
/// The same, for the entries of rules that those permissions are held against.
const MAX_COMPARED: usize = 500_000;
/// More than a message shows.
const MAX_FOUND: usize = 200;

/// The rules that one binding gives.
pub struct Grant<'a> {
    pub binding: Binding<'a>,
    pub(crate) rules: Rules,
    /// What it gave before the change that is being judged.
    pub(crate) before: Option<Rules>,
}

impl Grant<'_> {
    pub fn rules(&self) -> &[PolicyRule] {
        &self.rules
    }

    /// Whether it allows a request in `namespace`, which is empty for one across the cluster.
    pub fn allows(&self, permission: Permission, namespace: &str) -> bool {
        (self.binding.namespace.is_empty() || self.binding.namespace == namespace)
            && self.rules.iter().any(|rule| permission.is_covered_by(rule))
    }

    /// `"get pods" in namespace "x", through RoleBinding …`, with `remark` after the place.
    pub fn describe(&self, permissions: &[Permission], remark: &str) -> String {
        let listed = some_of(permissions.iter().map(|permission| quoted(&permission.to_string())));
        format!("{listed} {}{remark}, through {}", self.binding.reach(), self.binding)
    }

    /// What it newly gives of `sought`, and no rule of `excused` covers. In the order of `sought`.
    pub fn gives<'s>(&'s self, sought: &'s [PolicyRule], excused: &[&PolicyRule]) -> Vec<Permission<'s>> {
        let matters = |rule: &&PolicyRule| sought.iter().any(|sought| may_share(rule, sought));
        let before: Vec<_> = self.before.as_deref().unwrap_or_default().iter().filter(matters).collect();
        let is_old = |position: usize, rule| {
            before.get(position) == Some(&rule) || (before.len() <= MAX_FOUND && before.contains(&rule))
        };
        let added: Vec<_> =
            self.rules.iter().filter(matters).enumerate().filter(|&(position, rule)| !is_old(position, rule)).collect();
        let excusing = || excused.iter().chain(&before);
        let most = MAX_EXCUSED.min(MAX_COMPARED / excusing().map(|rule| size(rule)).sum::<usize>().max(1));
        let of_sought = |sought| {
            added
                .iter()
                .filter(move |(_, rule)| may_share(rule, sought))
                .flat_map(move |(_, rule)| shared(rule, sought))
        };
        let is_excused = |permission: &Permission| excusing().any(|rule| permission.is_covered_by(rule));
        let given = sought.iter().flat_map(of_sought).enumerate();
        let unexcused = given.filter(|(position, permission)| *position >= most || !is_excused(permission));
        let mut found = Vec::new();
        for (_, permission) in unexcused.take(MAX_FOUND) {
            if !found.contains(&permission) {
                found.push(permission);
            }
        }
        found
    }
}

/// Works out what a role gives once, however many bindings and subjects it has.
pub struct Gifts<'s> {
    sought: &'s [PolicyRule],
    known: Vec<Gift<'s>>,
}

/// A grant, what was excused, and what it gave.
type Gift<'s> = (&'s Grant<'s>, Vec<&'s PolicyRule>, Rc<[Permission<'s>]>);

impl<'s> Gifts<'s> {
    pub fn of(sought: &'s [PolicyRule]) -> Self {
        Self { sought, known: Vec::new() }
    }

    /// As [`Grant::gives`].
    pub fn given_by(&mut self, grant: &'s Grant<'s>, excused: Vec<&'s PolicyRule>) -> Rc<[Permission<'s>]> {
        let is_same = |(other, others, _): &&(&Grant, Vec<&PolicyRule>, _)| {
            Rc::ptr_eq(&other.rules, &grant.rules) && *others == excused
        };
        if let Some((_, _, given)) = self.known.iter().find(is_same) {
            return given.clone();
        }
        let given: Rc<[_]> = grant.gives(self.sought, &excused).into();
        self.known.push((grant, excused, given.clone()));
        given
    }
}
