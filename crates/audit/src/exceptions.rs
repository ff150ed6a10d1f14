//! Every waiver and exemption, and who holds it.

use std::collections::{BTreeMap, BTreeSet};

use deputy_check::deployed::{Deployed, section_of};
use deputy_core::{escaped, quoted};
use deputy_patterns::Operator;
use deputy_rbac::{Permission, Rbac};
use deputy_workload::NAME_LABEL;
use serde::Serialize;
use serde_json::Value;

#[derive(Serialize)]
pub struct Exception {
    /// `waiver` or `exemption`
    pub sort: &'static str,
    pub what: String,
    pub holders: Vec<String>,
    pub policies: BTreeSet<String>,
}

fn listed(noun: &str, list: &Value) -> Vec<String> {
    list.as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .map(|name| format!("{noun} {}", quoted(name)))
        .collect()
}

pub fn all(policies: &[Deployed], rbac: &Rbac) -> Vec<Exception> {
    let mut found: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
    for policy in policies {
        let mut add = |sort, what: String, holders: Vec<String>| {
            let holders: Vec<_> = holders.iter().map(|holder| escaped(holder)).collect();
            found.entry((sort, escaped(&what), holders)).or_default().insert(escaped(&policy.name));
        };
        let sections = policy.loaded.policies().map(|own| section_of(policy.module, &policy.settings, own));
        for section in sections.chain([&policy.settings]) {
            for waiver in section["waivers"].as_array().into_iter().flatten() {
                let has_ended =
                    policy.loaded.waivers().any(|own| own.until() == waiver["until"] && own.seconds_left() <= 0);
                add("waiver", describe(waiver, has_ended), holders_of(waiver));
            }
            let exempt = &section["exempt"];
            let unjudged = [
                listed("user", &exempt["users"]),
                listed("group", &exempt["groups"]),
                listed("everyone in", &exempt["namespaces"]),
            ]
            .concat();
            for (what, holders) in [
                ("not judged", unjudged),
                ("not judged for what has a controller owner", listed("user", &exempt["controllers"])),
            ] {
                if !holders.is_empty() {
                    add("exemption", what.into(), holders);
                }
            }
            if let Some(permission) = exempt.get("permission").filter(|permission| permission.is_object()) {
                let [group, resource, verb] =
                    ["group", "resource", "verb"].map(|key| permission[key].as_str().unwrap_or_default());
                let permission = Permission { group, resource, verb, name: None };
                let grants = rbac.granting(permission).unwrap_or_default();
                let holders = grants.iter().flat_map(|grant| {
                    grant
                        .binding
                        .holders()
                        .map(|(holder, _)| format!("{holder} {}, through {}", grant.binding.reach(), grant.binding))
                });
                add(
                    "exemption",
                    format!("overrides a denial with {}", quoted(&permission.to_string())),
                    holders.collect(),
                );
            }
        }
        let left_out = policy
            .namespace_selector
            .requirements()
            .iter()
            .filter(|own| own.key == NAME_LABEL && own.operator == Operator::NotIn);
        left_out
            .for_each(|own| add("exemption", "not selected".into(), listed("everyone in", &own.values.clone().into())));
    }
    found.into_iter().map(|((sort, what, holders), policies)| Exception { sort, what, holders, policies }).collect()
}

fn describe(waiver: &Value, has_ended: bool) -> String {
    let lists = [
        ("images", "image"),
        ("secrets", "Secret"),
        ("serviceAccounts", "ServiceAccount"),
        ("policies", "policy"),
        ("kinds", "for the kind"),
        ("names", "for the name"),
    ];
    let values = lists.iter().flat_map(|(key, noun)| listed(noun, &waiver[key])).collect::<Vec<_>>().join(", ");
    let [until, reason] = ["until", "reason"].map(|key| waiver[key].as_str().unwrap_or_default());
    format!("{values}, until {until}{}: {}", if has_ended { " (expired)" } else { "" }, quoted(reason))
}

fn holders_of(waiver: &Value) -> Vec<String> {
    let authors = Some([listed("user", &waiver["users"]), listed("group", &waiver["groups"])].concat())
        .filter(|authors| !authors.is_empty());
    let place = Some(listed("in", &waiver["namespaces"]).join(" and "))
        .filter(|place| !place.is_empty())
        .unwrap_or("in every namespace".into());
    authors.unwrap_or(vec!["everyone".into()]).into_iter().map(|author| format!("{author} {place}")).collect()
}
