//! What a resource's containers are told to run.

use std::cell::{Cell, LazyCell};

use deputy_json::Json;

use crate::expansion::{self, Environment, MAX_EXPANDED_BYTES, Value};
use crate::merging::{Line, TOO_MANY_LANDINGS};
use crate::model::{Container, Field, Workload};

/// The words that patches and defaults repeat in other containers, with a few bytes more for each.
const MAX_MERGED_BYTES: usize = 2 << 20;
const MAX_WORDS: usize = 100_000;
const TOO_MANY_WORDS: &str = "its commands have more than the limit of 100000 words";
const TOO_MANY_BYTES: &str = "its commands pass the limit of 2097152 bytes once patches and defaults are merged";

/// One process: a container's own, or a probe's or a hook's.
pub struct Command<'a> {
    /// The container whose images it runs under: a fragment, if one gives a part of it.
    pub container: usize,
    /// The container that those parts land on.
    pub runs_in: usize,
    /// The first of its fields.
    pub at: Json<'a>,
    /// Empty for the image's own entrypoint.
    pub command: Vec<Word<'a>>,
    pub args: Vec<Word<'a>>,
    pub scripts: Vec<Field<'a>>,
    /// A referenced template may give the command, or the args.
    pub unseen_command: bool,
    pub unseen_args: bool,
    /// A Go template fills in names and numbers, from a word's first `{{` on.
    pub(crate) is_templated: bool,
    /// A wrapper hides where the command ends and the args start. All words are in `command`.
    pub is_joined: bool,
}

pub struct Word<'a> {
    /// Messages show this, since the value may hold what is in env.
    pub written: Field<'a>,
    pub value: Value<'a>,
}

impl<'a> Command<'a> {
    fn empty(container: usize, at: Json<'a>) -> Self {
        Self {
            container,
            runs_in: container,
            at,
            command: Vec::new(),
            args: Vec::new(),
            scripts: Vec::new(),
            unseen_command: false,
            unseen_args: false,
            is_templated: false,
            is_joined: false,
        }
    }

    pub fn words(&self) -> impl Iterator<Item = &Word<'a>> + Clone {
        self.command.iter().chain(&self.args)
    }

    /// The start of a word that a template goes on from, if one does.
    pub fn start_of_templated<'t>(&self, word: &'t str) -> Option<&'t str> {
        word.split_once("{{").filter(|_| self.is_templated).map(|(start, _)| start.trim_end())
    }

    /// For where no entrypoint comes before the args.
    pub(crate) fn take_program_from_args(&mut self) {
        if self.command.is_empty() && !self.args.is_empty() {
            self.command.push(self.args.remove(0));
        }
    }

    pub(crate) fn add_args_from(&mut self, env_name: Field<'a>, value: Value<'a>) {
        self.args.push(Word { written: Field { text: "(more from a file)", ..env_name }, value });
    }

    /// Equal for two commands only if they run the same.
    pub fn fingerprint(&self) -> String {
        let mut fingerprint = String::new();
        let mut add = |mark: char, text: &str| {
            fingerprint.push(mark);
            let _ = deputy_json::write_string(&mut fingerprint, text);
        };
        for (mark, words) in [('c', &self.command), ('a', &self.args)] {
            for word in words {
                match &word.value {
                    Value::Known(value) => add(mark, value),
                    _ => add(mark.to_ascii_uppercase(), word.written.text),
                }
            }
        }
        self.scripts.iter().for_each(|script| add('s', script.text));
        fingerprint
    }
}

