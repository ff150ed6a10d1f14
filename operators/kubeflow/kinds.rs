//! Kubeflow Trainer.

use crate::container_set::ContainerSet;
use crate::kind::{Kind, Operator};
use crate::leaves::{BASE, HARMLESS, OVERLAYS_BASE, REFERENCE, SECRET};
use crate::lent::leaves::ADDRESS;
use crate::parts::{CONTAINER_FIELDS, ENV, POD_SPEC, POD_TEMPLATE};
use crate::shape::Merge;
use crate::shape::Shape::{self, Container, Fields, Merged, ReadBy};

const API: (&str, &str) = ("trainer.kubeflow.org", "v1alpha1");

static RUNTIME_SPEC: Shape = Fields(&[("template.spec.replicatedJobs[].template.spec.template", &POD_TEMPLATE)]);
static RUNTIME: Shape = Fields(&[("spec", &RUNTIME_SPEC)]);

static INITIALIZER: Shape = Fields(&[
    ("env", &Container(&ENV)),
    ("storageUri", &ADDRESS),
    ("secretRef.name", &ReadBy(ContainerSet::Operator, &SECRET)),
]);

/// Each release has its own name for changes to the runtime's pods.
static TRAIN_JOB: Shape = Fields(&[
    ("spec.runtimeRef", &BASE),
    ("spec.trainer", &Container(&Fields(&[("", &CONTAINER_FIELDS), ("", &OVERLAYS_BASE)]))),
    ("spec.trainer.numNodes", &HARMLESS),
    ("spec.trainer.numProcPerNode", &HARMLESS),
    ("spec.trainer.resourcesPerNode", &HARMLESS),
    ("spec.initializer.dataset", &INITIALIZER),
    ("spec.initializer.model", &INITIALIZER),
    ("spec.podSpecOverrides[]", &Fields(&[("", &REFERENCE), ("", &Merged(Merge::Patch, &POD_SPEC))])),
    ("spec.podTemplateOverrides[]", &Fields(&[("", &REFERENCE), ("", &Merged(Merge::Patch, &POD_TEMPLATE))])),
    (
        "spec.runtimePatches[].trainingRuntimeSpec",
        &Fields(&[("", &REFERENCE), ("", &Merged(Merge::Patch, &RUNTIME_SPEC))]),
    ),
]);

pub static OPERATOR: Operator = Operator::new(
    "Kubeflow Trainer",
    &[
        &Kind::new(API, "TrainJob", "trainjobs", &TRAIN_JOB).making(&["batch/Job"]),
        &Kind::new(API, "OptimizationJob", "optimizationjobs", &Fields(&[("spec.trainJobTemplate", &TRAIN_JOB)]))
            .making(&["trainer.kubeflow.org/TrainJob"]),
        &Kind::new(API, "TrainingRuntime", "trainingruntimes", &RUNTIME),
        &Kind::new(API, "ClusterTrainingRuntime", "clustertrainingruntimes", &RUNTIME).cluster_scoped(),
    ],
);
