use std::cmp::Reverse;
use std::collections::BinaryHeap;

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
    /// The index of its node, and `ANY_CASE`. A third field would make every call pass a value through memory.
    pub(crate) cursor: u32,
}

/// In a cursor: keys match in any case, here and in all that is inside.
const ANY_CASE: u32 = 1 << 31;

impl<'a> Json<'a> {
    #[inline(always)]
    pub(crate) fn index(self) -> u32 {
        self.cursor & !ANY_CASE
    }

    #[inline(always)]
    pub(crate) fn moved_to(self, index: u32) -> Self {
        Self { cursor: index | (self.cursor & ANY_CASE), ..self }
    }

    #[inline(always)]
    fn node(self) -> Node {
        self.document.nodes.get(self.index() as usize).copied().unwrap_or(Node::new(Tag::Null, 0, 0))
    }

    /// The index of the first node that isn't part of this value.
    #[inline(always)]
    pub(crate) fn end(self) -> u32 {
        let node = self.node();
        if matches!(node.tag(), Tag::Array | Tag::Object) { node.end } else { self.index() + 1 }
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

    /// A string's content, or a number or a boolean as it is written.
    pub fn scalar(self) -> Option<&'a str> {
        matches!(self.type_of(), Type::String | Type::Number | Type::Boolean).then(|| self.scalar_text())
    }

    pub fn as_bool(self) -> Option<bool> {
        (self.type_of() == Type::Boolean).then(|| self.node().tag() == Tag::True)
    }

