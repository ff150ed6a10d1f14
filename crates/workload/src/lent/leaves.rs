//! The single fields that name a namespace, a shared object, an address, a file or a cloud role.

use deputy_json::{Json, Type};

use super::{NamespaceReference, Namespaces, SharedUse, first_placeholder};
use crate::kind::{Kind, kind_key};
use crate::model::Field;
use crate::name::can_be_namespace;
use crate::reader::Reader;
use crate::shape::{Concerns, Shape, judged};

pub static ADDRESS: Shape = judged(Concerns::ADDRESSES, "address", |reader, value| {
    let address = reader.text(value);
    reader.found.lent.addresses.extend(address);
});

pub static FILE: Shape = judged(Concerns::FILES, "file", |reader, value| {
    let path = reader.text(value);
    reader.found.lent.files.extend(path);
});

pub static RELATIVE_FILE: Shape = judged(Concerns::FILES, "file, if it climbs out", |reader, value| {
    let path = reader.text(value);
    reader.found.lent.relative_files.extend(path);
});

pub static CLOUD_IDENTITY: Shape = judged(Concerns::IDENTITIES, "cloud role", |reader, value| {
    let identity = reader.text(value);
    reader.found.lent.identities.extend(identity);
});

/// Its very presence has the operator use its own cloud credentials.
pub static AMBIENT: Shape = judged(Concerns::IDENTITIES, AMBIENT_CREDENTIALS, |reader, value| {
    if value.as_bool() != Some(false) {
        reader.found.lent.ambient.push(value);
    }
});

pub const AMBIENT_CREDENTIALS: &str = "the operator's own credentials";

/// An object through which the operator uses its own credentials, unless it names some at one of these paths.
macro_rules! ambient_unless {
    ($($path:literal),+) => {
        $crate::shape::judged(
            $crate::shape::Concerns::IDENTITIES,
            $crate::lent::leaves::AMBIENT_CREDENTIALS,
            |reader, object| reader.note_ambient_unless(object, &[$($path),+]),
        )
    };
}
pub(crate) use ambient_unless;

pub static NAMESPACE: Shape =
    judged(Concerns::REFERENCES, "namespace", |reader, value| reader.read_namespace(value, None));

/// An object with a `namespace`, and perhaps the `kind` and `name` of what is there.
pub static OBJECT_REFERENCE: Shape = Shape::Fields(&[
    ("namespace", &judged(Concerns::REFERENCES, "namespace", |_, _| ())),
    ("", &crate::shape::context(Concerns::REFERENCES, |reader, object| reader.read_object_reference(object, ""))),
]);

/// A label selector, or a flag that is true.
pub static ALL_NAMESPACES: Shape =
    judged(Concerns::REFERENCES, "many namespaces", |reader, value| match value.type_of() {
        Type::Boolean if value.as_bool() == Some(true) => reader.add_many_namespaces(value, "this flag"),
        Type::Boolean => {}
        Type::String if value.as_str() == Some("") => {}
        _ => reader.add_many_namespaces(value, "a selector"),
    });

/// A reference by `kind` and `name`. It is to a shared object if the kind is a cluster-wide one.
pub static SHARED_REFERENCE: Shape =
    judged(Concerns::REFERENCES, SHARED_OBJECT, |reader, value| reader.read_shared(value, ""));

pub const SHARED_OBJECT: &str = "shared object";

impl<'a> Reader<'a> {
    pub(crate) fn read_namespace(&mut self, value: Json<'a>, target: Option<(&'static Kind, &'a str)>) {
        let Some(Field { at, text }) = self.text(value) else { return };
        let namespaces = if can_be_namespace(text) || first_placeholder(text).is_some() {
            Namespaces::One(text)
        } else {
            Namespaces::Many("a pattern or a list")
        };
        self.found.lent.namespaces.push(NamespaceReference { at, namespaces, target });
    }

