//! Tekton Pipelines, in `v1` and `v1beta1`.

mod pod;

pub use pod::as_written;

use crate::kind::{Kind, Operator};
use crate::leaves::*;
use crate::lent::leaves::{ADDRESS, NAMESPACE, RELATIVE_FILE};
use crate::model::{Field, Slot};
use crate::parts::*;
use crate::placeholders::Placeholders::Dollars;
use crate::shape::Shape::{self, Container, Fields, Merged, Only, Pod};
use crate::shape::{Concerns, Leaf, Merge, context, judged};

const POD_LABEL: &str = "tekton.dev/taskRun";
const API: (&str, &str) = ("tekton.dev", "v1");

/// What is in the cluster is judged itself; what a resolver fetches from elsewhere never is.
static FETCHED: Shape = context(Concerns::CONTENT.difference(Concerns::ACCOUNTS), |reader, reference| {
    reader.walk(&REFERENCE, reference);
    let text = |key| reference.get(key).filter(|value| !matches!(value.as_str(), Some("")));
    let remote = text("bundle").or(text("resolver").filter(|resolver| resolver.as_str() != Some("cluster")));
    if remote.is_some() {
        reader.unresolved(reference, "a remote resolver fetches the steps");
    }
});

/// A resolver reads what these parameters name with its own rights, and presents it to the author's address.
static RESOLVER_PARAMETERS: Shape = Shape::Leaf(Leaf {
    concerns: OF_RESOLVERS,
    holds: Some((
        OF_RESOLVERS,
        "Secrets, a ServiceAccount, addresses, a path and a namespace, in a resolver's `params`",
    )),
    read: |reader, reference| {
        let resolver = reference.text_at(&["resolver"]);
        for parameter in reference.items_at(&["params"]) {
            let shape = match (resolver, parameter.text_at(&["name"])) {
                ("git", "token" | "gitToken") | ("http", "http-password-secret") | ("bundles", "secret") => {
                    &SENT_SECRET
                }
                ("bundles", "serviceAccount") => &HELPER_ACCOUNT,
                ("git", "url" | "serverURL") | ("http" | "hub", "url") | ("bundles", "bundle") => &ADDRESS,
                ("git", "pathInRepo") => &RELATIVE_FILE,
                ("cluster", "namespace") => &NAMESPACE,
                _ => continue,
            };
            if let Some(value) = parameter.get("value").filter(|&value| reader.takes_entry(value)) {
                reader.walk(shape, value);
            }
        }
    },
});

const OF_RESOLVERS: Concerns =
    Concerns::SECRETS.union(Concerns::ACCOUNTS).union(Concerns::LENT).difference(Concerns::IDENTITIES);

static TEKTON_REFERENCE: Shape = Fields(&[("", &FETCHED), ("", &RESOLVER_PARAMETERS), ("bundle", &ADDRESS)]);

/// The step template lands on every step, and on no sidecar. A StepAction is merged with it later.
static IS_STEP: Shape = context(Concerns::CONTENT, |reader, step| {
    let is_action = step.get("ref").is_some_and(|reference| reference.written_members().next().is_some());
    reader.in_container(|container| container.slot = if is_action { Slot::None } else { Slot::Field("step") });
    // A StepAction mounts the volumes that its parameters name.
    reader.found.mounts_are_unknown |= is_action;
});

static STEP_FIELDS: Shape =
    Fields(&[("", &CONTAINER_FIELDS), ("script", &SCRIPT), ("ref", &TEKTON_REFERENCE), ("params", &PARAMETERS)]);

static STEP: Shape = Container(&Fields(&[("", &STEP_FIELDS), ("", &IS_STEP)]));

static TASK: Shape = Pod(&Fields(&[
    ("stepTemplate", &Merged(Merge::Defaults, &Container(&Fields(&[("", &CONTAINER_FIELDS), ("", &IS_STEP)])))),
    ("steps[]", &STEP),
    ("sidecars[]", &Container(&STEP_FIELDS)),
    ("volumes[]", &VOLUME),
    ("metadata", &POD_METADATA),
    ("params", &PARAMETERS),
    ("workspaces", &INPUT),
]));

