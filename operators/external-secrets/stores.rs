//! Which shared stores a resource uses, and which of their keys.

use deputy_json::Json;

use crate::lent::SharedUse;
use crate::model::Field;
use crate::reader::Reader;

const SHARED_KIND: &str = "ClusterSecretStore";
/// It stands for a search, which can find any key.
const ANY: &str = "*";
/// Each store of a PushSecret gets each of its keys.
const MAX_PUSHED_TO: usize = 100;
const MAX_NAME_BYTES: usize = 253;

/// The store as `ClusterSecretStore/name`, if it is a shared one. A label selector can pick any.
fn shared_store<'a>(reader: &mut Reader<'a>, reference: Json<'a>) -> Option<Field<'a>> {
    if reference.text_at(&["kind"]) != SHARED_KIND {
        return None;
    }
    let name = match reference.get("labelSelector") {
        Some(selector) => Field { at: selector, text: ANY },
        None => reader.text(reference.get("name")?)?,
    };
    // Each key repeats the name.
    if name.text.len() > MAX_NAME_BYTES {
        reader.stop_at_limit(name.at, MAX_NAME_BYTES, "bytes in the name of a store");
        return None;
    }
    Some(Field { text: reader.scratch.keep_text([SHARED_KIND, "/", name.text].concat()), ..name })
}

fn add_use<'a>(reader: &mut Reader<'a>, store: Option<Field<'a>>, entry: Json<'a>, key: Option<Json<'a>>) {
    if let Some(object) = store.filter(|_| reader.takes_entry(entry)) {
        let key = key.and_then(|key| reader.text(key)).unwrap_or(Field { at: entry, text: ANY });
        reader.found.lent.shared.push(SharedUse { object, key: Some(key) });
    }
}

/// For the spec of an ExternalSecret. An entry may name a store of its own.
pub fn read_fetched<'a>(reader: &mut Reader<'a>, spec: Json<'a>) {
    let usual = spec.get("secretStoreRef").and_then(|reference| shared_store(reader, reference));
    let before = reader.found.lent.shared.len();
    for (list, fetch) in [("data", "remoteRef"), ("dataFrom", "extract")] {
        for entry in spec.items_at(&[list]) {
            let own = entry.at(&["sourceRef", "storeRef"]).filter(|own| !own.text_at(&["name"]).is_empty());
            let store = own.map_or(usual, |reference| shared_store(reader, reference));
            if let Some(search) = entry.get("find") {
                add_use(reader, store, search, None);
            }
            if let Some(remote) = entry.get(fetch) {
                add_use(reader, store, remote, remote.get("key"));
            }
        }
    }
    if reader.found.lent.shared.len() == before {
        reader.found.lent.shared.extend(usual.map(|object| SharedUse { object, key: None }));
    }
}

/// For the spec of a PushSecret. With `dataTo`, the keys come from the Secret, unless all go under one.
pub fn read_pushed<'a>(reader: &mut Reader<'a>, spec: Json<'a>) {
    let each = spec.items_at(&["data"]).map(|entry| (entry, entry.at(&["match", "remoteRef", "remoteKey"])));
    let all = spec.items_at(&["dataTo"]).map(|entry| (entry, entry.get("remoteKey")));
    let keys: Vec<_> = each.chain(all).collect();
    for (position, reference) in spec.items_at(&["secretStoreRefs"]).enumerate() {
        if position == MAX_PUSHED_TO {
            return reader.stop_at_limit(reference, MAX_PUSHED_TO, "stores");
        }
        let store = shared_store(reader, reference);
        for &(entry, key) in &keys {
            add_use(reader, store, entry, key);
        }
    }
}
