//! The alternative to listing RBAC: asks the API server about each forbidden permission, in one namespace.

fn main() {
    #[cfg(target_os = "wasi")]
    {
        wapc_guest::register_function("validate", ask_each);
        wapc_guest::register_function("validate_settings", |_| Ok(br#"{"valid":true}"#.into()));
        wapc_guest::register_function("protocol_version", |_| Ok(br#""v1""#.into()));
    }
}

/// The settings are the list of `can_i` queries, under `queries`.
#[cfg(target_os = "wasi")]
fn ask_each(payload: &[u8]) -> wapc_guest::CallResult {
    let payload = deputy_json::Document::from_slice(payload)?;
    for query in payload.root().items_at(&["settings", "queries"]) {
        wapc_guest::host_call("kubewarden", "kubernetes", "can_i", query.to_string().as_bytes())?;
    }
    Ok(br#"{"accepted":true}"#.into())
}
