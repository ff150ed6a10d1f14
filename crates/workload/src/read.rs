//! From a resource to its workload.

use deputy_json::Json;

use crate::kind::{Kind, Nature};
use crate::lent::leaves::names_something;
use crate::model::Workload;
use crate::reach::Reach;
use crate::reader::{Reader, Scratch};
use crate::shape::Concerns;
use crate::taught::{self, CustomResource};

/// The same as `read_in`, for the namespace that the object names.
pub fn read<'a>(
    object: Json<'a>,
    kind: Option<&Kind>,
    taught: &[&CustomResource],
    wanted: Concerns,
    scratch: &'a Scratch,
) -> Workload<'a> {
    read_in(object.text_at(&["metadata", "namespace"]), object, kind, taught, wanted, scratch)
}

/// Reads what `wanted` asks for, along the kind's own declaration and all that the settings add to it.
pub fn read_in<'a>(
    namespace: &'a str,
    object: Json<'a>,
    kind: Option<&Kind>,
    taught: &[&CustomResource],
    wanted: Concerns,
    scratch: &'a Scratch,
) -> Workload<'a> {
    let mut reader = Reader::new(namespace, object, wanted, scratch);
    if let Some(kind) = kind.filter(|_| !wanted.is_empty()) {
        reader.found.placeholders = kind.placeholders;
        reader.found.is_pod = kind.nature == Nature::Pod;
        reader.found.runs_no_code = kind.nature == Nature::RunsNoCode;
        reader.walk(kind.shape, object);
        if let [account, ..] = kind.own_rights_unless {
            let is_named = kind.own_rights_unless.iter().any(|path| names_something(object, path));
            reader.found.main_account = Some(((*account).into(), is_named));
        }
    }
    if !taught.is_empty() {
        taught::read(&mut reader, taught, object);
    }
    reader.close_scope();
    reader.found.namespace = match reader.found.reach.as_ref().and_then(Reach::confined_to).as_deref() {
        Some(&[only]) => scratch.keep_text(only.into()),
        _ => namespace,
    };
    reader.found
}
