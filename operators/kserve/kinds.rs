//! KServe.

mod template;

use crate::container_set::ContainerSet;
use crate::kind::{Kind, Operator};
use crate::leaves::*;
use crate::lent::leaves::ADDRESS;
use crate::model::Field;
use crate::parts::*;
use crate::placeholders::Placeholders::Braces;
use crate::shape::Shape::{self, Container, Fields, Merged, Only, Pod, ReadBy, Shared};
use crate::shape::{Concerns, Merge, container_image, context, judged};

const ALPHA: (&str, &str) = ("serving.kserve.io", "v1alpha1");
const BETA: (&str, &str) = ("serving.kserve.io", "v1beta1");

/// `oci://IMAGE` runs that image beside the server, in one process namespace.
static MODEL_IMAGE: Shape = container_image("image, after `oci://` or `oci+…://`", |reader, at| {
    if let Some((scheme, text)) = reader.text(at).and_then(|uri| uri.text.split_once("://"))
        && (scheme == "oci" || scheme.starts_with("oci+"))
    {
        reader.add_container_of(Field { at, text });
        reader.share_processes(true);
    }
});

/// The downloader presents the namespace's storage credentials to it. A claim, an image or a path is no address.
static MODEL_ADDRESS: Shape = judged(Concerns::ADDRESSES, "address, unless it is a claim or an image", |reader, at| {
    if let Some((scheme, _)) = reader.text(at).and_then(|uri| uri.text.split_once("://"))
        && !matches!(scheme, "pvc" | "file" | "oci")
        && !scheme.starts_with("oci+")
    {
        reader.walk(&ADDRESS, at);
    }
});

static MODEL_URI: Shape = Fields(&[("", &MODEL_IMAGE), ("", &MODEL_ADDRESS)]);

static RUNTIME_VERSION: Shape = judged(Concerns::IMAGES, "a tag for the runtime's image", |reader, value| {
    let tag = reader.text(value);
    reader.found.retags.extend(tag);
});

static STORAGE_KEY: Shape = judged(Concerns::SECRETS, "an entry of the Secret `storage-config`", |reader, value| {
    if let Some(key) = reader.text(value) {
        reader.here.read_by = Some(ContainerSet::Operator);
        reader.add_secret(Field { text: "storage-config", ..key });
    }
});

