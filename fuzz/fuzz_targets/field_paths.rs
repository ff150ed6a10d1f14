#![no_main]

libfuzzer_sys::fuzz_target!(|path: &str| deputy_properties::field_path(path));
