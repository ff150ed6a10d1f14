//! Settings that are being put together. What isn't changed stays where it is written.

use std::borrow::Cow;

use deputy_json::{Builder, Document, Json, Type};

pub type Text<'a> = Cow<'a, str>;

pub enum Value<'a> {
    Written(Json<'a>),
    Text(Text<'a>),
    List(Vec<Value<'a>>),
    Object(Object<'a>),
}

#[derive(Default)]
pub struct Object<'a>(Vec<(&'a str, Value<'a>)>);

impl<'a> Value<'a> {
    pub fn texts(texts: impl IntoIterator<Item = impl Into<Text<'a>>>) -> Self {
        Self::List(texts.into_iter().map(|text| Self::Text(text.into())).collect())
    }

    /// Makes a written list or object one that can be changed.
    fn opened(&mut self) -> &mut Self {
        if let Self::Written(json) = *self {
            match json.type_of() {
                Type::List => *self = Self::List(json.items().map(Self::Written).collect()),
                Type::Object => *self = Self::Object(Object::of(json)),
                _ => {}
            }
        }
        self
    }

    fn write(&self, out: &mut Builder) {
        match self {
            Self::Written(json) => out.copy(*json),
            Self::Text(text) => out.string(text),
            Self::List(items) => out.list(|out| items.iter().for_each(|item| item.write(out))),
            Self::Object(Object(members)) => out.object(|out| {
                for (key, value) in members {
                    out.string(key);
                    value.write(out);
                }
            }),
        }
    }
}

impl<'a> Object<'a> {
    pub fn of(json: Json<'a>) -> Self {
        let members = json.members().into_iter().filter(|(_, value)| !value.is_null());
        Self(members.map(|(key, value)| (key, Value::Written(value))).collect())
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(own, _)| *own == key)
    }

    pub fn set(&mut self, key: &'a str, value: Value<'a>) {
        self.remove(key);
        self.0.push((key, value));
    }

    /// Tells whether it was there.
    pub fn remove(&mut self, key: &str) -> bool {
        let count = self.0.len();
        self.0.retain(|(own, _)| *own != key);
        self.0.len() < count
    }

    /// `path` has dots between its keys.
    pub fn remove_at(&mut self, path: &str) {
        if !self.remove(path)
            && let Some((key, rest)) = path.split_once('.')
            && let Some(inner) = self.object(key)
        {
            inner.remove_at(rest);
        }
    }

    fn get(&mut self, key: &str) -> Option<&mut Value<'a>> {
        self.0.iter_mut().find(|(own, _)| *own == key).map(|(_, value)| value.opened())
    }

    pub fn object(&mut self, key: &str) -> Option<&mut Self> {
        match self.get(key)? {
            Value::Object(object) => Some(object),
            _ => None,
        }
    }

    pub fn list(&mut self, key: &str) -> Option<&mut Vec<Value<'a>>> {
        match self.get(key)? {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    /// A value that is no list stays, and is refused when the settings load.
    pub fn extend(&mut self, key: &'a str, items: impl IntoIterator<Item = Value<'a>>) {
        if !self.has(key) {
            self.set(key, Value::List(Vec::new()));
        }
        if let Some(list) = self.list(key) {
            list.extend(items);
        }
    }

    /// Objects are merged, lists are joined, and any other value takes the place of the one that is there.
    pub fn add(&mut self, key: &'a str, more: Json<'a>) {
        match (self.get(key), more.type_of()) {
            (_, Type::Null) => {}
            (Some(Value::Object(own)), Type::Object) => own.add_members(more, ""),
            (Some(Value::List(own)), Type::List) => own.extend(more.items().map(Value::Written)),
            _ => self.set(key, Value::Written(more)),
        }
    }

    pub fn add_members(&mut self, more: Json<'a>, but_for: &str) {
        for (key, value) in more.members() {
            if key != but_for || key.is_empty() {
                self.add(key, value);
            }
        }
    }

    pub fn into_document(self) -> Document<'static> {
        let mut builder = Builder::default();
        Value::Object(self).write(&mut builder);
        builder.finish()
    }
}
