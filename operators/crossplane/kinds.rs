//! Crossplane. It runs any package, and a provider acts with the credentials that a ProviderConfig points at.

use deputy_json::Json;

use crate::additions::Extensible;
use crate::kind::{Kind, Operator};
use crate::leaves::{IMAGE, PULL_SECRET, SECRET};
use crate::lent::leaves::{ADDRESS, AMBIENT_CREDENTIALS, CLOUD_IDENTITY, FILE, NAMESPACE, SHARED_OBJECT};
use crate::parts::{POD_TEMPLATE, SECRET_REFERENCE};
use crate::reader::Reader;
use crate::shape::Shape::{self, Added, Container, Fields, Ignored, Only, Placed};
use crate::shape::{Concerns, Crossing, judged};

const PACKAGES: (&str, &str) = ("pkg.crossplane.io", "v1");
const PACKAGE_SETTINGS: (&str, &str) = ("pkg.crossplane.io", "v1beta1");
const EXTENSIONS: (&str, &str) = ("apiextensions.crossplane.io", "v1");
const OPERATIONS: (&str, &str) = ("ops.crossplane.io", "v1alpha1");

static ANY_SECRET: Shape = Placed(Crossing::Always, &SECRET_REFERENCE);

/// The API server fills in `default`.
static RUNTIME: Shape = judged(Concerns::REFERENCES, SHARED_OBJECT, |reader, name| {
    if name.as_str() != Some("default") {
        reader.read_shared(name, "DeploymentRuntimeConfig");
    }
});

static PACKAGE_SPEC: Shape = Fields(&[
    ("package", &Container(&IMAGE)),
    ("image", &Container(&IMAGE)),
    ("packagePullSecrets[].name", &PULL_SECRET),
    ("runtimeConfigRef.name", &RUNTIME),
    ("tlsClientSecretName", &SECRET),
    ("tlsServerSecretName", &SECRET),
]);

static PACKAGE: Shape = Fields(&[("spec", &PACKAGE_SPEC)]);

static RUNTIME_CONFIG: Shape = Fields(&[
    ("spec.deploymentTemplate.spec.template", &POD_TEMPLATE),
    ("spec.serviceAccountTemplate", &Only(Concerns::IDENTITIES, &Added(Extensible::ServiceAccount))),
]);

/// Any package can be pulled from under this prefix, in place of its own.
static REWRITTEN_PREFIX: Shape = judged(Concerns::IMAGES, "unresolved image", |reader, prefix| {
    reader.unresolved(prefix, "it changes the images of other packages");
});

static IMAGE_CONFIG: Shape = Fields(&[
    ("spec.rewriteImage.prefix", &REWRITTEN_PREFIX),
    ("spec.registry.authentication.pullSecretRef.name", &PULL_SECRET),
    ("spec.runtime.configRef.name", &RUNTIME),
    ("spec.verification.cosign.authorities[].key.secretRef", &SECRET_REFERENCE),
]);

static PIPELINE: Shape = Fields(&[
    ("pipeline[].credentials[].secretRef", &ANY_SECRET),
    ("pipeline[].requirements.requiredResources[].namespace", &NAMESPACE),
    ("writeConnectionSecretsToNamespace", &NAMESPACE),
]);

static COMPOSITION: Shape = Fields(&[("spec", &PIPELINE)]);
static REPEATED_OPERATION: Shape =
    Fields(&[("spec.operationTemplate.spec", &PIPELINE), ("spec.watch.namespace", &NAMESPACE)]);

/// Each source but these is something that the provider's Pod holds. A file is judged as a file.
fn note_own_credentials<'a>(reader: &mut Reader<'a>, source: Json<'a>) {
    if reader.text(source).is_some_and(|source| !matches!(source.text, "Secret" | "None" | "Filesystem")) {
        reader.found.lent.ambient.push(source);
    }
}

static CREDENTIALS: Shape = Fields(&[
    ("source", &judged(Concerns::IDENTITIES, AMBIENT_CREDENTIALS, note_own_credentials)),
    ("secretRef", &ANY_SECRET),
    ("fs.path", &FILE),
    ("env", &Ignored),
]);

