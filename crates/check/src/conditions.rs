//! A webhook's `matchConditions`, in CEL.

use std::cell::OnceCell;
use std::sync::{Arc, LazyLock};

use cel::{Context, Env, IdedExpr, Value};
use deputy_json::Json;
use deputy_manifests::to_serde;

use crate::routing::Submission;

/// No webhook's condition comes near these, and the parser recurses.
const MAX_EXPRESSION_BYTES: usize = 16 << 10;
const MAX_DEPTH: u16 = 32;

static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib().with_optional_support(true);
    // Without it, those that use its functions get a notice.
    let _ = env.add_extension(cel::extensions::strings);
    Arc::new(env)
});

pub struct Condition {
    pub name: String,
    program: Result<IdedExpr, String>,
    pub asks_who: bool,
    pub tells_updates_apart: bool,
}

/// One request's variables. Most conditions never get to the object, which costs most to convert.
pub struct Variables<'s> {
    submission: &'s Submission<'s>,
    without_objects: OnceCell<Context<'static, 'static>>,
    all: OnceCell<Context<'static, 'static>>,
}

impl Condition {
    pub fn of(written: Json) -> Self {
        let expression = written.text_at(&["expression"]);
        let program = match expression.len() {
            ..=MAX_EXPRESSION_BYTES => ENV
                .parser()
                .max_recursion_depth(MAX_DEPTH)
                .parse(expression)
                .map_err(|_| format!("it doesn't parse, within {MAX_DEPTH} levels")),
            _ => Err(format!("it is longer than {MAX_EXPRESSION_BYTES} bytes")),
        };
        Self {
            name: written.text_at(&["name"]).into(),
            program,
            asks_who: expression.contains("userInfo"),
            tells_updates_apart: expression.contains("operation") || expression.contains("oldObject"),
        }
    }

    /// The error says why it can't be told.
    pub fn holds(&self, variables: &Variables) -> Result<bool, String> {
        let program = self.program.as_ref()?;
        let run = |context: &OnceCell<_>, has_objects| {
            Value::resolve(program, context.get_or_init(|| variables.context(has_objects)))
        };
        let result = run(&variables.without_objects, false).or_else(|_| run(&variables.all, true));
        match result {
            Ok(Value::Bool(false)) if self.asks_who && !variables.submission.names_its_author() => {
                Err("it asks who the requester is, and none was given".into())
            }
            Ok(Value::Bool(holds)) => Ok(holds),
            Ok(_) => Err("it is neither true nor false".into()),
            Err(cel::ExecutionError::NoSuchKey(key)) => {
                Err(format!("there is no key {key}; if the API server doesn't fill it in, its failurePolicy decides"))
            }
            Err(cel::ExecutionError::UndeclaredReference(name)) => Err(format!("{name} is not known here")),
            // The others can quote a value of the object.
            Err(_) => Err("a function or an operator doesn't fit its values".into()),
        }
    }
}

impl<'s> Variables<'s> {
    pub fn of(submission: &'s Submission<'s>) -> Self {
        Self { submission, without_objects: OnceCell::new(), all: OnceCell::new() }
    }

    fn context(&self, has_objects: bool) -> Context<'static, 'static> {
        let mut context = Context::with_env(Arc::clone(&ENV));
        context.add_variable_from_value("request", to_cel(&self.submission.attributes()));
        if has_objects {
            let request = &self.submission.request;
            let mut object = to_serde(request.new.object);
            if let Some(metadata) = object.get_mut("metadata").and_then(serde_json::Value::as_object_mut) {
                metadata.extend(
                    (!request.new.namespace.is_empty()).then(|| ("namespace".into(), request.new.namespace.into())),
                );
            }
            context.add_variable_from_value("object", to_cel(&object));
            context.add_variable_from_value("oldObject", to_cel(&request.old.map(to_serde).unwrap_or_default()));
        }
        context
    }
}

/// `cel::to_value` makes a positive number unsigned, and to Kubernetes each whole number is an `int`.
fn to_cel(value: &serde_json::Value) -> Value {
    use serde_json::Value as Serde;
    match value {
        Serde::Null => Value::Null,
        Serde::Bool(flag) => Value::Bool(*flag),
        Serde::Number(number) => number.as_i64().map_or(Value::Float(number.as_f64().unwrap_or_default()), Value::Int),
        Serde::String(text) => text.as_str().into(),
        Serde::Array(items) => items.iter().map(to_cel).collect::<Vec<_>>().into(),
        Serde::Object(members) => members
            .iter()
            .map(|(key, member)| (key.clone(), to_cel(member)))
            .collect::<std::collections::HashMap<_, _>>()
            .into(),
    }
}
