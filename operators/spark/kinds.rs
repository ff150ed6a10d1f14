//! The Spark operator.

use deputy_json::{Json, Type};

use crate::kind::{Kind, Operator};
use crate::leaves::*;
use crate::lent::leaves::{ADDRESS, FILE};
use crate::model::{Field, Purpose};
use crate::parts::*;
use crate::reader::Reader;
use crate::shape::Shape::{self, Container, Fields, Merged, Only};
use crate::shape::{Concerns, Leaf, Merge, context, judged};

const API: (&str, &str) = ("sparkoperator.k8s.io", "v1beta2");

static SPARK_CONF: Shape = Shape::Leaf(Leaf {
    concerns: Concerns::LISTED.difference(Concerns::REFERENCES),
    holds: Some((
        Concerns::CONTENT,
        "images, env names, the Python program, Secrets, pull secrets, ServiceAccounts, host paths and pod annotations",
    )),
    read: |reader, conf| {
        reader.is(Type::Object, conf);
        let (mut env_names, mut annotations) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (key, at) in conf.members().into_iter().filter(|(_, value)| !value.is_null()) {
            let key = key.trim();
            let is_read = ["spark.kubernetes.", "spark.executorEnv.", "spark.pyspark."]
                .iter()
                .any(|start| key.starts_with(start));
            if !is_read || !reader.takes_entry(at) || !is_one_key(reader, Field { at, text: key }) {
                continue;
            }
            let env_name = [
                "kubernetes.driverEnv.",
                "executorEnv.",
                "kubernetes.driver.secretKeyRef.",
                "kubernetes.executor.secretKeyRef.",
            ]
            .iter()
            .find_map(|start| key.strip_prefix("spark.")?.strip_prefix(start));
            env_names.extend(env_name.map(|text| Field { at, text }));
            for (start, of_role) in ["spark.kubernetes.driver.annotation.", "spark.kubernetes.executor.annotation."]
                .iter()
                .zip(&mut annotations)
            {
                of_role.extend(key.strip_prefix(start).map(|text| Field { at, text }));
            }
            match key.strip_prefix("spark.kubernetes.") {
                Some(key) => read_conf(reader, key, at),
                None if matches!(key, "spark.pyspark.python" | "spark.pyspark.driver.python") => {
                    read_python(reader, at)
                }
                None => {}
            }
        }
        annotations.iter().for_each(|of_role| reader.read_scattered_annotations(conf, of_role));
        if !env_names.is_empty() && reader.here.concerns.contains(Concerns::COMMANDS) {
            reader.here.merge = Some(Merge::Defaults);
            reader.open_container(conf);
            reader.in_container(|container| container.env_names = env_names);
        }
    },
});

/// The operator passes `--conf key=value`, so a key with "=" in it sets the part before that.
fn is_one_key<'a>(reader: &mut Reader<'a>, key: Field<'a>) -> bool {
    let is_one = !key.text.contains('=');
    if !is_one {
        reader.fault(key.at, "the key has a \"=\"".into(), "Move what follows it into the value");
    }
    is_one
}

/// Each of these becomes part of a key of the conf.
static CONF_KEYS: Shape = context(Concerns::CONTENT, |reader, map| {
    map.written_members().all(|(text, at)| is_one_key(reader, Field { at, text }));
});
static CONF_KEY: Shape = context(Concerns::SECRETS, |reader, value| {
    is_one_key(reader, Field { at: value, text: value.as_str().unwrap_or_default() });
});

/// The driver runs it in place of the image's Python.
fn read_python<'a>(reader: &mut Reader<'a>, at: Json<'a>) {
    static PROGRAM: Shape = Only(Concerns::COMMANDS, &Merged(Merge::Defaults, &Container(&COMMAND_OR_WORD)));
    let name = at.as_str().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
    let version = name.strip_prefix("python");
    if !version.is_some_and(|version| version.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')) {
        reader.walk(&PROGRAM, at);
    }
}

fn read_conf<'a>(reader: &mut Reader<'a>, key: &'a str, at: Json<'a>) {
    let of_role = key.strip_prefix("driver.").or(key.strip_prefix("executor.")).unwrap_or(key);
    let own_namespace = || reader.found.object().map_or("", |object| object.text_at(&["metadata", "namespace"]));
    if of_role == "container.image" {
        reader.walk(&MAIN_IMAGE, at);
    } else if of_role == "podTemplateFile" {
        reader.unresolved(at, "the pod template is in a file");
    } else if key == "namespace" && at.as_str() != Some(own_namespace()) && !own_namespace().is_empty() {
        reader.unresolved(at, "the pods start in another namespace, where other rules may hold");
    } else if key.starts_with("authenticate.") && key.ends_with(".serviceAccountName") {
        reader.read_account(at, Purpose::Pod);
    } else if key.starts_with("authenticate.driver.") && !key.contains(".mounted.") && key.ends_with("File") {
        reader.unresolved(at, "the driver gets a file of the operator's own pod");
    } else if let Some(text) = of_role.strip_prefix("secrets.") {
        reader.add_secret(Field { at, text });
    } else if of_role.starts_with("secretKeyRef.") {
        let name = reader.text(at).and_then(|reference| reference.text.split(':').next());
        name.into_iter().for_each(|text| reader.add_secret(Field { at, text }));
    } else if key == "container.image.pullSecrets" {
        reader.walk(&PULL_SECRET_LIST, at);
    } else if of_role.starts_with("volumes.hostPath.") && key.ends_with(".options.path") {
        reader.walk(&FILE, at);
    } else if key.starts_with("kerberos.") && key.ends_with("Secret.name") {
        reader.walk(&SECRET, at);
    }
}

