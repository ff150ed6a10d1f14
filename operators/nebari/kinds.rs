//! Nebari's LLM serving pack.

use crate::container_set::ContainerSet;
use crate::kind::{Kind, Operator};
use crate::leaves::{ARGS, COMMAND, HARMLESS, IMAGE, SECRET, SENT_SECRET};
use crate::lent::leaves::ADDRESS;
use crate::parts::ENV;
use crate::shape::Shape::{self, Container, Fields, ReadBy};

const API: (&str, &str) = ("llm.nebari.dev", "v1alpha1");

static SERVER: Shape = Container(&Fields(&[
    ("serving.image", &IMAGE),
    ("serving.command", &COMMAND),
    ("serving.vllmArgs", &ARGS),
    ("advanced.vllm.extraArgs", &ARGS),
    ("advanced.vllm.extraEnv", &ENV),
]));

static LLM_MODEL: Shape = Fields(&[
    // An init container runs this image's `cp`.
    ("spec.model.image", &Container(&IMAGE)),
    ("spec.model.authSecretName", &ReadBy(ContainerSet::Operator, &SECRET)),
    ("spec", &SERVER),
    ("spec.resources", &HARMLESS),
    ("spec.serving.tensorParallelism", &HARMLESS),
    ("spec.serving.dataParallelism", &HARMLESS),
    // These never get to the pod.
    ("spec.access", &HARMLESS),
    ("spec.endpoints", &HARMLESS),
]);

static PASSTHROUGH_MODEL: Shape =
    Fields(&[("spec.provider.credentialSecretName", &SENT_SECRET), ("spec.provider.hostname", &ADDRESS)]);

pub static OPERATOR: Operator = Operator::new(
    "Nebari",
    &[
        &Kind::new(API, "LLMModel", "llmmodels", &LLM_MODEL).making(&["apps/Deployment"]),
        &Kind::new(API, "PassthroughModel", "passthroughmodels", &PASSTHROUGH_MODEL),
    ],
);
