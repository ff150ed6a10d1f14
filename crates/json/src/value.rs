use crate::document::{Document, Node, Tag};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Null,
    Boolean,
    Number,
    String,
    List,
    Object,
}

impl Type {
    /// The type as a message names it.
    pub fn with_article(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Boolean => "a boolean",
            Self::Number => "a number",
            Self::String => "a string",
            Self::List => "a list",
            Self::Object => "an object",
        }
    }
}

/// A value of a [`Document`]. It also stands for its place there: see [`Json::path_to`].
#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub(crate) document: &'a Document<'a>,
    pub(crate) index: u32,
}

impl<'a> Json<'a> {
    #[inline(always)]
    fn node(self) -> Node {
        self.document.nodes.get(self.index as usize).copied().unwrap_or(Node::new(Tag::Null, 0, 0))
    }

    /// The index of the first node that isn't part of this value.
    #[inline(always)]
    pub(crate) fn end(self) -> u32 {
        let node = self.node();
        if matches!(node.tag(), Tag::Array | Tag::Object) { node.end } else { self.index + 1 }
    }

    /// A string's content, or another scalar as it is written.
    #[inline]
    pub(crate) fn scalar_text(self) -> &'a str {
        let node = self.node();
        let text = if node.tag() == Tag::Unescaped { &self.document.unescaped } else { &*self.document.text };
        text.get(node.range()).unwrap_or_default()
    }

    #[inline]
    pub fn type_of(self) -> Type {
        match self.node().tag() {
            Tag::Null => Type::Null,
            Tag::False | Tag::True => Type::Boolean,
            Tag::Number => Type::Number,
            Tag::Plain | Tag::Unescaped => Type::String,
            Tag::Array => Type::List,
            Tag::Object => Type::Object,
        }
    }

    pub fn is_null(self) -> bool {
        self.type_of() == Type::Null
    }

    pub fn as_str(self) -> Option<&'a str> {
        (self.type_of() == Type::String).then(|| self.scalar_text())
    }

    pub fn as_bool(self) -> Option<bool> {
        (self.type_of() == Type::Boolean).then(|| self.node().tag() == Tag::True)
    }

    /// A list's items. Anything else has none.
    pub fn items(self) -> impl Iterator<Item = Json<'a>> + Clone {
        let end = if self.type_of() == Type::List { self.end() } else { 0 };
        let mut next = self.index + 1;
        std::iter::from_fn(move || {
            let item = (next < end).then_some(Json { index: next, ..self })?;
            next = item.end();
            Some(item)
        })
    }

    #[inline(always)]
    fn keys(self) -> impl Iterator<Item = Json<'a>> {
        let end = if self.type_of() == Type::Object { self.end() } else { 0 };
        let mut next = self.index + 1;
        std::iter::from_fn(move || {
            let key = (next < end).then_some(Json { index: next, ..self })?;
            next = key.value_of_key().end();
            Some(key)
        })
    }

    #[inline(always)]
    fn value_of_key(self) -> Json<'a> {
        Json { index: self.index + 1, ..self }
    }

    /// An object's members as they are written, repeated keys and nulls included.
    pub fn written_members(self) -> impl Iterator<Item = (&'a str, Json<'a>)> {
        self.keys().map(|key| (key.scalar_text(), key.value_of_key()))
    }

    /// An object's members, sorted by key. Of repeated keys, the last counts.
    pub fn members(self) -> Vec<(&'a str, Json<'a>)> {
        let mut members: Vec<_> = self.written_members().collect();
        if !members.is_sorted_by(|a, b| a.0 < b.0) {
            members.sort_unstable_by_key(|(key, value)| (*key, std::cmp::Reverse(value.index)));
            members.dedup_by_key(|(key, _)| *key);
        }
        members
    }

    /// An object's member. Null is absent, as it is to Kubernetes.
    pub fn get(self, name: &str) -> Option<Json<'a>> {
        if self.ignores_key_case() {
            return self.get_in_any_case(name).last();
        }
        let mut found = None;
        for key in self.keys() {
            let range = key.node().range();
            if range.end - range.start == name.len() && key.scalar_text() == name {
                found = Some(key.value_of_key());
            }
        }
        found.filter(|value| !value.is_null())
    }

    pub fn ignores_key_case(self) -> bool {
        self.document.keys_ignore_case
    }

    /// Every member that Go's `encoding/json` would take for the field `name`.
    pub fn get_in_any_case(self, name: &str) -> impl Iterator<Item = Json<'a>> {
        let named = self.written_members().filter(move |(key, _)| folded(key).eq(folded(name)));
        named.map(|(_, value)| value).filter(|value| !value.is_null())
    }

    /// A member, at any depth, whose key its object has twice once case is ignored.
    pub fn find_twin_key(self) -> Option<Json<'a>> {
        let mut keys = std::collections::BTreeSet::new();
        let twin = self.written_members().find(|(key, _)| !keys.insert(folded(key).collect::<String>()));
        let mut inner = self.items().chain(self.written_members().map(|(_, value)| value));
        twin.map(|(_, value)| value).or_else(|| inner.find_map(Json::find_twin_key))
    }

    /// The value under a chain of keys.
    pub fn at(self, keys: &[&str]) -> Option<Json<'a>> {
        keys.iter().try_fold(self, |value, key| value.get(key))
    }

    /// The string under a chain of keys, or "" if there is none.
    pub fn text_at(self, keys: &[&str]) -> &'a str {
        self.at(keys).and_then(Json::as_str).unwrap_or_default()
    }

    /// The items of the list under a chain of keys.
    pub fn items_at(self, keys: &[&str]) -> impl Iterator<Item = Json<'a>> + Clone + use<'a> {
        self.at(keys).into_iter().flat_map(Json::items)
    }

    /// Whether two objects are equal but for the members named.
    pub fn equals_apart_from(self, other: Json, ignored: &[&str]) -> bool {
        let kept = |(key, value): &(&str, Json)| !value.is_null() && !ignored.contains(key);
        let (mut own, mut others) = (self.members(), other.members());
        own.retain(kept);
        others.retain(kept);
        own.len() == others.len() && own.iter().zip(&others).all(|(a, b)| a.0 == b.0 && a.1 == b.1)
    }
}

/// Go folds the Kelvin sign and the long s onto ASCII letters too.
fn folded(key: &str) -> impl Iterator<Item = char> {
    key.chars().map(|letter| match letter {
        '\u{212a}' => 'k',
        '\u{17f}' => 's',
        _ => letter.to_ascii_lowercase(),
    })
}

/// Equal content, wherever it stands. The order of keys doesn't count, and a null member is absent.
impl<'b> PartialEq<Json<'b>> for Json<'_> {
    fn eq(&self, other: &Json<'b>) -> bool {
        match (self.type_of(), other.type_of()) {
            (own, other) if own != other => false,
            (Type::List, _) => self.items().eq(other.items()),
            (Type::Object, _) => self.equals_apart_from(*other, &[]),
            _ => self.scalar_text() == other.scalar_text(),
        }
    }
}
