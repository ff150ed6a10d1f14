//! KubeRay.

use deputy_json::{Json, Type};

use crate::commands::Command;
use crate::kind::{Kind, Operator};
use crate::leaves::{HARMLESS, REFERENCE, SCRIPT, SECRET, SENT_SECRET, SHARED_INPUT};
use crate::lent::leaves::ADDRESS;
use crate::model::{self, Field, List};
use crate::parts::{CONTAINER, CONTAINER_FIELDS, POD_TEMPLATE};
use crate::reader::Reader;
use crate::shape::Shape::{self, Container, Fields, Merged, Only};
use crate::shape::{Concerns, Merge, context, judged};
use crate::shell;

const API: (&str, &str) = ("ray.io", "v1");
const KEEPS_COMMAND: &str = "ray.io/overwrite-container-cmd";
const SHELL_TEXT: &str = "script, if it has shell syntax";

fn read_shell_map<'a>(reader: &mut Reader<'a>, map: Json<'a>, has_syntax: fn(&str) -> bool) {
    reader.is(Type::Object, map);
    for (name, at) in map.members() {
        let value = at.as_str().unwrap_or_default();
        if (has_syntax(name) || has_syntax(value)) && reader.takes_entry(at) {
            reader.add_shell_text(Field { at, text: reader.scratch.keep_text(format!("--{name}={value}")) });
        }
    }
}

fn read_shell_text<'a>(reader: &mut Reader<'a>, value: Json<'a>, has_syntax: fn(&str) -> bool) {
    if let Some(text) = reader.text(value).filter(|one| has_syntax(one.text)) {
        reader.add_shell_text(text);
    }
}

/// The operator pastes these into a shell line: unquoted, or between double quotes.
static UNQUOTED_MAP: Shape =
    judged(Concerns::COMMANDS, SHELL_TEXT, |reader, map| read_shell_map(reader, map, shell::has_syntax));
static UNQUOTED: Shape =
    judged(Concerns::COMMANDS, SHELL_TEXT, |reader, text| read_shell_text(reader, text, shell::has_syntax));
static QUOTED_MAP: Shape =
    judged(Concerns::COMMANDS, SHELL_TEXT, |reader, map| read_shell_map(reader, map, shell::has_syntax_in_quotes));
static QUOTED: Shape =
    judged(Concerns::COMMANDS, SHELL_TEXT, |reader, text| read_shell_text(reader, text, shell::has_syntax_in_quotes));

/// The first container's words are joined into a line for `bash -c`, unless they start Ray or an annotation keeps them.
static JOINED_COMMAND: Shape = context(Concerns::COMMANDS, |reader, template| {
    let first = template.items_at(&["spec", "containers"]).next().map(Json::span);
    let own = reader.found.containers.iter_mut().rev().take_while(|one| one.scope + 1 == reader.found.scopes.len());
    if let Some(container) = own.filter(|one| one.list == List::Containers && one.at.map(Json::span) == first).last()
        && !container.written_words().iter().flatten().any(|word| word.text.contains("ray start"))
        && !keeps_command(template)
    {
        container.launch = Some(shell::join);
    }
});

fn keeps_command(object: Json) -> bool {
    object.text_at(&["metadata", "annotations", KEEPS_COMMAND]).eq_ignore_ascii_case("true")
}

/// The annotation on a cluster, or on the job or service that makes it, counts for all groups.
static KEPT_COMMANDS: Shape = context(Concerns::COMMANDS, |reader, object| {
    if keeps_command(object) {
        reader.found.containers.iter_mut().filter(|one| one.merge.is_none()).for_each(|one| one.launch = None);
    }
});

static GROUP: Shape = Fields(&[
    ("template", &POD_TEMPLATE),
    ("template", &JOINED_COMMAND),
    ("rayStartParams", &UNQUOTED_MAP),
    ("labels", &UNQUOTED_MAP),
    ("resources", &UNQUOTED_MAP),
    ("rayStartParams", &SHARED_INPUT),
    ("labels", &SHARED_INPUT),
    ("numOfHosts", &HARMLESS),
]);

/// It joins a group's pod: it can mount that pod's volumes, and takes its image unless it has one.
static ADDED_CONTAINER: Shape = Merged(Merge::Defaults, &CONTAINER);

/// Its own command is `bash -c`, so args alone are a script.
static AUTOSCALER: Shape = Merged(
    Merge::Defaults,
    &Container(&Fields(&[
        ("", &CONTAINER_FIELDS),
        ("", &context(Concerns::COMMANDS, |reader, _| reader.in_container(|one| one.launch = Some(run_args_in_shell)))),
    ])),
);

fn run_args_in_shell<'a>(_: &model::Container<'a>, command: &mut Command<'a>) {
    if command.command.is_empty() {
        command.scripts.extend(command.args.drain(..).map(|word| word.written));
    }
}

static METADATA_KEYS: Shape =
    context(Concerns::CHANGES, |reader, _| reader.found.marks.metadata_keys = &[KEEPS_COMMAND]);

static CLUSTER: Shape = Fields(&[
    ("headGroupSpec", &GROUP),
    ("workerGroupSpecs[]", &GROUP),
    ("autoscalerOptions", &AUTOSCALER),
    ("", &METADATA_KEYS),
    ("historyServerOptions.collectorOptions", &ADDED_CONTAINER),
    ("headGroupSpec.ingressOptions.tls[].secretName", &SENT_SECRET),
    ("authOptions.secretName", &SECRET),
    ("gcsFaultToleranceOptions.redisAddress", &ADDRESS),
    ("gcsFaultToleranceOptions.redisUsername.valueFrom.secretKeyRef.name", &SECRET),
    ("gcsFaultToleranceOptions.redisPassword.valueFrom.secretKeyRef.name", &SECRET),
]);

/// The runtime environment installs and fetches code, so it counts as a script too.
static ENTRYPOINT: Shape =
    Merged(Merge::Defaults, &Container(&Fields(&[("entrypoint", &SCRIPT), ("runtimeEnvYAML", &SCRIPT)])));

static JOB: Shape = Fields(&[
    ("rayClusterSpec", &CLUSTER),
    ("clusterSelector.*", &REFERENCE),
    ("submitterPodTemplate", &POD_TEMPLATE),
    ("", &Only(Concerns::COMMANDS, &ENTRYPOINT)),
    ("jobId", &UNQUOTED),
    ("entrypointResources", &QUOTED),
    ("metadata", &QUOTED_MAP),
    ("metadata", &SHARED_INPUT),
]);

pub static OPERATOR: Operator = Operator::new(
    "Ray",
    &[
        &Kind::new(API, "RayCluster", "rayclusters", &Fields(&[("spec", &CLUSTER), ("", &KEPT_COMMANDS)])),
        &Kind::new(API, "RayJob", "rayjobs", &Fields(&[("spec", &JOB), ("", &KEPT_COMMANDS)]))
            .making(&["ray.io/RayCluster", "batch/Job"]),
        &Kind::new(API, "RayCronJob", "raycronjobs", &Fields(&[("spec.jobTemplate", &JOB)])).making(&["ray.io/RayJob"]),
        &Kind::new(
            API,
            "RayService",
            "rayservices",
            &Fields(&[("spec.rayClusterConfig", &CLUSTER), ("", &KEPT_COMMANDS)]),
        )
        .making(&["ray.io/RayCluster"]),
    ],
)
.with_parts(&[("Ray cluster", &CLUSTER), ("Ray job", &JOB)]);
