//! Where a learned entry allows more than what it was learned from.

mod lent;

use deputy_check::openness::{self, Openness};
use deputy_patterns::credentials;
use serde_json::Value;

/// The end of a sentence about an entry of one of a policy's lists.
pub fn of(list: &str, entry: &Value) -> Option<&'static str> {
    match list {
        "allow" if entry["script"] == true => Some("allows any code: it takes any script"),
        "allow" if entry.get("command").or(entry.get("args")).is_some() => of_command(entry),
        "allow" if entry["hostToken"] == true => Some("gives it the credentials of every pod that it lands in"),
        "allow" if hides_a_name(entry) => {
            Some("has a * for a value that may be a credential, and so allows any name; if it is a name, write that")
        }
        "allow" => lent::of(entry),
        "pullSecrets" => None,
        _ => Some("loosens the policy"),
    }
}

/// Whether a rule has a wildcard for a value that may be a credential. Nothing else gives a name a `*`.
pub fn hides_a_name(rule: &Value) -> bool {
    let mut names = ["secrets", "serviceAccounts"].into_iter().flat_map(|key| rule[key].as_array()).flatten();
    names.any(|name| name.as_str().is_some_and(|name| name.contains('*')))
}

fn of_command(rule: &Value) -> Option<&'static str> {
    let words_of = |key| rule[key].as_array().into_iter().flatten().filter_map(Value::as_str);
    let words: Vec<_> = words_of("command").chain(words_of("args")).collect();
    let hides_credential = credentials::mask_words(&words, "") != words;
    match openness::of(&words) {
        Openness::Code if hides_credential => Some(
            "allows any code: a * stands for a credential, and matches any text; keep that in a Secret, and learn again",
        ),
        Openness::Code => Some("allows any code: a * in it matches any text"),
        Openness::Interpreter => Some("allows any code: it starts an interpreter, which reads its input"),
        Openness::FurtherWords if words.last() == Some(&"**") => Some("allows any further words"),
        Openness::Values if hides_credential => Some("has a * in place of a credential, which matches any text"),
        Openness::FurtherWords | Openness::Values => Some("has a *, which matches any text"),
        Openness::Fixed if rule.get("images").is_none() => Some("holds in any image, since its own can't be told"),
        Openness::Fixed => None,
    }
}
