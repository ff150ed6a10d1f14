//! Which fields name a Secret or a ServiceAccount.

use deputy_workload::Role;

use crate::field::Field;
use crate::walk::{Basis, Place};

/// What a field can be of a Secret, other than its name.
const PARTS: &str = "key|keys|field|fields|entry|item|namespace|namespaces|path|file|filename|volume|type|kind|prefix|suffix|role\
    |label|labels|annotation|annotations|template|format|pattern|interval|value|values|data|id|arn|url|version|policy|selector|whether|patterns|environment|uri";
const OTHER_STORES: &str = "secret manager|secrets manager|secretmanager|secretsmanager|key vault|keyvault|secret store|secretstore\
    |secret server|secret provider|secret engine|secrets engine|parameter store";
const SAYS_NAME: &str = "name of|names of|secret name|secret names|kubernetes|k8s|reference|references|referenced|refers|ref|namespace\
    |existing|secret containing|secret that|secret which|secret where|secret with|secret holding|secret storing|secret resource|secret object\
    |secret contains|secrets containing";
const REFERENCE_KEYS: [&str; 14] = [
    "name",
    "key",
    "namespace",
    "optional",
    "kind",
    "group",
    "apiGroup",
    "apiVersion",
    "items",
    "uid",
    "fieldPath",
    "resourceVersion",
    "defaultMode",
    "keys",
];

pub(super) fn of_text(field: &Field, place: &Place) -> Option<(Role, Basis)> {
    if let Some(basis) = account(field, place) {
        return Some((Role::ServiceAccounts, basis));
    }
    let basis = secret(field, place)?;
    let is_for_pulling = |field: &Field| field.name_has("pull|imagepullsecret|imagepullsecrets|pullsecret");
    let by_parent = field.is_named("name|secret name|secret ref") && is_for_pulling(place.parent);
    if is_for_pulling(field) || by_parent {
        Some((Role::PullSecrets, basis))
    } else if may_hold_the_credential(field, place) {
        Some((Role::PossibleSecrets, basis))
    } else {
        Some((Role::Secrets, basis))
    }
}

/// Whether the schema gives no evidence that a field called `…secret` holds a name.
fn may_hold_the_credential(field: &Field, place: &Place) -> bool {
    /// What a Secret can hold, so that `tlsSecret` is the name of one.
    const CONTENTS: &str = "existing|from|tls|ssl|cert|certs|certificate|certificates|ca|credential|credentials|creds|password\
        |config|configuration|env|keystore|truststore|kubeconfig|license|users";
    const SAYS_SO: &str = "name of|names of|secret name|secret names|kubernetes secret|kubernetes secrets|k8s secret|k8s secrets\
        |reference to|references|refers to|existing secret|secret containing|secret holding|secret storing|secret resource\
        |secret object|secret contains|secrets containing|that contains|which contains|same namespace";
    let has_namespace = namespace_beside(field, place).is_some_and(|key| key != "namespace");
    field.name_ends("secret|secrets") && !field.name_has(CONTENTS) && !field.says(SAYS_SO) && !has_namespace
}

fn account(field: &Field, place: &Place) -> Option<Basis> {
    const ENDS: &str = "service account|service accounts|serviceaccount|service account name|service account names|serviceaccount name\
        |service account ref|service account reference|sa name|sa ref";
    let is_a_clouds = |field: &Field| {
        field.name_has("gcp|google|gcs|kms|ldap|automount")
            || (field.says("email|gcp|google|gce|json") && !field.says("kubernetes|k8s|pod|pods|namespace"))
    };
    let parent = place.parent;
    match field.key {
        _ if is_a_clouds(field) || field.is_about("secret|boolean", "service account|serviceaccount") => None,
        "serviceAccountName" => Some(Basis::Shape),
        "name" if parent.name_ends(ENDS) && !is_a_clouds(parent) => Some(Basis::Name),
        _ if field.name_ends(ENDS) => Some(Basis::Name),
        _ => (field.name_ends("name") && !place.is_clouds && field.is_about(NAME_OF_ACCOUNT, PARTS))
            .then_some(Basis::Description),
    }
}

const NAME_OF_ACCOUNT: &str = "name of the service account|name of the serviceaccount|name of a service account|name of a serviceaccount\
    |name of the kubernetes service account|name of the kubernetes serviceaccount";

