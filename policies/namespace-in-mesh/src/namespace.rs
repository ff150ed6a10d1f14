//! The workload's namespace.

use deputy_core::{Cluster, Failure, Freshness, Lookup, Violation, quoted};
use deputy_json::Json;
use deputy_workload::operators::kubernetes;

pub const FIELD: &[&str] = &["metadata", "namespace"];

pub static NAMESPACES: Lookup = Lookup::get(&kubernetes::NAMESPACE, &["metadata"]);

#[derive(Clone, Copy)]
pub struct Namespace<'c> {
    pub name: &'c str,
    object: Json<'c>,
}

impl<'c> Namespace<'c> {
    pub fn read(name: &'c str, cluster: &'c dyn Cluster, freshness: Freshness) -> Result<Option<Self>, Failure> {
        Ok(cluster.get(&NAMESPACES, "", name, freshness)?.map(|object| Self { name, object }))
    }

    pub fn label(self, key: &str) -> Option<&'c str> {
        deputy_workload::label_of(self.object, key)
    }

    pub fn annotation(self, key: &str) -> Option<&'c str> {
        self.object.at(&["metadata", "annotations", key])?.as_str()
    }
}

/// Asks `judge` about the cached namespace, and before a denial about a fresh one: it may just have been enrolled.
pub fn judge_twice<'a>(
    name: &str,
    cluster: &dyn Cluster,
    judge: impl Fn(Namespace) -> Option<Violation<'a>>,
) -> Result<Option<Violation<'a>>, Failure> {
    if Namespace::read(name, cluster, Freshness::Cached)?.is_some_and(|namespace| judge(namespace).is_none()) {
        return Ok(None);
    }
    Ok(match Namespace::read(name, cluster, Freshness::Fresh)? {
        Some(namespace) => judge(namespace),
        None => Some(outside(name, "it does not exist", "Create it, enrolled in the mesh")),
    })
}

pub fn outside<'a>(name: &str, cause: &str, way_out: &'static str) -> Violation<'a> {
    let gist = format!("namespace {} is not in the mesh", quoted(name));
    Violation::of("outside-mesh", None, format!("{gist}: {cause}"), way_out)
        .near(None, FIELD)
        .with_value(name.to_owned())
        .worded_as(gist)
}

pub fn never_injected<'a>(name: &str) -> Violation<'a> {
    outside(name, "the mesh always leaves it out", "Run the workload in another namespace")
}
