//! KServe runs the JSON text of a container, or of a whole spec, through a Go template. That escapes nothing, so a
//! value with a quote in it closes its string and sets any field.

use deputy_json::Json;

use crate::commands::Command;
use crate::model::{Container, Field};
use crate::reader::Reader;
use crate::shape::{Concerns, Shape, context, judged};
use crate::shell;

/// What these put out is a Kubernetes name, a label's value, a number, the platform's own setting, or checked where it is written.
const SAFE_WORDS: [&str; 10] = [
    "or",
    "and",
    "ChildName",
    ".Name",
    ".Namespace",
    ".ObjectMeta.Name",
    ".ObjectMeta.Namespace",
    ".Spec.Model.Name",
    ".Annotations.modelFormat",
    ".ObjectMeta.Annotations.modelFormat",
];
const SAFE_STARTS: [&str; 5] =
    [".Labels.", ".ObjectMeta.Labels.", ".GlobalConfig.", ".Spec.Parallelism.", ".Spec.Prefill.Parallelism."];

/// Whether no action in a string can put out a quote, or leave out text beyond that string.
fn stays_in_its_string(text: &str) -> bool {
    let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-/".contains(&byte));
    let is_literal = |word: &str| word.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).is_some_and(is_plain);
    let is_safe = |word: &str| {
        let is_field = || SAFE_WORDS.contains(&word) || SAFE_STARTS.iter().any(|start| word.starts_with(start));
        is_literal(word) || (is_plain(word) && (word.bytes().all(|byte| byte.is_ascii_digit()) || is_field()))
    };
    let mut open_blocks = 0usize;
    let stays = |opened: &str| {
        let Some((action, _)) = opened.split_once("}}") else { return false };
        let mut words = action.trim_matches('-').split([' ', '(', ')']).filter(|word| !word.is_empty()).peekable();
        match words.peek().copied() {
            Some("if") => open_blocks += 1,
            Some("else" | "end") if open_blocks == 0 => return false,
            Some("end") => open_blocks -= 1,
            // These functions put out a number, and JSON that is escaped already.
            Some("else" | "shutdownTimeout" | "kvTransferConfig") => {}
            _ => return words.all(is_safe),
        }
        words.all(|word| is_plain(word) || is_literal(word))
    };
    text.split("{{").skip(1).all(stays) && open_blocks == 0
}

fn read_templated<'a>(reader: &mut Reader<'a>, value: Json<'a>, may_stand_in: fn(&str) -> bool) {
    for at in value.descendants() {
        if let Some(text) = at.as_str().filter(|text| text.contains("{{"))
            && !(stays_in_its_string(text) && may_stand_in(at.key()))
            && reader.takes_entry(at)
        {
            reader.unresolved(at, "KServe runs it through a Go template, which can set any field");
        }
    }
}

/// Where its names are left open, the kind's placeholders say so.
pub static SPEC: Shape = context(Concerns::CONTENT, |reader, spec| read_templated(reader, spec, |_| true));

/// It comes right after its container.
pub static CONTAINER: Shape = context(Concerns::CONTENT.difference(Concerns::ACCOUNTS), |reader, value| {
    read_templated(reader, value, |key| !matches!(key, "name" | "image" | "storageUri"));
    reader.in_container(|container| container.launch = Some(mark));
});

fn mark<'a>(_: &Container<'a>, command: &mut Command<'a>) {
    command.is_templated = true;
}

/// A value that KServe's own templates take in.
pub static INPUT: Shape = context(Concerns::CONTENT, |reader, value| {
    if value.as_str().is_some_and(|text| text.contains(['"', '\\'])) {
        reader.unresolved(value, "KServe's Go templates take it in unescaped, so it can set any field");
    }
});

/// KServe's own configs paste it into a line for bash.
pub static MODEL_NAME: Shape = judged(Concerns::COMMANDS, "script, if it has shell syntax", |reader, value| {
    if let Some(name) = reader.text(value).filter(|name| shell::has_syntax(name.text)) {
        reader.add_shell_text(name);
    }
});

/// KServe's own configs give these of the container `main` to bash's `eval`, unless it has a command of its own.
pub static EVALUATED: Shape =
    judged(Concerns::COMMANDS, "script, if `main`'s args have shell syntax", |reader, container| {
        if container.text_at(&["name"]) != "main" || container.items_at(&["command"]).next().is_some() {
            return;
        }
        let is_more_args = |entry: &Json| entry.text_at(&["name"]) == "VLLM_ADDITIONAL_ARGS";
        let in_env = container.items_at(&["env"]).filter(is_more_args).map(|entry| entry.get("value").unwrap_or(entry));
        for at in container.items_at(&["args"]).chain(in_env) {
            let is_fetched = at.get("valueFrom").is_some();
            let text = at.as_str().unwrap_or_default();
            if is_fetched || shell::has_syntax(text.trim_ascii_end()) {
                return reader.add_shell_text(Field { at, text });
            }
        }
    });