/// KServe's pod webhook reads these, whoever wrote them.
static STORAGE_ANNOTATIONS: Shape = Fields(&[
    (r#"["serving.kserve.io/storageSecretName"]"#, &Only(Concerns::SECRETS, &ReadBy(ContainerSet::All, &SECRET))),
    (r#"["internal.serving.kserve.io/storage-initializer-sourceuri"]"#, &MODEL_URI),
    (r#"["internal.serving.kserve.io/storage-spec-key"]"#, &STORAGE_KEY),
]);

/// Labels and annotations that are copied to pods.
static METADATA: Shape = Fields(&[("", &POD_METADATA), ("annotations", &STORAGE_ANNOTATIONS)]);

static METADATA_KEYS: Shape = context(Concerns::CHANGES, |reader, _| {
    reader.found.marks.metadata_keys = &["serving.kserve.io/storage", "internal.serving.kserve.io/storage"];
    reader.found.marks.fills_in_metadata = true;
});

static SERVER: Shape = Container(&Fields(&[
    ("", &CONTAINER_FIELDS),
    ("", &template::CONTAINER),
    ("runtimeVersion", &RUNTIME_VERSION),
    ("storageUri", &MODEL_URI),
    ("storage.key", &STORAGE_KEY),
    ("modelFormat.name", &template::INPUT),
]));

/// Of a predictor's further containers, only this one is merged with the runtime's and run through a template.
static COLLOCATED_TRANSFORMER: Shape = context(Concerns::CONTENT, |reader, value| {
    if value.text_at(&["name"]) == "transformer-container" {
        let mut own = reader.found.containers.iter().rev().take_while(|one| one.scope >= reader.here.scope);
        let after = own.position(|one| one.at.is_some_and(|at| at.place() == value.place()));
        reader.here.container = after.map(|after| reader.found.containers.len() - after - 1);
        reader.walk(&template::CONTAINER, value);
    }
});

/// A custom container gives its model in env.
static MODEL_IN_ENV: Shape =
    judged(Concerns::IMAGES.union(Concerns::ADDRESSES), "image or address, in `STORAGE_URI`", |reader, entry| {
        if let Some(uri) = entry.get("value").filter(|_| entry.text_at(&["name"]) == "STORAGE_URI") {
            reader.walk(&MODEL_URI, uri);
        }
    });

static COMPONENT: Shape = Fields(&[
    ("", &POD_SPEC_FIELDS),
    ("containers[].env[]", &MODEL_IN_ENV),
    ("storageUris[].uri", &MODEL_URI),
    ("logger.url", &ADDRESS),
    ("logger.storage.serviceAccountName", &HELPER_ACCOUNT),
    ("storageUris", &INPUT),
    ("", &METADATA),
    ("scaleTarget", &HARMLESS),
    ("scaleMetric", &HARMLESS),
    ("autoScaling", &HARMLESS),
]);

static PREDICTOR: Shape = Pod(&Fields(&[
    ("", &COMPONENT),
    ("containers[]", &COLLOCATED_TRANSFORMER),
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
    ("metadata", &METADATA),
    ("metadata.annotations.modelFormat", &template::INPUT),
    ("", &METADATA_KEYS),
    ("spec.predictor", &PREDICTOR),
    ("spec.canary[].predictor", &PREDICTOR),
    ("spec.transformer", &Pod(&COMPONENT)),
    ("spec.explainer", &Pod(&Fields(&[("", &COMPONENT), ("art", &SERVER)]))),
]);

static RUNTIME_POD: Shape = Pod(&Fields(&[
    ("containers[]", &Container(&Fields(&[("", &CONTAINER_FIELDS), ("", &template::CONTAINER)]))),
    ("volumes[]", &VOLUME),
    ("imagePullSecrets[].name", &PULL_SECRET),
    ("", &METADATA),
]));

static SERVING_RUNTIME: Shape = Fields(&[
    ("", &METADATA_KEYS),
    ("spec", &RUNTIME_POD),
    ("spec.workerSpec", &RUNTIME_POD),
    ("spec.builtInAdapter.env", &Merged(Merge::Defaults, &Container(&ENV))),
]);

/// It is merged with the pod specs of the configs in `baseRefs`.
static LLM_POD: Shape = Shared(&POD_SPEC_FIELDS);

static LLM_SERVER: Shape = Fields(&[("", &LLM_POD), ("containers[]", &template::EVALUATED)]);

static OVERLAY_ALL: Shape = context(Concerns::SECRETS, |reader, bases| {
    reader.found.containers.iter_mut().for_each(|container| container.overlays = bases.items().next().is_some());
});

/// KServe copies the author's labels over its own. Its Services find the Pods by this one, and so does a Pod policy.
static OWN_LABEL: Shape =
    judged(Concerns::CONTENT, "no other value for `app.kubernetes.io/part-of`", |reader, labels| {
        for (key, value) in labels.members() {
            let is_changed = key == "app.kubernetes.io/part-of" && value.as_str() != Some("llminferenceservice");
            if is_changed || key.contains("{{") {
                let problem = "this can replace the label app.kubernetes.io/part-of, by which KServe's Pods are found";
                reader.fault(value, problem.into(), "Remove the label, or give it another key");
            }
        }
    });

static LLM_METADATA: Shape = Fields(&[("", &METADATA), ("labels", &OWN_LABEL)]);

static LLM_SERVICE: Shape = Fields(&[
    ("metadata.annotations", &STORAGE_ANNOTATIONS),
    ("", &METADATA_KEYS),
    ("spec", &template::SPEC),
    ("metadata.annotations.modelFormat", &template::INPUT),
    ("spec.baseRefs[]", &REFERENCE),
    ("spec.baseRefs[]", &BASE),
    ("spec", &LLM_METADATA),
    ("spec.prefill", &LLM_METADATA),
    ("spec.router.scheduler", &LLM_METADATA),
    ("spec.model", &SHARED_INPUT),
    ("spec.model.name", &template::INPUT),
    ("spec.model.name", &template::MODEL_NAME),
    ("spec.model.uri", &MODEL_URI),
    ("spec.model.lora.adapters[].uri", &MODEL_URI),
    ("spec.template", &LLM_SERVER),
    ("spec.worker", &LLM_SERVER),
    ("spec.prefill.template", &LLM_SERVER),
    ("spec.prefill.worker", &LLM_SERVER),
    ("spec.router.scheduler.template", &LLM_POD),
    ("spec.router.scheduler.tokenizer.template", &LLM_POD),
    ("spec.baseRefs", &OVERLAY_ALL),
    ("spec.scaling", &HARMLESS),
]);

static STORAGE_CONTAINER: Shape = Fields(&[("spec.container", &CONTAINER)]);
static INFERENCE_GRAPH: Shape = Fields(&[
    ("metadata", &POD_METADATA),
    ("spec.serviceAccountName", &ACCOUNT),
    ("spec.nodes.*.steps[].serviceUrl", &ADDRESS),
]);

pub static OPERATOR: Operator = Operator::new(
    "KServe",
    &[
        &Kind::new(BETA, "InferenceService", "inferenceservices", &INFERENCE_SERVICE)
            .making(&["serving.knative.dev/Service"]),
        &Kind::new(ALPHA, "ServingRuntime", "servingruntimes", &SERVING_RUNTIME)
            .making(&["serving.knative.dev/Service"]),
        &Kind::new(ALPHA, "ClusterServingRuntime", "clusterservingruntimes", &SERVING_RUNTIME).cluster_scoped(),
        &Kind::new(ALPHA, "ClusterStorageContainer", "clusterstoragecontainers", &STORAGE_CONTAINER).cluster_scoped(),
        &Kind::new(ALPHA, "InferenceGraph", "inferencegraphs", &INFERENCE_GRAPH)
            .making(&["serving.knative.dev/Service"]),
        &Kind::new(ALPHA, "LLMInferenceService", "llminferenceservices", &LLM_SERVICE)
            .making(&["apps/Deployment"])
            .with(Braces)
            .later("v1alpha2"),
        &Kind::new(ALPHA, "LLMInferenceServiceConfig", "llminferenceserviceconfigs", &LLM_SERVICE)
            .with(Braces)
            .later("v1alpha2"),
    ],
)
.with_parts(&[
    ("KServe predictor", &PREDICTOR),
    ("KServe component", &COMPONENT),
    ("KServe server", &SERVER),
    ("KServe metadata", &METADATA),
]);
