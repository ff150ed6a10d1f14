//! OpenKruise.

use std::collections::HashSet;

use deputy_json::Json;

use crate::kind::{Kind, Nature, Operator};
use crate::leaves::*;
use crate::model::Field;
use crate::parts::*;
use crate::reach::Reach;
use crate::reader::Reader;
use crate::shape::Shape::{self, Container, Fields, Merged, Only};
use crate::shape::{Concerns, Merge, context, judged};

const API: (&str, &str) = ("apps.kruise.io", "v1alpha1");
const BETA: &str = "v1beta1";

/// What `sa-injection-whitelist` needs of the other SidecarSets.
pub const SIDECAR_SET_IDENTITY_FIELDS: &[&str] =
    &["spec.namespace", "spec.namespaceSelector", "spec.selector", "spec.serviceAccountName"];

const HOST_CREDENTIALS: &str = "the host pod's credentials";

fn takes_host_credentials<'a>(reader: &mut Reader<'a>, at: Json<'a>, how: &'a str) {
    reader.found.host_credentials.push(Field { at, text: how });
}

static PROJECTED_TOKEN: Shape = judged(Concerns::ACCOUNTS, HOST_CREDENTIALS, |reader, value| {
    takes_host_credentials(reader, value, "a projected token");
});

static SHARED_VOLUMES: Shape = judged(Concerns::ACCOUNTS, HOST_CREDENTIALS, |reader, value| {
    if reader.text(value).is_some_and(|policy| policy.text == "enabled") {
        takes_host_credentials(reader, value, "sharing the app's volumes");
    }
});

static TRANSFERRED_ENV: Shape = Fields(&[
    ("", &ENV_SOURCE),
    (
        "",
        &judged(Concerns::ACCOUNTS, HOST_CREDENTIALS, |reader, value| {
            let entry = reader.scratch.keep_text(format!("copying the app's env {value}"));
            takes_host_credentials(reader, value, entry);
        }),
    ),
]);

static UNDECLARED_MOUNTS: Shape = context(Concerns::ACCOUNTS, |reader, spec| {
    let mut declared = HashSet::new();
    declared.extend(spec.items_at(&["volumes"]).map(|volume| volume.text_at(&["name"])));
    let containers = spec.items_at(&["initContainers"]).chain(spec.items_at(&["containers"]));
    for name in containers.flat_map(|one| one.items_at(&["volumeMounts"])).filter_map(|mount| mount.get("name")) {
        if reader.text(name).is_some_and(|name| !declared.contains(name.text)) {
            let how = reader.scratch.keep_text(format!("mounting the pod's own volume {name}"));
            takes_host_credentials(reader, name, how);
        }
    }
});

static REACH: Shape = context(Concerns::LISTED, |reader, spec| {
    let namespace = spec.get("namespace").and_then(|name| reader.text(name)).map_or("", |name| name.text);
    match Reach::new(spec, spec.get("selector"), namespace, spec.get("namespaceSelector")) {
        Ok(reach) => reader.found.reach = Some(reach),
        Err(error) => reader.fault(spec, format!("a selector can't be read: {error}"), "Correct the selector"),
    }
});

static PINNED_REVISION: Shape = context(Concerns::CONTENT, |reader, revision| {
    if ["revisionName", "customVersion"]
        .iter()
        .any(|key| revision.get(key).is_some_and(|name| name.as_str() != Some("")))
    {
        reader.unresolved(revision, "pods get an older revision of the SidecarSet, not this spec");
    }
});

static SIDECAR: Shape = Container(&Fields(&[
    ("", &CONTAINER_FIELDS),
    ("upgradeStrategy.hotUpgradeEmptyImage", &IMAGE),
    ("shareVolumePolicy.type", &SHARED_VOLUMES),
    ("transferEnv[]", &TRANSFERRED_ENV),
]));

static SIDECAR_SET_SPEC: Shape = Fields(&[
    ("", &REACH),
    // The UPDATE rule compares what these select.
    ("selector", &HARMLESS),
    ("namespace", &HARMLESS),
    ("namespaceSelector", &HARMLESS),
    ("initContainers[]", &SIDECAR),
    ("containers[]", &SIDECAR),
    ("volumes[]", &VOLUME),
    ("volumes[].projected.sources[].serviceAccountToken", &PROJECTED_TOKEN),
    ("", &UNDECLARED_MOUNTS),
    ("imagePullSecrets[].name", &PULL_SECRET),
    ("patchPodMetadata[]", &Only(Concerns::LISTED, &POD_METADATA)),
    // Only in builds that carry the proposal.
    ("serviceAccountName", &ACCOUNT),
    ("injectionStrategy.revision", &PINNED_REVISION),
]);

static IMAGE_LIST_PULL: Shape = Fields(&[
    ("spec.images[]", &OTHER_IMAGE),
    ("spec.pullSecrets[]", &PULL_SECRET),
    ("spec.imagePullSecrets[].name", &PULL_SECRET),
]);

