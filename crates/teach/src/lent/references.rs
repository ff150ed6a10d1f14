//! Which fields point into a namespace, or at a shared object.

use deputy_json::Type;
use deputy_workload::Role;

use crate::field::{Field, words_in};
use crate::walk::{Basis, Place};

pub(super) const WITH_OWN_NAMESPACES: &str = "vault|openbao|consul|nomad|cloudwatch|cloud watch|event hub|eventhub|event hubs|service bus\
    |servicebus|temporal|pulsar|aerospike|oci|oracle|statsd|stackdriver|xml|azure monitor";
const LEFT_OUT: &str = "exclude|excluded|excludes|ignore|ignored|not|except|deny|denied|skip|blacklist|blacklisted|disabled|allowed|allow\
    |metric|metrics|metadata|label|prefix|regex|pattern|create|dns|host|pid|network|user|leader election";

pub(super) fn namespace(field: &Field, place: &Place) -> Option<Basis> {
    let is_in_selector = field.is_named("match names") && place.parent.name_has("namespace selector");
    if !is_in_selector && !field.name_ends("namespace|namespaces|namespace name|namespace names") {
        return None;
    }
    let says_kubernetes =
        field.is_about("kubernetes|k8s|referent|secret|configmap|service account", WITH_OWN_NAMESPACES);
    let is_in_reference = place.parent.name_has("ref|refs|reference|selector") && place.parent.schema.has("name");
    let is_of_another_system = field.name_has(WITH_OWN_NAMESPACES)
        || field.says(WITH_OWN_NAMESPACES)
        || field.is_about("metric|metrics|prefix|linux", "")
        || ((place.surroundings.has_own_namespaces || place.is_clouds) && !is_in_reference);
    let only_matches = place.surroundings.is_served && !is_in_reference;
    if field.name_has(LEFT_OUT) || only_matches || (is_of_another_system && !says_kubernetes) {
        return None;
    }
    Some(Basis::Name)
}

/// The role of a field that is no string.
pub(crate) fn role_of_whole(field: &Field, place: &Place) -> Option<Role> {
    if place.surroundings.is_kubernetes {
        return None;
    }
    let is_open_object = field.schema.type_of() == Some(Type::Object) && field.schema.properties().is_empty();
    let selects = field.name_ends("namespace selector|namespaces selector|namespace label selector|ns selector")
        && (field.schema.has("matchLabels") || is_open_object);
    let is_flag = field.schema.type_of() == Some(Type::Boolean)
        && (field.name_ends("all namespaces") || (field.key == "any" && place.parent.name_has("namespace selector")));
    let is_of_a_peer = place.siblings.iter().any(|other| other.is_named("pod selector|ip block"));
    if (selects || is_flag)
        && !place.surroundings.is_served
        && !is_of_a_peer
        && !field.says("decides whether|restrict|restricts")
        && !field.name_has(LEFT_OUT)
    {
        return Some(Role::AllNamespaces);
    }
    let is_yaml = field.schema.is_free_text()
        && field.name_ends("manifest|manifests|raw yaml|resources|raw resources|objects")
        && field.says("yaml|manifest|manifests")
        && field.says("kubernetes|k8s|resource|resources|objects")
        && !field.says("url|path|paths|name of");
    is_yaml.then_some(Role::Manifests)
}

/// `Some` for a reference that can be to a shared object, with the kind that it means if it has no key for one.
pub(crate) fn shared_kind(field: &Field) -> Option<Option<String>> {
    const HOLDERS: &str = "issuer|store|provider config|config|authentication|credentials|identity|account|connection";
    let name: String =
        field.words().iter().filter(|word| !["ref", "name"].contains(word)).map(|word| capitalised(word)).collect();
    if field.schema.is_free_text() {
        let is_holder = field.name_has("cluster issuer|cluster secret store|cluster provider config");
        return is_holder.then_some(Some(name));
    }
    if !field.schema.has("name") || field.schema.has("namespace") && !field.schema.has("kind") {
        return None;
    }
    match field.schema.property("kind") {
        Some(kind) => {
            let mut words = kind.choices().chain(words_in(kind.description()));
            let can_be_shared =
                words.any(|word| word.len() > "Cluster".len() && word.starts_with("Cluster") && word != "Clusters");
            (field.name_ends("issuer ref|store ref|provider config ref") || (can_be_shared && field.name_has(HOLDERS)))
                .then_some(None)
        }
        None => (field.is_named("provider config ref")
            || (field.name_has("cluster") && field.name_has("issuer|store")))
        .then_some(Some(name)),
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