    pub(crate) fn add_many_namespaces(&mut self, at: Json<'a>, how: &'static str) {
        self.found.lent.namespaces.push(NamespaceReference { at, namespaces: Namespaces::Many(how), target: None });
    }

    /// `default_kind` is `group/Kind`, for a reference that names no kind. It may be empty.
    pub(crate) fn read_object_reference(&mut self, object: Json<'a>, default_kind: &str) {
        if let Some(namespace) = object.get("namespace") {
            let kind =
                kind_in(object).or_else(|| Kind::with_key(default_kind).filter(|_| object.get("kind").is_none()));
            self.read_namespace(namespace, kind.map(|kind| (kind, object.text_at(&["name"]))));
        }
    }

    /// `value` is a name, or a reference. `shared_kind` is the kind where it names none, and may be empty.
    pub(crate) fn read_shared(&mut self, value: Json<'a>, shared_kind: &str) {
        let (name, kind) = if value.type_of() == Type::String {
            (Some(value), None)
        } else {
            self.is(Type::Object, value);
            (value.get("name"), value.get("kind").and_then(|kind| self.text(kind)))
        };
        let kind = kind.map_or(shared_kind, |kind| kind.text);
        let is_shared =
            !kind.is_empty() && (kind == shared_kind || kind.contains("Cluster") || first_placeholder(kind).is_some());
        if let Some(name) = name.and_then(|name| self.text(name))
            && is_shared
        {
            self.add_shared(kind, name);
        }
    }

    pub(crate) fn add_shared(&mut self, kind: &str, name: Field<'a>) {
        let text = self.scratch.keep_text([kind, "/", name.text].concat());
        self.found.lent.shared.push(SharedUse { object: Field { text, ..name }, key: None });
    }

    /// A manifest that the operator creates.
    pub(crate) fn add_embedded(&mut self, manifest: Json<'a>) {
        if !self.here.concerns.contains(Concerns::REFERENCES) {
            return;
        }
        let Some(kind) = manifest.get("kind").and_then(|kind| self.text(kind)) else { return };
        let group = manifest.text_at(&["apiVersion"]).split_once('/').map_or("", |(group, _)| group);
        self.add_embedded_kind(group, kind);
        if let Some(namespace) = manifest.at(&["metadata", "namespace"]) {
            self.read_namespace(namespace, None);
        }
    }

    pub(crate) fn add_embedded_kind(&mut self, group: &str, kind: Field<'a>) {
        let text = self.scratch.keep_text(kind_key(group, kind.text));
        self.found.lent.embedded.push(Field { text, ..kind });
    }

    /// The operator uses its own cloud credentials, unless the object names some at one of these paths.
    pub(crate) fn note_ambient_unless(&mut self, object: Json<'a>, credentials: &[impl AsRef<str>]) {
        if !credentials.iter().any(|path| names_something(object, path.as_ref())) {
            self.found.lent.ambient.push(object);
        }
    }
}

/// Whether there is any text at a path of plain keys, or inside what is there.
pub(crate) fn names_something(object: Json, path: &str) -> bool {
    let Some(value) = path.split('.').try_fold(object, |value, key| value.get(key)) else { return false };
    let is_text = |inner: Json| inner.as_str().is_some_and(|text| !text.is_empty());
    is_text(value) || value.descendants().flat_map(Json::written_members).any(|(_, member)| is_text(member))
}

/// The one declared kind that a reference can mean.
fn kind_in(reference: Json) -> Option<&'static Kind> {
    let name = reference.get("kind")?.as_str()?;
    let by_version = reference.get("apiVersion").and_then(Json::as_str);
    let by_version = by_version.map(|text| text.split_once('/').map_or("", |(group, _)| group));
    if let Some(group) = reference.get("group").or(reference.get("apiGroup")).and_then(Json::as_str).or(by_version) {
        return Kind::find(group, name);
    }
    let mut namesakes = Kind::all().filter(|kind| kind.name == name);
    let first = namesakes.next()?;
    if first.is_built_in() || namesakes.next().is_none() { Some(first) } else { None }
}
