//! A container runs its image's own entrypoint, or a command that matches one rule word by word.

mod fix;
mod lists;
mod settings;
mod wording;
mod words;

use deputy_core::scope::Scope;
use deputy_core::{Descriptor, Judges, Policy, PolicyId, Report, Resource, Subject, Violation, code};
use deputy_json::Mismatch;
use deputy_workload::operators::tekton;
use deputy_workload::{Command, Concerns, ContainerSet, ImageMatch, ImageRules, Nature, Value};

use settings::Rule;

pub use settings::Settings;
use wording::Shown;
use words::Match;

/// A denial names the commands that are allowed in one of the first of these.
const MAX_COMPARED_CONTAINERS: usize = 10;

pub static POLICY: Descriptor = Descriptor {
    id: PolicyId::CommandAllowlist,
    summary: "Allows only listed commands, args, probes, hooks and scripts in place of an image's own entrypoint",
    judges: Judges::Carrying(Concerns::COMMANDS),
    reads: &[],
    strictest: Some(r#"{"allow": []}"#),
    reads_labels_of: &[],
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
        let commands = match self.commands_of(subject) {
            Ok(commands) => commands,
            Err(limit) => {
                let violation = Violation::of(code::OVER_LIMIT, None, limit.into(), "Split the resource up");
                report.add(violation.beside(ContainerSet::All));
                Vec::new()
            }
        };
        for command in &commands {
            if report.is_full() {
                break;
            }
            let shown = Shown::new(command);
            let reach = ContainerSet::Container(command.runs_in);
            if let Some(violation) = violation_of(&shown, &rules, &mut images) {
                report.add(violation.fixed_by(subject, || fix::allowing(subject, command)).beside(reach));
            }
            let listed = shown.words().filter_map(|word| {
                self.violation_of_word(command, word).or_else(|| self.violation_of_flag(subject, &rules, word))
            });
            report.extend(listed.map(|violation| violation.beside(reach)));
        }
        report.extend(
            workload.swapped_images().filter(|image| !self.is_open_to(subject, image.text)).map(wording::swapped_image),
        );
        self.check_env(subject, report);
    }

    fn alternatives(&self, subject: Subject, line: &str) -> Option<String> {
        let rules = self.allow.iter().filter(|rule| !rule.script && rule.scope().may_be_shown_to(subject));
        let mut images = ImageRules::new(subject.workload);
        let containers =
            || (0..subject.workload.containers.len().min(MAX_COMPARED_CONTAINERS)).map(ContainerSet::Container);
        let rules = rules.filter(|rule| {
            containers()
                .any(|own| matches!(images.best_fit([rule.images.as_ref()].into_iter(), own), Some(ImageMatch::Yes)))
        });
        // In a command, `${name}` is the shell's, and no variable of ours.
        deputy_core::alternatives::as_written(&mut rules.map(wording::line_of), line)
    }

    fn validate(&self) -> Result<(), Mismatch> {
        for (position, rule) in self.allow.iter().enumerate() {
            rule.validate().map_err(|error| error.under(&format!("allow[{position}]")))?;
        }
        Ok(())
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        self.allow.iter().map(Rule::scope).collect()
    }
}

fn violation_of<'a: 'r, 'r>(
    shown: &Shown<'_, 'a>,
    rules: &[&'r Rule],
    images: &mut ImageRules<'_, 'a, 'r>,
) -> Option<Violation<'a>> {
    let command = shown.command;
    let mut best_fit = |wanted: Match| {
        let matching = rules.iter().filter(|rule| compare(rule, command) == wanted);
        images.best_fit(matching.map(|rule| rule.images.as_ref()), ContainerSet::Container(command.container))
    };
    match best_fit(Match::Yes) {
        Some(ImageMatch::Yes) => None,
        Some(ImageMatch::Unknown) => Some(shown.unknown_image()),
        _ if matches!(best_fit(Match::Maybe), Some(ImageMatch::Yes | ImageMatch::Unknown)) => Some(shown.undecided()),
        Some(ImageMatch::No(image)) => Some(shown.wrong_image(image)),
        None if command.command.first().is_some_and(|program| program.value == Value::Placeholder) => {
            Some(shown.undecided())
        }
        None => Some(shown.unlisted()),
    }
}

fn compare(rule: &Rule, command: &Command) -> Match {
    if !command.scripts.is_empty() && !rule.script {
        return Match::No;
    }
    if command.is_joined {
        return words::compare_joined(&rule.command, &rule.args, &command.command);
    }
    let compare = |patterns, words, is_unseen| {
        if is_unseen { words::compare_unseen(patterns) } else { words::compare(patterns, words) }
    };
    let of_command = compare(&rule.command, &command.command, command.unseen_command);
    let of_args = compare(&rule.args, &command.args, command.unseen_args);
    of_command.min(of_args)
}

impl Settings {
    fn commands_of<'a>(
        &self,
        Subject { resource, workload, user, .. }: Subject<'a>,
    ) -> Result<Vec<Command<'a>>, &'static str> {
        let pods_stay_here = matches!(resource.nature(), Nature::Pod | Nature::Controller);
        let commands = workload.commands_in(if pods_stay_here { resource.namespace } else { "" })?;
        let is_tektons = resource.nature() == Nature::Pod
            && self.tekton_controllers.as_ref().is_some_and(|users| user.is_none_or(|user| users.matches(user.name)));
        if is_tektons {
            return Ok(commands.into_iter().filter_map(|one| tekton::as_written(workload, one)).collect());
        }
        Ok(commands)
    }

    /// Whether every command that a referenced template can have is allowed in this image too.
    fn is_open_to(&self, subject: Subject, image: &str) -> bool {
        let allows =
            |rule: &Rule| rule.images.as_ref().is_none_or(|images| images.allows_in(image, subject.workload.namespace));
        self.allow.iter().all(|rule| allows(rule) || !rule.scope().may_cover_referenced(subject))
    }
}
