//! Argo Workflows.

use deputy_json::Json;

use crate::commands::{Command, Word};
use crate::expansion::Value;
use crate::kind::{Kind, Operator};
use crate::labels::label_of;
use crate::leaves::*;
use crate::lent::leaves::{ADDRESS, CLOUD_IDENTITY};
use crate::model::{self, Field, Purpose, Reference, Slot, Template};
use crate::parts::*;
use crate::placeholders::Placeholders::Braces;
use crate::reader::Reader;
use crate::shape::Shape::{self, AnyCase, Container, Fields, Merged, Only, Pod, Shared};
use crate::shape::{Concerns, KeyCase, Merge, context, judged};

const API: (&str, &str) = ("argoproj.io", "v1alpha1");

/// The controller puts this label on each pod of a workflow.
pub const POD_LABEL: &str = "workflows.argoproj.io/workflow";

/// What a referenced template is read for.
pub const TEMPLATE_FIELDS: &[&str] = &["spec"];

/// The executor appends the JSON list in the file that this variable names to a container's args.
const ARGS_FILE: &str = "ARGO_CONTAINER_ARGS_FILE";

/// The volume with the token of `executor.serviceAccountName`, and the containers that mount it.
const EXECUTOR_TOKEN_VOLUME: &str = "exec-sa-token";
const TOKEN_SUFFIX: &str = ".service-account-token";
const EXECUTOR_CONTAINERS: [&str; 3] = ["init", "wait", "supervisor"];

static ARTIFACT_GC: Shape = Fields(&[("serviceAccountName", &HELPER_ACCOUNT), ("podMetadata", &POD_METADATA)]);

/// The author chooses the address that these credentials are sent to. A Pod shows the Secret, but not that.
static ARTIFACT_SECRETS: Shape = Fields(&[
    ("s3.accessKeySecret.name", &SENT_SECRET),
    ("s3.secretKeySecret.name", &SENT_SECRET),
    ("s3.sessionTokenSecret.name", &SENT_SECRET),
    ("s3.caSecret.name", &SENT_SECRET),
    ("s3.encryptionOptions.serverSideCustomerKeySecret.name", &SENT_SECRET),
    ("oss.accessKeySecret.name", &SENT_SECRET),
    ("oss.secretKeySecret.name", &SENT_SECRET),
    ("gcs.serviceAccountKeySecret.name", &SENT_SECRET),
    ("azure.accountKeySecret.name", &SENT_SECRET),
    ("git.usernameSecret.name", &SENT_SECRET),
    ("git.passwordSecret.name", &SENT_SECRET),
    ("git.sshPrivateKeySecret.name", &SENT_SECRET),
    ("artifactory.usernameSecret.name", &SENT_SECRET),
    ("artifactory.passwordSecret.name", &SENT_SECRET),
    ("hdfs.krbCCacheSecret.name", &SENT_SECRET),
    ("hdfs.krbKeytabSecret.name", &SENT_SECRET),
    ("http.auth.basicAuth.usernameSecret.name", &SENT_SECRET),
    ("http.auth.basicAuth.passwordSecret.name", &SENT_SECRET),
    ("http.auth.clientCert.clientCertSecret.name", &SENT_SECRET),
    ("http.auth.clientCert.clientKeySecret.name", &SENT_SECRET),
    ("http.auth.oauth2.clientIDSecret.name", &SENT_SECRET),
    ("http.auth.oauth2.clientSecretSecret.name", &SENT_SECRET),
    ("http.auth.oauth2.tokenURLSecret.name", &SENT_SECRET),
]);

/// The executor connects to these, and so does the Argo server when someone downloads the artifact.
static ARTIFACT_ADDRESSES: Shape = Fields(&[
    ("s3.endpoint", &ADDRESS),
    ("s3.roleARN", &CLOUD_IDENTITY),
    ("oss.endpoint", &ADDRESS),
    ("azure.endpoint", &ADDRESS),
    ("git.repo", &ADDRESS),
    ("artifactory.url", &ADDRESS),
    ("artifactory.repoURL", &ADDRESS),
    ("hdfs.addresses[]", &ADDRESS),
    ("http.url", &ADDRESS),
]);