impl<'a> Workload<'a> {
    /// Those of `merged_commands`, or none if there are too many.
    pub fn commands(&self) -> Vec<Command<'a>> {
        self.merged_commands().unwrap_or_default()
    }

    /// Those of `commands_in`, for pods whose namespace isn't known.
    pub fn merged_commands(&self) -> Result<Vec<Command<'a>>, &'static str> {
        self.commands_in("")
    }

    /// In the order of their containers. A container that runs its image as it is has none. The error names a limit.
    pub fn commands_in(&self, namespace: &'a str) -> Result<Vec<Command<'a>>, &'static str> {
        let mut lines = self.lines().ok_or(TOO_MANY_LANDINGS)?.into_iter().peekable();
        let (bytes_left, mut merged_bytes, mut word_count) = (Cell::new(MAX_EXPANDED_BYTES), 0, 0);
        let merges_env =
            self.containers.iter().any(|one| one.merge.is_some() && (one.has_env_from || !one.env.is_empty()));
        let mut commands = Vec::new();
        for (index, container) in self.containers.iter().enumerate() {
            let is_merged = merges_env || container.merge.is_some() || self.is_uncertain;
            let env =
                LazyCell::new(|| Environment::of(container, is_merged, self.placeholders, namespace, &bytes_left));
            let literal = |text| expansion::literal(text, self.placeholders);
            let expanded = |text: &'a str| if text.contains('$') { env.expand(text) } else { literal(text) };
            while let Some(line) = lines.next_if(|line| line.runs_in == index) {
                let Some(command) = self.command_of(line, container, &expanded) else { continue };
                if commands.last().is_some_and(|last: &Command| last.runs_in == index) || command.container != index {
                    merged_bytes += command.words().map(|word| word.written.text.len() + 32).sum::<usize>();
                }
                if merged_bytes > MAX_MERGED_BYTES {
                    return Err(TOO_MANY_BYTES);
                }
                word_count += command.command.len() + command.args.len();
                if word_count > MAX_WORDS {
                    return Err(TOO_MANY_WORDS);
                }
                commands.push(command);
            }
            let exec = |at, value: &dyn Fn(&'a str) -> Value<'a>| Command {
                command: words(&[at], value),
                ..Command::empty(index, at)
            };
            commands.extend(container.probes.iter().map(|&at| exec(at, &expanded)));
            commands.extend(container.hooks.iter().map(|&at| exec(at, &literal)));
        }
        Ok(commands)
    }

    fn command_of(
        &self,
        line: Line,
        container: &Container<'a>,
        value: &dyn Fn(&'a str) -> Value<'a>,
    ) -> Option<Command<'a>> {
        let source = |index: Option<usize>| self.containers.get(index?);
        let program = source(line.command).and_then(|source| source.command);
        let args = source(line.args).map_or(&[][..], |source| &source.args);
        let scripts = source(line.script).map_or(Vec::new(), |source| source.scripts.clone());
        let args_file = source(line.args_file).and_then(|source| source.args_file);
        let first_field =
            program.or(args.first().copied()).or(scripts.first().or(args_file.as_ref()).map(|one| one.at));
        let mut command = Command {
            container: line.sources().find(|&source| source != line.runs_in).unwrap_or(line.runs_in),
            command: words(program.as_slice(), value),
            args: words(args, value),
            scripts,
            unseen_command: line.unseen_command,
            unseen_args: line.unseen_args,
            ..Command::empty(line.runs_in, first_field.or(container.at)?)
        };
        if let Some(name) = args_file {
            let is_filled_in = self.placeholders.are_in(name.text);
            command.add_args_from(name, if is_filled_in { Value::Placeholder } else { Value::Unknown });
        }
        container.launch.into_iter().for_each(|launch| launch(container, &mut command));
        let has_parts = command.words().next().is_some() || !command.scripts.is_empty();
        (has_parts || command.unseen_command || command.unseen_args).then_some(command)
    }
}

/// The words of some lists. A string in place of a list is one word, and each entry of a map is `--key=value`.
fn words<'a>(lists: &[Json<'a>], value: &dyn Fn(&'a str) -> Value<'a>) -> Vec<Word<'a>> {
    let mut words = Vec::new();
    for &list in lists {
        for at in list.items().chain(list.as_str().and(Some(list))) {
            words.push(match at.scalar() {
                Some(text) => Word { written: Field { at, text }, value: value(text) },
                None => Word { written: Field { at, text: "(no text)" }, value: Value::Unknown },
            });
        }
        for (key, at) in list.written_members() {
            let value = match (value(key), at.scalar().map(value)) {
                (Value::Known(key), Some(Value::Known(text))) => {
                    Value::Known(["--", key.trim_start_matches('-'), "=", &text].concat().into())
                }
                _ => Value::Unknown,
            };
            words.push(Word { written: Field { at, text: key }, value });
        }
    }
    words
}
