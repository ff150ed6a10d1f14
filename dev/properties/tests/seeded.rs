//! The fuzzers' properties, on seeded random input.
#![cfg(test)]

use deputy_patterns::{Image, ImagePattern};
use fastrand::Rng;

fn joined(rng: &mut Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.usize(1..=most)).map(|_| *rng.choice(pieces).unwrap()).collect()
}

fn reference(rng: &mut Rng, wildcards: &[&str]) -> String {
    let hosts = [
        "",
        "",
        "docker.io/",
        "index.docker.io/",
        "R.example/",
        "r.example/",
        "r.example:5000/",
        "r.example.org/",
        "localhost/",
        "[::1]:80/",
    ];
    let host = if rng.u8(..8) == 0 && !wildcards.is_empty() { "*.example/" } else { rng.choice(hosts).unwrap() };
    let path = joined(rng, &[&["a", "a", "b", "library/", "a/", "b/", "r.example/", "-", "_"], wildcards].concat(), 4);
    let digest = format!("@sha256:{}", "a".repeat(64));
    format!(
        "{host}{path}{}{}",
        rng.choice(["", "", ":1", ":latest"]).unwrap(),
        rng.choice(["", "", "", &digest]).unwrap()
    )
}

#[test]
fn normalising_twice_changes_nothing() {
    let mut rng = Rng::with_seed(1);
    let texts: Vec<_> = (0..20_000).map(|_| reference(&mut rng, &[])).collect();
    texts.iter().for_each(|text| deputy_properties::reference(text));
    assert!(texts.iter().filter(|text| Image::parse(text).is_ok()).count() > 2_000);
}

#[test]
fn a_pattern_for_one_host_never_matches_another() {
    let (mut rng, mut matches) = (Rng::with_seed(2), 0);
    for _ in 0..100_000 {
        let (pattern, text) = (reference(&mut rng, &["*", "**", "**"]), reference(&mut rng, &[]));
        deputy_properties::pattern(&pattern, &text);
        let parsed = ImagePattern::try_from(pattern).ok().zip(Image::parse(&text).ok());
        matches += usize::from(parsed.is_some_and(|(pattern, image)| pattern.allows(&image)));
    }
    assert!(matches > 100, "only {matches} matches were tried");
}

#[test]
fn field_paths_lead_where_they_say() {
    let mut rng = Rng::with_seed(3);
    let paths: Vec<_> = (0..5_000)
        .map(|_| joined(&mut rng, &["spec", ".a", ".*", "[]", "[\"x.y\"]", ".", "[", "*", "\""], 5))
        .collect();
    paths.iter().for_each(|path| deputy_properties::field_path(path));
    assert!(paths.iter().filter(|path| deputy_json::path::is_valid(path)).count() > 100);
}

fn json(rng: &mut Rng, depth: usize) -> String {
    let pieces = [
        "a",
        "image",
        "\\u0069mage",
        "\\n",
        "\\\"",
        "\\/",
        "é",
        "\\ud83d\\ude00",
        "\\ud83d",
        "\\u0000",
        "\t",
        "0123456789",
    ];
    let string = |rng: &mut Rng| format!("\"{}\"", joined(rng, &pieces[..if depth == 0 { 12 } else { 8 }], 2));
    match rng.u8(..if depth == 0 { 2 } else { 5 }) {
        0 => string(rng),
        1 => joined(rng, &["null", "true", "1", "-0", "1.5e3", "12", "1e999"], 1),
        2 => format!("[{}]", (0..rng.usize(..4)).map(|_| json(rng, depth - 1)).collect::<Vec<_>>().join(" ,")),
        _ => format!(
            "{{{}}}",
            (0..rng.usize(..5))
                .map(|_| format!("{}:{}", string(rng), json(rng, depth - 1)))
                .collect::<Vec<_>>()
                .join(",\n")
        ),
    }
}

#[test]
fn the_reader_sees_what_serde_json_sees() {
    let (mut rng, mut valid) = (Rng::with_seed(4), 0);
    for _ in 0..30_000 {
        let mut bytes = json(&mut rng, 2).into_bytes();
        if rng.bool() {
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.u8(..);
        }
        deputy_properties::reads_like_serde(&bytes);
        valid += usize::from(deputy_json::Document::from_slice(&bytes).is_ok());
    }
    assert!(valid > 5_000);
    for depth in 126..130 {
        deputy_properties::reads_like_serde(("[".repeat(depth) + &"]".repeat(depth)).as_bytes());
    }
}

#[test]
fn a_grown_request_gets_an_answer() {
    let container = r#"{"image":"x*","envFrom":["*",{"secretRef":{"name":"a-b"}}],"resources":{"*":1}}"#;
    let request = format!(
        r#"{{"operation":"CREATE","kind":{{"kind":"Pod"}},"object":{{"spec":{{"containers":[{container}]}}}}}}"#
    );
    deputy_properties::grown_request(request.as_bytes());
}

#[test]
fn any_patch_gets_an_answer() {
    let mut rng = Rng::with_seed(5);
    let pieces = [
        "containers:",
        "\n",
        "- ",
        " ",
        "image: x",
        "&a ",
        "*a",
        "<<: ",
        "{",
        "}",
        "[",
        "]",
        "{{x}}",
        "\"",
        "!!str ",
        "? ",
        "|",
        "---",
    ];
    (0..3_000).for_each(|_| deputy_properties::patch(&joined(&mut rng, &pieces, 10)));
}
