//! What files can lack, and a cluster can't.

use std::collections::BTreeSet;

use deputy_core::{escaped, some_of};
use deputy_json::Json;
use deputy_manifests::Manifest;
use deputy_manifests::catalog::is_custom;
use deputy_manifests::crd::Crd;
use deputy_rbac::Binding;

use crate::kinds::Served;
use crate::rights::role::Roles;

/// The group and resource of each operator's kind that a role lets someone write.
pub fn named_in_roles<'f>(manifests: &[Manifest<'f>]) -> BTreeSet<(&'f str, &'f str)> {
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

pub fn lacking<'a>(
    manifests: &[Manifest],
    bindings: &[Binding<'a>],
    roles: &Roles<'a>,
    kinds: &[Served],
    named: &BTreeSet<(&str, &str)>,
) -> Vec<String> {
    let defined = manifests.iter().filter_map(Crd::of).map(|crd| crd.description());
    let described = defined.chain(kinds.iter().map(|kind| kind.description));
    let known: BTreeSet<_> = described.flat_map(|kind| [(kind.group, kind.plural), (kind.group, "*")]).collect();
    let undefined: Vec<_> = named.difference(&known).map(|(group, resource)| format!("{resource}.{group}")).collect();
    let missing: BTreeSet<_> = bindings
        .iter()
        .map(Binding::role)
        .filter(|&role| roles.get(role).is_none())
        .map(|role| role.to_string())
        .collect();
    let gaps = [
        bindings.is_empty().then(|| "the input has no RoleBinding or ClusterRoleBinding".into()),
        (!missing.is_empty()).then(|| format!("the input lacks {}, which bindings name", some_of(missing.into_iter()))),
        (!undefined.is_empty())
            .then(|| format!("the input lacks the CRDs of {}, which roles may write", some_of(undefined.into_iter()))),
    ];
    gaps.into_iter().flatten().map(|gap: String| escaped(&gap)).collect()
}