static IMAGE_PULL: Shape = Fields(&[
    ("spec.image", &OTHER_IMAGE),
    ("spec.pullSecrets[]", &PULL_SECRET),
    ("spec.imagePullSecrets[].name", &PULL_SECRET),
]);

static ADVANCED_CRON_JOB: Shape = Fields(&[
    ("spec.template.jobTemplate", &CONTROLLER),
    ("spec.template.broadcastJobTemplate", &CONTROLLER),
    ("spec.template.imageListPullJobTemplate", &IMAGE_LIST_PULL),
    (
        "spec.template.imageListPullJobTemplate",
        &context(Concerns::MESH, |reader, _| reader.found.only_pulls_images = true),
    ),
]);

static SUBSET: Shape = Fields(&[
    ("", &context(Concerns::COMMANDS.union(Concerns::MESH), |reader, _| reader.found.variants += 1)),
    ("patch", &POD_TEMPLATE_PATCH),
    ("nodeSelectorTerm", &HARMLESS),
    ("requiredNodeSelectorTerm", &HARMLESS),
    ("preferredNodeSelectorTerms", &HARMLESS),
]);

static UNITED_DEPLOYMENT: Shape = Fields(&[
    ("spec.template.statefulSetTemplate", &CONTROLLER),
    ("spec.template.advancedStatefulSetTemplate", &CONTROLLER),
    ("spec.template.cloneSetTemplate", &CONTROLLER),
    ("spec.template.deploymentTemplate", &CONTROLLER),
    ("spec.topology.subsets[]", &SUBSET),
]);

static WORKLOAD_SPREAD: Shape = Fields(&[("spec.targetRef", &REFERENCE), ("spec.subsets[]", &SUBSET)]);

static EPHEMERAL_JOB: Shape = Fields(&[("spec.template.ephemeralContainers[]", &EPHEMERAL_CONTAINER)]);

/// These run in the containers of pods that are already there.
static FOREIGN_COMMAND: Shape = Only(Concerns::COMMANDS, &Merged(Merge::Foreign, &Container(&HOOK)));
static POD_PROBE_MARKER: Shape = Fields(&[("spec.probes[].probe.exec.command", &FOREIGN_COMMAND)]);

/// Kruise's webhook refuses a hook from the author, and copies in the Pod's own, whose image it leaves as it is.
static RECREATE_REQUEST: Shape =
    Fields(&[("spec.containers[].preStop.exec.command", &Only(Concerns::COMMANDS, &Container(&HOOK)))]);

const EVERY_POD_OF_ONE_NAMESPACE: &[(&str, &str)] = &[
    ("spec.selector", r#"{"matchExpressions": [{"key": "$name", "operator": "DoesNotExist"}]}"#),
    ("spec.namespace", r#""$namespace""#),
];

pub static SIDECAR_SET: Kind = Kind::new(API, "SidecarSet", "sidecarsets", &Fields(&[("spec", &SIDECAR_SET_SPEC)]))
    .requiring(EVERY_POD_OF_ONE_NAMESPACE)
    .later(BETA)
    .is(Nature::Injector)
    .cluster_scoped();

pub static OPERATOR: Operator = Operator::new(
    "OpenKruise",
    &[
        &SIDECAR_SET,
        &Kind::new(API, "CloneSet", "clonesets", &CONTROLLER).is(Nature::Controller),
        &Kind::new(API, "StatefulSet", "statefulsets", &CONTROLLER).later(BETA).is(Nature::Controller),
        &Kind::new(API, "DaemonSet", "daemonsets", &CONTROLLER).later(BETA).is(Nature::Controller),
        &Kind::new(API, "BroadcastJob", "broadcastjobs", &CONTROLLER).later(BETA).is(Nature::Controller),
        &Kind::new(API, "AdvancedCronJob", "advancedcronjobs", &ADVANCED_CRON_JOB)
            .making(&["batch/Job", "apps.kruise.io/BroadcastJob"])
            .later(BETA)
            .is(Nature::Controller),
        &Kind::new(API, "UnitedDeployment", "uniteddeployments", &UNITED_DEPLOYMENT)
            .making(&["apps/Deployment", "apps/StatefulSet", "apps.kruise.io/CloneSet", "apps.kruise.io/StatefulSet"])
            .is(Nature::Controller),
        &Kind::new(API, "WorkloadSpread", "workloadspreads", &WORKLOAD_SPREAD),
        &Kind::new(API, "EphemeralJob", "ephemeraljobs", &EPHEMERAL_JOB),
        &Kind::new(API, "ImagePullJob", "imagepulljobs", &IMAGE_PULL).is(Nature::Inert).later(BETA),
        &Kind::new(API, "ImageListPullJob", "imagelistpulljobs", &IMAGE_LIST_PULL).is(Nature::Inert).later(BETA),
        &Kind::new(API, "PodProbeMarker", "podprobemarkers", &POD_PROBE_MARKER),
        &Kind::new(API, "ContainerRecreateRequest", "containerrecreaterequests", &RECREATE_REQUEST),
    ],
)
.with_parts(&[("Kruise sidecar", &SIDECAR)]);