static LOCATION: Shape =
    Fields(&[("", &Only(Concerns::SECRETS, &ARTIFACT_SECRETS)), ("", &Only(Concerns::LENT, &ARTIFACT_ADDRESSES))]);

static ARTIFACT: Shape = Fields(&[("", &LOCATION), ("artifactGC", &ARTIFACT_GC)]);

static EXECUTOR_ACCOUNT: Shape =
    judged(Concerns::ACCOUNTS, "ServiceAccount", |reader, value| reader.read_account(value, Purpose::Executor));

static MIRRORS_MOUNTS: Shape = context(Concerns::SECRETS, |reader, value| {
    let mirrors = reader.is_true(value);
    reader.in_container(|container| container.mirrors_mounts = mirrors);
});

static USER_CONTAINER: Shape = Fields(&[
    ("", &CONTAINER_FIELDS),
    ("mirrorVolumeMounts", &MIRRORS_MOUNTS),
    ("", &context(Concerns::CONTENT, |reader, _| reader.in_container(|container| container.slot = Slot::Named))),
]);

/// Whatever its name, patches know it as `main`. Defaults are for the templates of its own type.
fn make_main(reader: &mut Reader, field: &'static str) {
    reader.in_container(|container| (container.name, container.slot) = ("main", Slot::Field(field)));
}

static MAIN: Shape = Container(&Fields(&[
    ("", &CONTAINER_FIELDS),
    ("", &context(Concerns::CONTENT, |reader, _| make_main(reader, "container"))),
]));

static SCRIPT_MAIN: Shape = Container(&Fields(&[
    ("", &CONTAINER_FIELDS),
    ("source", &SCRIPT),
    ("", &context(Concerns::CONTENT, |reader, _| make_main(reader, "script"))),
]));

/// The executor is the main container, and patches land on it all the same.
static EXECUTOR_MAIN: Shape =
    Only(Concerns::COMMANDS, &Container(&context(Concerns::COMMANDS, |reader, _| make_main(reader, "executor"))));

/// The executor hands these to kubectl, which runs the commands that a kubeconfig names.
static KUBECTL_FLAG: Shape = judged(Concerns::COMMANDS, "script, if it is `--kubeconfig`", |reader, value| {
    if let Some(flag) = reader.text(value).filter(|flag| flag.text.starts_with("--kubeconfig")) {
        reader.add_shell_text(flag);
    }
});

static BASE_REFERENCE: Shape = context(Concerns::CONTENT, |reader, value| read_reference(reader, value, true));
static CALL_REFERENCE: Shape = context(Concerns::CONTENT, |reader, value| read_reference(reader, value, false));

fn read_reference<'a>(reader: &mut Reader<'a>, at: Json<'a>, is_base: bool) {
    reader.is(deputy_json::Type::Object, at);
    let is_cluster_scoped = at.get("clusterScope").is_some_and(|flag| reader.is_true(flag));
    let kind = if is_cluster_scoped { &CLUSTER_WORKFLOW_TEMPLATE } else { &WORKFLOW_TEMPLATE };
    let template = at.get("name").and_then(|name| reader.text(name)).map(|name| Template { kind, name, is_base });
    reader.add_reference(Reference { at, template });
    reader.in_scope(|scope| scope.has_base |= is_base);
}

static ARGUMENTS: Shape =
    Fields(&[("parameters", &PARAMETERS), ("artifacts", &SHARED_INPUT), ("artifacts[]", &ARTIFACT)]);

static LIFECYCLE_HOOK: Shape = Fields(&[("arguments", &ARGUMENTS), ("templateRef", &CALL_REFERENCE)]);

static STEP: Shape = Fields(&[
    ("", &LIFECYCLE_HOOK),
    ("hooks.*", &LIFECYCLE_HOOK),
    ("inline", &TEMPLATE),
    ("withItems", &PARAMETERS),
    ("withParam", &PARAMETERS),
    ("withSequence", &PARAMETERS),
]);

