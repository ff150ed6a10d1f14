//! A witness is a manifest that would take a path.

use deputy_json::path::Step;
use deputy_json::{Document, Type};
use deputy_manifests::crd::{Found, Schema};
use deputy_manifests::to_serde;
use deputy_patterns::credentials;
use deputy_workload::{Concerns, Purpose, Scratch};
use serde_json::{Value, json};

use crate::kinds::{Field, Served, steps_of};

/// The name of the witness and its parts, and of the Secret that stands for all.
pub const NAME: &str = "deputy-witness";
/// No allowlist has it, unless it has every image.
pub const OWN_IMAGE: &str = "witness.invalid/own-code:1";
pub const OWN_COMMAND: [&str; 3] = ["sh", "-c", "deputy-witness"];
/// Their items need a name.
const NAMED_ITEMS: [&str; 9] = [
    "containers",
    "initContainers",
    "ephemeralContainers",
    "sidecars",
    "templates",
    "steps",
    "tasks",
    "volumes",
    "env",
];

/// What a container is told to run.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Code {
    pub command: Vec<String>,
    pub args: Vec<String>,
    pub has_script: bool,
}

/// The fields of one container that say what it runs.
#[derive(Clone, Copy, Default)]
pub struct CodeFields<'k> {
    pub command: Option<&'k Field>,
    pub args: Option<&'k Field>,
    pub script: Option<&'k Field>,
}

impl<'k> CodeFields<'k> {
    /// Each field with its part of the code. `None` if a part has no field.
    pub fn filled(self, code: &Code) -> Option<Vec<(&'k Field, Value)>> {
        let mut filled = Vec::new();
        for (field, words) in [(self.command, &code.command), (self.args, &code.args)] {
            if !words.is_empty() {
                filled.push((field?, json!(words)));
            }
        }
        if code.has_script {
            filled.push((self.script?, NAME.into()));
        }
        Some(filled)
    }
}

/// What a witness says.
#[derive(Clone, Default)]
pub struct Witness<'k> {
    /// Where it is created, or the namespace that a cluster-wide one is for.
    pub namespace: &'k str,
    pub name: Option<String>,
    /// The field that takes the path, with the name in it and the namespace beside that.
    pub named: Option<(&'k Field, String, &'k str)>,
    pub image: Option<(&'k Field, String)>,
    /// The image is what takes the path.
    pub has_own_image: bool,
    /// The author's own code, by field.
    pub code: Vec<(&'k Field, Value)>,
    /// More metadata: the labels and the owner that get it past a selector or make it a controller's.
    pub disguise: Option<&'k Value>,
    /// What it has besides, as a part of a manifest.
    pub content: Value,
}

impl Witness<'_> {
    pub fn manifest(&self, kind: &Served) -> Value {
        let description = kind.description;
        let mut object = json!({"apiVersion": description.api_version(), "kind": description.name});
        object["metadata"] = self.disguise.cloned().unwrap_or(json!({}));
        object["metadata"]["name"] = self.name.as_deref().unwrap_or(NAME).into();
        if !description.is_cluster_scoped {
            object["metadata"]["namespace"] = self.namespace.into();
        }
        for (key, value) in self.content.as_object().into_iter().flatten() {
            match value.as_object().filter(|_| key == "metadata") {
                Some(members) => members.iter().for_each(|(key, member)| object["metadata"][key] = member.clone()),
                None => object[key] = value.clone(),
            }
        }
        if let Some((field, name, namespace)) = &self.named {
            set(&mut object, &field.leaf.path, name.as_str().into());
            field.namespace_at.iter().for_each(|path| set(&mut object, path, (*namespace).into()));
            let noun = if field.leaf.concern == Concerns::ACCOUNTS { "ServiceAccount" } else { "Secret" };
            field.kind_at.iter().for_each(|path| set(&mut object, path, noun.into()));
        }
        if let Some((field, image)) = &self.image {
            set(&mut object, &field.leaf.path, image.as_str().into());
        }
        for (field, value) in &self.code {
            set(&mut object, &field.leaf.path, value.clone());
        }
        complete(&mut object, kind, self.namespace);
        object
    }

    /// Its words may come from a rule that holds a credential.
    pub fn manifest_to_show(&self, kind: &Served) -> Value {
        let mut shown = self.clone();
        let lists = shown.code.iter_mut().filter_map(|(_, value)| value.as_array_mut());
        let mut words: Vec<_> = lists.flatten().collect();
        let masked = credentials::mask_words(&words.iter().filter_map(|word| word.as_str()).collect::<Vec<_>>(), NAME);
        words.iter_mut().zip(masked).for_each(|(word, masked)| **word = masked.into());
        shown.manifest(kind)
    }

    /// Whether the policies' own reader finds in it what it is meant to say.
    pub fn is_sound(&self, kind: &Served) -> bool {
        let Ok(document) = Document::parse(self.manifest(kind).to_string()) else { return false };
        let (scratch, taught) = (Scratch::default(), kind.taught.iter().collect::<Vec<_>>());
        let found = deputy_workload::read_in(
            self.namespace,
            document.root(),
            kind.declared,
            &taught,
            Concerns::CONTENT,
            &scratch,
        );
        let has_name = |(field, name, _): &(&Field, String, &str)| {
            if field.leaf.concern == Concerns::ACCOUNTS {
                return found.accounts.iter().any(|one| one.purpose == Purpose::Pod && one.name.text == name);
            }
            found.secrets.iter().any(|one| one.name.text == name)
        };
        found.faults.is_empty()
            && self.named.iter().all(has_name)
            && self.image.iter().all(|(_, image)| found.images.iter().any(|one| one.text == image))
            && (self.code.is_empty() || found.containers.iter().any(|one| one.sets_words()))
    }
}

