//! The `preset.yaml` of a pack, with its variables filled in. CONTRIBUTING.md explains its keys.

use deputy_json::{Builder, Document, Json, Mismatch, Type, write_string};

use crate::choice::part;

pub struct Preset {
    pub name: &'static str,
    /// The JSON of its `preset.yaml` and of its `values.yaml`.
    pub template: &'static str,
    pub defaults: &'static str,
}

include!(concat!(env!("OUT_DIR"), "/presets.rs"));

pub(crate) fn parse(json: &'static str) -> Result<Document<'static>, Mismatch> {
    Document::parse(json).map_err(|error| Mismatch::new(error.to_string()))
}

impl Preset {
    /// With the user's values, and the defaults for the rest.
    pub fn filled(&self, values: Option<Json>) -> Result<Document<'static>, Mismatch> {
        let template = parse(self.template)?;
        let defaults = parse(self.defaults)?;
        if let Some(values) = values {
            check_values(values, defaults.root()).map_err(|error| error.under("values"))?;
        }
        let variables = Variables { defined: template.root().get("variables"), values, defaults: defaults.root() };
        let mut builder = Builder::default();
        variables.fill(template.root(), &mut builder);
        Ok(builder.finish())
    }
}

/// Each has the type of its default.
fn check_values(values: Json, defaults: Json) -> Result<(), Mismatch> {
    for (key, value) in values.written_members() {
        let Some(default) = defaults.get(key) else {
            let known: Vec<_> = defaults.written_members().map(|(key, _)| key).collect();
            return Err(Mismatch::new(format!("unknown field `{key}`; it has {}", known.join(", "))).about_key(key));
        };
        part(values, key, default.type_of())?;
        if value.items().any(|item| item.type_of() != Type::String) {
            return Err(Mismatch::new("expected a list of strings").under(key));
        }
    }
    Ok(())
}

/// `$(name)` is one of the preset's values, or a list that its `variables` define.
struct Variables<'a> {
    defined: Option<Json<'a>>,
    values: Option<Json<'a>>,
    defaults: Json<'a>,
}

fn variable_in(text: Json<'_>) -> Option<&str> {
    text.as_str()?.strip_prefix("$(")?.strip_suffix(')')
}

fn texts_in(value: Option<Json<'_>>) -> impl Iterator<Item = &str> {
    value.into_iter().flat_map(Json::texts).filter(|text| !text.is_empty())
}

impl<'a> Variables<'a> {
    fn value(&self, name: &str) -> Option<Json<'a>> {
        self.values.and_then(|values| values.get(name)).or(self.defaults.get(name))
    }

    fn list(&self, name: &str) -> Vec<&'a str> {
        let Some(definition) = self.defined.and_then(|defined| defined.get(name)) else {
            return self.value(name).into_iter().flat_map(Json::texts).collect();
        };
        if definition.type_of() == Type::List {
            return definition.texts().collect();
        }
        let source = self.value(definition.text_at(&["from"]));
        let mut list: Vec<_> =
            texts_in(source).filter(|text| text.contains(definition.text_at(&["containing"]))).collect();
        if list.is_empty() {
            list.extend(texts_in(definition.get("orElse")));
        }
        list
    }

    fn fill(&self, template: Json, out: &mut Builder) {
        match template.type_of() {
            Type::Object => out.object(|out| {
                for (key, member) in template.written_members() {
                    out.string(key);
                    self.fill(member, out);
                }
            }),
            Type::List => out.list(|out| {
                for item in template.items() {
                    match variable_in(item) {
                        Some(name) => self.list(name).into_iter().for_each(|text| out.string(text)),
                        None => self.fill(item, out),
                    }
                }
            }),
            _ => match (variable_in(template).and_then(|name| self.value(name)), template.as_str()) {
                (Some(value), _) => out.copy(value),
                (None, Some(text)) if text.contains('$') => out.string(&self.fill_text(text)),
                _ => out.copy(template),
            },
        }
    }

    /// Inside a longer text, a list of globs is a regular expression in quotes, for CEL.
    fn fill_text(&self, text: &str) -> String {
        let mut filled = String::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once("$(")
            && let Some((name, after)) = after.split_once(')')
        {
            filled.push_str(before);
            match self.value(name).and_then(Json::as_str) {
                Some(value) => filled.push_str(value),
                None => drop(write_string(&mut filled, &regex_for(&self.list(name)))),
            }
            rest = after;
        }
        filled + rest
    }
}

fn regex_for(globs: &[&str]) -> String {
    let mut regex = String::from("^(");
    for (position, glob) in globs.iter().enumerate() {
        if position > 0 {
            regex.push('|');
        }
        for character in glob.chars() {
            match character {
                '*' => regex.push('.'),
                '\\' | '.' | '+' | '?' | '(' | ')' | '|' | '[' | ']' | '{' | '}' | '^' | '$' => regex.push('\\'),
                _ => {}
            }
            regex.push(character);
        }
    }
    regex + ")$"
}
