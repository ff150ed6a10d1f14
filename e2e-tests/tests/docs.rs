//! The settings samples in the docs.

use anyhow::{Context, Result, anyhow, ensure};
use deputy_check::Policies;
use deputy_e2e_tests::{blocks, fits_schema, helm, pages};
use deputy_manifests::File;
use deputy_testbed::stories::Story;
use deputy_testbed::{Modules, parse_yaml, repository};

/// A YAML block's fence names the module whose settings it holds, or is `values`, `manifest`, `accept` or `job`.
#[test]
fn every_sample_is_valid() -> Result<()> {
    let mut count = 0;
    for page in pages() {
        for block in std::fs::read_to_string(&page)?.split("```yaml").skip(1) {
            let (label, text) =
                block.split("```").next().and_then(|block| block.split_once('\n')).context("an open block")?;
            let sample = parse_yaml(text)?.swap_remove(0);
            let checked = match label.trim() {
                "manifest" => sample.get("apiVersion").map(drop).context("no manifest"),
                "accept" => {
                    let file = File::parse("", text.into());
                    deputy_audit::Known::default().read_accepted(&file).map_err(|problem| anyhow!("{problem}"))
                }
                // The next test renders the one, and the guide's test runs the other.
                "values" | "job" => Ok(()),
                module => {
                    let known = deputy::module(module).context("its fence names no module")?;
                    known
                        .validate_settings(sample.to_string().as_bytes())
                        .map_err(|error| anyhow!(error))
                        .and_then(|()| fits_schema(module, &sample))
                }
            };
            checked.with_context(|| format!("{}:\n{text}", page.display()))?;
            count += 1;
        }
    }
    assert!(count >= 10);
    Ok(())
}

#[test]
#[ignore = "needs helm: make cluster-test"]
fn every_sample_of_values_renders_valid_policies() -> Result<()> {
    let samples = blocks("yaml values")?;
    for (page, values) in &samples {
        let rendered =
            [File::parse("", helm(&["template"], values).with_context(|| format!("{}", page.display()))?.into())];
        Policies::among(&File::manifests_of(&rendered).0, "")
            .map_err(|problems| anyhow!("{}: {problems:?}", page.display()))?;
    }
    assert!(samples.len() >= 15);
    Ok(())
}

#[test]
fn the_readme_shows_the_denial_that_its_resource_gets() -> Result<()> {
    let first =
        |fence| blocks(fence)?.into_iter().find(|(page, _)| *page == repository("README.md")).context("no block");
    let resource = parse_yaml(&first("yaml manifest")?.1)?.swap_remove(0);
    let denials = Story::named("flux-source")?.denials_of(&resource, &mut Modules::default())?;
    assert_eq!(denials, [first("text")?.1.trim().replace('\n', " ")]);
    Ok(())
}

#[test]
fn each_mechanism_of_the_published_reports_has_a_case() -> Result<()> {
    let read = |path| std::fs::read_to_string(repository(path));
    let (page, cases) = (read("docs/reports.md")?, read("e2e-tests/cases/reports.yaml")?);
    let rows = page.lines().filter_map(|line| line.strip_prefix("| ")?.split(" |").next());
    for mechanism in rows.filter(|&first| first != "Mechanism") {
        ensure!(cases.contains(&format!("name: {mechanism}")), "{mechanism}");
    }
    Ok(())
}

#[test]
fn every_link_leads_to_a_file() -> Result<()> {
    for page in pages() {
        let text = std::fs::read_to_string(&page)?;
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains("://"))
        {
            assert!(page.with_file_name(link).exists(), "{}: {link}", page.display());
        }
    }
    Ok(())
}