    /// A list's items. Anything else has none.
    pub fn items(self) -> impl Iterator<Item = Json<'a>> + Clone {
        let end = if self.type_of() == Type::List { self.end() } else { 0 };
        let mut next = self.index() + 1;
        std::iter::from_fn(move || {
            let item = (next < end).then_some(self.moved_to(next))?;
            next = item.end();
            Some(item)
        })
    }

    #[inline(always)]
    fn keys(self) -> impl Iterator<Item = Json<'a>> {
        let end = if self.type_of() == Type::Object { self.end() } else { 0 };
        let mut next = self.index() + 1;
        std::iter::from_fn(move || {
            let key = (next < end).then_some(self.moved_to(next))?;
            next = key.value_of_key().end();
            Some(key)
        })
    }

    #[inline(always)]
    fn value_of_key(self) -> Json<'a> {
        Json { cursor: self.cursor + 1, ..self }
    }

    /// An object's members as they are written, repeated keys and nulls included.
    pub fn written_members(self) -> impl Iterator<Item = (&'a str, Json<'a>)> {
        self.keys().map(|key| (key.scalar_text(), key.value_of_key()))
    }

    /// An object's members, sorted by key. Of repeated keys, the last counts.
    pub fn members(self) -> Vec<(&'a str, Json<'a>)> {
        let mut members: Vec<_> = self.written_members().collect();
        if !members.is_sorted_by(|a, b| a.0 < b.0) {
            sort_members(&mut members);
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

    /// The member as it is written, even if it is null.
    pub fn written(self, name: &str) -> Option<Json<'a>> {
        self.written_members().filter(|(key, _)| *key == name).map(|(_, value)| value).last()
    }

    /// Makes keys match in any case, as they do when Go's `encoding/json` fills a struct.
    pub fn ignoring_key_case(self) -> Self {
        Self { cursor: self.cursor | ANY_CASE, ..self }
    }

    pub fn ignores_key_case(self) -> bool {
        self.cursor & ANY_CASE != 0
    }

    /// Every member that Go's `encoding/json` would take for the field `name`.
    pub fn get_in_any_case(self, name: &str) -> impl Iterator<Item = Json<'a>> {
        let named = self.keys().filter(move |key| are_twins(key.scalar_text(), name));
        named.map(Json::value_of_key).filter(|value| !value.is_null())
    }

    /// A quick test by first letters. Where it fails, this is an object, and no key starts as that text does in any case.
    pub fn key_sieve(self) -> impl Fn(&str) -> bool {
        let bit = |text: &str| match text.bytes().next() {
            Some(letter) if letter.is_ascii_alphabetic() => 1 << (letter % 32),
            _ => u32::MAX,
        };
        let start = if self.type_of() == Type::Object { 1 } else { u32::MAX };
        let initials = self.keys().fold(start, |initials, key| initials | bit(key.scalar_text()));
        move |text| initials & bit(text) != 0
    }

    /// The key of a value that is an object's member.
    pub fn key(self) -> &'a str {
        self.moved_to(self.index().saturating_sub(1)).as_str().unwrap_or_default()
    }

    /// A member, at any depth, whose key its object has twice once case is ignored.
    pub fn find_twin_key(self) -> Option<Json<'a>> {
        self.descendants().find_map(|object| {
            // Up to a few keys, comparing each pair is quicker than sorting.
            if object.keys().nth(16).is_none() {
                let has_twin = |key: &Json| {
                    let mut earlier = object.keys().take_while(|other| other.cursor < key.cursor);
                    earlier.any(|other| are_twins(other.scalar_text(), key.scalar_text()))
                };
                return object.keys().find(has_twin).map(Json::value_of_key);
            }
            let all: String = object.keys().flat_map(|key| folded(key.scalar_text())).collect();
            let mut rest = all.as_str();
            let mut folded_key = |key: Json| {
                let length = folded(key.scalar_text()).map(char::len_utf8).sum();
                let own;
                (own, rest) = rest.split_at_checked(length).unwrap_or_default();
                own
            };
            let mut keys: Vec<_> = object.keys().map(|key| (folded_key(key), key.value_of_key())).collect();
            sort_members(&mut keys);
            let twins = keys.windows(2).find(|pair| matches!(pair, [a, b] if a.0 == b.0))?;
            Some(twins.first()?.1)
        })
    }

    /// Itself, and every value and key inside it, in the order they are written.
    pub fn descendants(self) -> impl Iterator<Item = Json<'a>> {
        (self.index()..self.end()).map(move |index| self.moved_to(index))
    }

    /// Whether it has the same keys and values as `other`, in the same order. It takes no more than a glance at each.
    pub fn is_written_like(self, other: Json) -> bool {
        let length = |value: Json| value.end() - value.index();
        let is_same = |(own, other): (Json, Json)| {
            own.type_of() == other.type_of() && length(own) == length(other) && own.scalar() == other.scalar()
        };
        self.descendants().zip(other.descendants()).all(is_same)
    }

    /// Every string inside it, keys too.
    pub fn texts(self) -> impl Iterator<Item = &'a str> {
        self.descendants().filter_map(Json::as_str)
    }

    /// About as many bytes as it takes to write it.
    pub fn weight(self) -> usize {
        self.descendants().map(|inner| 3 + inner.as_str().map_or(0, str::len)).sum()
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

/// By key, and of repeated keys the last first. The slice's own sort would add 5 KB to a module.
#[inline(never)]
fn sort_members(members: &mut [(&str, Json)]) {
    // Most objects have a few members, which are moved into place sooner than a heap is allocated.
    if members.len() <= 8 {
        for end in 1..members.len() {
            for position in (0..end).rev() {
                match members.get_mut(position..position + 2) {
                    Some([before, after]) if after.0 <= before.0 => std::mem::swap(before, after),
                    _ => break,
                }
            }
        }
        return;
    }
    let order: BinaryHeap<_> = members.iter().map(|(key, value)| (*key, Reverse(value.cursor))).collect();
    for (member, (key, Reverse(cursor))) in members.iter_mut().zip(order.into_sorted_vec()) {
        (member.0, member.1.cursor) = (key, cursor);
    }
}

#[inline]
fn are_twins(one: &str, other: &str) -> bool {
    // Letters that fold onto ASCII are longer than it, and start with one of two bytes.
    let may_fold = |key: &str| key.bytes().any(|byte| matches!(byte, 0xe2 | 0xc5));
    let longer = if one.len() > other.len() { one } else { other };
    one.eq_ignore_ascii_case(other)
        || (longer.len() <= 3 * one.len().min(other.len()) && may_fold(longer) && folded(one).eq(folded(other)))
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
