use deputy_json::path::{Step, first_step, is_valid};
use deputy_json::{Document, Json, Type};
use serde_json::Value;

/// The reader and `serde_json` never see different values.
pub fn reads_like_serde(bytes: &[u8]) {
    match (Document::from_slice(bytes), serde_json::from_slice::<Value>(bytes)) {
        (Ok(document), Ok(value)) => assert_same(document.root(), &value),
        (Err(_), Err(_)) => {}
        // No verdict depends on a number's value, so the reader doesn't compute it.
        (Ok(_), Err(error)) => {
            assert!(error.to_string().starts_with("number out of range"), "only serde_json refuses it: {error}")
        }
        (Err(error), Ok(_)) => panic!("only the reader refuses it: {error}"),
    }
}

fn assert_same(own: Json, value: &Value) {
    match value {
        Value::Null => assert!(own.is_null()),
        Value::Bool(flag) => assert_eq!(own.as_bool(), Some(*flag)),
        Value::Number(_) => assert_eq!(serde_json::from_str::<Value>(&own.to_string()).ok().as_ref(), Some(value)),
        Value::String(text) => assert_eq!(own.as_str(), Some(text.as_str())),
        Value::Array(items) => {
            assert_eq!((own.type_of(), own.items().count()), (Type::List, items.len()));
            own.items().zip(items).for_each(|(own, item)| assert_same(own, item));
        }
        Value::Object(members) => {
            assert_eq!((own.type_of(), own.members().len()), (Type::Object, members.len()));
            for (key, member) in own.members() {
                assert_same(member, &members[key]);
                assert_eq!(own.get(key).map(Json::place), (!member.is_null()).then(|| member.place()));
            }
        }
    }
}

/// A valid path is used up by its steps, and leads to the value that it names.
pub fn field_path(path: &str) {
    let (mut steps, mut rest) = (Vec::new(), path);
    while let Some((step, after)) = first_step(rest) {
        assert!(after.len() < rest.len());
        steps.push(step);
        rest = after;
    }
    if !is_valid(path) || steps.len() > 100 {
        return;
    }
    assert!(rest.is_empty() && matches!(steps.first(), Some(Step::Key(_))), "{path:?}");
    let wrap = |inner: Value, step: &Step| match step {
        Step::Key(key) => serde_json::json!({*key: inner}),
        Step::Values => serde_json::json!({"any": inner}),
        Step::Items => serde_json::json!([inner]),
    };
    let object = steps.iter().rev().fold(Value::from("planted"), wrap);
    let settings = serde_json::json!({"imageAllowlist": {"allow": ["nginx"]}, "customResources": [{"group": "example.com", "kind": "Thing", "images": [path]}]});
    let message = crate::modules::verdict_on("example.com", "Thing", &object, &settings).message();
    assert!(message.as_ref().is_some_and(|message| message.contains("\"planted\"")), "{path:?}: {message:?}");
}
