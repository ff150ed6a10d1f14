//! Objects that the input defines twice. A cluster has only the one that was applied last, which files don't tell.

use std::collections::HashMap;

use deputy_core::escaped;
use deputy_workload::operators::kubernetes::SERVICE_ACCOUNT;
use deputy_workload::{Kind, are_alike_apart_from};
use serde_json::Value;

use crate::catalog::JUDGED;
use crate::manifest::{self, Manifest};
use crate::to_serde;

/// The definitions of each such object, of the kinds that decide the verdicts on others. A file is meant to take the
/// place of what a live cluster has, so those are no twins.
fn find<'m, 'f>(manifests: &'m [Manifest<'f>], default_namespace: &'f str) -> Vec<Vec<&'m Manifest<'f>>> {
    let mut by_name: HashMap<_, Vec<&Manifest>> = HashMap::new();
    for manifest in manifests.iter().filter(|manifest| !manifest.is_stored && !manifest.file.is_empty()) {
        let is_looked_up = Kind::find(manifest.group, manifest.kind)
            .is_some_and(|kind| !JUDGED.contains(&kind) || *kind == SERVICE_ACCOUNT);
        if is_looked_up || manifest.kind == "CustomResourceDefinition" {
            let resource = manifest.resource(default_namespace);
            by_name.entry((resource.kind, resource.namespace, resource.name)).or_default().push(manifest);
        }
    }
    let differ = |one: &Manifest, other: &Manifest| {
        let labels = |manifest: &Manifest| manifest.object.at(&["metadata", "labels"]).map(to_serde);
        !are_alike_apart_from(one.object, other.object, &["metadata", "status"]) || labels(one) != labels(other)
    };
    let mut twins: Vec<_> = by_name.into_values().collect();
    twins.retain(|same_name| same_name.windows(2).any(|pair| differ(pair[0], pair[1])));
    twins.sort_by_key(|same_name| (same_name[0].file, same_name[0].line(0), same_name[0].name()));
    twins
}

/// A sentence on each.
pub fn describe<'f>(manifests: &[Manifest<'f>], default_namespace: &'f str) -> Vec<String> {
    let sentence = |twins: Vec<&Manifest<'f>>| {
        let places = twins.iter().map(|twin| format!("{}:{}", twin.file, twin.line(0)));
        let title = manifest::title(&twins[0].resource(default_namespace));
        escaped(&format!("{title} is defined more than once, in {}", deputy_core::some_of(places)))
    };
    find(manifests, default_namespace).into_iter().map(sentence).collect()
}

/// For each role and binding with twins, one that grants all that any of them does.
pub fn widest<'f>(manifests: &[Manifest<'f>], default_namespace: &'f str) -> Vec<Value> {
    let mut widest = Vec::new();
    for twins in find(manifests, default_namespace) {
        let (key, last) = match twins.last() {
            Some(last) if last.kind.ends_with("Role") => ("rules", last),
            Some(last) if last.kind.ends_with("RoleBinding") => ("subjects", last),
            _ => continue,
        };
        let mut joined = to_serde(last.object);
        let role_of = |twin: &Manifest| {
            twin.object
                .get("roleRef")
                .map(|role| (role.text_at(&["kind"]).to_owned(), role.text_at(&["name"]).to_owned()))
        };
        let (same_role, others): (Vec<&Manifest>, Vec<_>) =
            twins.iter().partition(|twin| role_of(twin) == role_of(last));
        joined[key] = same_role.iter().flat_map(|twin| twin.object.items_at(&[key])).map(to_serde).collect();
        widest.push(joined);
        for twin in others {
            let mut renamed = to_serde(twin.object);
            renamed["metadata"]["name"] = format!("{} (at {}:{})", twin.name(), twin.file, twin.line(0)).into();
            widest.push(renamed);
        }
    }
    widest
}
