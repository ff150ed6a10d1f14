//! Argo CD. It applies an Application's source with its own rights, as far as the Application's project lets it.

use deputy_json::Json;

use crate::kind::{Kind, Operator};
use crate::leaves::SENT_SECRET;
use crate::lent::leaves::{ADDRESS, CLOUD_IDENTITY, NAMESPACE, RELATIVE_FILE, SHARED_OBJECT, ambient_unless};
use crate::model::Field;
use crate::reader::Reader;
use crate::shape::Shape::{self, Fields, Ignored};
use crate::shape::{Concerns, context, judged};

const API: (&str, &str) = ("argoproj.io", "v1alpha1");
const THIS_CLUSTER: [&str; 2] = ["in-cluster", "https://kubernetes.default.svc"];
const EMBEDDED_KIND: &str = "embedded kind";

static PROJECT: Shape =
    judged(Concerns::REFERENCES, SHARED_OBJECT, |reader, name| reader.read_shared(name, "AppProject"));

/// Argo CD holds the credentials of each other cluster, and finds them by a name or an address.
static CLUSTER: Shape = judged(Concerns::REFERENCES, SHARED_OBJECT, |reader, name| {
    if !name.as_str().is_some_and(|name| THIS_CLUSTER.contains(&name.trim_end_matches('/'))) {
        reader.read_shared(name, "Cluster");
    }
});

/// A path may go up, since Argo CD keeps it inside the repository.
static VALUES_FILE: Shape = judged(Concerns::ADDRESSES, "address, if it is a URL", |reader, file| {
    if file.as_str().is_some_and(|text| text.contains("://")) {
        reader.walk(&ADDRESS, file);
    }
});

static SOURCE: Shape = Fields(&[
    ("repoURL", &ADDRESS),
    ("path", &RELATIVE_FILE),
    ("helm.valueFiles[]", &VALUES_FILE),
    ("helm.fileParameters[].path", &VALUES_FILE),
    // The rest shapes what is applied, which is judged when it is applied.
    ("", &Ignored),
]);

/// The controller writes these labels onto the destination, Pod Security's among them.
static NAMESPACE_METADATA: Shape = judged(Concerns::REFERENCES, EMBEDDED_KIND, |reader, at| {
    if !at.members().is_empty() {
        reader.add_embedded_kind("", Field { at, text: "Namespace" });
    }
});

static APPLICATION_SPEC: Shape = Fields(&[
    ("project", &PROJECT),
    ("destination.name", &CLUSTER),
    ("destination.server", &CLUSTER),
    ("destination.namespace", &NAMESPACE),
    ("source", &SOURCE),
    ("sources[]", &SOURCE),
    ("sourceHydrator.drySource", &SOURCE),
    ("sourceHydrator.syncSource", &SOURCE),
    ("syncPolicy.managedNamespaceMetadata", &NAMESPACE_METADATA),
    ("ignoreDifferences", &Ignored),
]);

static MANIFEST: Shape = judged(Concerns::REFERENCES, EMBEDDED_KIND, |reader, value| {
    let Some(text) = reader.text(value) else { return };
    for manifest in reader.open_manifests(text) {
        reader.add_embedded(manifest);
    }
});

/// Whoever may write an Application may start a sync from another source than its own.
static APPLICATION: Shape = Fields(&[
    ("spec", &APPLICATION_SPEC),
    ("operation.sync.source", &SOURCE),
    ("operation.sync.sources[]", &SOURCE),
    ("operation.sync.manifests[]", &MANIFEST),
    ("operation.sync.resources", &Ignored),
]);

static FORGE: Shape = Fields(&[
    ("api", &ADDRESS),
    ("appSecretName", &SENT_SECRET),
    ("tokenRef.secretName", &SENT_SECRET),
    ("accessTokenRef.secretName", &SENT_SECRET),
    ("appPasswordRef.secretName", &SENT_SECRET),
    ("basicAuth.passwordRef.secretName", &SENT_SECRET),
    ("bearerToken.tokenRef.secretName", &SENT_SECRET),
    ("repo", &Ignored),
]);

static FORGES: Shape = Fields(&[
    ("azuredevops", &FORGE),
    ("azureDevOps", &FORGE),
    ("bitbucket", &FORGE),
    ("bitbucketServer", &FORGE),
    ("gitea", &FORGE),
    ("github", &FORGE),
    ("gitlab", &FORGE),
    ("awsCodeCommit.role", &CLOUD_IDENTITY),
    ("awsCodeCommit", &ambient_unless!("role")),
]);

static TEMPLATED: Shape = Fields(&[("template.spec", &APPLICATION_SPEC)]);

static GENERATOR: Shape = Fields(&[
    ("clusterDecisionResource", &TEMPLATED),
    ("clusters", &TEMPLATED),
    ("git", &TEMPLATED),
    ("git.repoURL", &ADDRESS),
    ("git.files[].path", &RELATIVE_FILE),
    ("list", &TEMPLATED),
    ("matrix", &TEMPLATED),
    ("matrix.generators[]", &GENERATOR),
    ("merge", &TEMPLATED),
    ("merge.generators[]", &GENERATOR),
    ("plugin", &TEMPLATED),
    ("pullRequest", &TEMPLATED),
    ("pullRequest", &FORGES),
    ("scmProvider", &TEMPLATED),
    ("scmProvider", &FORGES),
]);

static TEMPLATE_PATCH: Shape = context(Concerns::REFERENCES.union(Concerns::ADDRESSES), |reader, patch| {
    if reader.text(patch).is_some() {
        reader.unresolved(patch, "it is a template that can change any field of the Applications");
    }
});

static APPLICATION_SET: Shape =
    Fields(&[("spec", &TEMPLATED), ("spec.generators[]", &GENERATOR), ("spec.templatePatch", &TEMPLATE_PATCH)]);

fn read_whitelisted_kind<'a>(reader: &mut Reader<'a>, entry: Json<'a>) {
    if let Some(kind) = entry.get("kind").and_then(|kind| reader.text(kind)) {
        reader.add_embedded_kind(entry.text_at(&["group"]), kind);
    }
}

/// Whoever writes a project gives its Applications all that it lists.
static APP_PROJECT: Shape = Fields(&[
    ("spec.destinations[].name", &CLUSTER),
    ("spec.destinations[].server", &CLUSTER),
    ("spec.destinations[].namespace", &NAMESPACE),
    ("spec.sourceNamespaces[]", &NAMESPACE),
    ("spec.clusterResourceWhitelist[]", &judged(Concerns::REFERENCES, EMBEDDED_KIND, read_whitelisted_kind)),
    // The rest only narrows those.
    ("spec", &Ignored),
]);

pub static OPERATOR: Operator = Operator::new(
    "Argo CD",
    &[
        &Kind::without_pods(API, "Application", "applications", &APPLICATION),
        &Kind::without_pods(API, "ApplicationSet", "applicationsets", &APPLICATION_SET)
            .making(&["argoproj.io/Application"]),
        &Kind::without_pods(API, "AppProject", "appprojects", &APP_PROJECT),
    ],
)
.with_parts(&[
    ("Argo CD application", &APPLICATION_SPEC),
    ("Argo CD source", &SOURCE),
    ("Argo CD generator", &GENERATOR),
    ("Argo CD forge", &FORGE),
]);
