//! A container runs its image's own entrypoint, or a command that matches one rule word by word.

mod settings;
mod wording;
mod words;

use deputy_core::scope::Scope;
use deputy_core::{Descriptor, Judges, Policy, Report, Resource, Subject, Violation};
use deputy_json::Mismatch;
use deputy_workload::{Command, Concerns, Fit, ImageRules, Value, Who, Word};

use settings::Rule;
pub use settings::Settings;
use words::Match;

pub static POLICY: Descriptor = Descriptor {
    name: "command-allowlist",
    section: "commandAllowlist",
    summary: "Allows only listed commands, args, probes, hooks and scripts in place of an image's own entrypoint",
    judges: Judges::Carrying(Concerns::COMMANDS),
    reads: &[],
    watches_controllers: false,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

impl Policy for Settings {
    fn concerns(&self, _: &Resource) -> Option<Concerns> {
        Some(Concerns::COMMANDS)
    }

    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let workload = subject.workload;
        let rules: Vec<&Rule> = self.allow.iter().filter(|rule| rule.scope().covers(subject)).collect();
        let mut images = ImageRules::new(workload);
        for command in workload.commands() {
            let denied_words = command.words().filter_map(|word| self.violation_of_word(word));
            let violations = violation_of(&command, &rules, &mut images).into_iter().chain(denied_words);
            report.extend(violations.map(|violation| violation.beside(Who::Container(command.container))));
        }

        for (index, container) in workload.containers.iter().enumerate().filter(|_| !self.deny_env.is_empty()) {
            for (name, entry) in container.env() {
                let violation = Violation::of_placeholder(workload, "env name", name)
                    .or_else(|| self.deny_env.matches(name.text).then(|| wording::denied_env(name, entry)));
                report.extend(violation.map(|violation| violation.beside(Who::Container(index))));
            }
        }
    }

    fn validate(&self) -> Result<(), Mismatch> {
        let mut rules = self.allow.iter().enumerate();
        rules.try_for_each(|(position, rule)| {
            rule.validate().map_err(|error| error.under(&format!("allow[{position}]")))
        })
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        self.allow.iter().map(Rule::scope).collect()
    }
}

fn violation_of<'a, 'r>(
    command: &Command<'a>,
    rules: &[&'r Rule],
    images: &mut ImageRules<'_, 'a, 'r>,
) -> Option<Violation<'a>> {
    let mut best_fit = |wanted: Match| {
        let matching = rules.iter().filter(|rule| compare(rule, command) == wanted);
        images.best_fit(matching.map(|rule| rule.images.as_ref()), Who::Container(command.container))
    };
    match best_fit(Match::Yes) {
        Some(Fit::Yes) => None,
        Some(Fit::Unknown) => Some(wording::unknown_image(command)),
        _ if matches!(best_fit(Match::Maybe), Some(Fit::Yes | Fit::Unknown)) => Some(wording::placeholder(command)),
        Some(Fit::No(image)) => Some(wording::wrong_image(command, image)),
        None if command.command.first().is_some_and(|program| program.value == Value::Placeholder) => {
            Some(wording::placeholder(command))
        }
        None => Some(wording::unlisted(command)),
    }
}

fn compare(rule: &Rule, command: &Command) -> Match {
    if !command.scripts.is_empty() && !rule.script {
        return Match::No;
    }
    words::compare(&rule.command, &command.command).min(words::compare(&rule.args, &command.args))
}

impl Settings {
    fn violation_of_word<'a>(&self, word: &Word<'a>) -> Option<Violation<'a>> {
        match &word.value {
            Value::Known(text) => self.deny_args.find(text).map(|pattern| wording::denied_word(word, text, pattern)),
            _ if self.deny_args.is_empty() => None,
            // What is written out may be enough to deny it.
            _ => Some(match self.deny_args.find(word.written.text) {
                Some(pattern) => wording::denied_word(word, word.written.text, pattern),
                None => wording::unknown_word(word),
            }),
        }
    }
}
