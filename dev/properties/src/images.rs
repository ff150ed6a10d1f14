use deputy_patterns::{Image, ImagePattern, glob};

/// Normalising twice changes nothing, and a name allows its own image.
pub fn reference(text: &str) {
    let Ok(image) = Image::parse(text) else { return };
    let normal = image.to_string();
    let again = Image::parse(&normal).unwrap_or_else(|cause| panic!("{text:?} became {normal:?}: {cause}"));
    assert_eq!(again.to_string(), normal, "{text:?}");
    if let Ok(own) = ImagePattern::try_from(image.name()) {
        assert!(own.allows(&image) && own.denies(&image), "{text:?}");
    }
}

/// The registry of a normalised name.
fn registry(image: &Image) -> String {
    let name = image.name().to_ascii_lowercase();
    let authority = name.split('/').next().unwrap_or_default();
    match authority.rsplit_once(':').filter(|_| !authority.ends_with(']')) {
        Some((host, port)) => format!("{host}:{}", port.trim_start_matches('0')),
        None => authority.into(),
    }
}

/// A pattern for one host never matches another, and spelling an image out changes no answer.
pub fn pattern(pattern_text: &str, text: &str) {
    if pattern_text.len() < 40 && text.len() < 80 {
        assert_eq!(
            glob::matches(pattern_text, text),
            slow_glob(pattern_text.as_bytes(), text.as_bytes()),
            "{pattern_text:?} on {text:?}"
        );
    }
    let (Ok(pattern), Ok(image)) = (ImagePattern::try_from(pattern_text.to_owned()), Image::parse(text)) else {
        return;
    };
    let normal = image.to_string();
    let normal = Image::parse(&normal).expect("a normal form parses");
    assert_eq!(
        (pattern.allows(&image), pattern.denies(&image)),
        (pattern.allows(&normal), pattern.denies(&normal)),
        "{pattern_text:?} on {text:?}"
    );
    assert!(
        !pattern.allows(&image) || pattern.denies(&image),
        "{pattern_text:?} allows more than it would deny: {text:?}"
    );

    let first_segment = pattern_text.split('/').next().unwrap_or_default();
    let names_one_host =
        !(pattern_text.starts_with("**") || (pattern_text.contains('/') && first_segment.contains('*')));
    if names_one_host && pattern.allows(&image) {
        let on_same_host = if pattern_text.contains('/') { format!("{first_segment}/x") } else { "x".into() };
        let on_same_host = Image::parse(&on_same_host).expect("a pattern's host is valid");
        assert_eq!(registry(&on_same_host), registry(&image), "{pattern_text:?} on {text:?}");
    }
}

/// The textbook table, with no short cuts.
fn slow_glob(pattern: &[u8], text: &[u8]) -> bool {
    let mut reached: Vec<bool> = (0..=text.len()).map(|length| length == 0).collect();
    for &symbol in pattern {
        let step = |end: usize| {
            if symbol == b'*' {
                reached[..=end].contains(&true)
            } else {
                end > 0 && reached[end - 1] && text[end - 1] == symbol
            }
        };
        reached = (0..=text.len()).map(step).collect();
    }
    reached[text.len()]
}
