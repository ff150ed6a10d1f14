//! The lists of words, flags and env names that hold whatever rule a command matches.

use deputy_core::fix::literal;
use deputy_core::{Fix, Report, Subject, Violation};
use deputy_workload::{Command, ContainerSet, Field, Value};

use crate::settings::{Rule, Settings};
use crate::wording::{self, ShownWord};

impl Settings {
    pub(crate) fn violation_of_word<'a>(
        &self,
        command: &Command,
        shown: ShownWord<'_, '_, 'a>,
    ) -> Option<Violation<'a>> {
        let word = shown.word;
        // What is written out may be enough to deny it.
        let (text, is_known) = match &word.value {
            _ if self.deny_args.is_empty() => return None,
            Value::Known(text) => (&**text, true),
            _ => (word.written.text, false),
        };
        let may_be_denied = |start| self.deny_args.0.iter().any(|pattern| pattern.may_match_from(start));
        match self.deny_args.find(text) {
            Some(pattern) => Some(shown.denied(text, pattern)),
            None => (!is_known || command.start_of_templated(text).is_some_and(may_be_denied))
                .then(|| shown.may_be_denied()),
        }
    }

    pub(crate) fn violation_of_flag<'a>(
        &self,
        subject: Subject,
        rules: &[&Rule],
        shown: ShownWord<'_, '_, 'a>,
    ) -> Option<Violation<'a>> {
        let word = shown.word;
        let (allowed, written) = (self.allow_flags.as_ref()?, word.written.text);
        // What is written before the first variable or placeholder may settle it.
        let start = written.split(['$', '{']).next().unwrap_or_default();
        let text = match &word.value {
            Value::Known(text) => text,
            _ if start.contains('=') || start.starts_with(|first| first != '-') => start,
            _ => return Some(shown.may_be_any_flag()),
        };
        let flag = flag_in(text)?;
        let is_spelt_out = || rules.iter().any(|rule| rule.command.iter().chain(&rule.args).any(|own| own == text));
        let fix = || Some(Fix::add("allowFlags", literal(flag).filter(|flag| shown.text().starts_with(flag))?));
        (!allowed.matches(flag) && !is_spelt_out()).then(|| shown.unlisted_flag().fixed_by(subject, fix))
    }

    pub(crate) fn check_env<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let is_judged = !self.deny_env.is_empty() || self.allow_env.is_some();
        for (index, container) in subject.workload.containers.iter().enumerate().filter(|_| is_judged) {
            let named = container.env().filter_map(|(name, _)| self.violation_of_env(subject, name));
            let unseen = container.env_source().filter(|_| self.allow_env.is_some()).map(wording::unseen_env);
            report.extend(named.chain(unseen).map(|violation| violation.beside(ContainerSet::Container(index))));
        }
    }

    fn violation_of_env<'a>(&self, subject: Subject, name: Field<'a>) -> Option<Violation<'a>> {
        let is_unlisted = || self.allow_env.as_ref().is_some_and(|allowed| !allowed.matches(name.text));
        let fix = || Some(Fix::add("allowEnv", literal(name.text)?));
        Violation::of_placeholder(subject.workload, "env name", name)
            .or_else(|| self.deny_env.matches(name.text).then(|| wording::denied_env(name)))
            .or_else(|| is_unlisted().then(|| wording::unlisted_env(name).fixed_by(subject, fix)))
    }
}

/// A lone dash and a negative number are values.
fn flag_in(word: &str) -> Option<&str> {
    let is_value = word.strip_prefix('-')?.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    word.split('=').next().filter(|_| !is_value)
}
