//! Serde on top of a [`Json`] value, with errors that say where they arose. Null members are absent.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Expected, IntoDeserializer, Unexpected, Visitor};

use crate::value::{Json, Type};

/// Why a value doesn't fit a type. A value of the wrong type is named by its type, never quoted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mismatch(
    /// Boxed, since a module has code to move one for each key of the settings.
    Box<Cause>,
);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Cause {
    path: String,
    problem: String,
    /// The key inside `path` that is itself at fault.
    key: String,
}

impl Mismatch {
    pub fn new(problem: impl Into<String>) -> Self {
        Self(Box::new(Cause { path: String::new(), problem: problem.into(), key: String::new() }))
    }

    /// The same error, seen from the object that holds the value under `key`.
    #[cold]
    pub fn under(mut self, key: &str) -> Self {
        let path = &mut self.0.path;
        let dot = if path.is_empty() || path.starts_with('[') { "" } else { "." };
        *path = format!("{key}{dot}{path}");
        self
    }

    /// The problem names this key, which shouldn't be there.
    #[cold]
    pub fn about_key(mut self, key: &str) -> Self {
        self.0.key = key.into();
        self
    }

    /// The innermost part of `root` that the error is about.
    pub fn place_in<'a>(&self, root: Json<'a>) -> Json<'a> {
        let steps = self.0.path.split(['.', '[']).chain([self.0.key.as_str()]).filter(|step| !step.is_empty());
        let mut here = root;
        for step in steps {
            let inner = match step.strip_suffix(']') {
                Some(position) => position.parse().ok().and_then(|position| here.items().nth(position)),
                // What stands beside the sections of settings is checked with each of them.
                None => here.written(step).or(root.written(step)),
            };
            let Some(inner) = inner else { break };
            here = inner;
        }
        here
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Cause { path, problem, .. } = &*self.0;
        write!(f, "{path}{}{problem}", if path.is_empty() { "" } else { ": " })
    }
}

impl std::error::Error for Mismatch {}

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(problem: T) -> Self {
        Self::new(problem.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => Type::Null,
            Unexpected::Bool(_) => Type::Boolean,
            Unexpected::Str(_) => Type::String,
            Unexpected::Seq => Type::List,
            Unexpected::Map => Type::Object,
            _ => Type::Number,
        };
        Self::new(format!("expected {expected}, found {}", found.with_article()))
    }
}

impl<'a> Json<'a> {
    pub fn read<T: Deserialize<'a>>(self) -> Result<T, Mismatch> {
        self.read_members(&|_| true)
    }

    /// Reads an object as if it had only the keys that `keep` picks.
    pub fn read_members<T: Deserialize<'a>>(self, keep: &dyn Fn(&str) -> bool) -> Result<T, Mismatch> {
        T::deserialize(Reader { value: self, keep })
    }

    fn reader(self) -> Reader<'a, 'static> {
        Reader { value: self, keep: &|_| true }
    }
}

struct Reader<'a, 'k> {
    value: Json<'a>,
    keep: &'k dyn Fn(&str) -> bool,
}

impl<'a> Reader<'a, '_> {
    fn require(&self, expected: Type) -> Result<(), Mismatch> {
        let found = self.value.type_of();
        if found == expected {
            return Ok(());
        }
        Err(Mismatch::new(format!("expected {}, found {}", expected.with_article(), found.with_article())))
    }

    fn members(&self) -> Result<Members<'a>, Mismatch> {
        self.require(Type::Object)?;
        let mut members = self.value.members();
        members.retain(|(key, value)| !value.is_null() && (self.keep)(key));
        Ok(Members { rest: members.into_iter(), current: ("", self.value) })
    }

    fn text(&self) -> Result<&'a str, Mismatch> {
        self.require(Type::String).map(|()| self.value.scalar_text())
    }
}

impl<'a> de::Deserializer<'a> for Reader<'a, '_> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.value.type_of() {
            Type::Null => visitor.visit_unit(),
            Type::Boolean => self.deserialize_bool(visitor),
            Type::Number => match self.value.scalar_text().parse() {
                Ok(integer) => visitor.visit_i64(integer),
                Err(_) => Err(de::Error::invalid_type(Unexpected::Other(""), &visitor)),
            },
            Type::String => self.deserialize_str(visitor),
            Type::List => self.deserialize_seq(visitor),
            Type::Object => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.require(Type::Boolean)?;
        visitor.visit_bool(self.value.as_bool() == Some(true))
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_borrowed_str(self.text()?)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.require(Type::List)?;
        visitor.visit_seq(Items { left: self.value.items().count(), rest: self.value.items().enumerate() })
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_map(self.members()?)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_enum(self.text()?.into_deserializer())
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>> i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct tuple
        tuple_struct identifier
    }
}

struct Items<I> {
    rest: I,
    left: usize,
}

impl<'a, I: Iterator<Item = (usize, Json<'a>)>> de::SeqAccess<'a> for Items<I> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        let Some((position, item)) = self.rest.next() else { return Ok(None) };
        self.left -= 1;
        seed.deserialize(item.reader()).map(Some).map_err(|error| error.under(&format!("[{position}]")))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

struct Members<'a> {
    rest: std::vec::IntoIter<(&'a str, Json<'a>)>,
    current: (&'a str, Json<'a>),
}

impl<'a> de::MapAccess<'a> for Members<'a> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        let Some(member) = self.rest.next() else { return Ok(None) };
        self.current = member;
        let key = seed.deserialize(de::value::BorrowedStrDeserializer::new(member.0));
        key.map(Some).map_err(|error: Mismatch| error.about_key(member.0))
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        let (key, value) = self.current;
        seed.deserialize(value.reader()).map_err(|error| error.under(key))
    }
}
