//! Flux. It applies a source as the ServiceAccount that a resource names, or else as itself.

use deputy_json::Json;

use crate::kind::{Kind, Operator};
use crate::leaves::{ACCOUNT, HARMLESS, HELPER_ACCOUNT};
use crate::lent::leaves::{ADDRESS, AMBIENT, AMBIENT_CREDENTIALS, NAMESPACE, OBJECT_REFERENCE, RELATIVE_FILE};
use crate::parts::SECRET_REFERENCE;
use crate::reader::Reader;
use crate::shape::Shape::{self, Fields, Ignored, Only};
use crate::shape::{Concerns, judged};
use crate::taught::UNTYPED;

const SOURCE: (&str, &str) = ("source.toolkit.fluxcd.io", "v1");
const NOTIFICATION: (&str, &str) = ("notification.toolkit.fluxcd.io", "v1beta3");
const IMAGE: (&str, &str) = ("image.toolkit.fluxcd.io", "v1");

/// A kubeconfig in a Secret brings credentials of its own.
const ACCOUNT_FIELDS: &[&str] = &["spec.serviceAccountName", "spec.kubeConfig.secretRef.name"];

static SECRET_OR_CONFIG_MAP: Shape = judged(Concerns::SECRETS, "Secret, if that is its kind", |reader, reference| {
    if reference.text_at(&["kind"]) == "Secret" {
        reader.walk(&SECRET_REFERENCE, reference);
    }
});

static VALUES_SOURCE: Shape = Fields(&[("", &SECRET_OR_CONFIG_MAP), ("name", &Ignored)]);

/// What a Kustomization and a HelmRelease have in common.
static APPLYING: Shape = Fields(&[
    ("serviceAccountName", &ACCOUNT),
    ("kubeConfig.secretRef", &SECRET_REFERENCE),
    // The ConfigMap names a cluster, and may have the controller log in there as itself.
    ("kubeConfig.configMapRef", &AMBIENT),
    ("targetNamespace", &NAMESPACE),
    ("suspend", &HARMLESS),
    ("interval", &HARMLESS),
    // It only waits for these.
    ("dependsOn", &Ignored),
]);

static KUSTOMIZATION: Shape = Fields(&[
    ("", &APPLYING),
    ("sourceRef", &OBJECT_REFERENCE),
    ("path", &RELATIVE_FILE),
    ("decryption.secretRef", &SECRET_REFERENCE),
    ("decryption.serviceAccountName", &HELPER_ACCOUNT),
    ("postBuild.substituteFrom[]", &VALUES_SOURCE),
    // These change or pick among what it applies, which is judged when it is applied.
    ("images", &Ignored),
    ("healthChecks", &Ignored),
    ("patches", &Ignored),
    ("ignore", &Ignored),
]);

static CHART: Shape = Fields(&[("sourceRef", &OBJECT_REFERENCE), ("verify.secretRef", &SECRET_REFERENCE)]);

static HELM_RELEASE: Shape = Fields(&[
    ("", &APPLYING),
    ("chart.spec", &CHART),
    ("chartRef", &OBJECT_REFERENCE),
    ("storageNamespace", &NAMESPACE),
    ("valuesFrom[]", &VALUES_SOURCE),
    ("values", &Only(Concerns::CONTENT.union(Concerns::CHANGES), &UNTYPED)),
    ("postRenderers", &Ignored),
    ("driftDetection", &Ignored),
]);

fn note_cloud_login<'a>(reader: &mut Reader<'a>, spec: Json<'a>) {
    let logs_in = matches!(spec.text_at(&["provider"]), "aws" | "azure" | "gcp")
        || matches!(spec.text_at(&["type"]), "azuredevops" | "azureeventhub" | "googlepubsub");
    if logs_in {
        reader.note_ambient_unless(spec, &["secretRef.name", "serviceAccountName"]);
    }
}

/// How a controller gets at a repository, a bucket or a receiver of notifications.
static CLIENT: Shape = Fields(&[
    ("secretRef", &SECRET_REFERENCE),
    ("certSecretRef", &SECRET_REFERENCE),
    ("proxySecretRef", &SECRET_REFERENCE),
    ("serviceAccountName", &HELPER_ACCOUNT),
    ("", &judged(Concerns::IDENTITIES, AMBIENT_CREDENTIALS, note_cloud_login)),
    ("suspend", &HARMLESS),
    ("interval", &HARMLESS),
]);

