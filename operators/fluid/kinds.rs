//! Fluid's Dataset. Its runtimes paste a mount's name, address and options into a shell line (GHSA-wx8q-4gm9-rj2g).

use crate::kind::{Kind, Operator};
use crate::leaves::SECRET;
use crate::lent::leaves::ADDRESS;
use crate::lent::text::{PASTED_MAP, PASTED_TEXT};
use crate::model::Field;
use crate::shape::Shape::{self, Fields};
use crate::shape::{Concerns, judged};

/// `local://` is a folder of the node, and `pvc://` a claim of the author's.
static MOUNT_POINT: Shape = judged(Concerns::ADDRESSES.union(Concerns::FILES), "address or file", |reader, at| {
    match reader.text(at).map(|point| point.text.split_once("://")) {
        Some(Some(("local", text))) => reader.found.lent.files.push(Field { at, text }),
        Some(Some(("pvc" | "juicefs", _))) | None => {}
        Some(_) => reader.walk(&ADDRESS, at),
    }
});

static ENCRYPTED_OPTION: Shape = Fields(&[("name", &PASTED_TEXT), ("valueFrom.secretKeyRef.name", &SECRET)]);

static MOUNT: Shape = Fields(&[
    ("mountPoint", &MOUNT_POINT),
    ("mountPoint", &PASTED_TEXT),
    ("name", &PASTED_TEXT),
    ("path", &PASTED_TEXT),
    ("options", &PASTED_MAP),
    ("encryptOptions[]", &ENCRYPTED_OPTION),
]);

static DATASET: Shape = Fields(&[
    ("spec.mounts[]", &MOUNT),
    ("spec.sharedOptions", &PASTED_MAP),
    ("spec.sharedEncryptOptions[]", &ENCRYPTED_OPTION),
    ("spec.dataRestoreLocation.path", &MOUNT_POINT),
]);

pub static OPERATOR: Operator = Operator::new(
    "Fluid",
    &[&Kind::new(("data.fluid.io", "v1alpha1"), "Dataset", "datasets", &DATASET).in_any_version()],
);
