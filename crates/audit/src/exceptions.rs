//! Every waiver and exemption, and who holds it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use deputy_check::deployed::Deployed;
use deputy_core::{Exempt, Waiver, escaped, quoted};
use deputy_patterns::{Globs, Operator};
use deputy_rbac::{Permission, Rbac};
use deputy_workload::NAME_LABEL;
use serde::Serialize;

#[derive(Serialize)]
pub struct Exception {
    pub sort: Sort,
    pub what: String,
    pub holders: Vec<String>,
    pub policies: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Exemption,
    Waiver,
}

impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Exemption => "exemption",
            Self::Waiver => "waiver",
        })
    }
}

/// What an exception lets through, and for whom.
type Held = (String, Vec<String>);

pub fn all(policies: &[Deployed], rbac: &Rbac) -> Vec<Exception> {
    let mut found: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
    for policy in policies {
        let mut add = |sort, (what, holders): Held| {
            let holders: Vec<_> = holders.iter().map(|holder| escaped(holder)).collect();
            found.entry((sort, escaped(&what), holders)).or_default().insert(escaped(&policy.name));
        };
        for waiver in policy.loaded.waivers() {
            add(Sort::Waiver, (describe(waiver), holders_of(waiver)));
        }
        for exempt in policy.loaded.sections().iter().flat_map(|section| &section.exempt) {
            for held in exemptions(exempt, rbac) {
                add(Sort::Exemption, held);
            }
        }
        for requirement in policy.namespace_selector.requirements() {
            if requirement.key == NAME_LABEL && requirement.operator == Operator::NotIn {
                let holders = named("everyone in", requirement.values.iter().map(String::as_str));
                add(Sort::Exemption, ("not selected".into(), holders));
            }
        }
    }
    found.into_iter().map(|((sort, what, holders), policies)| Exception { sort, what, holders, policies }).collect()
}

fn named<'n>(noun: &str, names: impl Iterator<Item = &'n str>) -> Vec<String> {
    names.map(|name| format!("{noun} {}", quoted(name))).collect()
}

fn listed(noun: &str, list: Option<&Globs>) -> Vec<String> {
    named(noun, list.into_iter().flat_map(Globs::texts))
}

fn exemptions(exempt: &Exempt, rbac: &Rbac) -> Vec<Held> {
    let mut unjudged = listed("user", exempt.users.as_ref());
    unjudged.extend(listed("group", exempt.groups.as_ref()));
    unjudged.extend(listed("everyone in", exempt.namespaces.as_ref()));
    let controllers = listed("user", exempt.controllers.as_ref());
    let mut all =
        vec![("not judged".into(), unjudged), ("not judged for what has a controller owner".into(), controllers)];
    all.retain(|(_, holders)| !holders.is_empty());

    if let Some(deputy_core::Permission { verb, group, resource }) = &exempt.permission {
        let permission = Permission { group, resource, verb, name: None };
        let mut holders = Vec::new();
        for grant in rbac.granting(permission).unwrap_or_default() {
            let binding = grant.binding;
            holders.extend(
                binding.holders().map(|(holder, _)| format!("{holder} {}, through {binding}", binding.reach())),
            );
        }
        all.push((format!("overrides a denial with {}", quoted(&permission.to_string())), holders));
    }
    all
}

fn describe(waiver: &Waiver) -> String {
    let values = [
        waiver.listed().into_iter().map(|(noun, pattern)| format!("{noun} {}", quoted(pattern))).collect(),
        named("policy", waiver.policies.iter().flatten().map(|policy| policy.name())),
        listed("for the kind", waiver.scope().kinds),
        listed("for the name", waiver.scope().names),
    ];
    let state = if waiver.seconds_left() > 0 { "" } else { " (expired)" };
    format!("{}, until {}{state}: {}", values.concat().join(", "), waiver.until(), quoted(waiver.reason()))
}

fn holders_of(waiver: &Waiver) -> Vec<String> {
    let scope = waiver.scope();
    let mut authors = [listed("user", scope.users), listed("group", scope.groups)].concat();
    if authors.is_empty() {
        authors.push("everyone".into());
    }
    let mut place = listed("in", scope.namespaces).join(" and ");
    if place.is_empty() {
        place = "in every namespace".into();
    }
    authors.into_iter().map(|author| format!("{author} {place}")).collect()
}
