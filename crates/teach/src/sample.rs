//! Whether a schema fits a role, found out by reading a made-up value with the policies' own code.

use deputy_json::path::Step;
use deputy_json::{Document, Type};
use deputy_manifests::crd::Schema;
use deputy_workload::Role;
use deputy_workload::cursor::Cursor;
use serde_json::{Map, Value};

pub fn fits(schema: Schema, role: Role) -> bool {
    let mut cursor = Cursor::default();
    cursor.take(role);
    Document::parse(sample(schema, &cursor).to_string())
        .is_ok_and(|value| value.root().is_null() || role.takes(value.root()))
}

/// It has every field that is read. Null stands for a value of any type.
fn sample(schema: Schema, cursor: &Cursor) -> Value {
    let inner = |schema, step| {
        let next = cursor.after(step);
        (next.leads_on() || cursor.is_read() || matches!(step, Step::Items)).then(|| sample(schema, &next))
    };
    match schema.type_of() {
        None => Value::Null,
        Some(Type::List) => schema
            .items()
            .and_then(|items| inner(items, Step::Items))
            .filter(|item| !item.is_null())
            .into_iter()
            .collect(),
        Some(Type::Object) => {
            let members = schema.properties().into_iter().chain(schema.values().map(|values| ("any", values)));
            members
                .filter_map(|(key, own)| Some((key.into(), inner(own, Step::Key(key))?)))
                .collect::<Map<_, _>>()
                .into()
        }
        Some(Type::Boolean) => false.into(),
        Some(Type::Number) => 1.into(),
        Some(_) => "{}".into(),
    }
}
