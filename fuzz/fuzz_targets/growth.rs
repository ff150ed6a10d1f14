#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| deputy_fuzz::properties::grown_request(bytes));
