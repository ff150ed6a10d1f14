//! KEDA. It polls a trigger's address with whatever credentials an authentication gathers, its own included.

use deputy_json::Json;

use crate::kind::{Kind, Operator};
use crate::leaves::{ACCOUNT, HARMLESS};
use crate::lent::leaves::{ADDRESS, AMBIENT_CREDENTIALS, CLOUD_IDENTITY, FILE, RELATIVE_FILE, SHARED_REFERENCE};
use crate::parts::{POD_TEMPLATE, SECRET_REFERENCE};
use crate::reader::Reader;
use crate::shape::Shape::{self, Fields, Ignored};
use crate::shape::{Concerns, judged};

const API: (&str, &str) = ("keda.sh", "v1alpha1");
const EVENTING: (&str, &str) = ("eventing.keda.sh", "v1alpha1");

/// Each scaler has keys of its own, and no schema lists them.
fn is_address_key(key: &str) -> bool {
    const ENDS: [&str; 7] = ["URL", "Url", "Address", "Addresses", "Endpoint", "Servers", "Host"];
    const WHOLE: [&str; 8] = ["address", "addresses", "endpoint", "endpoints", "host", "hosts", "server", "url"];
    WHOLE.contains(&key) || ENDS.iter().any(|end| key.ends_with(end))
}

static TRIGGER_ADDRESSES: Shape = judged(Concerns::ADDRESSES, "the addresses among its keys", |reader, metadata| {
    for (key, value) in metadata.written_members() {
        if reader.takes_entry(value) && is_address_key(key) && !value.is_null() {
            reader.walk(&ADDRESS, value);
        }
    }
});

static IDENTITY_OWNER: Shape = judged(Concerns::IDENTITIES, AMBIENT_CREDENTIALS, |reader, owner| {
    if owner.as_str() == Some("operator") {
        reader.found.lent.ambient.push(owner);
    }
});

static TRIGGER: Shape = Fields(&[
    ("authenticationRef", &SHARED_REFERENCE),
    ("metadata", &TRIGGER_ADDRESSES),
    ("metadata.identityOwner", &IDENTITY_OWNER),
]);

/// With `aws-eks`, or with `workload` as the owner, the role is that of the scaled workload's account.
fn note_pod_identity<'a>(reader: &mut Reader<'a>, identity: Json<'a>) {
    let provider = identity.text_at(&["provider"]);
    let is_workloads =
        provider == "aws-eks" || (provider == "aws" && identity.text_at(&["identityOwner"]) == "workload");
    match provider {
        _ if is_workloads => {}
        "" | "none" => {}
        "aws" => reader.note_ambient_unless(identity, &["roleArn"]),
        "azure-workload" => reader.note_ambient_unless(identity, &["identityId"]),
        _ => reader.found.lent.ambient.push(identity),
    }
}

static POD_IDENTITY: Shape = Fields(&[
    ("", &judged(Concerns::IDENTITIES, AMBIENT_CREDENTIALS, note_pod_identity)),
    ("roleArn", &CLOUD_IDENTITY),
    ("identityId", &CLOUD_IDENTITY),
    ("identityAuthorityHost", &ADDRESS),
    ("identityTenantId", &Ignored),
]);

/// With no credential, KEDA logs in with its own token.
static VAULT_LOGIN: Shape = judged(Concerns::IDENTITIES, AMBIENT_CREDENTIALS, |reader, vault| {
    if vault.text_at(&["authentication"]) == "kubernetes" {
        reader.note_ambient_unless(vault, &["credential.serviceAccountName"]);
    }
});

static FROM_SECRET: Shape = Fields(&[("valueFrom.secretKeyRef", &SECRET_REFERENCE)]);

static AUTHENTICATION_SPEC: Shape = Fields(&[
    ("secretTargetRef[]", &SECRET_REFERENCE),
    ("boundServiceAccountToken[].serviceAccountName", &ACCOUNT),
    ("filePath", &RELATIVE_FILE),
    ("podIdentity", &POD_IDENTITY),
    ("hashiCorpVault", &VAULT_LOGIN),
    ("hashiCorpVault.address", &ADDRESS),
    // Despite its name, it is the path of a token in KEDA's Pod (GHSA-c4p6-qg4m-9jmr).
    ("hashiCorpVault.credential.serviceAccount", &FILE),
    ("hashiCorpVault.credential.serviceAccountName", &ACCOUNT),
    ("awsSecretManager.podIdentity", &POD_IDENTITY),
    ("awsSecretManager.credentials.accessKey", &FROM_SECRET),
    ("awsSecretManager.credentials.accessSecretKey", &FROM_SECRET),
    ("awsSecretManager.credentials.accessToken", &FROM_SECRET),
    ("azureKeyVault.vaultUri", &ADDRESS),
    ("azureKeyVault.cloud.activeDirectoryEndpoint", &ADDRESS),
    ("azureKeyVault.cloud.keyVaultResourceURL", &ADDRESS),
    ("azureKeyVault.podIdentity", &POD_IDENTITY),
    ("azureKeyVault.credentials.clientId", &Ignored),
    ("azureKeyVault.credentials.clientSecret", &FROM_SECRET),
    ("gcpSecretManager.podIdentity", &POD_IDENTITY),
    ("gcpSecretManager.credentials.clientSecret", &FROM_SECRET),
    ("oauth2.tokenUrl", &ADDRESS),
    ("oauth2.clientSecret", &FROM_SECRET),
    ("env", &Ignored),
]);

static AUTHENTICATION: Shape = Fields(&[("spec", &AUTHENTICATION_SPEC)]);

static SCALING: Shape =
    Fields(&[("spec.triggers[]", &TRIGGER), ("spec.minReplicaCount", &HARMLESS), ("spec.maxReplicaCount", &HARMLESS)]);

static SCALED_JOB: Shape = Fields(&[("", &SCALING), ("spec.jobTargetRef.template", &POD_TEMPLATE)]);

static EVENT_SOURCE: Shape = Fields(&[
    ("spec.authenticationRef", &SHARED_REFERENCE),
    ("spec.destination.http.uri", &ADDRESS),
    ("spec.destination.azureEventGridTopic.endpoint", &ADDRESS),
]);

pub static OPERATOR: Operator = Operator::new(
    "KEDA",
    &[
        &Kind::without_pods(API, "ScaledObject", "scaledobjects", &SCALING),
        &Kind::new(API, "ScaledJob", "scaledjobs", &SCALED_JOB).in_any_version().making(&["batch/Job"]),
        &Kind::without_pods(API, "TriggerAuthentication", "triggerauthentications", &AUTHENTICATION),
        &Kind::without_pods(API, "ClusterTriggerAuthentication", "clustertriggerauthentications", &AUTHENTICATION)
            .cluster_scoped(),
        &Kind::without_pods(EVENTING, "CloudEventSource", "cloudeventsources", &EVENT_SOURCE),
        &Kind::without_pods(EVENTING, "ClusterCloudEventSource", "clustercloudeventsources", &EVENT_SOURCE)
            .cluster_scoped(),
    ],
)
.with_parts(&[("KEDA authentication", &AUTHENTICATION_SPEC), ("KEDA pod identity", &POD_IDENTITY)]);
