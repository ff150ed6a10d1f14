//! Velero. It saves any namespace, restores it into any other, and runs hooks in their Pods.

use deputy_json::Json;

use crate::kind::{Kind, Operator};
use crate::leaves::{COMMAND, HARMLESS};
use crate::lent::leaves::{ADDRESS, ALL_NAMESPACES, FILE, NAMESPACE, ambient_unless};
use crate::parts::{CONTAINER, SECRET_REFERENCE};
use crate::reader::Reader;
use crate::shape::Shape::{self, Container, Fields, Ignored, Merged};
use crate::shape::{Concerns, Merge, judged};

const API: (&str, &str) = ("velero.io", "v1");
const DATA_MOVER: (&str, &str) = ("velero.io", "v2alpha1");

fn note_all_unless_listed<'a>(reader: &mut Reader<'a>, spec: Json<'a>) {
    let mut listed = spec.items_at(&["includedNamespaces"]).filter_map(Json::as_str);
    if listed.all(str::is_empty) {
        reader.add_many_namespaces(spec, "leaving out includedNamespaces");
    }
}

static SELECTION: Shape = Fields(&[
    ("", &judged(Concerns::REFERENCES, "many namespaces, if it lists none", note_all_unless_listed)),
    ("includedNamespaces[]", &NAMESPACE),
    ("includeClusterResources", &ALL_NAMESPACES),
    // A hook runs only in what is selected above.
    ("hooks.resources[].includedNamespaces", &Ignored),
]);

/// It runs in the Pods that are saved or restored, whatever their images.
static HOOK: Shape = Merged(Merge::Foreign, &Container(&Fields(&[("exec.command", &COMMAND)])));

static BACKUP: Shape =
    Fields(&[("", &SELECTION), ("hooks.resources[].pre[]", &HOOK), ("hooks.resources[].post[]", &HOOK)]);

static RESTORE: Shape = Fields(&[
    ("", &SELECTION),
    ("namespaceMapping.*", &NAMESPACE),
    ("hooks.resources[].postHooks[]", &HOOK),
    ("hooks.resources[].postHooks[].init.initContainers[]", &CONTAINER),
]);

static LOCATION: Shape = Fields(&[
    ("spec", &ambient_unless!("credential.name")),
    ("spec.credential", &SECRET_REFERENCE),
    ("spec.objectStorage.caCertRef", &SECRET_REFERENCE),
    ("spec.config.s3Url", &ADDRESS),
    ("spec.config.storageAccountURI", &ADDRESS),
    ("spec.config.storeEndpoint", &ADDRESS),
    ("spec.config.credentialsFile", &FILE),
    ("spec.config.customerKeyEncryptionFile", &FILE),
]);

/// Velero writes these itself, for its node agent.
static VOLUME_COPY: Shape = Fields(&[
    ("spec.pod.namespace", &NAMESPACE),
    ("spec.sourceNamespace", &NAMESPACE),
    ("spec.targetVolume.namespace", &NAMESPACE),
]);

pub static OPERATOR: Operator = Operator::new(
    "Velero",
    &[
        &Kind::without_pods(API, "Backup", "backups", &Fields(&[("spec", &BACKUP)])),
        &Kind::without_pods(
            API,
            "Schedule",
            "schedules",
            &Fields(&[("spec.template", &BACKUP), ("spec.paused", &HARMLESS)]),
        )
        .making(&["velero.io/Backup"]),
        &Kind::without_pods(API, "Restore", "restores", &Fields(&[("spec", &RESTORE)])),
        &Kind::without_pods(API, "BackupStorageLocation", "backupstoragelocations", &LOCATION),
        &Kind::without_pods(API, "VolumeSnapshotLocation", "volumesnapshotlocations", &LOCATION),
        &Kind::without_pods(API, "PodVolumeBackup", "podvolumebackups", &VOLUME_COPY),
        &Kind::without_pods(API, "PodVolumeRestore", "podvolumerestores", &VOLUME_COPY),
        &Kind::without_pods(DATA_MOVER, "DataUpload", "datauploads", &VOLUME_COPY),
        &Kind::without_pods(DATA_MOVER, "DataDownload", "datadownloads", &VOLUME_COPY),
    ],
)
.with_parts(&[("Velero backup", &BACKUP)]);