/// Spark splits it at commas.
static PULL_SECRET_LIST: Shape = judged(Concerns::SECRETS, "pull secret", |reader, at| {
    let names = reader.text(at).into_iter().flat_map(|list| list.text.split(',')).map(str::trim);
    for text in names.filter(|text| !text.is_empty()) {
        if reader.takes_entry(at) {
            reader.found.pull_secrets.push(Field { at, text });
        }
    }
});

/// The operator puts the main file and the arguments after its own options, and spark-submit takes the first word
/// that is no option for the main file.
static MAIN_FILE: Shape = context(Concerns::CONTENT, |reader, application| {
    let first = application.get("mainApplicationFile").or(application.items_at(&["arguments"]).next());
    if let Some(at) = first.filter(|word| word.as_str().is_some_and(|word| word.starts_with('-'))) {
        let problem = "spark-submit would read it as an option of its own, which can set any image, Secret or account";
        reader.fault(at, problem.into(), "Name the main file in mainApplicationFile, and put options into sparkConf");
    }
});

/// Like the main file, it is for the job's own code, which no rule describes.
static JOB_INPUT: Shape = judged(Concerns::COMMANDS, "text for the job, which needs no rule", |reader, word| {
    reader.text(word);
});

/// spark-submit runs in the operator's pod. It fetches a URL, and uploads a file of that pod. `local://` is in the image.
static DEPENDENCIES: Shape = judged(Concerns::ADDRESSES.union(Concerns::FILES), "address or file", |reader, at| {
    for text in reader.text(at).into_iter().flat_map(|list| list.text.split(',')) {
        if !reader.takes_entry(at) {
            return;
        }
        let lent = &mut reader.found.lent;
        match text.trim().split_once(':') {
            Some(("local", _)) => {}
            Some(("file", path)) => lent.files.push(Field { at, text: path }),
            Some(_) => lent.addresses.push(Field { at, text }),
            None => lent.files.push(Field { at, text }),
        }
    }
});

static MODE: Shape = context(Concerns::CONTENT, |reader, mode| {
    if mode.as_str() == Some("client") {
        let problem = "in client mode, the driver runs inside the operator's own pod, with its rights";
        reader.fault(mode, problem.into(), "Use mode: cluster");
    }
});

static MAIN_IMAGE: Shape = Merged(Merge::Defaults, &Container(&IMAGE));

/// Spark builds the main container from the role, the pod template and the conf, so each runs under all images.
static MAIN_CONTAINER: Shape = Merged(
    Merge::Defaults,
    &Fields(&[
        ("template", &POD_TEMPLATE),
        (
            "",
            &Container(&Fields(&[
                ("image", &IMAGE),
                ("lifecycle", &LIFECYCLE),
                ("env", &ENV),
                ("envFrom", &ENV_FROM),
                ("envVars", &ENV_MAP),
                ("envSecretKeyRefs", &ENV_MAP),
                ("envSecretKeyRefs.*.name", &SECRET),
                ("secrets[].name", &SECRET),
                ("volumeMounts[].name", &MOUNT),
            ])),
        ),
    ]),
);

static ROLE: Shape = Fields(&[
    ("", &MAIN_CONTAINER),
    ("initContainers[]", &CONTAINER),
    ("sidecars[]", &CONTAINER),
    ("serviceAccount", &ACCOUNT),
    ("shareProcessNamespace", &SHARES_PROCESSES),
    ("", &POD_METADATA),
    ("secrets[].name", &CONF_KEY),
    ("envVars", &CONF_KEYS),
    ("envSecretKeyRefs", &CONF_KEYS),
    ("annotations", &CONF_KEYS),
    ("envVars", &SHARED_INPUT),
    ("cores", &HARMLESS),
    ("coreRequest", &HARMLESS),
    ("coreLimit", &HARMLESS),
    ("memory", &HARMLESS),
    ("memoryLimit", &HARMLESS),
    ("memoryOverhead", &HARMLESS),
    ("gpu", &HARMLESS),
]);

static APPLICATION: Shape = Fields(&[
    ("image", &MAIN_IMAGE),
    ("imagePullSecrets[]", &PULL_SECRET_LIST),
    ("volumes[]", &VOLUME),
    ("driver", &ROLE),
    ("executor", &ROLE),
    ("sparkConf", &SPARK_CONF),
    ("sparkConf", &SHARED_INPUT),
    ("", &MAIN_FILE),
    ("mainApplicationFile", &DEPENDENCIES),
    ("deps.jars[]", &DEPENDENCIES),
    ("deps.files[]", &DEPENDENCIES),
    ("deps.pyFiles[]", &DEPENDENCIES),
    ("deps.archives[]", &DEPENDENCIES),
    ("deps.repositories[]", &ADDRESS),
    ("arguments[]", &JOB_INPUT),
    ("sparkUIOptions.ingressTLS[].secretName", &SENT_SECRET),
    ("driverIngressOptions[].ingressTLS[].secretName", &SENT_SECRET),
    ("mode", &MODE),
    ("dynamicAllocation", &HARMLESS),
]);

pub static OPERATOR: Operator = Operator::new(
    "Spark",
    &[
        &Kind::new(API, "SparkApplication", "sparkapplications", &Fields(&[("spec", &APPLICATION)])),
        &Kind::new(
            API,
            "ScheduledSparkApplication",
            "scheduledsparkapplications",
            &Fields(&[("spec.template", &APPLICATION)]),
        )
        .making(&["sparkoperator.k8s.io/SparkApplication"]),
    ],
)
.with_parts(&[("Spark application", &APPLICATION), ("Spark driver or executor", &ROLE)]);
