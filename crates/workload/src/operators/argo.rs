//! Argo Workflows.

use deputy_json::Json;

use super::Operator;
use crate::commands::Word;
use crate::kind::Kind;
use crate::kind::Placeholders::Braces;
use crate::leaves::*;
use crate::model::{Field, Purpose, Reference, Template};
use crate::parts::*;
use crate::reader::Reader;
use crate::shape::Shape::{self, Container, Fields, Merged, Only, Patch, Pod, ReadBy, Shared};
use crate::shape::{Concerns, Merge, context, judged};
use crate::who::Who;

const API: (&str, &str) = ("argoproj.io", "v1alpha1");

/// The controller puts this label on each pod of a workflow.
pub const POD_LABEL: &str = "workflows.argoproj.io/workflow";

/// What a referenced template is read for.
pub const TEMPLATE_FIELDS: &[&str] = &["spec"];

static POD_PATCH: Shape = Patch(&POD_SPEC);

static ARTIFACT_GC: Shape = Fields(&[("serviceAccountName", &HELPER_ACCOUNT), ("podMetadata", &POD_METADATA)]);

/// The author chooses the address that these credentials are sent to.
static ARTIFACT_SECRETS: Shape = Fields(&[
    ("s3.accessKeySecret.name", &SECRET),
    ("s3.secretKeySecret.name", &SECRET),
    ("s3.sessionTokenSecret.name", &SECRET),
    ("s3.caSecret.name", &SECRET),
    ("s3.encryptionOptions.serverSideCustomerKeySecret.name", &SECRET),
    ("oss.accessKeySecret.name", &SECRET),
    ("oss.secretKeySecret.name", &SECRET),
    ("gcs.serviceAccountKeySecret.name", &SECRET),
    ("azure.accountKeySecret.name", &SECRET),
    ("git.usernameSecret.name", &SECRET),
    ("git.passwordSecret.name", &SECRET),
    ("git.sshPrivateKeySecret.name", &SECRET),
    ("artifactory.usernameSecret.name", &SECRET),
    ("artifactory.passwordSecret.name", &SECRET),
    ("hdfs.krbCCacheSecret.name", &SECRET),
    ("hdfs.krbKeytabSecret.name", &SECRET),
    ("http.auth.basicAuth.usernameSecret.name", &SECRET),
    ("http.auth.basicAuth.passwordSecret.name", &SECRET),
    ("http.auth.clientCert.clientCertSecret.name", &SECRET),
    ("http.auth.clientCert.clientKeySecret.name", &SECRET),
    ("http.auth.oauth2.clientIDSecret.name", &SECRET),
    ("http.auth.oauth2.clientSecretSecret.name", &SECRET),
    ("http.auth.oauth2.tokenURLSecret.name", &SECRET),
]);

static ARTIFACT: Shape =
    Fields(&[("", &Only(Concerns::SECRETS, &ReadBy(Who::Outside, &ARTIFACT_SECRETS))), ("artifactGC", &ARTIFACT_GC)]);

static EXECUTOR_ACCOUNT: Shape =
    judged(Concerns::ACCOUNTS, "ServiceAccount", |reader, value| reader.read_account(value, Purpose::Executor));

static MIRRORS_MOUNTS: Shape = context(Concerns::SECRETS, |reader, value| {
    let mirrors = reader.is_true(value);
    reader.in_container(|container| container.mirrors_mounts = mirrors);
});

static USER_CONTAINER: Shape = Container(&Fields(&[("", &CONTAINER_FIELDS), ("mirrorVolumeMounts", &MIRRORS_MOUNTS)]));

static BASE_REFERENCE: Shape = context(Concerns::CONTENT, |reader, value| read_reference(reader, value, true));
static CALL_REFERENCE: Shape = context(Concerns::CONTENT, |reader, value| read_reference(reader, value, false));

fn read_reference<'a>(reader: &mut Reader<'a>, at: Json<'a>, is_base: bool) {
    reader.is(deputy_json::Type::Object, at);
    let is_cluster_scoped = at.get("clusterScope").is_some_and(|flag| reader.is_true(flag));
    let kind = if is_cluster_scoped { &CLUSTER_WORKFLOW_TEMPLATE } else { &WORKFLOW_TEMPLATE };
    let template = at.get("name").and_then(|name| reader.text(name)).map(|name| Template { kind, name, is_base });
    reader.found.references.push(Reference { at, template });
}

static LIFECYCLE_HOOK: Shape = Fields(&[("arguments.artifacts[]", &ARTIFACT), ("templateRef", &CALL_REFERENCE)]);

static STEP: Shape = Fields(&[("", &LIFECYCLE_HOOK), ("hooks.*", &LIFECYCLE_HOOK), ("inline", &TEMPLATE)]);

/// What a template and a whole spec can both say of their pods.
static POD_OPTIONS: Shape = Fields(&[
    ("volumes[]", &VOLUME),
    ("serviceAccountName", &ACCOUNT),
    ("executor.serviceAccountName", &EXECUTOR_ACCOUNT),
    ("automountServiceAccountToken", &AUTOMOUNTS_TOKEN),
    ("podSpecPatch", &POD_PATCH),
]);

