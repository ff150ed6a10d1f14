//! Seeded YAML, read by kubectl and by the command's reader.

use std::process::Command;

use anyhow::{Result, ensure};
use deputy_manifests::File;
use deputy_testbed::process::output_of;
use fastrand::Rng;
use serde_json::Value;

const FILES: u64 = 400;

const SCALARS: &str = "12e3456 1e308 1.8e308 -1e400 1e-400 0e999 1e3 1.0 .5 +.5 1. 0x1F 0o17 017 089 0b11 1_000 -0 +1 1:30 \
    18446744073709551616 2027-01-31 2027-01-31T18:00:00Z yes No ON y ~ null Null nULL tRUE '12' \"1e3\" a#b a:b - -a ... é \
    .5_0 _1 1e 0x -0x1 +0x1 1__0 0_7 0_x1 1e+3 1.5e-3 .e3 <<";
const TAGGED: [&str; 10] = [
    "!!binary aGk=",
    "!!binary \"aGVs\\nbG8=\"",
    "!!str 12",
    "!!int '3'",
    "!!float 2",
    "!Ref yes",
    "! 12",
    "!!null ''",
    "!Join [a, 1]",
    "!!set {a}",
];
const SEPARATORS: [&str; 8] =
    ["---", "---#a", "--- # a", "---  ", "---\t", "---\n---", "...\n---", "---\n# only a comment\n---"];

fn value(rng: &mut Rng) -> String {
    let scalars: Vec<_> = SCALARS.split_whitespace().filter(|text| *text != "-").collect();
    match rng.usize(..10) {
        0 | 1 => TAGGED[rng.usize(..TAGGED.len())].into(),
        2 => format!("{{a: 0, {}<<: *base, b: 0}}", ["", "!!merge ", "! ", "!!str "][rng.usize(..4)]),
        3 => "{<<: [*base, {a: 2, c: 2}]}".into(),
        4 => format!("{}\n    one\n\n     two\n", ["|", ">", "|-", ">+"][rng.usize(..4)]),
        _ => scalars[rng.usize(..scalars.len())].into(),
    }
}

fn text(rng: &mut Rng) -> String {
    let mut text = String::new();
    for number in 0..rng.usize(1..4) {
        if number > 0 {
            text += &format!("{}\n", SEPARATORS[rng.usize(..SEPARATORS.len())]);
        }
        text += &format!(
            "apiVersion: a.example/v1\nkind: Thing\nmetadata: {{name: a{number}}}\nspec:\n  base: &base {{a: 1, b: 1}}\n"
        );
        for _ in 0..6 {
            text += &format!("  {}: {}\n", ["a", "b", "c", "d", "1", "yes", "'on'"][rng.usize(..7)], value(rng));
        }
    }
    if rng.bool() { text.replace('\n', "\r\n") } else { text }
}

/// Go writes `1000` for `1e3`.
fn with_floats(value: &Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.iter().map(with_floats).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| (key, with_floats(member))).collect(),
        _ => value.clone(),
    }
}

#[test]
#[ignore = "needs kubectl: make cluster-test"]
fn what_kubectl_takes_is_read_the_same() -> Result<()> {
    let mut compared = 0;
    for seed in 0..FILES {
        let text = text(&mut Rng::with_seed(seed));
        let mut kubectl = Command::new("kubectl");
        kubectl.args(["label", "--local", "--filename=-", "--output=json", "a=b"]).env("KUBECONFIG", "/dev/null");
        let output = output_of(&mut kubectl, text.as_bytes())?;
        if !output.status.success() {
            continue;
        }
        let spec = |object: Value| with_floats(&object["spec"]);
        let expected: Vec<_> = serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter()
            .map(|object| object.map(spec))
            .collect::<Result<_, _>>()?;
        let file = File::parse("", text.clone().into());
        let (manifests, problems) = file.manifests();
        let read: Vec<_> = manifests
            .iter()
            .map(|one| serde_json::from_str(&one.object.to_string()).map(spec))
            .collect::<Result<_, _>>()?;
        ensure!(problems.is_empty() && read == expected, "seed {seed}: {problems:?}\n{text}\n{read:?}\n{expected:?}");
        compared += 1;
    }
    ensure!(compared > FILES * 3 / 4, "kubectl took only {compared} files");
    Ok(())
}
