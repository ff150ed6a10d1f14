//! KubeRay.

use super::Operator;
use crate::kind::Kind;
use crate::leaves::{REFERENCE, SCRIPT, SECRET};
use crate::model::Field;
use crate::parts::{CONTAINER, POD_TEMPLATE};
use crate::shape::Shape::{self, Container, Fields, Merged, Only};
use crate::shape::{Concerns, Merge, judged};

const API: (&str, &str) = ("ray.io", "v1");

/// The operator joins these, unquoted, into a shell command.
static START_PARAMETERS: Shape = judged(Concerns::COMMANDS, "script, if it has shell syntax", |reader, parameters| {
    reader.is(deputy_json::Type::Object, parameters);
    reader.here.merge = Some(Merge::Defaults);
    for (name, at) in parameters.members() {
        let value = at.as_str().unwrap_or_default();
        if [name, value]
            .iter()
            .any(|text| text.contains([';', '&', '|', '`', '<', '>', '(', '\n']) || text.contains("${"))
        {
            let text = reader.scratch.keep_text(format!("--{name}={value}"));
            reader.open_container(at);
            reader.in_container(|container| container.scripts.push(Field { at, text }));
        }
    }
});

static GROUP: Shape = Fields(&[("template", &POD_TEMPLATE), ("rayStartParams", &START_PARAMETERS)]);

/// It joins a group's pod: it can mount that pod's volumes, and takes its image unless it has one.
static ADDED_CONTAINER: Shape = Merged(Merge::Defaults, &CONTAINER);

static CLUSTER: Shape = Fields(&[
    ("headGroupSpec", &GROUP),
    ("workerGroupSpecs[]", &GROUP),
    ("autoscalerOptions", &ADDED_CONTAINER),
    ("historyServerOptions.collectorOptions", &ADDED_CONTAINER),
    ("authOptions.secretName", &SECRET),
    ("gcsFaultToleranceOptions.redisUsername.valueFrom.secretKeyRef.name", &SECRET),
    ("gcsFaultToleranceOptions.redisPassword.valueFrom.secretKeyRef.name", &SECRET),
]);

/// The runtime environment installs and fetches code, so it counts as a script too.
static ENTRYPOINT: Shape =
    Merged(Merge::Defaults, &Container(&Fields(&[("entrypoint", &SCRIPT), ("runtimeEnvYAML", &SCRIPT)])));

static JOB: Shape = Fields(&[
    ("rayClusterSpec", &CLUSTER),
    ("clusterSelector.*", &REFERENCE),
    ("submitterPodTemplate", &POD_TEMPLATE),
    ("", &Only(Concerns::COMMANDS, &ENTRYPOINT)),
]);

pub static OPERATOR: Operator = Operator {
    name: "Ray",
    kinds: &[
        &Kind::new(API, "RayCluster", "rayclusters", &Fields(&[("spec", &CLUSTER)])),
        &Kind::new(API, "RayJob", "rayjobs", &Fields(&[("spec", &JOB)])),
        &Kind::new(API, "RayCronJob", "raycronjobs", &Fields(&[("spec.jobTemplate", &JOB)])),
        &Kind::new(API, "RayService", "rayservices", &Fields(&[("spec.rayClusterConfig", &CLUSTER)])),
    ],
    parts: &[("Ray cluster", &CLUSTER), ("Ray job", &JOB)],
};
