//! What users stored with each release still loads, and gives the same verdicts.
//!
//! `released/` has a folder for each format version. Its `verdicts.json` has, for each stored file or line, a letter
//! for each line of `requests.jsonl`: `D` for a denial, `w` for a warning, and a dot for neither.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use deputy_check::report::{Input, Report};
use deputy_check::{Policies, Requester};
use deputy_e2e_tests::helm;
use deputy_manifests::File;
use deputy_testbed::{entries, parse_yaml, repository, text_at};
use serde_json::{Value, json};

const FORMAT_VERSIONS: [&str; 2] = ["1", "2"];

fn read(name: &str) -> Result<[File; 1]> {
    Ok([File::parse(name, std::fs::read(repository("e2e-tests/released").join(name))?)])
}

fn verdicts_of(policies: String) -> Result<String> {
    let policies =
        Policies::load(&[File::parse("", policies.into())], "").map_err(|problems| anyhow!("{problems:?}"))?;
    let (manifests, cluster, requester) =
        (read("requests.jsonl")?, read("cluster.jsonl")?, Requester::absent("default"));
    let input = Input { manifests: &manifests, cluster: &cluster, requester: &requester, only_namespace: None };
    let letter = |review: &deputy_check::Review| match review.findings.is_empty() {
        _ if review.is_denied() => 'D',
        true => '.',
        false => 'w',
    };
    Ok(Report::of(&policies, &input, &mut |_, _| ()).reviews.iter().map(letter).collect())
}

/// `stored` has each file's or line's name, with its policies.
fn check(folder: &Path, stored: Vec<(String, String)>) -> Result<()> {
    let expected: BTreeMap<String, String> = serde_json::from_slice(&std::fs::read(folder.join("verdicts.json"))?)?;
    ensure!(!stored.is_empty(), "{} has nothing stored", folder.display());
    let mut changed = Vec::new();
    for (name, policies) in stored {
        let (before, now) = (expected.get(&name).context(name.clone())?, verdicts_of(policies).context(name.clone())?);
        ensure!(before.len() == now.len(), "{name} needs a verdict for each request");
        for (line, (before, now)) in
            (1..).zip(before.chars().zip(now.chars())).filter(|(_, (before, now))| before != now)
        {
            changed.push(format!("{name}, request {line}: {before} became {now}"));
        }
    }
    ensure!(changed.is_empty(), "{}:\n{}", folder.display(), changed.join("\n"));
    Ok(())
}

#[test]
fn released_settings_give_the_same_verdicts() -> Result<()> {
    for version in FORMAT_VERSIONS {
        let folder = repository("e2e-tests/released").join(version);
        let mut stored = Vec::new();
        for (number, line) in (1..).zip(std::fs::read_to_string(folder.join("settings.jsonl"))?.lines()) {
            let entry: Value = serde_json::from_str(line)?;
            let rules = json!([{"apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*"], "operations": ["*"]}]);
            let spec = json!({"module": entry["module"], "rules": rules, "settings": entry["settings"]});
            let policy =
                json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "spec": spec});
            stored.push((format!("settings.jsonl:{number}"), policy.to_string()));
        }
        check(&folder, stored)?;
    }
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn released_values_give_the_same_names_and_verdicts() -> Result<()> {
    for version in FORMAT_VERSIONS {
        let folder = repository("e2e-tests/released").join(version);
        let names: BTreeMap<String, Vec<String>> =
            serde_json::from_slice(&std::fs::read(folder.join("rendered-names.json"))?)?;
        let mut stored = Vec::new();
        for path in entries(&folder)?.iter().filter(|path| path.extension().is_some_and(|end| end == "yaml")) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let rendered = helm(&["template"], &std::fs::read_to_string(path)?)?;
            let title = |object: Value| format!("{}/{}", text_at(&object, "/kind"), text_at(&object, "/metadata/name"));
            let titles: Vec<_> = parse_yaml(&rendered)?.into_iter().map(title).collect();
            ensure!(
                names.get(&name).context(name.clone())?.iter().all(|one| titles.contains(one)),
                "{name}: {titles:?}"
            );
            stored.push((name, rendered));
        }
        check(&folder, stored)?;
    }
    Ok(())
}
