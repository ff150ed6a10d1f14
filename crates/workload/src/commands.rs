//! What a resource's containers are told to run.

use std::cell::{Cell, LazyCell};

use deputy_json::Json;

use crate::expansion::{self, Environment, MAX_EXPANDED_BYTES, Value};
use crate::model::{Field, Workload};
use crate::operators::argo;

/// One process: a container's own, or a probe's or a hook's.
pub struct Command<'a> {
    pub container: usize,
    /// The first of its fields.
    pub at: Json<'a>,
    /// Empty for the image's own entrypoint.
    pub command: Vec<Word<'a>>,
    pub args: Vec<Word<'a>>,
    pub scripts: Vec<Field<'a>>,
}

pub struct Word<'a> {
    /// Messages show this, since the value may hold what is in env.
    pub written: Field<'a>,
    pub value: Value<'a>,
}

impl<'a> Command<'a> {
    pub fn words(&self) -> impl Iterator<Item = &Word<'a>> + Clone {
        self.command.iter().chain(&self.args)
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
    /// In the order of their containers. A container that runs its image as it is has none.
    pub fn commands(&self) -> Vec<Command<'a>> {
        let bytes_left = Cell::new(MAX_EXPANDED_BYTES);
        let merges_env =
            self.containers.iter().any(|one| one.merge.is_some() && (one.has_env_from || !one.env.is_empty()));
        let mut commands = Vec::new();
        for (index, container) in self.containers.iter().enumerate() {
            let is_merged = merges_env || container.merge.is_some();
            let env = LazyCell::new(|| Environment::of(container, is_merged, self.placeholders, &bytes_left));
            let literal = |text| expansion::literal(text, self.placeholders);
            let expanded = |text: &'a str| if text.contains('$') { env.expand(text) } else { literal(text) };
            let exec = |at, value: &dyn Fn(&'a str) -> Value<'a>| {
                let command = words(&[at], value);
                Command { container: index, at, command, args: Vec::new(), scripts: Vec::new() }
            };

            let mut command = words(container.command.as_slice(), &expanded);
            if self.is_pod {
                command.drain(..argo::executor_prefix(&command));
            }
            let (args, scripts) = (words(&container.args, &expanded), container.scripts.clone());
            let first_field = container.command.filter(|_| !command.is_empty()).or(container.args.first().copied());
            if let Some(at) = first_field.or(scripts.first().map(|script| script.at)) {
                commands.push(Command { container: index, at, command, args, scripts });
            }
            commands.extend(container.probes.iter().map(|&at| exec(at, &expanded)));
            commands.extend(container.hooks.iter().map(|&at| exec(at, &literal)));
        }
        commands
    }
}

/// The words of some lists. A string in place of a list is one word.
fn words<'a>(lists: &[Json<'a>], value: &dyn Fn(&'a str) -> Value<'a>) -> Vec<Word<'a>> {
    let items = lists.iter().flat_map(|&list| list.items().chain([list]));
    items.filter_map(|at| at.as_str().map(|text| Word { written: Field { at, text }, value: value(text) })).collect()
}
