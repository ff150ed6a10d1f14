//! Expands `$(NAME)` from a container's env, as the kubelet does.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;

use crate::model::Container;
use crate::placeholders::Placeholders;

/// What expansion may write for one resource. Past it, a word is unknown: env entries can double each other.
pub(crate) const MAX_EXPANDED_BYTES: usize = 1 << 20;

/// What a word will be when it runs.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value<'a> {
    Known(Cow<'a, str>),
    /// It takes in an env value that the resource doesn't spell out.
    Unknown,
    /// The operator fills it in.
    Placeholder,
}

pub(crate) struct Environment<'a, 'b> {
    values: BTreeMap<&'a str, Value<'a>>,
    /// Names that aren't in `values` may be set all the same.
    is_open: bool,
    /// Any name may be overridden from elsewhere.
    is_merged: bool,
    placeholders: Placeholders,
    bytes_left: &'b Cell<usize>,
}

impl<'a, 'b> Environment<'a, 'b> {
    pub fn of(
        container: &Container<'a>,
        is_merged: bool,
        placeholders: Placeholders,
        namespace: &'a str,
        bytes_left: &'b Cell<usize>,
    ) -> Self {
        let mut env =
            Self { values: BTreeMap::new(), is_open: container.has_env_from, is_merged, placeholders, bytes_left };
        for entry in container.env.iter().flat_map(|list| list.items()) {
            let (name, literal) = (entry.text_at(&["name"]), entry.text_at(&["value"]));
            let is_fetched = literal.is_empty() && entry.get("valueFrom").is_some();
            env.is_merged |= placeholders.are_in(name);
            let is_namespace = || entry.text_at(&["valueFrom", "fieldRef", "fieldPath"]) == "metadata.namespace";
            let value = if !is_fetched {
                env.expand(literal)
            } else if !namespace.is_empty() && is_namespace() {
                Value::Known(namespace.into())
            } else {
                Value::Unknown
            };
            env.values.insert(name, value);
        }
        env
    }

    pub fn expand(&self, text: &'a str) -> Value<'a> {
        if let unexpanded @ Value::Placeholder = literal(text, self.placeholders) {
            return unexpanded;
        }
        if !text.contains('$') {
            return Value::Known(text.into());
        }
        let (mut expanded, mut rest) = (String::new(), text);
        let mut may_close = true;
        while let Some((before, after)) = rest.split_once('$') {
            expanded.push_str(before);
            let opened = after.strip_prefix('(').filter(|_| may_close);
            let Some((name, after)) = opened.and_then(|opened| opened.split_once(')')) else {
                may_close &= opened.is_none();
                expanded.push('$');
                rest = after.strip_prefix('$').unwrap_or(after);
                continue;
            };
            match self.values.get(name) {
                Some(Value::Placeholder) => return Value::Placeholder,
                // No env name has a "=".
                None if !(self.is_open || self.is_merged) || name.contains('=') => expanded.extend(["$(", name, ")"]),
                Some(Value::Known(value)) if !self.is_merged && value.len() <= self.bytes_left.get() => {
                    self.bytes_left.set(self.bytes_left.get() - value.len());
                    expanded.push_str(value);
                }
                _ => return Value::Unknown,
            }
            rest = after;
        }
        Value::Known((expanded + rest).into())
    }
}

/// A word that the kubelet doesn't expand.
pub(crate) fn literal(text: &str, placeholders: Placeholders) -> Value<'_> {
    if placeholders.are_in_word(text) { Value::Placeholder } else { Value::Known(text.into()) }
}
