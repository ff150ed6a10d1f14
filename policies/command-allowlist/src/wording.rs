//! The messages. They show words as they are written, since what `$(VAR)` expands to is an env value, and they hide
//! what looks like a credential.

use std::cell::OnceCell;

use deputy_core::{Violation, quoted, quoted_image};
use deputy_json::Json;
use deputy_patterns::Glob;
use deputy_patterns::credentials::{self, HIDDEN};
use deputy_workload::{Command, Field, Word};

const USE_ANOTHER: &str =
    "Remove it to run the image's own entrypoint, use an allowed command, or ask the platform team to allow this one";

const ASK_TO_LIST: &str = "Remove it, or ask the platform team to list it";

/// A command, as messages show it.
pub struct Shown<'c, 'a> {
    pub command: &'c Command<'a>,
    masked: OnceCell<Vec<String>>,
}

impl<'c, 'a> Shown<'c, 'a> {
    pub fn new(command: &'c Command<'a>) -> Self {
        Self { command, masked: OnceCell::new() }
    }

    /// One text for each field that has words. A shell can make several words of one that is written.
    fn masked(&self) -> &[String] {
        self.masked.get_or_init(|| {
            let texts = [written(&self.command.command), written(&self.command.args)].concat();
            credentials::mask_words(&texts, HIDDEN)
        })
    }

    /// Each word, with the position of its field.
    pub fn words(&self) -> impl Iterator<Item = ShownWord<'_, 'c, 'a>> {
        let fields = self.command.command.chunk_by(share_a_field).chain(self.command.args.chunk_by(share_a_field));
        fields
            .enumerate()
            .flat_map(move |(field, words)| words.iter().map(move |word| ShownWord { word, of: self, field }))
    }

    /// The command's words and the args', each as a line.
    fn lines(&self) -> [String; 2] {
        let count = written(&self.command.command).len();
        let (command, args) = self.masked().split_at_checked(count).unwrap_or_default();
        [command.join(" "), args.join(" ")]
    }

    /// `command "sh -c" with args "env" and a script`
    fn describe(&self, [command_line, args_line]: &[String; 2]) -> String {
        let command = self.command;
        let mut parts = Vec::new();
        if !command.command.is_empty() {
            parts.push(format!("command {}", quoted(command_line)));
        } else if !command.args.is_empty() && !command.unseen_command {
            parts.push("the default command".into());
        }
        if !command.args.is_empty() {
            parts.push(format!("args {}", quoted(args_line)));
        }
        if !command.scripts.is_empty() {
            parts.push("an inline script".into());
        }
        if parts.is_empty() { "what is left of a command".into() } else { parts.join(" with ") }
    }

    fn refused(&self, reason: &str) -> Violation<'a> {
        let lines = self.lines();
        let what = self.describe(&lines);
        Violation::of("command-not-allowed", self.command.at, format!("{what} {reason}"), USE_ANOTHER)
            .with_value(lines.join(" ").trim_ascii().to_owned())
            .worded_as(what)
    }

    pub fn unlisted(&self) -> Violation<'a> {
        if self.command.scripts.is_empty() {
            self.refused("is not on the allowlist").with_alternatives()
        } else {
            self.refused("matches no rule with script: true")
        }
    }

    pub fn wrong_image(&self, image: Option<Field>) -> Violation<'a> {
        match image {
            Some(image) => self.refused(&format!("is not allowed in the image {}", quoted_image(image.text))),
            None => self.refused("is allowed only in certain images, and would run in any pod that is selected"),
        }
    }

    pub fn unknown_image(&self) -> Violation<'a> {
        let cause = "it is allowed only in certain images, and its own is a placeholder or in a referenced template";
        Violation::unresolved(self.command.at, &self.describe(&self.lines()), cause)
    }

    pub fn undecided(&self) -> Violation<'a> {
        let cause = if self.command.unseen_command || self.command.unseen_args {
            "the rest of it is in a referenced template, or a patch's directive or a key's case leaves it open"
        } else {
            "the operator fills in a word later"
        };
        Violation::unresolved(self.command.at, &self.describe(&self.lines()), cause)
    }
}

fn share_a_field(one: &Word, next: &Word) -> bool {
    one.written.at.place() == next.written.at.place()
}

fn written<'a>(words: &[Word<'a>]) -> Vec<&'a str> {
    words.chunk_by(share_a_field).filter_map(<[Word]>::first).map(|word| word.written.text).collect()
}

/// One word of a command.
#[derive(Clone, Copy)]
pub struct ShownWord<'s, 'c, 'a> {
    pub word: &'c Word<'a>,
    of: &'s Shown<'c, 'a>,
    field: usize,
}

impl<'s, 'a> ShownWord<'s, '_, 'a> {
    pub fn text(self) -> &'s str {
        self.of.masked().get(self.field).map_or(HIDDEN, String::as_str)
    }

    pub fn denied(self, value: &str, pattern: &Glob) -> Violation<'a> {
        let verb = if value == self.word.written.text { "matches" } else { "expands to a match of" };
        let problem = format!("{} {verb} the denied pattern {}", quoted(self.text()), quoted(pattern.as_str()));
        Violation::of("word-denied", self.word.written.at, problem, "Remove the word")
            .with_value(self.text().to_owned())
    }

    pub fn may_be_denied(self) -> Violation<'a> {
        let cause = "its value is not in the resource, so it could be a denied word";
        Violation::unresolved(self.word.written.at, &quoted(self.text()), cause)
    }

    pub fn unlisted_flag(self) -> Violation<'a> {
        let problem = format!("the flag in {} is not in allowFlags", quoted(self.text()));
        Violation::of("flag-not-allowed", self.word.written.at, problem, ASK_TO_LIST).with_value(self.text().to_owned())
    }

    pub fn may_be_any_flag(self) -> Violation<'a> {
        let cause = "its value is not in the resource, so it could be any flag";
        Violation::unresolved(self.word.written.at, &quoted(self.text()), cause)
    }
}

/// A rule's words, without any credential that is among them.
pub fn line_of(rule: &crate::settings::Rule) -> String {
    let words: Vec<_> = rule.command.iter().chain(&rule.args).map(String::as_str).collect();
    credentials::mask_words(&words, HIDDEN).join(" ")
}

pub fn swapped_image(image: Field) -> Violation {
    let cause = "it runs the commands of a referenced template, which may be allowed only in other images";
    Violation::unresolved(image.at, &format!("image {}", quoted_image(image.text)), cause)
}

pub fn denied_env<'a>(name: Field<'a>) -> Violation<'a> {
    Violation::of("env-denied", name.at, format!("the env name {} is denied", quoted(name.text)), "Remove the entry")
        .with_value(name.text)
}

pub fn unlisted_env(name: Field) -> Violation {
    let problem = format!("the env name {} is not in allowEnv", quoted(name.text));
    Violation::of("env-not-allowed", name.at, problem, ASK_TO_LIST).with_value(name.text)
}

pub fn unseen_env(at: Json) -> Violation {
    Violation::unresolved(at, "what it sets", "its names are not in the resource, and only listed ones are allowed")
}
