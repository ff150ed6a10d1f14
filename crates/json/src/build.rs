//! Puts a document together from parts of others, with no text to write and parse in between.

use crate::document::{Document, Node, Tag};
use crate::value::{Json, Type};

/// Takes one value. Inside an object, a key's `string` comes before each value.
#[derive(Default)]
pub struct Builder {
    scalars: String,
    nodes: Vec<Node>,
}

impl Builder {
    pub fn string(&mut self, text: &str) {
        self.scalar(Tag::Plain, text);
    }

    pub fn list(&mut self, add_items: impl FnOnce(&mut Self)) {
        self.collection(Tag::Array, add_items);
    }

    pub fn object(&mut self, add_members: impl FnOnce(&mut Self)) {
        self.collection(Tag::Object, add_members);
    }

    pub fn copy(&mut self, value: Json) {
        for inner in value.descendants() {
            let end = self.nodes.len() + (inner.end() - inner.index()) as usize;
            match inner.type_of() {
                Type::List => self.nodes.push(Node::new(Tag::Array, 0, end)),
                Type::Object => self.nodes.push(Node::new(Tag::Object, 0, end)),
                Type::String => self.string(inner.scalar_text()),
                Type::Number => self.scalar(Tag::Number, inner.scalar_text()),
                Type::Boolean if inner.as_bool() == Some(true) => self.scalar(Tag::True, "true"),
                Type::Boolean => self.scalar(Tag::False, "false"),
                Type::Null => self.scalar(Tag::Null, "null"),
            }
        }
    }

    /// Its values can be read and shown. Its `text` is no JSON.
    pub fn finish(self) -> Document<'static> {
        Document::of_parts(self.scalars.into(), self.nodes, String::new())
    }

    fn scalar(&mut self, tag: Tag, text: &str) {
        self.nodes.push(Node::new(tag, self.scalars.len(), self.scalars.len() + text.len()));
        self.scalars.push_str(text);
    }

    fn collection(&mut self, tag: Tag, add_content: impl FnOnce(&mut Self)) {
        let position = self.nodes.len();
        self.nodes.push(Node::new(tag, 0, 0));
        add_content(self);
        let whole = Node::new(tag, 0, self.nodes.len());
        if let Some(node) = self.nodes.get_mut(position) {
            *node = whole;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_every_value() {
        let original = Document::parse(r#"{"a": [1.5, true, false, null, {}], "b\n": {"c": ["\"", []]}}"#).unwrap();
        let mut builder = Builder::default();
        builder.list(|list| {
            list.string("first");
            list.copy(original.root());
            list.object(|_| ());
        });
        assert_eq!(builder.finish().root().to_string(), format!(r#"["first",{},{{}}]"#, original.root()));
    }
}