static TEMPLATE: Shape = Pod(&Fields(&[
    ("container", &CONTAINER),
    ("script", &Container(&Fields(&[("", &CONTAINER_FIELDS), ("source", &SCRIPT)]))),
    ("containerSet.containers[]", &CONTAINER),
    ("containerSet.volumeMounts[].name", &MOUNT),
    ("initContainers[]", &USER_CONTAINER),
    ("sidecars[]", &USER_CONTAINER),
    ("", &POD_OPTIONS),
    ("metadata", &POD_METADATA),
    ("http.headers[].valueFrom.secretKeyRef.name", &Only(Concerns::SECRETS, &ReadBy(Who::Outside, &SECRET))),
    ("archiveLocation", &ARTIFACT),
    ("inputs.artifacts[]", &ARTIFACT),
    ("outputs.artifacts[]", &ARTIFACT),
    ("data.source.artifactPaths", &ARTIFACT),
    ("resource.manifestFrom.artifact", &ARTIFACT),
    ("steps[][]", &STEP),
    ("dag.tasks[]", &STEP),
]));

/// A plugin that asks for a token gets that of the account named after it.
static PLUGIN_ACCOUNT: Shape =
    judged(Concerns::ACCOUNTS, "ServiceAccount `<name>-executor-plugin`", |reader, plugin| {
        if let Some(at) = plugin.at(&["spec", "sidecar", "automountServiceAccountToken"])
            && reader.is_true(at)
        {
            let text = reader.scratch.keep_text(format!("{}-executor-plugin", plugin.text_at(&["metadata", "name"])));
            reader.add_account(Field { at, text }, Purpose::Helper);
        }
    });

static SPEC: Shape = Shared(&Fields(&[
    ("workflowTemplateRef", &BASE_REFERENCE),
    ("", &POD_OPTIONS),
    ("imagePullSecrets[].name", &PULL_SECRET),
    ("podMetadata", &POD_METADATA),
    ("arguments.parameters", &PARAMETERS),
    ("arguments.artifacts[]", &ARTIFACT),
    ("artifactGC", &ARTIFACT_GC),
    ("artifactGC.podSpecPatch", &POD_PATCH),
    ("hooks.*", &LIFECYCLE_HOOK),
    ("executorPlugins[].spec.sidecar.container", &CONTAINER),
    ("executorPlugins[]", &PLUGIN_ACCOUNT),
    ("templateDefaults", &Merged(Merge::Defaults, &TEMPLATE)),
    ("templates[]", &TEMPLATE),
]));

/// A Workflow has no status subresource, and the controller prefers what is stored there. So its author can write it.
static WORKFLOW_SHAPE: Shape =
    Fields(&[("spec", &SPEC), ("status.storedWorkflowTemplateSpec", &SPEC), ("status.storedTemplates.*", &TEMPLATE)]);

static TEMPLATE_SHAPE: Shape = Fields(&[("spec", &SPEC)]);

pub static WORKFLOW: Kind = Kind::new(API, "Workflow", "workflows", &WORKFLOW_SHAPE).with(Braces);
pub static CRON_WORKFLOW: Kind =
    Kind::new(API, "CronWorkflow", "cronworkflows", &Fields(&[("spec.workflowSpec", &SPEC)])).with(Braces);
pub static WORKFLOW_TEMPLATE: Kind =
    Kind::new(API, "WorkflowTemplate", "workflowtemplates", &TEMPLATE_SHAPE).with(Braces);
pub static CLUSTER_WORKFLOW_TEMPLATE: Kind =
    Kind::new(API, "ClusterWorkflowTemplate", "clusterworkflowtemplates", &TEMPLATE_SHAPE)
        .with(Braces)
        .cluster_scoped();

pub static OPERATOR: Operator = Operator {
    name: "Argo Workflows",
    kinds: &[&WORKFLOW, &CRON_WORKFLOW, &WORKFLOW_TEMPLATE, &CLUSTER_WORKFLOW_TEMPLATE],
    parts: &[("Argo spec", &SPEC), ("Argo template", &TEMPLATE), ("Argo step", &STEP), ("Argo artifact", &ARTIFACT)],
};

/// How many words of a Pod's command are the executor's wrapper, `argoexec emissary [log flags] --`.
pub(crate) fn executor_prefix(command: &[Word]) -> usize {
    let mut words = command.iter().map(|word| word.written.text);
    let is_executor = |program| matches!(program, "argoexec" | "/var/run/argo/argoexec" | "/argo-bin/bin/argoexec");
    if !words.next().is_some_and(is_executor) || words.next() != Some("emissary") {
        return 0;
    }
    while let Some(word) = words.next() {
        let (flag, value) = word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
        match flag {
            "--" if value.is_none() => return command.len() - words.len(),
            "--loglevel" | "--log-format" | "--gloglevel" if value.or_else(|| words.next()).is_some() => {}
            _ => break,
        }
    }
    0
}
