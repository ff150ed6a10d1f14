//! Accepts without reading: what a request costs when the policy costs nothing.

fn main() {
    #[cfg(target_os = "wasi")]
    {
        wapc_guest::register_function("validate", |_| Ok(br#"{"accepted":true}"#.into()));
        wapc_guest::register_function("validate_settings", |_| Ok(br#"{"valid":true}"#.into()));
        wapc_guest::register_function("protocol_version", |_| Ok(br#""v1""#.into()));
    }
}
