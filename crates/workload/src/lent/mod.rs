//! What else an operator lends: other namespaces, its place in the network, its files and its cloud role.

pub(crate) mod leaves;
pub(crate) mod text;

use deputy_json::Json;

use crate::kind::Kind;
use crate::model::Field;

#[derive(Default)]
pub struct Lent<'a> {
    pub namespaces: Vec<NamespaceReference<'a>>,
    pub shared: Vec<SharedUse<'a>>,
    /// The kind of each manifest that the operator creates, as `group/Kind`.
    pub embedded: Vec<Field<'a>>,
    /// Each may be a list with commas.
    pub addresses: Vec<Field<'a>>,
    /// On the operator's disk, or the node's.
    pub files: Vec<Field<'a>>,
    /// Inside something of the author's, such as a repository.
    pub relative_files: Vec<Field<'a>>,
    pub identities: Vec<Field<'a>>,
    /// The places that name no credentials, so that the operator uses its own.
    pub ambient: Vec<Json<'a>>,
}

#[derive(Clone, Copy)]
pub struct SharedUse<'a> {
    /// As `Kind/name`.
    pub object: Field<'a>,
    /// What is fetched from it or written to it, if it is a store. `*` where that can be any key.
    pub key: Option<Field<'a>>,
}

pub struct NamespaceReference<'a> {
    pub at: Json<'a>,
    pub namespaces: Namespaces<'a>,
    /// The kind and the name of the object there, if the field says.
    pub target: Option<(&'static Kind, &'a str)>,
}

#[derive(Clone, Copy)]
pub enum Namespaces<'a> {
    One(&'a str),
    /// What says so, as the subject of a sentence.
    Many(&'static str),
}

impl<'a> Lent<'a> {
    pub(crate) fn places(&self) -> impl Iterator<Item = Json<'a>> {
        let lists = [&self.embedded, &self.addresses, &self.files, &self.relative_files, &self.identities];
        let shared = self.shared.iter().map(|used| &used.object);
        let fields = lists.into_iter().flatten().chain(shared).map(|field| field.at);
        fields.chain(self.namespaces.iter().map(|reference| reference.at)).chain(self.ambient.iter().copied())
    }
}

/// Where a template of any common sort fills something into a text.
pub fn first_placeholder(text: &str) -> Option<usize> {
    if !text.contains(['{', '(', crate::STAND_IN]) {
        return None;
    }
    let marks = ["{{", "${", "$("].into_iter().filter_map(|mark| text.find(mark));
    marks.chain(text.find(crate::STAND_IN)).min()
}
