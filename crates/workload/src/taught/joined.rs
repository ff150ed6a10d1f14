//! Values that an operator joins from several keys of one object.

use deputy_json::{Json, Type};
use serde::Deserialize;

use super::{Fields, Path, Role};
use crate::lent::leaves::NAMESPACE;
use crate::model::Field;
use crate::reader::Reader;
use crate::shape::Concerns;

/// Stands for the end of a name that the operator fills in.
const DEFAULT_NAME: &str = "operator-default";

/// An image in parts: `registry/repository/name:tag@digest`. Each names a key of the object at `at`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ImageParts {
    pub at: Path,
    registry: Option<String>,
    repository: Option<String>,
    name: Option<String>,
    tag: Option<String>,
    digest: Option<String>,
}

/// A name with its namespace or its kind beside it. Each names a key of the object at `at`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NamespacedName {
    pub at: Path,
    secret: Option<String>,
    pull_secret: Option<String>,
    service_account: Option<String>,
    pub namespace: Option<String>,
    /// With another kind there, it is no such reference.
    pub kind: Option<String>,
}

/// YAML makes a number of a tag like 1.2.
fn part<'a>(reader: &mut Reader<'a>, object: Json<'a>, key: Option<&str>) -> Option<Field<'a>> {
    let at = object.get(key?)?;
    if at.type_of() == Type::Number { at.scalar().map(|text| Field { at, text }) } else { reader.text(at) }
}

impl ImageParts {
    pub fn keys(&self) -> [Option<&str>; 5] {
        [&self.registry, &self.repository, &self.name, &self.tag, &self.digest].map(Option::as_deref)
    }

    pub(super) fn read<'a>(&self, reader: &mut Reader<'a>, root: Json<'a>, seen: &mut Vec<Json<'a>>) {
        reader.visit(self.at.as_str(), Concerns::CONTAINERS, root, &mut |reader, object| {
            if reader.is(Type::Object, object) {
                seen.extend(self.keys().into_iter().flatten().filter_map(|key| object.get(key)));
                read_image(reader, object, self.keys());
            }
        });
    }
}

pub(super) fn read_image<'a>(reader: &mut Reader<'a>, object: Json<'a>, keys: [Option<&str>; 5]) {
    let [registry, repository, name, tag, digest] = keys.map(|key| part(reader, object, key));
    let (mut text, mut first) = (String::new(), None);
    for part in [registry, repository, name].into_iter().flatten() {
        // Some operators take a part with a registry in it for the whole name.
        if first.is_some() && part.text.split_once('/').is_some_and(|(host, _)| host.contains(['.', ':'])) {
            reader.add_container_of(part);
        }
        text.extend([if first.is_some() { "/" } else { "" }, part.text.trim_matches('/')]);
        first = first.or(Some(part.at));
    }
    let lacks_end = name.is_none() && (keys[2].is_some() || repository.is_none());
    if lacks_end && !text.contains('@') {
        text.extend(["/", DEFAULT_NAME]);
    }
    let has_version = text.rsplit('/').next().is_some_and(|last| last.contains([':', '@']));
    for (version, mark) in [(tag, ":"), (digest, "@sha256:")] {
        match version {
            Some(whole) if whole.text.contains('/') => reader.add_container_of(whole),
            Some(version) if first.is_none() || has_version => reader.found.retags.push(version),
            Some(version) => text.extend([
                if version.text.starts_with("sha") && version.text.contains(':') { "@" } else { mark },
                version.text,
            ]),
            None => {}
        }
    }
    if let Some(at) = first {
        let text = reader.scratch.keep_text(text);
        reader.add_container_of(Field { at, text });
    }
}

impl NamespacedName {
    pub fn names(&self) -> impl Iterator<Item = (Role, &str)> {
        let keys = [
            (Role::Secrets, &self.secret),
            (Role::PullSecrets, &self.pull_secret),
            (Role::ServiceAccounts, &self.service_account),
        ];
        keys.into_iter().filter_map(|(role, key)| Some((role, key.as_deref()?)))
    }

    pub(super) fn read<'a>(&self, reader: &mut Reader<'a>, root: Json<'a>, fields: &mut Fields<'a>) {
        for (role, key) in self.names() {
            let accounts = reader.found.accounts.len();
            reader.visit(self.at.as_str(), role.concerns() | Concerns::REFERENCES, root, &mut |reader, object| {
                let Some(name) = object.get(key).filter(|&name| !fields.is_declared(name)) else { return };
                fields.typed.push(name);
                let namespace = part(reader, object, self.namespace.as_deref());
                let wanted = if role == Role::ServiceAccounts { "ServiceAccount" } else { "Secret" };
                if part(reader, object, self.kind.as_deref()).is_none_or(|kind| kind.text.eq_ignore_ascii_case(wanted))
                {
                    let namespace = namespace.map_or("", |namespace| namespace.text);
                    reader.in_namespace(namespace, &mut |reader| reader.walk(role.shape(fields.runs_code), name));
                } else if let Some(namespace) = namespace {
                    reader.walk(&NAMESPACE, namespace.at);
                }
            });
            if role == Role::ServiceAccounts {
                reader.note_account_field(&[self.at.as_str(), ".", key].concat(), accounts);
            }
        }
    }
}

impl<'a> Reader<'a> {
    /// The Secrets and accounts that `read` finds are in that namespace. If it is another, they become `namespace/name`.
    pub(crate) fn in_namespace(&mut self, namespace: &str, read: &mut dyn FnMut(&mut Self)) {
        let before = [self.found.secrets.len(), self.found.pull_secrets.len(), self.found.accounts.len()];
        read(self);
        if namespace.is_empty() || namespace == self.namespace {
            return;
        }
        // No namespace has a longer name, and each reference repeats it.
        let namespace = namespace.get(..namespace.floor_char_boundary(64)).unwrap_or_default();
        let scratch = self.scratch;
        let qualify = |name: &mut Field<'a>| name.text = scratch.keep_text([namespace, "/", name.text].concat());
        self.found.secrets.iter_mut().skip(before[0]).for_each(|secret| qualify(&mut secret.name));
        self.found.pull_secrets.iter_mut().skip(before[1]).for_each(qualify);
        self.found.accounts.iter_mut().skip(before[2]).for_each(|account| qualify(&mut account.name));
    }
}
