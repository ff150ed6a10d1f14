//! From a resource to its workload.

use deputy_json::Json;

use crate::kind::{Kind, Nature};
use crate::model::Workload;
use crate::reader::{Reader, Scratch};
use crate::shape::Concerns;
use crate::taught::CustomResource;

/// Reads what `wanted` asks for, along the kind's own declaration and all that the settings add to it.
pub fn read<'a>(
    object: Json<'a>,
    kind: Option<&Kind>,
    taught: &[&CustomResource],
    wanted: Concerns,
    scratch: &'a Scratch,
) -> Workload<'a> {
    let mut reader = Reader::new(object, wanted, scratch);
    if let Some(kind) = kind.filter(|_| !wanted.is_empty()) {
        reader.found.placeholders = kind.placeholders;
        reader.found.is_pod = kind.nature == Nature::Pod;
        reader.walk(kind.shape, object);
    }
    let runs_code = !reader.found.containers.is_empty() || taught.iter().any(|resource| resource.runs_code());
    for (path, shape) in taught.iter().flat_map(|resource| resource.fields(runs_code)) {
        reader.follow(path, shape, object);
    }
    reader.close_scope();
    reader.found
}
