//! Text that the operator itself evaluates, or pastes into a file of its own. `command-allowlist` takes it for a script.

use deputy_json::Json;

use crate::model::Field;
use crate::reader::Reader;
use crate::shape::{Concerns, Shape, judged};

/// Lua, Jsonnet and the like.
pub static OPERATOR_SCRIPT: Shape =
    judged(Concerns::COMMANDS, "script", |reader, value| reader.read_script_if(value, |_| true));

pub static PASTED_TEXT: Shape =
    judged(Concerns::COMMANDS, UNLESS_PLAIN, |reader, value| reader.read_script_if(value, |text| !is_plain(text)));

/// Its keys and its texts are pasted alike.
pub static PASTED_MAP: Shape = judged(Concerns::COMMANDS, UNLESS_PLAIN, |reader, map| {
    for (key, at) in map.written_members() {
        let value = at.as_str().unwrap_or_default();
        if reader.takes_entry(at) && !(is_plain(key) && is_plain(value)) {
            reader.add_shell_text(Field { at, text: if is_plain(key) { value } else { key } });
        }
    }
});

pub const UNLESS_PLAIN: &str = "script, unless it is plain";
const WITH_FUNCTIONS: &str = "script, if it calls a function";

pub static GO_TEMPLATE: Shape = judged(Concerns::COMMANDS, WITH_FUNCTIONS, |reader, value| {
    reader.read_script_if(value, |text| outside_actions(text).is_none());
});

/// Its language isn't known, so any other brace may be code too.
pub static ANY_TEMPLATE: Shape = judged(Concerns::COMMANDS, WITH_FUNCTIONS, |reader, value| {
    let may_be_code = |text: &&str| text.contains('{') || text.contains("<%");
    reader.read_script_if(value, |text| outside_actions(text).is_none_or(|texts| texts.iter().any(may_be_code)));
});

/// One line, with no quotes, braces, `;`, `$`, `|` or `&`.
pub(crate) fn is_plain(text: &str) -> bool {
    !has_line_break(text) && !text.contains(['"', '\'', '`', '{', '}', ';', '$', '|', '&'])
}

pub(crate) fn has_line_break(text: &str) -> bool {
    text.contains(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'])
}

/// These only reshape the values that they are given.
const HARMLESS_WORDS: [&str; 40] = [
    "if",
    "else",
    "end",
    "range",
    "with",
    "and",
    "or",
    "not",
    "eq",
    "ne",
    "index",
    "len",
    "true",
    "false",
    "default",
    "print",
    "printf",
    "quote",
    "squote",
    "upper",
    "lower",
    "title",
    "trim",
    "trimPrefix",
    "trimSuffix",
    "replace",
    "indent",
    "nindent",
    "join",
    "b64enc",
    "b64dec",
    "toString",
    "toJson",
    "fromJson",
    "toYaml",
    "fromYaml",
    "urlquery",
    "sha256sum",
    "toUpper",
    "toLower",
];

/// The texts around the `{{…}}` of a Go template. `None` if one of those may call a function that does more.
fn outside_actions(template: &str) -> Option<Vec<&str>> {
    let mut texts = Vec::new();
    let mut rest = template;
    while let Some((text, action)) = rest.split_once("{{") {
        texts.push(text);
        rest = after_harmless_action(action)?;
    }
    texts.push(rest);
    Some(texts)
}

/// `action` starts after the opening braces.
fn after_harmless_action(mut action: &str) -> Option<&str> {
    let is_in_word = |character: char| character.is_ascii_alphanumeric() || matches!(character, '_' | '.' | '$');
    loop {
        action = action.trim_start_matches([' ', '\t', '\r', '\n', '-', '|', '(', ')', ',', ':', '=']);
        if let Some(after) = action.strip_prefix("}}") {
            return Some(after);
        }
        if let Some(string) = action.strip_prefix('"') {
            let (content, after) = string.split_once('"')?;
            if content.ends_with('\\') {
                return None;
            }
            action = after;
            continue;
        }
        let (word, after) = action.split_at_checked(action.find(|one| !is_in_word(one))?)?;
        let is_value = word.starts_with(['.', '$']) || word.parse::<u64>().is_ok();
        // A field with an argument is a method, such as Helm's `.Files.Get`.
        let has_argument = after.trim_ascii_start().starts_with(['"', '(']) && word.matches('.').count() > 1;
        if has_argument || !(is_value || HARMLESS_WORDS.contains(&word)) {
            return None;
        }
        action = after;
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn read_script_if(&mut self, value: Json<'a>, is_script: impl FnOnce(&str) -> bool) {
        if let Some(text) = self.text(value)
            && is_script(text.text)
        {
            self.add_shell_text(text);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::outside_actions;

    #[test]
    fn only_a_template_that_calls_out_is_a_script() {
        for harmless in
            ["text", r#"{"a": "{{ .b }}"}"#, r#"{{- .a | b64dec | default "}}" -}}"#, r#"{{ index . "a-b" }}"#]
        {
            assert!(outside_actions(harmless).is_some(), "{harmless}");
        }
        for script in [
            r#"{{ env "A" }}"#,
            r#"{{ "}}" | getHostByName }}"#,
            r#"{{ print "\"}}" (env "A") }}"#,
            "{{ `a` }}",
            "{{ .a",
        ] {
            assert!(outside_actions(script).is_none(), "{script}");
        }
    }
}
