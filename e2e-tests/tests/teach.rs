//! `teach`, and what `check` and `learn` make of CRDs.

use anyhow::Result;
use deputy_check::report::{Input, Report};
use deputy_check::{Policies, Requester};
use deputy_manifests::File;
use deputy_teach::{Taught, teach};
use deputy_testbed::{parse_yaml, repository};
use serde_json::json;

fn files(text: &str) -> [File; 1] {
    [File::parse("input", text.into())]
}

fn fixture(name: &str) -> Result<String> {
    Ok(std::fs::read_to_string(repository(&format!("e2e-tests/teach/{name}.yaml")))?)
}

fn taught(text: &str) -> Taught {
    teach(&files(text))
}

/// The number of denials, and the notices.
fn check(policies: &str, manifests: &str) -> Result<(usize, String)> {
    let policies = Policies::load(&files(policies), "default").map_err(|problems| anyhow::anyhow!("{problems:?}"))?;
    let (manifests, requester) = (files(manifests), Requester::absent("default"));
    let report = Report::of(
        &policies,
        &Input { manifests: &manifests, cluster: &[], requester: &requester, only_namespace: None },
        &mut |_, _| (),
    );
    Ok((report.denied(), report.notices.join("\n")))
}

#[test]
fn each_sort_of_field_is_found_and_the_output_is_valid() -> Result<()> {
    let yaml = taught(&fixture("crd")?).to_yaml();
    assert_eq!(yaml, fixture("taught")?);
    let mut settings = parse_yaml(&yaml)?.remove(0);
    settings["secretScope"] = json!({"allow": []});
    deputy_e2e_tests::fits_schema("deputy", &settings)?;
    assert_eq!(deputy::COMBINED.validate_settings(settings.to_string().as_bytes()), Ok(()));
    Ok(())
}

#[test]
fn a_built_in_kind_gets_only_its_new_fields() -> Result<()> {
    let crd = fixture("crd")?.replace("example.com", "apps.kruise.io").replace("Octopus", "CloneSet");
    let yaml = taught(&crd).to_yaml();
    assert!(yaml.contains("spec.collector") && !yaml.contains("spec.template"), "{yaml}");
    Ok(())
}

#[test]
fn a_kind_with_nothing_to_judge_is_counted() -> Result<()> {
    let mut crd = parse_yaml(&fixture("crd")?)?.remove(0);
    crd["spec"]["versions"] =
        json!([{"name": "v1", "served": true, "schema": {"openAPIV3Schema": {"type": "object"}}}]);
    let taught = taught(&crd.to_string());
    assert_eq!(taught.to_yaml(), "customResources: []\n");
    assert_eq!(taught.notices, ["1 kind has nothing to judge: example.com/Octopus"]);
    Ok(())
}

#[test]
fn bad_input_is_named() -> Result<()> {
    let crd = fixture("crd")?;
    let deep = format!("{}{{}}{}", r#"{"properties":{"a":"#.repeat(10_000), "}}".repeat(10_000));
    for (input, cause) in [
        (crd.replace("k8s.io/v1", "k8s.io/v1beta1"), "only apiextensions.k8s.io/v1"),
        (crd.replace("v0, served: false, storage: false, schema", "v0, served: true, other"), "v0 has no schema"),
        (crd.replace("plural: octopi", "plural: Octopi"), "plural"),
        (crd.replace("{type: object}", &deep), "120"),
    ] {
        let problems = taught(&input).problems;
        assert!(problems.iter().any(|problem| problem.message.contains(cause)), "{cause}: {problems:?}");
    }
    Ok(())
}

const OCTOPUS: &str =
    "---\n{apiVersion: example.com/v1, kind: Octopus, metadata: {name: a}, spec: {exporterImage: 'nginx:1'}}";

#[test]
fn learn_teaches_itself() -> Result<()> {
    let learned = deputy_e2e_tests::learn(&files(&(fixture("crd")? + OCTOPUS))).yaml;
    assert_eq!(check(&learned, OCTOPUS)?.0, 0);
    assert_eq!(check(&learned, &OCTOPUS.replace("nginx", "redis"))?.0, 1);
    Ok(())
}

#[test]
fn check_names_a_path_that_fits_nothing_and_an_image_that_none_reaches() -> Result<()> {
    let input = fixture("crd")? + OCTOPUS;
    let learned = deputy_e2e_tests::learn(&files(&input)).yaml;
    assert_eq!(check(&learned, &input)?.1, "");
    let (_, notices) = check(&learned.replace("spec.exporterImage", "spec.exportImage"), &input)?;
    assert!(
        notices.contains(r#""spec.exportImage" in images"#) && notices.contains("image at spec.exporterImage"),
        "{notices}"
    );
    Ok(())
}
