//! How much of a command a rule's words leave to the author.

use deputy_patterns::credentials::is_followed_by_code;

const INTERPRETERS: [&str; 16] = [
    "sh",
    "ash",
    "bash",
    "dash",
    "ksh",
    "zsh",
    "busybox",
    "env",
    "python",
    "node",
    "perl",
    "ruby",
    "php",
    "pwsh",
    "powershell",
    "cmd",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Openness {
    Fixed,
    /// The values of flags, or a part of a word.
    Values,
    /// Whole words, which can be any flag or subcommand.
    FurtherWords,
    /// The words are fixed, and start an interpreter that reads its input.
    Interpreter,
    /// The program, or the code that an interpreter runs.
    Code,
}

impl Openness {
    /// Whether an author could make the program do their bidding.
    pub fn admits_own_code(self) -> bool {
        match self {
            Self::Fixed | Self::Values => false,
            Self::FurtherWords | Self::Interpreter | Self::Code => true,
        }
    }
}

/// `words` are a rule's `command` and then its `args`.
pub fn of(words: &[&str]) -> Openness {
    let mut openness = Openness::Fixed;
    let mut takes_code = false;
    let mut previous = "";
    for (position, &word) in words.iter().enumerate() {
        if word.contains('*') {
            let is_value_of_flag =
                word.starts_with('-') && word.split('*').next().is_some_and(|start| start.contains('='));
            if takes_code || (position == 0 && !is_value_of_flag) {
                return Openness::Code;
            }
            let follows_flag = previous.starts_with('-') && !previous.contains('=');
            let is_any_flag = (word.starts_with('-') && !is_value_of_flag) || (word.starts_with('*') && !follows_flag);
            if word == "**" || is_any_flag {
                openness = Openness::FurtherWords;
            } else if openness == Openness::Fixed {
                openness = Openness::Values;
            }
        }
        takes_code |= is_interpreter(word) || is_followed_by_code(word);
        previous = word;
    }
    if is_interpreter(previous) { Openness::Interpreter } else { openness }
}

fn is_interpreter(word: &str) -> bool {
    let program = word.rsplit('/').next().unwrap_or_default().trim_end_matches(".exe");
    INTERPRETERS.contains(&program.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.'))
}
