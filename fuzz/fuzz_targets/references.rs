#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| deputy_fuzz::properties::reference(text));