/// The fields of all the providers below.
static PROVIDER_CONFIG_SPEC: Shape = Fields(&[
    ("credentials", &CREDENTIALS),
    ("identity", &CREDENTIALS),
    ("credentials.webIdentity.roleARN", &CLOUD_IDENTITY),
    ("credentials.webIdentity.tokenConfig.secretRef", &ANY_SECRET),
    ("credentials.webIdentity.tokenConfig.fs.path", &FILE),
    ("credentials.upbound.webIdentity.roleARN", &CLOUD_IDENTITY),
    ("credentials.upbound.federation.serviceAccount", &CLOUD_IDENTITY),
    ("credentials.impersonateServiceAccount.name", &CLOUD_IDENTITY),
    ("assumeRoleChain[].roleARN", &CLOUD_IDENTITY),
    ("endpoint.url.static", &ADDRESS),
    ("endpoint.url.dynamic.host", &ADDRESS),
    ("clientID", &CLOUD_IDENTITY),
    ("msiEndpoint", &ADDRESS),
    ("oidcTokenFilePath", &FILE),
]);

static PROVIDER_CONFIG: Shape = Fields(&[("spec", &PROVIDER_CONFIG_SPEC)]);

const fn package(name: &'static str, plural: &'static str) -> Kind {
    Kind::new(PACKAGES, name, plural, &PACKAGE).in_any_version().cluster_scoped()
}

const fn provider_config(group: &'static str, version: &'static str) -> Kind {
    Kind::without_pods((group, version), "ProviderConfig", "providerconfigs", &PROVIDER_CONFIG)
}

const fn cluster_provider_config(group: &'static str, version: &'static str) -> Kind {
    Kind::without_pods((group, version), "ClusterProviderConfig", "clusterproviderconfigs", &PROVIDER_CONFIG)
        .cluster_scoped()
}

pub static OPERATOR: Operator = Operator::new(
    "Crossplane",
    &[
        &package("Provider", "providers"),
        &package("ProviderRevision", "providerrevisions"),
        &package("Function", "functions"),
        &package("FunctionRevision", "functionrevisions"),
        &package("Configuration", "configurations"),
        &package("ConfigurationRevision", "configurationrevisions"),
        &Kind::new(PACKAGE_SETTINGS, "DeploymentRuntimeConfig", "deploymentruntimeconfigs", &RUNTIME_CONFIG)
            .in_any_version()
            .cluster_scoped(),
        &Kind::without_pods(PACKAGE_SETTINGS, "ImageConfig", "imageconfigs", &IMAGE_CONFIG).cluster_scoped(),
        &Kind::without_pods(EXTENSIONS, "Composition", "compositions", &COMPOSITION).cluster_scoped(),
        &Kind::without_pods(EXTENSIONS, "CompositionRevision", "compositionrevisions", &COMPOSITION).cluster_scoped(),
        &Kind::without_pods(OPERATIONS, "Operation", "operations", &COMPOSITION).cluster_scoped(),
        &Kind::without_pods(OPERATIONS, "CronOperation", "cronoperations", &REPEATED_OPERATION).cluster_scoped(),
        &Kind::without_pods(OPERATIONS, "WatchOperation", "watchoperations", &REPEATED_OPERATION).cluster_scoped(),
        &provider_config("aws.upbound.io", "v1beta1").cluster_scoped(),
        &provider_config("aws.m.upbound.io", "v1beta1"),
        &cluster_provider_config("aws.m.upbound.io", "v1beta1"),
        &provider_config("azure.upbound.io", "v1beta1").cluster_scoped(),
        &provider_config("azure.m.upbound.io", "v1beta1"),
        &cluster_provider_config("azure.m.upbound.io", "v1beta1"),
        &provider_config("gcp.upbound.io", "v1beta1").cluster_scoped(),
        &provider_config("gcp.m.upbound.io", "v1beta1"),
        &cluster_provider_config("gcp.m.upbound.io", "v1beta1"),
        &provider_config("helm.crossplane.io", "v1beta1").cluster_scoped(),
        &provider_config("helm.m.crossplane.io", "v1beta1"),
        &cluster_provider_config("helm.m.crossplane.io", "v1beta1"),
        &provider_config("kubernetes.crossplane.io", "v1alpha1").cluster_scoped(),
        &provider_config("kubernetes.m.crossplane.io", "v1alpha1"),
        &cluster_provider_config("kubernetes.m.crossplane.io", "v1alpha1"),
    ],
)
.with_parts(&[
    ("Crossplane package", &PACKAGE_SPEC),
    ("Crossplane pipeline", &PIPELINE),
    ("ProviderConfig", &PROVIDER_CONFIG_SPEC),
    ("ProviderConfig credentials", &CREDENTIALS),
]);
