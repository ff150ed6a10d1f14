//! Taught fields through which an author borrows credentials that aren't in their namespace.

use deputy_json::{Json, Type};
use serde::Deserialize;

use super::{Fields, Path};
use crate::reader::Reader;
use crate::shape::Concerns;

/// A name, or an object with `name` and `kind`. A kind with `Cluster` in it is a shared one.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SharedObject {
    pub at: Path,
    /// A shared kind, which is also the one that a reference without a kind means.
    kind: Option<String>,
}

/// Where the object at `at` has none of the keys in `unless`, the operator uses its own cloud credentials.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct AmbientCredentials {
    pub at: Path,
    unless: Vec<String>,
}

impl SharedObject {
    pub(super) fn read<'a>(&self, reader: &mut Reader<'a>, root: Json<'a>, fields: &Fields) {
        reader.visit(self.at.as_str(), Concerns::REFERENCES, root, &mut |reader, value| {
            if !fields.is_declared(value.get("name").unwrap_or(value)) {
                reader.read_shared(value, self.kind.as_deref().unwrap_or_default());
            }
        });
    }
}

impl AmbientCredentials {
    pub(super) fn read<'a>(&self, reader: &mut Reader<'a>, root: Json<'a>) {
        reader.visit(self.at.as_str(), Concerns::IDENTITIES, root, &mut |reader, object| {
            if reader.is(Type::Object, object) {
                reader.note_ambient_unless(object, &self.unless);
            }
        });
    }
}