fn secret(field: &Field, place: &Place) -> Option<Basis> {
    let is_elsewhere = |field: &Field| field.says(OTHER_STORES) && !field.says("kubernetes secret|k8s secret");
    if is_elsewhere(field) || field.name_has("config map|configmap") {
        return None;
    }
    if field.key == "name" {
        let is_surely_kubernetes = field.says("kubernetes secret") || place.parent.name_ends("secret key ref");
        return name_in_reference(field, place)
            .filter(|_| is_surely_kubernetes || !is_elsewhere(place.parent) || place.parent.schema.has("key"));
    }
    if field.name_ends("secret name|secret names|secrets name|secretname|secret ref|secret refs|secret reference|secretref|secret key ref") {
        let is_a_clouds = place.is_clouds && !field.says("kubernetes|k8s");
        return (!is_a_clouds).then_some(if field.key == "secretName" { Basis::Shape } else { Basis::Name });
    }
    if field.name_ends("secret|secrets") {
        // These are as often the secret itself.
        let may_be_literal = field.name_ends(
            "client secret|shared secret|app secret|api secret|jwt secret|hmac secret|consumer secret|cookie secret",
        ) || field
            .says("shared secret|client secret|to sign|plaintext|plain text|secret value|base64");
        let is_name =
            !field.is_described() || field.says(SAYS_NAME) || !(may_be_literal || field.says("endpoint|uri|url"));
        return (is_name && !place.is_clouds && !place.parent.is_named("hard|quota|limit")).then_some(Basis::Name);
    }
    if field.name_ends(PARTS) && !field.is_about("name of the secret|name of a secret", PARTS) {
        return None;
    }
    let says_so = field.is_about("secret|secrets", PARTS)
        && field.is_about(SAYS_NAME, "")
        && !field.is_about("configmap|config map", "secret");
    let is_unexplained = !field.is_described()
        && (field.name_has("existing secret|from secret") || field.is_named("credential name|credentials name"));
    let is_an_aside = field.is_about("if|when|in|from|to be|for", "secret|secrets|reference|references|refers");
    if says_so && !place.is_clouds && (!is_an_aside || field.is_about("name of the secret|name of a secret", PARTS)) {
        Some(Basis::Description)
    } else {
        is_unexplained.then_some(Basis::Name)
    }
}

/// `field` is the `name` of an object that may be a reference.
fn name_in_reference(field: &Field, place: &Place) -> Option<Basis> {
    let (parent, object) = (place.parent, place.parent.schema);
    let is_only_a_reference = object.properties().iter().all(|(key, _)| REFERENCE_KEYS.contains(key));
    let kinds: Vec<_> = object.property("kind").into_iter().flat_map(|kind| kind.choices()).collect();
    if !kinds.is_empty() {
        return kinds.iter().any(|kind| kind.eq_ignore_ascii_case("Secret")).then_some(Basis::Shape);
    }
    if parent.name_has("config map|configmap|config maps|secret store|secret stores|secret provider|secret providers|secret class|secret engine")
        || (place.is_in_a_store && parent.is_named("secrets"))
    {
        return None;
    }
    let key = object.property("key").map(|key| Field::new("key", key));
    if parent.name_ends("secret ref|secret key ref|pull secrets")
        || key.as_ref().is_some_and(|key| key.is_about("secret", "configmap|config map"))
    {
        return Some(Basis::Shape);
    }
    if parent.name_ends("secret|secrets|secret refs|secret reference|secret references|secret selector|secret key selector|secret to ref|secret name|secret key|secret target ref")
        || (parent.name_has("secret|secrets") && is_only_a_reference)
    {
        return Some(Basis::Name).filter(|_| !place.is_clouds || object.has("namespace"));
    }
    let kind_may_be_secret = object.property("kind").is_some_and(|kind| Field::new("kind", kind).says("secret"));
    let described = field.is_about("secret", PARTS) && !field.is_about("configmap|config map", "secret");
    let parent_says_so = parent
        .is_about("secret|secrets|secretkeyselector|secretreference", "configmap|config map|configmapkeyselector");
    if (described && (is_only_a_reference || !place.is_clouds))
        || kind_may_be_secret
        || (parent_says_so && is_only_a_reference)
    {
        return Some(Basis::Description);
    }
    let is_secret_by_nature = parent.name_has(
        "password|username|token|credential|credentials|creds|api key|access key|private key|client key|key ref|auth",
    );
    let selects_a_key = key.is_some_and(|key| !key.is_described())
        && object.has("optional")
        && !parent.is_described()
        && !parent.is_named("ref");
    (is_only_a_reference
        && !object.has("kind")
        && !place.is_clouds
        && (selects_a_key || (is_secret_by_nature && !parent.says("configmap|config map"))))
    .then_some(Basis::Name)
}

/// The key beside `field` that says which namespace it is in.
pub(super) fn namespace_beside<'f>(field: &Field, place: &Place<'_, 'f>) -> Option<&'f str> {
    let stem = |field: &Field| {
        field.words().into_iter().filter(|word| !["name", "ref", "namespace"].contains(word)).collect::<String>()
    };
    let own = stem(field);
    let mut namespaces =
        place.siblings.iter().filter(|other| other.name_ends("namespace") && other.schema.is_text() && !other.is_list);
    let is_reference = place.siblings.len() <= 4 || place.parent.name_has("ref|reference|secret");
    let plain = namespaces.clone().find(|other| other.key == "namespace" && (own.is_empty() || is_reference));
    namespaces.find(|other| stem(other) == own).or(plain).map(|other| other.key)
}

/// Whether the schema says that a namespace counts only in a cluster-wide resource, which this is not.
pub(super) fn is_ignored_here(key: &str, place: &Place) -> bool {
    const SAYS_SO: &str =
        "ignored if referent is not cluster scoped|can only be defined when used in a clustersecretstore";
    !place.is_cluster_scoped && place.siblings.iter().any(|field| field.key == key && field.says(SAYS_SO))
}
