#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    deputy_fuzz::properties::address(text);
    deputy_fuzz::properties::file_path(text);
});
