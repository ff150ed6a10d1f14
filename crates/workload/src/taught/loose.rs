//! Structures that are only like Kubernetes' own.

use deputy_json::Type;

use crate::leaves::{self, COMMAND_OR_WORD, ENV_MAP, IMAGE, MOUNT, RESTART_POLICY};
use crate::model::Field;
use crate::parts::{self, ENV_FROM, PROBES_AND_HOOKS};
use crate::shape::Shape::{Container, Either, Fields};
use crate::shape::{Concerns, Shape, container_image, judged};

/// A string is one word, and each entry of a map is a flag.
static OTHER_ARGS: Shape = judged(Concerns::COMMANDS, "args", |reader, value| {
    let has_words = match value.type_of() {
        Type::Object => value.written_members().filter(|(_, flag)| reader.takes_entry(*flag)).count() > 0,
        _ => reader.text(value).is_some(),
    };
    reader.in_container(|container| container.args.extend(has_words.then_some(value)));
});

pub(super) static ARGS: Shape = Either(Type::List, &leaves::ARGS, &OTHER_ARGS);

pub(super) static ENV: Shape = Either(Type::Object, &ENV_MAP, &parts::ENV);

pub(super) static CONTAINER: Shape = Container(&CONTAINER_FIELDS);

pub(super) static CONTAINER_FIELDS: Shape = Fields(&[
    ("image", &IMAGE),
    ("command", &COMMAND_OR_WORD),
    ("args", &ARGS),
    ("", &PROBES_AND_HOOKS),
    ("env", &ENV),
    ("envFrom", &ENV_FROM),
    ("volumeMounts[].name", &MOUNT),
    ("restartPolicy", &RESTART_POLICY),
]);

pub(super) static IMAGE_URL: Shape = container_image("image", |reader, value| {
    let Some(Field { at, text }) = reader.text(value) else { return };
    if let ("docker" | "oci" | "", text) = text.split_once("://").unwrap_or(("", text)) {
        reader.add_container_of(Field { at, text });
    }
});
