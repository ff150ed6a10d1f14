//! Tekton Pipelines, in `v1` and `v1beta1`.

use super::Operator;
use crate::kind::Kind;
use crate::kind::Placeholders::Dollars;
use crate::leaves::*;
use crate::parts::*;
use crate::shape::Shape::{self, Container, Fields, Merged, Only, Pod};
use crate::shape::{Concerns, Merge, context};

const API: (&str, &str) = ("tekton.dev", "v1");

/// What is in the cluster is judged itself; what a resolver fetches from elsewhere never is.
static TEKTON_REFERENCE: Shape =
    context(Concerns::IMAGES.union(Concerns::COMMANDS).union(Concerns::SECRETS), |reader, reference| {
        reader.walk(&REFERENCE, reference);
        let text = |key| reference.get(key).filter(|value| !matches!(value.as_str(), Some("")));
        let remote = text("bundle").or(text("resolver").filter(|resolver| resolver.as_str() != Some("cluster")));
        if remote.is_some() {
            reader.unresolved(reference, "a remote resolver fetches the steps");
        }
    });

static STEP: Shape = Container(&Fields(&[("", &CONTAINER_FIELDS), ("script", &SCRIPT), ("ref", &TEKTON_REFERENCE)]));

static TASK: Shape = Pod(&Fields(&[
    ("stepTemplate", &Merged(Merge::Defaults, &CONTAINER)),
    ("steps[]", &STEP),
    ("sidecars[]", &STEP),
    ("volumes[]", &VOLUME),
    ("metadata", &POD_METADATA),
]));

static PIPELINE_TASK: Shape = Fields(&[
    ("taskSpec", &TASK),
    ("taskRef", &TEKTON_REFERENCE),
    ("pipelineSpec", &PIPELINE),
    ("pipelineRef", &TEKTON_REFERENCE),
]);

static PIPELINE: Shape = Fields(&[("tasks[]", &PIPELINE_TASK), ("finally[]", &PIPELINE_TASK)]);

static POD_OPTIONS: Shape = Fields(&[
    ("env", &Merged(Merge::Patch, &Container(&ENV))),
    ("volumes[]", &VOLUME),
    ("imagePullSecrets[].name", &PULL_SECRET),
]);

static IDENTITY: Shape = Fields(&[("serviceAccountName", &ACCOUNT), ("podTemplate", &POD_OPTIONS)]);

static RUN: Shape = Fields(&[
    ("spec", &PIPELINE_TASK),
    ("spec", &IDENTITY),
    ("spec.params", &PARAMETERS),
    ("spec.workspaces[]", &VOLUME_SECRETS),
    // The pods get the run's annotations.
    ("metadata", &POD_METADATA),
]);

static TASK_RUN: Shape = Fields(&[
    ("", &RUN),
    ("spec.resources.inputs[].resourceSpec.secrets[].secretName", &SECRET),
    ("spec.resources.outputs[].resourceSpec.secrets[].secretName", &SECRET),
]);

static PIPELINE_RUN: Shape = Fields(&[
    ("", &RUN),
    ("spec.taskRunTemplate", &IDENTITY),
    ("spec.taskRunSpecs[]", &IDENTITY),
    ("spec.taskRunSpecs[].metadata", &Only(Concerns::CONTENT, &POD_METADATA)),
    ("spec.taskRunSpecs[].taskServiceAccountName", &ACCOUNT),
    ("spec.taskRunSpecs[].taskPodTemplate", &POD_OPTIONS),
    ("spec.resources[].resourceSpec.secrets[].secretName", &SECRET),
]);

pub static OPERATOR: Operator = Operator {
    name: "Tekton",
    kinds: &[
        &Kind::new(API, "Task", "tasks", &Fields(&[("spec", &TASK)])).with(Dollars),
        &Kind::new(API, "TaskRun", "taskruns", &TASK_RUN).with(Dollars),
        &Kind::new(API, "Pipeline", "pipelines", &Fields(&[("spec", &PIPELINE)])).with(Dollars),
        &Kind::new(API, "PipelineRun", "pipelineruns", &PIPELINE_RUN).with(Dollars),
        &Kind::new(("tekton.dev", "v1beta1"), "StepAction", "stepactions", &Fields(&[("spec", &STEP)])).with(Dollars),
    ],
    parts: &[
        ("Tekton pipeline", &PIPELINE),
        ("Tekton task", &TASK),
        ("Tekton step", &STEP),
        ("Tekton pod template", &POD_OPTIONS),
    ],
};
