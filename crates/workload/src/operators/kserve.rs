//! KServe.

use super::Operator;
use crate::kind::Kind;
use crate::kind::Placeholders::Braces;
use crate::leaves::*;
use crate::model::Field;
use crate::parts::*;
use crate::shape::Shape::{self, Container, Fields, Merged, Only, Pod, ReadBy, Shared};
use crate::shape::{Concerns, Merge, container_image, judged};
use crate::who::Who;

const ALPHA: (&str, &str) = ("serving.kserve.io", "v1alpha1");
const BETA: (&str, &str) = ("serving.kserve.io", "v1beta1");

/// `oci://IMAGE` runs that image beside the server, in one process namespace.
static MODEL_URI: Shape = container_image("image, after `oci://` or `oci+…://`", |reader, at| {
    if let Some((scheme, text)) = reader.text(at).and_then(|uri| uri.text.split_once("://"))
        && (scheme == "oci" || scheme.starts_with("oci+"))
    {
        reader.add_container_of(Field { at, text });
        reader.share_processes(true);
    }
});

static RUNTIME_VERSION: Shape = judged(Concerns::IMAGES, "a tag for the runtime's image", |reader, value| {
    let tag = reader.text(value);
    reader.found.retags.extend(tag);
});

static STORAGE_KEY: Shape = judged(Concerns::SECRETS, "an entry of the Secret `storage-config`", |reader, value| {
    if let Some(key) = reader.text(value) {
        reader.here.read_by = Some(Who::Operator);
        reader.add_secret(Field { text: "storage-config", ..key });
    }
});

static STORAGE_ANNOTATIONS: Shape =
    Only(Concerns::SECRETS, &ReadBy(Who::All, &Fields(&[(r#"["serving.kserve.io/storageSecretName"]"#, &SECRET)])));

static SERVER: Shape = Container(&Fields(&[
    ("", &CONTAINER_FIELDS),
    ("runtimeVersion", &RUNTIME_VERSION),
    ("storageUri", &MODEL_URI),
    ("storage.key", &STORAGE_KEY),
]));

/// A custom container gives its model in env.
static MODEL_IN_ENV: Shape = judged(Concerns::IMAGES, "image, in `STORAGE_URI`", |reader, entry| {
    if let Some(uri) = entry.get("value").filter(|_| entry.text_at(&["name"]) == "STORAGE_URI") {
        reader.walk(&MODEL_URI, uri);
    }
});

static COMPONENT: Shape = Fields(&[
    ("", &POD_SPEC_FIELDS),
    ("containers[].env[]", &MODEL_IN_ENV),
    ("storageUris[].uri", &MODEL_URI),
    ("logger.storage.serviceAccountName", &HELPER_ACCOUNT),
    ("annotations", &STORAGE_ANNOTATIONS),
    ("", &POD_METADATA),
]);

static PREDICTOR: Shape = Pod(&Fields(&[
    ("", &COMPONENT),
    ("model", &SERVER),
    ("sklearn", &SERVER),
    ("xgboost", &SERVER),
    ("tensorflow", &SERVER),
    ("pytorch", &SERVER),
    ("triton", &SERVER),
    ("onnx", &SERVER),
    ("huggingface", &SERVER),
    ("pmml", &SERVER),
    ("lightgbm", &SERVER),
    ("paddle", &SERVER),
    ("workerSpec", &POD_SPEC),
]));

static INFERENCE_SERVICE: Shape = Fields(&[
    ("metadata", &POD_METADATA),
    ("metadata.annotations", &STORAGE_ANNOTATIONS),
    ("spec.predictor", &PREDICTOR),
    ("spec.canary[].predictor", &PREDICTOR),
    ("spec.transformer", &Pod(&COMPONENT)),
    ("spec.explainer", &Pod(&Fields(&[("", &COMPONENT), ("art", &SERVER)]))),
]);

static RUNTIME_POD: Shape =
    Pod(&Fields(&[("containers[]", &CONTAINER), ("volumes[]", &VOLUME), ("imagePullSecrets[].name", &PULL_SECRET)]));

static SERVING_RUNTIME: Shape = Fields(&[
    ("spec", &RUNTIME_POD),
    ("spec.workerSpec", &RUNTIME_POD),
    ("spec.builtInAdapter.env", &Merged(Merge::Defaults, &Container(&ENV))),
]);

/// It is merged with the pod specs of the configs in `baseRefs`.
static LLM_POD: Shape = Shared(&POD_SPEC_FIELDS);

static LLM_SERVICE: Shape = Fields(&[
    ("metadata.annotations", &STORAGE_ANNOTATIONS),
    ("spec.baseRefs[]", &REFERENCE),
    ("spec.model.uri", &MODEL_URI),
    ("spec.model.lora.adapters[].uri", &MODEL_URI),
    ("spec.template", &LLM_POD),
    ("spec.worker", &LLM_POD),
    ("spec.prefill.template", &LLM_POD),
    ("spec.prefill.worker", &LLM_POD),
    ("spec.router.scheduler.template", &LLM_POD),
    ("spec.router.scheduler.tokenizer.template", &LLM_POD),
]);

static STORAGE_CONTAINER: Shape = Fields(&[("spec.container", &CONTAINER)]);
static INFERENCE_GRAPH: Shape = Fields(&[("spec.serviceAccountName", &ACCOUNT)]);

pub static OPERATOR: Operator = Operator {
    name: "KServe",
    kinds: &[
        &Kind::new(BETA, "InferenceService", "inferenceservices", &INFERENCE_SERVICE),
        &Kind::new(ALPHA, "ServingRuntime", "servingruntimes", &SERVING_RUNTIME),
        &Kind::new(ALPHA, "ClusterServingRuntime", "clusterservingruntimes", &SERVING_RUNTIME).cluster_scoped(),
        &Kind::new(ALPHA, "ClusterStorageContainer", "clusterstoragecontainers", &STORAGE_CONTAINER).cluster_scoped(),
        &Kind::new(ALPHA, "InferenceGraph", "inferencegraphs", &INFERENCE_GRAPH),
        &Kind::new(ALPHA, "LLMInferenceService", "llminferenceservices", &LLM_SERVICE).with(Braces),
        &Kind::new(ALPHA, "LLMInferenceServiceConfig", "llminferenceserviceconfigs", &LLM_SERVICE).with(Braces),
    ],
    parts: &[("KServe predictor", &PREDICTOR), ("KServe component", &COMPONENT), ("KServe server", &SERVER)],
};
