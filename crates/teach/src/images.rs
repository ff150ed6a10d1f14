//! Which fields name an image, whole or in parts.

use std::collections::BTreeMap;

use deputy_workload::Role;

use crate::field::Field;
use crate::walk::{Basis, Place};

const OF_A_CONTAINER: &str = "container|containers|docker|oci|registry|pod|pods|sidecar";
const OF_A_MACHINE: &str = "ami|amis|disk|os image|machine image|vm image|virtual machine|boot|qcow2|iso|glance|icon|logo|png|picture\
    |image family|droplet|operating system|rados|rbd|avatar|server image|node pool";
const MACHINE_KEYS: [&str; 10] = [
    "instanceType",
    "machineType",
    "flavor",
    "vmSize",
    "serverType",
    "sshKeys",
    "checksum",
    "providerID",
    "monitors",
    "diskSize",
];
/// What a field can be of an image, other than its name.
const ABOUT_AN_IMAGE: &str = "policy|secret|secrets|tag|version|digest|sha|sha256|hash|id|type|prefix|suffix|path|pattern|glob|platform\
    |arch|os|format|checksum|description|key|alias|variant|flavor|distribution|expression|namespace|kind|arn|size|account|credentials|tls\
    |gallery|offer|publisher|sku|group|project|family";

fn is_of_something_else(field: &Field, place: &Place) -> bool {
    let is_of_a_machine =
        |field: &Field| field.says(OF_A_MACHINE) || field.name_has("disk|os|ami|boot|machine|iso|backing|vm|rbd");
    let by_place =
        place.is_clouds || place.parent.key == "rbd" || MACHINE_KEYS.iter().any(|key| place.parent.schema.has(key));
    // A rule that matches images, or a scanner that watches them, runs none.
    let only_watches = place.parent.says("scan|scanning|scanned")
        || field.name_has("match|skip|exclude|allowed")
        || field.says("matching|wildcards|patterns");
    only_watches
        || ((is_of_a_machine(field) || by_place)
            && !field.says(OF_A_CONTAINER)
            && !place.parent.name_has("container|containers|sidecar"))
}

pub(super) fn role_of(field: &Field, place: &Place) -> Option<(Role, Basis)> {
    let is_in_image = place.parent.name_ends("image|images|image ref|image spec|image source");
    let role = if field.name_ends("url|uri") || field.has_image_scheme() { Role::ImageUrls } else { Role::Images };
    let basis = if field.name_ends("image|images|image name|image names|image ref|image reference|image url|image uri|pull spec|pullspec|image override") {
        Basis::Name
    } else if field.has_image_scheme() && field.name_ends("registry|repository|repo|source") && field.says("image|images") {
        Basis::Description
    } else if field.name_ends(ABOUT_AN_IMAGE) || field.name_ends("registry|repository|repo") {
        return None;
    } else if is_in_image && !field.is_list && (!place.parent.is_list || field.is_named("reference|new name")) && !place.parent.says("selects|filter") {
        let names_an_object = field.key == "name" && (place.parent.name_ends("ref") || place.parent.schema.has("kind"));
        Some(Basis::Name).filter(|_| !names_an_object && !is_of_something_else(place.parent, place))?
    } else {
        let named = "container image|docker image|oci image|image name|image reference|image to use";
        let says_so = field.is_about(named, "secret|policy|tag|version|for|in|from|inside|when|whether|if|user|command|entrypoint|arguments|args|of the")
            || field.says("fully qualified image")
            || field.is_about("url of the oci image|url of the container image", "");
        let is_a_url = place.parent.is_named("registry") && field.is_named("url");
        return ((says_so || is_a_url) && !is_of_something_else(field, place)).then_some((role, Basis::Description));
    };
    (!is_of_something_else(field, place)).then_some((role, basis))
}

/// The keys of one image, by the name of their part in `imageParts`.
pub(super) type Parts<'f> = BTreeMap<&'static str, &'f str>;

/// The images that are spread over the keys of one object.
pub(super) fn in_parts<'f>(place: &Place<'_, 'f>) -> Vec<Parts<'f>> {
    let parent = place.parent;
    let is_an_image = parent.name_has("image|images");
    let mut groups: BTreeMap<String, Vec<(&'static str, &Field<'f>)>> = BTreeMap::new();
    for field in
        place.siblings.iter().filter(|field| field.schema.is_text() && !field.is_list && !field.has_image_scheme())
    {
        let mut words = field.words();
        let part = match words.pop() {
            Some("registry" | "hub") => "registry",
            Some("repository" | "repo") if field.is_about("registry", "repository|image") => "registry",
            Some("repository" | "repo") => "repository",
            Some("image") => "name",
            Some("name") if words.last() == Some(&"image") || (words.is_empty() && is_an_image) => "name",
            Some("tag" | "version") => "tag",
            Some("digest" | "sha" | "sha256" | "hash") => "digest",
            _ => continue,
        };
        words.retain(|word| !["image", "container", "docker", "version", "digest", "default"].contains(word));
        groups.entry(words.concat()).or_default().push((part, field));
    }
    let has_pull_policy = place.siblings.iter().any(|field| field.name_ends("pull policy"));
    let of_group = |mut fields: Vec<(&'static str, &Field<'f>)>| {
        let has = |fields: &[(&str, &Field)], wanted| fields.iter().any(|(part, _)| *part == wanted);
        let has_version = has(&fields, "tag");
        fields.retain(|&(part, field)| {
            let says_image =
                field.name_has("image") || is_an_image || field.says("image|images|container registry|docker registry");
            match part {
                "registry" | "repository" => {
                    (says_image || (!field.is_described() && has_version && has_pull_policy))
                        && !field.says("git|helm|chart|signature|signatures")
                        && !is_of_something_else(field, place)
                }
                "name" => !is_of_something_else(field, place),
                _ => true,
            }
        });
        // Of `tag` and `version`, the first is the more exact.
        fields.sort_by_key(|(_, field)| field.name_ends("tag"));
        let has_own_tag =
            has(&fields, "name") && fields.iter().any(|(part, field)| *part == "tag" && field.name_has("image"));
        let is_spread = has(&fields, "registry")
            || has(&fields, "repository")
            || has_own_tag
            || (is_an_image && has(&fields, "name") && has_version);
        is_spread.then(|| fields.into_iter().map(|(part, field)| (part, field.key)).collect())
    };
    groups.into_values().filter_map(of_group).collect()
}
