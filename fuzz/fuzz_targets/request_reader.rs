#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    deputy_properties::reads_like_serde(bytes);
    deputy_properties::request(bytes);
});
