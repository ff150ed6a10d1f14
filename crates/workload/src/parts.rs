//! Kubernetes' own structures, which operators embed.

use crate::additions::Extensible;
use crate::annotations::INJECTED;
use crate::leaves::*;
use crate::lent::leaves::FILE;
use crate::patch::{SPEC_DELETIONS, TEMPLATE_DELETIONS};
use crate::shape::Shape::{Added, Container, Fields, Only, Patch, Pod, Volume};
use crate::shape::{Concerns, Shape, judged};

pub static ENV: Shape = Only(
    Concerns::COMMANDS.union(Concerns::SECRETS),
    &Fields(&[("", &ENV_VALUES), ("[].valueFrom.secretKeyRef.name", &SECRET)]),
);

pub static ENV_FROM: Shape =
    Only(Concerns::COMMANDS.union(Concerns::SECRETS), &Fields(&[("[]", &ENV_SOURCE), ("[].secretRef.name", &SECRET)]));

pub static LIFECYCLE: Shape =
    Only(Concerns::COMMANDS, &Fields(&[("postStart.exec.command", &HOOK), ("preStop.exec.command", &HOOK)]));

pub static PROBES_AND_HOOKS: Shape = Only(
    Concerns::COMMANDS,
    &Fields(&[
        ("livenessProbe.exec.command", &PROBE),
        ("readinessProbe.exec.command", &PROBE),
        ("startupProbe.exec.command", &PROBE),
        ("lifecycle", &LIFECYCLE),
    ]),
);

/// For a container that has more fields than these.
pub static CONTAINER_FIELDS: Shape = Fields(&[
    ("image", &IMAGE),
    ("command", &COMMAND),
    ("args", &ARGS),
    ("", &PROBES_AND_HOOKS),
    ("env", &ENV),
    ("envFrom", &ENV_FROM),
    ("volumeMounts[].name", &MOUNT),
    ("restartPolicy", &RESTART_POLICY),
]);

pub static CONTAINER: Shape = Container(&CONTAINER_FIELDS);

pub static EPHEMERAL_CONTAINER: Shape =
    Container(&Fields(&[("", &CONTAINER_FIELDS), ("targetContainerName", &DEBUGS), ("", &IS_EPHEMERAL)]));

pub static VOLUME_SECRETS: Shape = Only(
    Concerns::SECRETS,
    &Fields(&[
        ("secret.secretName", &SECRET),
        ("projected.sources[].secret.name", &SECRET),
        ("projected.sources[].serviceAccountToken", &TOKEN),
        ("csi.nodePublishSecretRef.name", &SECRET),
        ("azureFile.secretName", &SECRET),
        ("cephfs.secretRef.name", &SECRET),
        ("cinder.secretRef.name", &SECRET),
        ("flexVolume.secretRef.name", &SECRET),
        ("iscsi.secretRef.name", &SECRET),
        ("rbd.secretRef.name", &SECRET),
        ("scaleIO.secretRef.name", &SECRET),
        ("storageos.secretRef.name", &SECRET),
    ]),
);

/// The kubelet reads these on the node.
pub static NODE_FILES: Shape =
    Only(Concerns::FILES, &Fields(&[("hostPath.path", &FILE), ("cephfs.secretFile", &FILE), ("rbd.keyring", &FILE)]));

/// An image that is pulled or mounted, but isn't the one that the container around it runs.
pub static OTHER_IMAGE: Shape = judged(Concerns::IMAGES, "image", |reader, value| {
    let image = reader.text(value);
    reader.found.images.extend(image);
});

pub static VOLUME: Shape = Only(
    Concerns::IMAGES.union(Concerns::SECRETS).union(Concerns::FILES),
    &Volume(&Fields(&[("image.reference", &OTHER_IMAGE), ("", &VOLUME_SECRETS), ("", &NODE_FILES)])),
);

/// For a pod spec that has more fields than these.
pub static POD_SPEC_FIELDS: Shape = Fields(&[
    ("initContainers[]", &Container(&Fields(&[("", &CONTAINER_FIELDS), ("", &IS_INIT)]))),
    ("containers[]", &Container(&Fields(&[("", &CONTAINER_FIELDS), ("", &STAYS_UP)]))),
    ("ephemeralContainers[]", &EPHEMERAL_CONTAINER),
    ("volumes[]", &VOLUME),
    ("imagePullSecrets[].name", &PULL_SECRET),
    ("serviceAccountName", &ACCOUNT),
    ("serviceAccount", &LEGACY_ACCOUNT),
    ("automountServiceAccountToken", &AUTOMOUNTS_TOKEN),
    ("shareProcessNamespace", &SHARES_PROCESSES),
    ("hostPID", &SHARES_PROCESSES),
    ("hostNetwork", &HOST_NETWORK),
]);

pub static POD_SPEC: Shape = Pod(&POD_SPEC_FIELDS);

pub static POD_METADATA: Shape = Only(
    Concerns::CONTAINERS.union(Concerns::LENT),
    &Fields(&[
        ("labels", &LABELS),
        ("annotations", &ANNOTATIONS),
        ("annotations", &Only(Concerns::CONTAINERS.union(Concerns::FILES), &INJECTED)),
        ("", &Only(Concerns::LENT, &Added(Extensible::PodMetadata))),
    ]),
);

pub static POD_TEMPLATE: Shape = Pod(&Fields(&[("metadata", &POD_METADATA), ("spec", &POD_SPEC_FIELDS)]));

pub static POD_SPEC_PATCH: Shape = Patch(&Pod(&Fields(&[("", &SPEC_DELETIONS), ("", &POD_SPEC_FIELDS)])));

pub static POD_TEMPLATE_PATCH: Shape = Patch(&Pod(&Fields(&[
    ("", &TEMPLATE_DELETIONS),
    ("metadata", &POD_METADATA),
    ("spec", &SPEC_DELETIONS),
    ("spec", &POD_SPEC_FIELDS),
])));

/// An object with the `name` of a Secret that only the operator reads.
pub static SECRET_REFERENCE: Shape = Only(Concerns::SECRETS, &Fields(&[("name", &SENT_SECRET)]));

pub static NO_WORKLOAD: Shape = Fields(&[]);

/// A Deployment, a Job, and all that is shaped like them.
pub static CONTROLLER: Shape = Fields(&[("spec.template", &POD_TEMPLATE)]);

/// The parts that the page of kinds describes once, and names from then on.
pub static NAMED: &[(&str, &Shape)] = &[
    ("container", &CONTAINER_FIELDS),
    ("env", &ENV),
    ("envFrom", &ENV_FROM),
    ("lifecycle", &LIFECYCLE),
    ("volume", &VOLUME),
    ("volume source", &VOLUME_SECRETS),
    ("pod spec", &POD_SPEC_FIELDS),
    ("pod metadata", &POD_METADATA),
    ("pod template", &POD_TEMPLATE),
    ("Secret reference", &SECRET_REFERENCE),
];
