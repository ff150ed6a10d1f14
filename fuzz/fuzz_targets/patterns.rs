#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some((pattern, reference)) = text.split_once(' ') {
        deputy_fuzz::properties::pattern(pattern, reference);
    }
});
