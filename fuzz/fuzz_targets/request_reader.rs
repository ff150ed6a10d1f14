#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    deputy_fuzz::properties::reads_like_serde(bytes);
    deputy_fuzz::properties::request(bytes);
});
