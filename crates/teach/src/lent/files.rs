//! Which fields hold a path on an operator's disk or a node's, or inside something of the author's.

use deputy_workload::Role;

use crate::field::Field;
use crate::walk::{Basis, Place};

/// What a path leads to, if that makes it a file's.
const CONTENTS: &str = "ca|cert|certs|certificate|crt|crl|key|keytab|tab|token|credentials|credential|password|secret|keystore|truststore|store\
    |kubeconfig|socket|unix|host|log|logs|file|pattern|pos|db|buffer|directory|dir|license|bundle|config|plugin|library|binary|storage";
const SAYS_FILE: &str = "file|files|directory|directories|filesystem|file system|disk|folder|socket|keytab";
const SAYS_OTHER_PATH: &str = "url|uri|http|https|api|request|requests|endpoint|vault|bucket|buckets|jsonpath|json path|xpath|prefix|route|s3|blob|zookeeper\
    |znode|etcd|consul|hdfs|object storage|ingress|metrics|webhook|cookie|field|secret manager|secrets engine|secret|secrets|backup|regular expression";
const SAYS_MOUNT: &str = "mount path|mount point|mountpoint|be mounted|is mounted at|to mount|should be mounted|within the container at which";
const SAYS_RELATIVE: &str = "relative|repository|repo|git|within the source|in the source|source artifact|tarball|chart|archive|kustomize|kustomization";

pub(super) fn role_of(field: &Field, place: &Place) -> Option<(Role, Basis)> {
    let basis = basis_of(field, place)?;
    let is_in_a_source =
        place.parent.name_has("git|repo|repository|helm|chart|kustomize|source") && field.name_ends("path|paths|dir");
    let is_relative =
        field.says(SAYS_RELATIVE) || field.name_ends("name|filename|sub path|subpath|sub dir") || is_in_a_source;
    Some((if is_relative && !field.says("absolute") { Role::RelativeFiles } else { Role::Files }, basis))
}

fn basis_of(field: &Field, place: &Place) -> Option<Basis> {
    let is_a_key = field.is_about(
        "key in|key of|key within|name of|content|contents|inline|whether|base64",
        "path|location|file|directory",
    );
    let is_an_item = place.parent.is_named("items") || field.is_about("relative path of the file to", "");
    let is_in_storage =
        place.siblings.iter().any(|other| other.name_has("bucket|container")) && !field.name_has(CONTENTS);
    if field.name_has("mount|working|work|sub|target|url|max|num|size|termination|home|boot")
        || field.says(SAYS_MOUNT)
        || field.says("inside the image|within the image")
        || is_a_key
        || is_an_item
        || is_in_storage
    {
        return None;
    }
    if field.name_ends(
        "file|files|file path|filepath|file paths|dir|dirs|directory|directories|keytab|file location|host path",
    ) || field.name_has("directory path")
    {
        let is_other_path = field.is_about(SAYS_OTHER_PATH, SAYS_FILE) && !field.name_ends("secret file|token file");
        return Some(Basis::Name).filter(|_| !field.name_has("active") && !is_other_path);
    }
    if field.name_ends("file name|filename") {
        return Some(Basis::Name);
    }
    if field.name_ends("path|paths|location|folder|socket") {
        if field.is_about(SAYS_OTHER_PATH, SAYS_FILE) {
            return None;
        }
        let is_in_a_file_sink =
            field.is_named("path|paths") && place.parent.name_has("file|files|buffer|tail|host path|unix|local");
        let is_of_a_login = field.name_has("mount|auth|login|secret") && !field.says(SAYS_FILE);
        if (field.name_has(CONTENTS) && !is_of_a_login) || is_in_a_file_sink {
            return Some(Basis::Name);
        }
        return (field.says(SAYS_FILE) || field.says(SAYS_RELATIVE)).then_some(Basis::Description);
    }
    // Where one of a pair says that it is a path, so is the other.
    let is_part_of_tls = |field: &Field| field.name_ends("certificate|certificates|private key|crl");
    if is_part_of_tls(field)
        && place.siblings.iter().any(|other| is_part_of_tls(other) && other.says("path to the file"))
    {
        return Some(Basis::Description);
    }
    let says_path =
        "path to|path of the file|file path|filesystem path|absolute path|path where the|file holding|file containing";
    let is_of_a_file = field.says(SAYS_FILE) || field.says("certificate|certificates|bundle");
    (field.is_about(says_path, "secret|configmap|name of|if|url|whether|regular expression|pattern") && is_of_a_file)
        .then_some(Basis::Description)
}
