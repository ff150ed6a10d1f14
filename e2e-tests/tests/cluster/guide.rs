//! The commands of `docs/guide.md`, as they are written.

use anyhow::{Context, Result, bail, ensure};
use deputy_testbed::{items_at, parse_yaml, repository, text_at};

use crate::live::{pod, with_running_workloads};

#[test]
#[ignore = "needs the cluster tools: make cluster-test"]
fn the_guide_leads_from_an_open_path_to_none() -> Result<()> {
    let rig = with_running_workloads()?;
    rig.apply("exposed")?;
    std::fs::create_dir(rig.cluster.folder().join("manifests"))?;
    let propose = |image| rig.write("manifests/app.json", pod("shop", "app", image, None).to_string());

    let (guide, mut said) = (std::fs::read_to_string(repository("docs/guide.md"))?, Vec::new());
    for block in guide.split("```").skip(1).step_by(2) {
        match block.split_once('\n').context("an empty block")? {
            ("sh", script) => {
                let status = i32::from(script.contains("# exits with 1"));
                // This cluster has no controller. `make stack-test` runs the same steps with one.
                said.push(rig.said(&script.replace("deputy wait", "true"), status)?);
            }
            ("yaml values", text) => {
                rig.write(text.lines().next().unwrap_or_default().trim_start_matches("# "), text)?
            }
            ("yaml job", text) => {
                let job = parse_yaml(text)?.swap_remove(0);
                let check = text_at(items_at(&job, "/deputy/steps").last().context("no step")?, "/run");
                propose("registry.example.com/shop/web:1")?;
                rig.said(check, 0)?;
                propose("registry.example.com/billing/api:1")?;
                said.push(rig.said(check, 1)?);
            }
            (fence, _) => bail!("nothing runs a block of {fence}"),
        }
    }
    for words in [
        "open: user \"dev\" can get ServiceAccount \"shop/deployer\"",
        "No path is open",
        "until the mirror is up",
        "Contact: platform@example.com",
    ] {
        ensure!(said.iter().any(|text| text.contains(words)), "no step said {words:?}: {said:#?}");
    }
    Ok(())
}