static REPOSITORY: Shape = Fields(&[
    ("url", &ADDRESS),
    ("", &CLIENT),
    ("verify.secretRef", &SECRET_REFERENCE),
    ("verify.trustedRootSecretRef", &SECRET_REFERENCE),
]);

static BUCKET: Shape = Fields(&[
    ("endpoint", &ADDRESS),
    ("", &CLIENT),
    ("sts.endpoint", &ADDRESS),
    ("sts.secretRef", &SECRET_REFERENCE),
    ("sts.certSecretRef", &SECRET_REFERENCE),
]);

/// For Google's Pub/Sub, the field holds a project.
static PROVIDER_ADDRESS: Shape = judged(Concerns::ADDRESSES, "address, in `address`", |reader, spec| {
    if let Some(address) = spec.get("address").filter(|_| spec.text_at(&["type"]) != "googlepubsub") {
        reader.walk(&ADDRESS, address);
    }
});

static PROVIDER: Shape = Fields(&[("", &PROVIDER_ADDRESS), ("address", &Ignored), ("proxy", &ADDRESS), ("", &CLIENT)]);

static RECEIVER: Shape = Fields(&[
    ("resources[]", &OBJECT_REFERENCE),
    ("secretRef", &SECRET_REFERENCE),
    ("oidcProviders[].issuerURL", &ADDRESS),
]);

static IMAGE_UPDATES: Shape =
    Fields(&[("sourceRef", &OBJECT_REFERENCE), ("git.commit.signingKey.secretRef", &SECRET_REFERENCE)]);

pub static OPERATOR: Operator = Operator::new(
    "Flux",
    &[
        &Kind::without_pods(
            ("kustomize.toolkit.fluxcd.io", "v1"),
            "Kustomization",
            "kustomizations",
            &Fields(&[("spec", &KUSTOMIZATION)]),
        )
        .acting_as_itself_unless(ACCOUNT_FIELDS),
        &Kind::without_pods(
            ("helm.toolkit.fluxcd.io", "v2"),
            "HelmRelease",
            "helmreleases",
            &Fields(&[("spec", &HELM_RELEASE)]),
        )
        .acting_as_itself_unless(ACCOUNT_FIELDS)
        .making(&["source.toolkit.fluxcd.io/HelmChart"]),
        &Kind::without_pods(SOURCE, "GitRepository", "gitrepositories", &Fields(&[("spec", &REPOSITORY)])),
        &Kind::without_pods(SOURCE, "OCIRepository", "ocirepositories", &Fields(&[("spec", &REPOSITORY)])),
        &Kind::without_pods(SOURCE, "HelmRepository", "helmrepositories", &Fields(&[("spec", &REPOSITORY)])),
        &Kind::without_pods(SOURCE, "Bucket", "buckets", &Fields(&[("spec", &BUCKET)])),
        &Kind::without_pods(
            SOURCE,
            "HelmChart",
            "helmcharts",
            &Fields(&[("spec.verify.secretRef", &SECRET_REFERENCE)]),
        ),
        &Kind::without_pods(NOTIFICATION, "Provider", "providers", &Fields(&[("spec", &PROVIDER)])),
        &Kind::without_pods(NOTIFICATION, "Alert", "alerts", &Fields(&[("spec.eventSources[]", &OBJECT_REFERENCE)])),
        &Kind::without_pods((NOTIFICATION.0, "v1"), "Receiver", "receivers", &Fields(&[("spec", &RECEIVER)])),
        // It lists the image's tags, and runs none.
        &Kind::without_pods(
            IMAGE,
            "ImageRepository",
            "imagerepositories",
            &Fields(&[("spec.image", &ADDRESS), ("spec", &CLIENT)]),
        ),
        &Kind::without_pods(
            IMAGE,
            "ImagePolicy",
            "imagepolicies",
            &Fields(&[("spec.imageRepositoryRef", &OBJECT_REFERENCE)]),
        ),
        &Kind::without_pods(
            IMAGE,
            "ImageUpdateAutomation",
            "imageupdateautomations",
            &Fields(&[("spec", &IMAGE_UPDATES)]),
        ),
    ],
)
.with_parts(&[("Flux client", &CLIENT)]);
