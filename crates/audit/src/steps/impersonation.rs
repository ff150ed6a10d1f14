//! Acting as someone else: in full, or as far as constrained impersonation allows.

use deputy_rbac::{Holder, PolicyRule, rule, shared};

use super::{Search, Sort, Way};
use crate::places::Place;
use crate::rights::role::{Object, Right, Roles};
use crate::rights::{Actor, Grant, Holdings};
use crate::target::Target;

const IMPERSONATE: &[&str] = &["impersonate"];
const AUTHENTICATION: &str = "authentication.k8s.io";
const HOW: &str = "its requests count as the other's";
const HOW_CONSTRAINED: &str = "its requests count as the other's, for the verbs that its impersonate-on rules list";

pub static IMPERSONATE_ACCOUNTS: Right = Right::to(IMPERSONATE, "serviceaccounts", "");
static IMPERSONATE_USERS: Right = Right::to(IMPERSONATE, "users", "").cluster_wide();
static IMPERSONATE_GROUPS: Right = Right::to(IMPERSONATE, "groups", "").cluster_wide();
static ACT_AS_ACCOUNTS: Right = Right::to(&["impersonate:serviceaccount"], "serviceaccounts", AUTHENTICATION);
static ACT_AS_USERS: Right = Right::to(&["impersonate:user-info"], "users", AUTHENTICATION).cluster_wide();
static ACT_AS_GROUPS: Right = Right::to(&["impersonate:user-info"], "groups", AUTHENTICATION).cluster_wide();

/// The account needn't exist.
pub fn of_accounts<'a>(search: &mut Search<'_, 'a>, place: &'a Place<'a>) {
    for &name in &place.targets {
        add(
            search,
            Holder::Account { namespace: search.view.namespace, name },
            name,
            [&IMPERSONATE_ACCOUNTS, &ACT_AS_ACCOUNTS],
        );
    }
}

pub fn of_users_and_groups(search: &mut Search) {
    let may = |right| search.view.may(right, Object::Some);
    // A request can name a group only beside a user. In a namespace, that can be one of its accounts.
    let (as_someone, is_cluster_wide) =
        (may(&IMPERSONATE_USERS).or_else(|| may(&IMPERSONATE_ACCOUNTS)), search.view.namespace.is_empty());
    let is_news =
        is_cluster_wide || search.explains() || as_someone.is_some_and(|permit| !permit.grant.namespace.is_empty());
    let takes_groups = (as_someone.is_some() && may(&IMPERSONATE_GROUPS).is_some())
        || (may(&ACT_AS_USERS).is_some() && may(&ACT_AS_GROUPS).is_some());
    let takes_users = may(&IMPERSONATE_USERS).or_else(|| may(&ACT_AS_USERS)).is_some();
    if !is_news || !(takes_groups || takes_users) {
        return;
    }
    if let Some((user, group)) = as_someone.zip(search.view.may(&IMPERSONATE_GROUPS, Object::Named("system:masters"))) {
        search.add(
            Target::ADMIN,
            Way::open(Sort::Impersonation, &[group, user], "the group system:masters may do anything"),
        );
    }
    for &holder in search.rights.holders.keys() {
        match holder {
            Holder::User(name) => add(search, holder, name, [&IMPERSONATE_USERS, &ACT_AS_USERS]),
            Holder::Group(name) if takes_groups => add(search, holder, name, [&IMPERSONATE_GROUPS, &ACT_AS_GROUPS]),
            _ => {}
        }
    }
}

fn add<'a>(search: &mut Search<'_, 'a>, subject: Holder<'a>, name: &str, [in_full, constrained]: [&'static Right; 2]) {
    if let Some(permit) = search.view.may(in_full, Object::Named(name)) {
        search.add(Target::Subject(subject), Way::open(Sort::Impersonation, &[permit], HOW));
    } else if let Some((permit, by)) = search.view.may(constrained, Object::Named(name)).zip(search.holder) {
        search.add(Target::PartOf { subject, by }, Way::open(Sort::Impersonation, &[permit], HOW_CONSTRAINED));
    }
}

/// What is left of `other`'s rights to an actor who impersonates it under constraints.
pub fn narrowed<'a>(subject: Holder, other: &Actor<'a>, actor: &Actor<'a>, roles: &Roles<'a>) -> Holdings<'a> {
    let is_account = matches!(subject, Holder::Account { .. });
    let start = if is_account { "impersonate-on:serviceaccount:" } else { "impersonate-on:user-info:" };
    let mut holdings = Holdings::default();
    for allowing in actor.holdings().flat_map(|own| own.all()) {
        let allowed: Vec<_> = allowing.role.rules.iter().filter_map(|own| without_start(own, start)).collect();
        for held in other.holdings().flat_map(|own| own.all()).filter(|_| !allowed.is_empty()) {
            let namespace = match (allowing.namespace, held.namespace) {
                ("", namespace) | (namespace, "") => namespace,
                (own, others) if own == others => own,
                _ => continue,
            };
            let both =
                held.role.rules.iter().flat_map(|own| allowed.iter().flat_map(move |allowed| shared(own, allowed)));
            let rules = both.map(|one| PolicyRule {
                resource_names: one.name.map(|name| vec![name.into()]),
                ..rule(&[one.group], &[one.resource], &[one.verb])
            });
            holdings.add(Grant { namespace, role: roles.keep(rules.collect()), ..*held });
        }
    }
    holdings
}

fn without_start(own: &PolicyRule, start: &str) -> Option<PolicyRule> {
    let verbs: Vec<_> = own.verbs.iter().filter_map(|verb| verb.strip_prefix(start)).map(Into::into).collect();
    (!verbs.is_empty()).then(|| PolicyRule { verbs, ..own.clone() })
}