/// What a template and a whole spec can both say of their pods.
static POD_OPTIONS: Shape = Fields(&[
    ("volumes[]", &VOLUME),
    ("serviceAccountName", &ACCOUNT),
    ("executor.serviceAccountName", &EXECUTOR_ACCOUNT),
    ("automountServiceAccountToken", &AUTOMOUNTS_TOKEN),
    ("podSpecPatch", &POD_SPEC_PATCH),
    ("podResources", &HARMLESS),
]);

static APPLIES_MANIFEST: Shape =
    context(Concerns::ACCOUNTS, |reader, _| reader.in_scope(|scope| scope.acts_for_author = true));

static TEMPLATE: Shape = Pod(&Fields(&[
    ("container", &MAIN),
    ("script", &SCRIPT_MAIN),
    ("resource", &EXECUTOR_MAIN),
    ("resource", &APPLIES_MANIFEST),
    ("resource.flags[]", &KUBECTL_FLAG),
    ("data", &EXECUTOR_MAIN),
    ("containerSet.containers[]", &CONTAINER),
    ("containerSet.volumeMounts[].name", &MOUNT),
    ("containerSet.volumeMounts", &INPUT),
    ("initContainers[]", &Container(&Fields(&[("", &USER_CONTAINER), ("", &IS_INIT)]))),
    ("sidecars[]", &Container(&USER_CONTAINER)),
    ("", &POD_OPTIONS),
    ("metadata", &POD_METADATA),
    ("http.url", &ADDRESS),
    ("http.headers[].valueFrom.secretKeyRef.name", &SENT_SECRET),
    ("archiveLocation", &ARTIFACT),
    ("inputs.parameters", &PARAMETERS),
    ("inputs.artifacts", &INPUT),
    ("inputs.artifacts[]", &ARTIFACT),
    ("outputs.parameters", &PARAMETERS),
    ("outputs.artifacts[]", &ARTIFACT),
    ("data.source.artifactPaths", &ARTIFACT),
    ("resource.manifestFrom.artifact", &ARTIFACT),
    ("steps[][]", &AnyCase(KeyCase::Counts, &STEP)),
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

static CLAIM: Shape = context(Concerns::SECRETS, |reader, at| {
    reader.found.volumes.push((reader.here.scope, Field { at, text: at.text_at(&["metadata", "name"]) }));
});

static SPEC: Shape = Shared(&Fields(&[
    ("workflowTemplateRef", &BASE_REFERENCE),
    ("", &POD_OPTIONS),
    ("imagePullSecrets[].name", &PULL_SECRET),
    ("podMetadata", &POD_METADATA),
    ("arguments", &ARGUMENTS),
    ("volumeClaimTemplates[]", &CLAIM),
    ("artifactGC", &ARTIFACT_GC),
    // It is for the cleaner's pod alone.
    ("artifactGC.podSpecPatch", &Pod(&POD_SPEC_PATCH)),
    ("hooks.*", &LIFECYCLE_HOOK),
    ("executorPlugins[].spec.sidecar.container", &CONTAINER),
    ("executorPlugins[]", &PLUGIN_ACCOUNT),
    ("templateDefaults", &Merged(Merge::Defaults, &TEMPLATE)),
    ("templates[]", &TEMPLATE),
    ("shutdown", &HARMLESS),
    ("podPriorityClassName", &HARMLESS),
]));

static STORED: Shape = context(Concerns::CHANGES, |reader, value| reader.found.marks.stored.push(value));
static DESTINATION: Shape = context(Concerns::CHANGES, |reader, value| reader.found.marks.addresses.push(value));

/// Later steps get these artifacts, with their Secrets.
static OUTPUTS: Shape = Fields(&[("artifacts", &DESTINATION), ("artifacts[]", &ARTIFACT)]);

static COMPRESSED_NODES: Shape = context(Concerns::SECRETS.union(Concerns::ADDRESSES), |reader, value| {
    if reader.text(value).is_some() {
        reader.unresolved(value, "the nodes are compressed, and their artifacts can name Secrets");
    }
});

/// A Workflow has no status subresource, so its author can write it. The controller prefers what it finds there.
static STATUS: Shape = Fields(&[
    ("storedWorkflowTemplateSpec", &SPEC),
    ("storedWorkflowTemplateSpec", &STORED),
    ("storedTemplates.*", &TEMPLATE),
    ("storedTemplates", &STORED),
    ("artifactRepositoryRef.artifactRepository", &LOCATION),
    ("artifactRepositoryRef.artifactRepository", &DESTINATION),
    ("persistentVolumeClaims[]", &VOLUME),
    ("persistentVolumeClaims", &DESTINATION),
    ("outputs", &OUTPUTS),
    ("nodes.*.outputs", &OUTPUTS),
    ("compressedNodes", &COMPRESSED_NODES),
]);

/// Where a placeholder takes the outputs of a step, they are parameters, and so is all that makes them.
static FEEDBACK: Shape = context(Concerns::CHANGES, |reader, object| {
    static VALUES: Shape = Fields(&[("parameters", &PARAMETERS), ("result", &PARAMETERS), ("artifacts", &PARAMETERS)]);
    static ALL_OUTPUTS: Shape = Fields(&[
        ("status.outputs", &VALUES),
        ("status.nodes.*.outputs", &VALUES),
        ("status.compressedNodes", &PARAMETERS),
    ]);
    let marks = &mut reader.found.marks;
    let specs = object.get("spec").into_iter().chain(marks.stored.iter().copied());
    marks.has_feedback = specs.flat_map(Json::texts).any(|text| text.contains("{{") && text.contains("outputs"));
    marks.fills_in_metadata = true;
    if marks.has_feedback {
        reader.walk(&ALL_OUTPUTS, object);
    }
});

static ARGS_FILES: Shape = context(Concerns::COMMANDS, |reader, _| {
    for container in &mut reader.found.containers {
        let mut names = container.env().map(|(name, _)| name);
        let name = names.find(|name| name.text == ARGS_FILE || Braces.are_in(name.text));
        drop(names);
        container.args_file = name.filter(|_| container.list != model::List::Injected);
    }
});

/// What can be told only once all of a resource has been read.
static WHOLE: Shape = Fields(&[("", &FEEDBACK), ("", &ARGS_FILES)]);

/// A parameter that is a number makes the controller decode all of the resource with `encoding/json`.
static ROOT_SPEC: Shape = AnyCase(KeyCase::MayCount, &SPEC);

static WORKFLOW_SHAPE: Shape =
    Fields(&[("spec", &ROOT_SPEC), ("status", &AnyCase(KeyCase::MayCount, &STATUS)), ("", &WHOLE)]);

static CRON_SHAPE: Shape = Fields(&[
    (
        "spec",
        &AnyCase(
            KeyCase::MayCount,
            &Fields(&[("workflowSpec", &SPEC), ("schedules", &HARMLESS), ("timezone", &HARMLESS)]),
        ),
    ),
    ("", &WHOLE),
]);

static TEMPLATE_SHAPE: Shape = Fields(&[
    ("spec", &ROOT_SPEC),
    ("", &context(Concerns::COMMANDS, |reader, _| reader.found.lends_templates = true)),
    ("", &WHOLE),
]);

pub static WORKFLOW: Kind =
    Kind::new(API, "Workflow", "workflows", &WORKFLOW_SHAPE).labelling_pods(POD_LABEL).with(Braces);
pub static CRON_WORKFLOW: Kind = Kind::new(API, "CronWorkflow", "cronworkflows", &CRON_SHAPE)
    .labelling_pods(POD_LABEL)
    .making(&["argoproj.io/Workflow"])
    .with(Braces);
pub static WORKFLOW_TEMPLATE: Kind = Kind::new(API, "WorkflowTemplate", "workflowtemplates", &TEMPLATE_SHAPE)
    .labelling_pods(POD_LABEL)
    .making(&["argoproj.io/Workflow"])
    .with(Braces);
pub static CLUSTER_WORKFLOW_TEMPLATE: Kind =
    Kind::new(API, "ClusterWorkflowTemplate", "clusterworkflowtemplates", &TEMPLATE_SHAPE)
        .labelling_pods(POD_LABEL)
        .with(Braces)
        .cluster_scoped();

pub static OPERATOR: Operator =
    Operator::new("Argo Workflows", &[&WORKFLOW, &CRON_WORKFLOW, &WORKFLOW_TEMPLATE, &CLUSTER_WORKFLOW_TEMPLATE])
        .with_parts(&[
            ("Argo spec", &SPEC),
            ("Argo template", &TEMPLATE),
            ("Argo step", &STEP),
            ("Argo artifact", &ARTIFACT),
            ("Argo artifact location", &LOCATION),
        ]);

/// The fields that give a step's own code the executor's token, or put other code in the executor's place.
pub fn routes_to_executor_token<'a>(workload: &crate::Workload<'a>) -> Vec<Json<'a>> {
    let is_executor =
        |one: &model::Container| one.merge == Some(Merge::Patch) && EXECUTOR_CONTAINERS.contains(&one.name);
    let is_for_executor =
        |index: Option<usize>| index.and_then(|index| workload.containers.get(index)).is_some_and(is_executor);
    let mounts =
        workload.mounts.iter().filter(|one| one.volume == EXECUTOR_TOKEN_VOLUME && !is_for_executor(one.container));
    let has_code = |one: &&model::Container| {
        one.sets_words() || !(one.images.is_empty() && one.probes.is_empty() && one.hooks.is_empty())
    };
    let replaced = workload.containers.iter().filter(|one| is_executor(one)).filter(has_code).filter_map(|one| one.at);
    let is_token =
        |secret: &&model::Secret<'a>| secret.name.text.ends_with(TOKEN_SUFFIX) && workload.has_any(secret.read_by);
    let secrets = workload.secrets.iter().filter(is_token).map(|secret| secret.name.at);
    mounts.map(|mount| mount.at).chain(replaced).chain(secrets).chain(workload.fragment_shares_processes).collect()
}

/// In a Pod, the wrapper is looked through, to the command that it runs.
static WRAPPED_COMMANDS: Shape = context(Concerns::COMMANDS, |reader, _| {
    reader.found.containers.iter_mut().for_each(|container| container.launch = Some(unwrap));
});

/// The executor, the agent and its plugins get other accounts than the Pod's own as Secret volumes.
static TOKEN_ACCOUNTS: Shape = context(Concerns::ACCOUNTS, |reader, pod| {
    for volume in pod.items_at(&["spec", "volumes"]).filter(|_| label_of(pod, POD_LABEL).is_some()) {
        let purpose = match volume.text_at(&["name"]) {
            EXECUTOR_TOKEN_VOLUME => Purpose::Executor,
            name if name.starts_with("kube-api-access-") => Purpose::Helper,
            _ => continue,
        };
        if let Some(at) = volume.at(&["secret", "secretName"])
            && let Some(text) = at.as_str().and_then(|name| name.strip_suffix(TOKEN_SUFFIX))
        {
            reader.add_account(Field { at, text }, purpose);
        }
    }
});

/// What Argo does to the Pods that it makes.
pub(super) static IN_A_POD: Shape = Fields(&[("", &WRAPPED_COMMANDS), ("", &TOKEN_ACCOUNTS)]);

fn unwrap<'a>(container: &model::Container<'a>, command: &mut Command<'a>) {
    let wrapper = executor_prefix(&command.command);
    if wrapper == 0 {
        return;
    }
    command.command.drain(..wrapper);
    if let Some((name, _)) = container.env().find(|(name, _)| name.text == ARGS_FILE) {
        command.add_args_from(name, Value::Unknown);
    }
    if command.command.is_empty() {
        command.at = container.args.first().copied().unwrap_or(command.at);
        command.take_program_from_args();
    }
}

/// How many words of a Pod's command are the executor's wrapper, `argoexec emissary [log flags] --`.
fn executor_prefix(command: &[Word]) -> usize {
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