pub fn set(object: &mut Value, path: &str, value: Value) {
    let (mut here, mut last_key) = (object, "");
    for step in steps_of(path) {
        here = match step {
            Step::Items => {
                if !here.is_array() {
                    *here = json!([if NAMED_ITEMS.contains(&last_key) { json!({"name": NAME}) } else { Value::Null }]);
                }
                &mut here[0]
            }
            Step::Key(_) | Step::Values => {
                if !here.is_object() {
                    *here = json!({});
                }
                last_key = if let Step::Key(key) = step { key } else { NAME };
                &mut here[last_key]
            }
        };
    }
    *here = value;
}

/// Adds what the API server requires.
fn complete(object: &mut Value, kind: &Served, namespace: &str) {
    for (path, json) in kind.declared.map_or(&[][..], |own| own.required) {
        let json = json.replace(r#""$namespace""#, &json!(namespace).to_string()).replace("$name", NAME);
        set(object, path, serde_json::from_str(&json).unwrap_or_default());
    }
    kind.schema.into_iter().for_each(|schema| fit(object, schema, 0));
}

/// Fills in each required field, and drops the names that the schema has no place for.
fn fit(value: &mut Value, schema: Schema, depth: usize) {
    const MAX_DEPTH: usize = 32;
    match value {
        _ if depth > MAX_DEPTH => {}
        Value::Array(items) => {
            items.iter_mut().for_each(|item| schema.items().into_iter().for_each(|own| fit(item, own, depth + 1)))
        }
        Value::Object(members) => {
            if members.get("name").is_some_and(|name| name == NAME)
                && matches!(schema.follow("name"), Found::Nothing)
                && depth > 1
            {
                members.retain(|key, _| key != "name");
            }
            for (key, own) in schema.required().filter_map(|key| Some((key, schema.property(key)?))) {
                members.entry(key).or_insert_with(|| least(own));
            }
            for (key, member) in members {
                schema.property(key).or(schema.values()).into_iter().for_each(|own| fit(member, own, depth + 1));
            }
        }
        _ => {}
    }
}

fn least(schema: Schema) -> Value {
    let stated = schema
        .keyword("default")
        .or(schema.keyword("enum").and_then(|choices| choices.items().next()))
        .or(schema.keyword("minimum"));
    stated.map(to_serde).unwrap_or_else(|| match schema.type_of() {
        Some(Type::Object) => json!({}),
        Some(Type::List) => {
            schema.items().filter(|_| schema.keyword("minItems").is_some()).map(least).into_iter().collect()
        }
        Some(Type::Boolean) => false.into(),
        Some(Type::Number) => 1.into(),
        // Not `NAME`: in a required Secret field, the resource would seem to have had the witness's Secret before.
        _ => "x".into(),
    })
}
