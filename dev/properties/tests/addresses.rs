//! Addresses and paths, on seeded random input: by themselves, and against Go's `net/url` and `path.Clean`.
#![cfg(test)]

use std::io::{Seek, Write};
use std::net::Ipv6Addr;
use std::process::Command;

use deputy_patterns::{Address, file};
use fastrand::Rng;
use serde_json::{Value, json};

const ODD: &[&str] = &[
    "@", ":", "/", "//", "?", "#", "\\", "%2f", "%2e", "%40", "%", "%41", "%00", ".", "..", "[", "]", ";", ",", " ",
    "é", "0x7f", "017", "://", "-", "+", "\t",
];

fn address(rng: &mut Rng) -> String {
    let parts: [&[&str]; 6] = [
        &["https://", "https://", "HTTP://", "git+ssh://", "", ""],
        &["", "", "", "user@", "user:pass@", "a.example:80@"],
        &["a.example", "A.example.", "b", "10.0.0.1", "010.0.0.1", "2130706433", "[::1]", "[::ffff:10.0.0.1]", ""],
        &["", "", ":443", ":0443", ":", ":99999"],
        &["", "/", "/a/b", "/a/../b", "/a/%2e%2e/b", "/a%20b", "/a;x/b", "//a"],
        &["", "", "?q=1", "#f", "?a=b@c/d"],
    ];
    let mut text = String::new();
    for choices in parts {
        text += *rng.choice(choices).unwrap();
        if rng.u8(..8) == 0 {
            text += *rng.choice(ODD).unwrap();
        }
    }
    text
}

fn path(rng: &mut Rng) -> String {
    (0..rng.usize(1..=8)).map(|_| *rng.choice(&["/", "/", "/", "a", "a", "b", ".", "..", "\\", " "]).unwrap()).collect()
}

fn inputs(make: fn(&mut Rng) -> String) -> Vec<String> {
    let mut rng = Rng::with_seed(1);
    (0..200_000).map(|_| make(&mut rng)).collect()
}

fn read_by_go(texts: &[String]) -> Vec<Value> {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(texts.iter().map(|text| format!("{}\n", json!(text))).collect::<String>().as_bytes()).unwrap();
    input.rewind().unwrap();
    let program = concat!(env!("CARGO_MANIFEST_DIR"), "/go/main.go");
    let output = Command::new("go").args(["run", program]).stdin(input).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let readings: Vec<_> = serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
    assert_eq!(readings.len(), texts.len());
    readings
}

#[test]
fn what_is_shown_of_an_address_is_the_same_address() {
    inputs(address).iter().for_each(|text| deputy_properties::address(text));
    inputs(path).iter().for_each(|text| deputy_properties::file_path(text));
}

#[test]
#[ignore = "it needs Go: `make cluster-test` runs it"]
fn an_address_has_the_host_and_path_that_go_reads() {
    // git's own form is no URL. Any other address without a scheme is read as an operator would, after adding one.
    let is_gits =
        |text: &str, own: &Address| own.scheme.is_some() && !text.split(['?', '#']).next().unwrap().contains("://");
    let accepted = inputs(address).into_iter().filter_map(|text| Some((Address::parse(&text).ok()?, text)));
    let (own, urls): (Vec<_>, Vec<_>) = accepted
        .filter(|(own, text)| !is_gits(text, own))
        .map(|(own, text)| {
            let host = if text.parse::<Ipv6Addr>().is_ok() { format!("[{text}]") } else { text.clone() };
            let url = if own.scheme.is_some() { text } else { format!("x://{host}") };
            (own, url)
        })
        .unzip();
    assert!(urls.len() > 20_000, "only {} were accepted", urls.len());
    for ((own, url), go) in own.iter().zip(&urls).zip(read_by_go(&urls)) {
        let port = own.port.map(|port| port.to_string()).unwrap_or_default();
        assert_eq!(go["isUrl"], true, "{url:?}");
        assert_eq!(go["host"].as_str().unwrap().to_ascii_lowercase(), own.host, "{url:?}");
        assert_eq!((&go["port"], &go["path"]), (&json!(port), &json!(own.path)), "{url:?}");
    }
    println!("{} accepted addresses agree with Go", urls.len());
}

#[test]
#[ignore = "it needs Go: `make cluster-test` runs it"]
fn a_path_is_cleaned_as_go_cleans_it() {
    let paths = inputs(path);
    for (path, go) in paths.iter().zip(read_by_go(&paths)) {
        let clean = go["clean"].as_str().unwrap();
        if clean == ".." || clean.starts_with("../") {
            assert!(file::climbs_out(path), "{path:?}");
        }
        if !file::has_parent_segment(path) {
            assert_eq!(file::clean(path), clean, "{path:?}");
        }
    }
}
