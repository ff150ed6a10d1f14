//! How a policy reads the cluster.

use deputy_json::Json;
use deputy_workload::{Description, Kind};

use crate::index::{Index, Key};

/// A kind that a policy reads. It is a constant, since the host keeps a watch open for each distinct list query.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lookup {
    pub group: &'static str,
    pub version: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
    /// The field masks. Metadata always comes along.
    pub fields: &'static [&'static str],
    /// Whether it is ever listed, which needs `list` and `watch` besides `get`.
    pub is_listed: bool,
}

impl Lookup {
    pub const fn get(kind: &Kind, fields: &'static [&'static str]) -> Self {
        let Description { group, version, name, plural, .. } = kind.description;
        Self { group, version, kind: name, plural, fields, is_listed: false }
    }

    pub const fn list(kind: &Kind, fields: &'static [&'static str]) -> Self {
        Self { is_listed: true, ..Self::get(kind, fields) }
    }

    pub fn api_version(&self) -> String {
        deputy_workload::api_version(self.group, self.version)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freshness {
    /// Up to five seconds old.
    Cached,
    Fresh,
}

/// A question for the API server's authorizer.
#[derive(Debug, Clone, Copy, Default)]
pub struct Access<'a> {
    pub user: &'a str,
    pub groups: &'a [&'a str],
    pub verb: &'a str,
    pub group: &'a str,
    /// With its subresource, if any, after a slash.
    pub resource: &'a str,
    /// Empty for every object.
    pub name: &'a str,
    /// Empty for the whole cluster.
    pub namespace: &'a str,
}

/// A look-up that got no answer. An object that doesn't exist is an answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub kind: &'static str,
    pub cause: String,
}

pub trait Cluster {
    /// `namespace` is empty for a cluster-scoped kind.
    fn get(
        &self,
        lookup: &'static Lookup,
        namespace: &str,
        name: &str,
        freshness: Freshness,
    ) -> Result<Option<Json<'_>>, Failure>;

    /// Every object of a kind, in no order, from a watch that may lag.
    fn list(&self, lookup: &'static Lookup) -> Result<Vec<Json<'_>>, Failure>;

    /// The same objects, filed. A cluster that outlives the request keeps the index; with `None`, the caller lists.
    fn filed_under(&self, _lookup: &'static Lookup, _index: &'static Index, _key: Key) -> Option<Vec<Json<'_>>> {
        None
    }

    fn allows(&self, access: Access) -> Result<bool, Failure>;

    /// The same, but a "no" is never from a cache.
    fn allows_now(&self, access: Access) -> Result<bool, Failure> {
        self.allows(access)
    }
}
