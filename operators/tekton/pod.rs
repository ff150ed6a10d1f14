//! What a step was told to run, from the Pod that Tekton's controller makes of it.

use crate::commands::{Command, Word};
use crate::expansion::Value;
use crate::model::{List, Workload};

const WRAPPER: &str = "/tekton/bin/entrypoint";
const SCRIPTS: &str = "/tekton/scripts/";
/// The controller starts the names of authors' containers with `step-` or `sidecar-`.
const OWN_CONTAINERS: [&str; 3] = ["prepare", "place-scripts", "working-dir-initializer"];

/// `None` for the controller's own containers, and for a step that runs its image as it is. Anyone can write a Pod that
/// looks like this and runs something else, so it holds only for the controller's.
pub fn as_written<'a>(pod: &Workload<'a>, mut command: Command<'a>) -> Option<Command<'a>> {
    let container = pod.containers.get(command.runs_in)?;
    if container.list == List::Init && OWN_CONTAINERS.contains(&container.name) {
        return None;
    }
    let is = |word: &Word, text: &str| word.written.text == text;
    if matches!(&command.command[..], [program] if is(program, WRAPPER))
        && let Some(flags) = command.args.iter().position(|word| is(word, "--"))
    {
        let has_program =
            flags.checked_sub(2).and_then(|at| command.args.get(at)).is_some_and(|flag| is(flag, "-entrypoint"));
        command.command = command.args.drain(..=flags).skip(flags.saturating_sub(1)).take(has_program.into()).collect();
        command.at = container.args.first().copied().unwrap_or(command.at);
        command.is_joined = has_program;
    }
    if let [program] = &command.command[..]
        && program.written.text.starts_with(SCRIPTS)
    {
        command.scripts.push(program.written);
        (command.command, command.is_joined) = (Vec::new(), false);
    }
    if command.is_joined {
        command.command.append(&mut command.args);
    }
    // The wrapper fills in earlier steps' results when the step starts.
    for word in command.command.iter_mut().chain(&mut command.args) {
        if matches!(&word.value, Value::Known(text) if text.contains("$(steps.")) {
            word.value = Value::Placeholder;
        }
    }
    (command.words().next().is_some() || !command.scripts.is_empty()).then_some(command)
}
