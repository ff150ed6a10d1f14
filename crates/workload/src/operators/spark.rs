//! The Spark operator.

use deputy_json::{Json, Type};

use super::Operator;
use crate::kind::Kind;
use crate::leaves::*;
use crate::model::{Field, Purpose};
use crate::parts::*;
use crate::reader::Reader;
use crate::shape::Shape::{self, Container, Fields, Merged};
use crate::shape::{Concerns, Leaf, Merge};

const API: (&str, &str) = ("sparkoperator.k8s.io", "v1beta2");

static SPARK_CONF: Shape = Shape::Leaf(Leaf {
    concerns: Concerns::CONTENT,
    holds: Some((Concerns::CONTENT, "images, Secrets, pull secrets and ServiceAccounts, in `spark.kubernetes.*` keys")),
    read: |reader, conf| {
        reader.is(Type::Object, conf);
        for (key, value) in conf.members().into_iter().filter(|(_, value)| !value.is_null()) {
            // The operator passes `--conf key=value`, so a key with "=" in it sets the part before that.
            if let Some(key) = key.trim().strip_prefix("spark.kubernetes.") {
                match key.contains('=') {
                    true => reader.fault(value, "the key has a \"=\"".into(), "Move what follows it into the value"),
                    false => read_conf(reader, key, value),
                }
            }
        }
    },
});

fn read_conf<'a>(reader: &mut Reader<'a>, key: &'a str, at: Json<'a>) {
    let of_role = key.strip_prefix("driver.").or(key.strip_prefix("executor.")).unwrap_or(key);
    if of_role == "container.image" {
        reader.walk(&MAIN_IMAGE, at);
    } else if of_role == "podTemplateFile" {
        reader.unresolved(at, "the pod template is in a file");
    } else if key.starts_with("authenticate.") && key.ends_with(".serviceAccountName") {
        reader.read_account(at, Purpose::Pod);
    } else if let Some(text) = of_role.strip_prefix("secrets.") {
        reader.add_secret(Field { at, text });
    } else if of_role.starts_with("secretKeyRef.") {
        let name = reader.text(at).and_then(|reference| reference.text.split(':').next());
        name.into_iter().for_each(|text| reader.add_secret(Field { at, text }));
    } else if key == "container.image.pullSecrets" {
        let names = reader.text(at).into_iter().flat_map(|list| list.text.split(',')).map(str::trim);
        reader.found.pull_secrets.extend(names.filter(|text| !text.is_empty()).map(|text| Field { at, text }));
    } else if key.starts_with("kerberos.") && key.ends_with("Secret.name") {
        reader.walk(&SECRET, at);
    }
}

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
]);

static APPLICATION: Shape = Fields(&[
    ("image", &MAIN_IMAGE),
    ("imagePullSecrets[]", &PULL_SECRET),
    ("volumes[]", &VOLUME),
    ("driver", &ROLE),
    ("executor", &ROLE),
    ("sparkConf", &SPARK_CONF),
]);

pub static OPERATOR: Operator = Operator {
    name: "Spark",
    kinds: &[
        &Kind::new(API, "SparkApplication", "sparkapplications", &Fields(&[("spec", &APPLICATION)])),
        &Kind::new(
            API,
            "ScheduledSparkApplication",
            "scheduledsparkapplications",
            &Fields(&[("spec.template", &APPLICATION)]),
        ),
    ],
    parts: &[("Spark application", &APPLICATION), ("Spark driver or executor", &ROLE)],
};
