//! The commands of `docs/guide.md`, as they are written.

use anyhow::{Context, Result, ensure};
use deputy_e2e_tests::blocks;
use deputy_testbed::guide::{self, Step};
use deputy_testbed::repository;

use crate::live::{pod, with_running_workloads};

#[test]
#[ignore = "needs the cluster tools: make cluster-test"]
fn the_guide_leads_from_an_open_path_to_none() -> Result<()> {
    let rig = with_running_workloads()?;
    rig.apply("exposed")?;
    std::fs::create_dir(rig.cluster.folder().join("manifests"))?;
    let propose = |image| rig.write("manifests/app.json", pod("shop", "app", image, None).to_string());

    let mut said = Vec::new();
    for step in guide::steps()? {
        match step {
            // This cluster has no controller. `make stack-test` runs the same steps with one.
            Step::Run { script, status } => said.push(rig.said(&script.replace("deputy wait", "true"), status)?),
            Step::Job(check) => {
                propose("registry.example.com/shop/web:1")?;
                rig.said(&check, 0)?;
                propose("registry.example.com/billing/api:1")?;
                said.push(rig.said(&check, 1)?);
            }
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

/// Each must work, though it may find something to deny.
#[test]
#[ignore = "needs the cluster tools: make cluster-test"]
fn every_other_command_in_the_manual_runs() -> Result<()> {
    let rig = with_running_workloads()?;
    let manifest = pod("shop", "app", "registry.example.com/shop/web:1", None);
    let files = format!(
        "ln -s {} examples; mkdir -p manifests app/templates
        echo '{manifest}' | tee app.yaml manifests/app.json app/templates/app.yaml
        echo '{{apiVersion: v2, name: app, version: 1.0.0}}' > app/Chart.yaml
        deputy learn --live --output values --registry $REGISTRY > values.yaml
        helm template deputy chart -f values.yaml > policies.yaml
        helm install first chart -f values.yaml",
        repository("examples").display()
    );
    rig.said(&files, 0)?;
    for (page, block) in blocks("sh")?.into_iter().filter(|(page, _)| !page.ends_with("guide.md")) {
        for line in block.lines().filter(|&line| line != "deputy wait") {
            let line = line.replace("make ", &format!("make --dry-run --directory {} ", repository("").display()));
            let script = format!("deputy() {{ command deputy \"$@\" || [ $? = 1 ]; }}\n{line}");
            rig.said(&script, 0).with_context(|| page.display().to_string())?;
        }
    }
    Ok(())
}
