//! Where a learned entry allows more than what it was learned from.

use serde_json::Value;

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
/// After one of these comes code, whatever the image's entrypoint is called.
const CODE_FLAGS: [&str; 7] = ["-c", "-ec", "-ce", "-xc", "-lc", "-e", "--eval"];

/// The end of a sentence about an entry of one of a policy's lists.
pub fn of(list: &str, entry: &Value) -> Option<&'static str> {
    match list {
        "allow" if entry["script"] == true => Some("allows any code: it takes any script"),
        "allow" if entry.get("command").or(entry.get("args")).is_some() => of_command(entry),
        "allow" if entry["hostToken"] == true => Some("gives it the credentials of every pod that it lands in"),
        "allow" => None,
        "pullSecrets" => None,
        _ => Some("loosens the policy"),
    }
}

fn of_command(rule: &Value) -> Option<&'static str> {
    let words_of = |key| rule[key].as_array().into_iter().flatten().filter_map(Value::as_str);
    let words: Vec<_> = words_of("command").chain(words_of("args")).collect();
    let is_interpreter = |word: &str| {
        let program = word.rsplit('/').next().unwrap_or_default().trim_end_matches(".exe");
        INTERPRETERS.contains(&program.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.'))
    };
    let first_star = words.iter().position(|word| word.contains('*'));
    let takes_code = |before: &[&str]| before.iter().any(|word| is_interpreter(word) || CODE_FLAGS.contains(word));
    match first_star {
        Some(position) if position == 0 || takes_code(&words[..position]) => {
            Some("allows any code: a * in it matches any text")
        }
        None if words.last().is_some_and(|last| is_interpreter(last)) => {
            Some("allows any code: it starts an interpreter, which reads its input")
        }
        Some(_) if words.last() == Some(&"**") => Some("allows any further words"),
        Some(_) => Some("has a *, which matches any text"),
        None if rule.get("images").is_none() => Some("holds in any image, since its own can't be told"),
        None => None,
    }
}
