//! The messages. They show words as they are written: what `$(VAR)` expands to is an env value.

use deputy_core::{Violation, quoted};
use deputy_json::Json;
use deputy_patterns::Glob;
use deputy_workload::{Command, Field, Word};

const USE_ANOTHER: &str =
    "Remove it to run the image's own entrypoint, use an allowed command, or ask the platform team to allow this one";

const ASK_TO_LIST: &str = "Remove it, or ask the platform team to list it";

/// A shell can make several words of one that is written.
fn written(words: &[Word]) -> String {
    let firsts =
        words.chunk_by(|one, next| one.written.at.place() == next.written.at.place()).filter_map(<[Word]>::first);
    firsts.map(|word| word.written.text).collect::<Vec<_>>().join(" ")
}

/// `command "sh -c" with args "env" and a script`
fn describe(command: &Command) -> String {
    let listed =
        |noun: &str, words: &[Word]| (!words.is_empty()).then(|| format!("{noun} {}", quoted(&written(words))));
    let script = (!command.scripts.is_empty()).then(|| "an inline script".into());
    let parts = [listed("command", &command.command), listed("args", &command.args), script];
    let described = parts.into_iter().flatten().collect::<Vec<_>>().join(" with ");
    if described.is_empty() {
        "what is left of a command".into()
    } else if command.command.is_empty() && !command.args.is_empty() && !command.unseen_command {
        format!("the default command with {described}")
    } else {
        described
    }
}

fn refused<'a>(command: &Command<'a>, reason: &str) -> Violation<'a> {
    let what = describe(command);
    let line = [written(&command.command), written(&command.args)].join(" ");
    Violation::of("command-not-allowed", command.at, format!("{what} {reason}"), USE_ANOTHER)
        .with_value(line.trim_ascii().to_owned())
        .worded_as(what)
}

pub fn unlisted<'a>(command: &Command<'a>) -> Violation<'a> {
    refused(
        command,
        if command.scripts.is_empty() { "is not on the allowlist" } else { "matches no rule with script: true" },
    )
}

pub fn wrong_image<'a>(command: &Command<'a>, image: Option<Field>) -> Violation<'a> {
    match image {
        Some(image) => refused(command, &format!("is not allowed in the image {}", quoted(image.text))),
        None => refused(command, "is allowed only in certain images, and would run in any pod that is selected"),
    }
}

pub fn unknown_image<'a>(command: &Command<'a>) -> Violation<'a> {
    let cause = "it is allowed only in certain images, and its own is a placeholder or in a referenced template";
    Violation::unresolved(command.at, &describe(command), cause)
}

pub fn undecided<'a>(command: &Command<'a>) -> Violation<'a> {
    let cause = match command.unseen_command || command.unseen_args {
        true => "the rest of it is in a referenced template, or a patch's directive or a key's case leaves it open",
        false => "the operator fills in a word later",
    };
    Violation::unresolved(command.at, &describe(command), cause)
}

pub fn swapped_image(image: Field) -> Violation {
    let cause = "it runs the commands of a referenced template, which may be allowed only in other images";
    Violation::unresolved(image.at, &format!("image {}", quoted(image.text)), cause)
}

pub fn denied_word<'a>(word: &Word<'a>, value: &str, pattern: &Glob) -> Violation<'a> {
    let verb = if value == word.written.text { "matches" } else { "expands to a match of" };
    let problem = format!("{} {verb} the denied pattern {}", quoted(word.written.text), quoted(pattern.as_str()));
    Violation::of("word-denied", word.written.at, problem, "Remove the word").with_value(word.written.text)
}

pub fn unknown_word<'a>(word: &Word<'a>) -> Violation<'a> {
    Violation::unresolved(
        word.written.at,
        &quoted(word.written.text),
        "its value is not in the resource, so it could be a denied word",
    )
}

pub fn denied_env<'a>(name: Field<'a>) -> Violation<'a> {
    Violation::of("env-denied", name.at, format!("the env name {} is denied", quoted(name.text)), "Remove the entry")
        .with_value(name.text)
}

pub fn unlisted_flag<'a>(Word { written, .. }: &Word<'a>) -> Violation<'a> {
    let problem = format!("the flag in {} is not in allowFlags", quoted(written.text));
    Violation::of("flag-not-allowed", written.at, problem, ASK_TO_LIST).with_value(written.text)
}

pub fn unknown_flag<'a>(Word { written, .. }: &Word<'a>) -> Violation<'a> {
    Violation::unresolved(
        written.at,
        &quoted(written.text),
        "its value is not in the resource, so it could be any flag",
    )
}

pub fn unlisted_env(name: Field) -> Violation {
    let problem = format!("the env name {} is not in allowEnv", quoted(name.text));
    Violation::of("env-not-allowed", name.at, problem, ASK_TO_LIST).with_value(name.text)
}

pub fn unseen_env(at: Json) -> Violation {
    Violation::unresolved(at, "what it sets", "its names are not in the resource, and only listed ones are allowed")
}
