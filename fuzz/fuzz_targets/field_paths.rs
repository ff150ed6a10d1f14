#![no_main]

libfuzzer_sys::fuzz_target!(|path: &str| deputy_fuzz::properties::field_path(path));
