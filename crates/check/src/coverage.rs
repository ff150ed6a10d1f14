//! Notices of what the taught paths miss. One mistyped letter turns a denied kind into an accepted one.

use std::collections::BTreeSet;

use deputy_core::{Judges, Resource, escaped, quoted};
use deputy_json::Json;
use deputy_json::path::Step;
use deputy_manifests::Manifest;
use deputy_manifests::crd::{Crd, Found};
use deputy_teach::sample;
use deputy_workload::cursor::{self, Cursor};
use deputy_workload::{Concerns, CustomResource};

use crate::deployed::Deployed;

/// Each taught path that fits no served version of its kind's CustomResourceDefinition.
pub(crate) fn idle_paths(policies: &[Deployed], manifests: &[Manifest]) -> BTreeSet<String> {
    let mut notices = BTreeSet::new();
    for crd in manifests.iter().filter_map(Crd::of) {
        let (kind, schemas) = (crd.description(), crd.schemas());
        let schemas: Vec<_> = schemas.into_iter().filter_map(|(_, schema)| schema).collect();
        let taught = policies.iter().flat_map(|policy| policy.loaded.taught());
        let own = taught.filter(|one| !schemas.is_empty() && one.description().has_name(kind.group, kind.name));
        for (role, path) in own.flat_map(cursor::fields).collect::<BTreeSet<_>>() {
            // The API server keeps annotations, whatever the schema says.
            let fits = path.starts_with("metadata.")
                || schemas.iter().any(|schema| match schema.follow(&path) {
                    Found::Field(own) => sample::fits(own, role),
                    Found::InsideUntyped => true,
                    Found::Nothing | Found::Misfit => false,
                });
            let notice = || {
                format!("the taught path {} in {} of {} fits nothing in its CRD", quoted(&path), role.key(), kind.key())
            };
            notices.extend((!fits).then(|| escaped(&notice())));
        }
    }
    notices
}

/// Each field of a custom resource that looks like an image, and that a policy on images doesn't read.
pub(crate) fn unreached_images(policy: &Deployed, resource: &Resource) -> Vec<String> {
    let judges_images = policy
        .loaded
        .policies()
        .any(|one| matches!(one.judges, Judges::Carrying(own) if own.contains(Concerns::IMAGES)));
    let is_its = |one: &&CustomResource| one.description().has_name(resource.group, resource.kind);
    let taught: Vec<_> = policy.loaded.taught().filter(is_its).collect();
    let mut paths = Vec::new();
    if judges_images && resource.declared.map_or(!taught.is_empty(), |kind| !kind.is_built_in()) {
        find_images(resource.object, "", &Cursor::at_top(resource.declared, &taught), &mut paths);
    }
    let notice = |path| {
        format!(
            "{}/{} has an image at {path}, which no path reaches; teach it, if it runs",
            resource.group, resource.kind
        )
    };
    paths.into_iter().map(|path| escaped(&notice(path))).collect()
}

fn find_images(value: Json, path: &str, cursor: &Cursor, found: &mut Vec<String>) {
    if value.items().next().is_some() {
        let (path, cursor) = (format!("{path}[]"), cursor.after(Step::Items));
        value.items().for_each(|item| find_images(item, &path, &cursor, found));
    }
    for (key, member) in value.written_members().filter(|(key, _)| !matches!(*key, "metadata" | "status" | "rbd")) {
        let is_image =
            (key == "image" || key.ends_with("Image")) && member.as_str().is_some_and(|text| !text.is_empty());
        if is_image && !cursor.after(Step::Key(key)).is_read() {
            found.push(cursor::below(path, key));
        } else if member.scalar().is_none() {
            find_images(member, &cursor::below(path, key), &cursor.after(Step::Key(key)), found);
        }
    }
}