static PIPELINE_TASK: Shape = Fields(&[
    ("taskSpec", &TASK),
    ("taskRef", &TEKTON_REFERENCE),
    ("pipelineSpec", &PIPELINE),
    ("pipelineRef", &TEKTON_REFERENCE),
    ("params", &PARAMETERS),
    ("matrix", &PARAMETERS),
    ("workspaces", &SHARED_INPUT),
]);

static PIPELINE: Shape = Fields(&[("tasks[]", &PIPELINE_TASK), ("finally[]", &PIPELINE_TASK), ("params", &PARAMETERS)]);

/// The pods get the annotations of their run, its pipeline and its task.
static WHOLE: Shape = Fields(&[
    ("metadata", &POD_METADATA),
    (
        "spec",
        &context(Concerns::CHANGES, |reader, spec| {
            reader.found.marks.has_feedback =
                spec.texts().any(|text| text.contains("$(") && text.contains(".results."));
        }),
    ),
]);

/// A step without a command runs what this variable says. The controller sets it, and a pod template's env wins.
static PLATFORM_COMMANDS: Shape =
    judged(Concerns::COMMANDS, "script, if it is `TEKTON_PLATFORM_COMMANDS`", |reader, at| {
        if let Some(text) = at.as_str().filter(|&name| name == "TEKTON_PLATFORM_COMMANDS" || Dollars.are_in(name)) {
            reader.add_shell_text(Field { at, text });
        }
    });

static POD_OPTIONS: Shape = Fields(&[
    ("env[].name", &PLATFORM_COMMANDS),
    ("env", &Merged(Merge::Patch, &Container(&ENV))),
    ("volumes[]", &VOLUME),
    ("imagePullSecrets[].name", &PULL_SECRET),
]);

static IDENTITY: Shape = Fields(&[("serviceAccountName", &ACCOUNT), ("podTemplate", &POD_OPTIONS)]);

static RUN: Shape = Fields(&[
    ("spec", &PIPELINE_TASK),
    ("spec", &IDENTITY),
    ("spec.workspaces[]", &VOLUME_SECRETS),
    ("", &WHOLE),
    // It cancels the run, or holds it back.
    ("spec.status", &HARMLESS),
    ("spec.statusMessage", &HARMLESS),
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
    ("spec.taskRunSpecs[].metadata", &Only(Concerns::LISTED, &POD_METADATA)),
    ("spec.taskRunSpecs[].taskServiceAccountName", &ACCOUNT),
    ("spec.taskRunSpecs[].taskPodTemplate", &POD_OPTIONS),
    ("spec.resources[].resourceSpec.secrets[].secretName", &SECRET),
]);

pub static OPERATOR: Operator = Operator::new(
    "Tekton",
    &[
        &Kind::new(API, "Task", "tasks", &Fields(&[("spec", &TASK), ("", &WHOLE)]))
            .labelling_pods(POD_LABEL)
            .making(&["tekton.dev/TaskRun"])
            .with(Dollars),
        &Kind::new(API, "TaskRun", "taskruns", &TASK_RUN).labelling_pods(POD_LABEL).with(Dollars),
        &Kind::new(API, "Pipeline", "pipelines", &Fields(&[("spec", &PIPELINE), ("", &WHOLE)]))
            .labelling_pods(POD_LABEL)
            .making(&["tekton.dev/PipelineRun"])
            .with(Dollars),
        &Kind::new(API, "PipelineRun", "pipelineruns", &PIPELINE_RUN)
            .labelling_pods(POD_LABEL)
            .making(&["tekton.dev/TaskRun"])
            .with(Dollars),
        &Kind::new(("tekton.dev", "v1beta1"), "StepAction", "stepactions", &Fields(&[("spec", &STEP)]))
            .labelling_pods(POD_LABEL)
            .making(&["tekton.dev/TaskRun"])
            .with(Dollars),
    ],
)
.with_parts(&[
    ("Tekton pipeline", &PIPELINE),
    ("Tekton task", &TASK),
    ("Tekton step", &STEP_FIELDS),
    ("Tekton pod template", &POD_OPTIONS),
]);
