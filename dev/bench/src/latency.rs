//! Each module against the floor, and its size and memory.

use anyhow::{Context, Result};
use deputy_json::Document;
use deputy_testbed::{AdmissionRequest, MemoryGauge, entries, module_path, repository};
use serde_json::{Value, json};

use crate::objects;
use crate::race::{Host, Target, goal, table};

/// The most that fit twice into policy-server's 2 MiB.
const WORKFLOW_NODES: usize = 3_080;

pub fn run(embedded: bool) -> Result<()> {
    let floor = Target::probe("floor", json!({}));
    let plain = objects::plain_policies().map(|(name, _, settings)| Target::policy(name, settings));
    let combined = Target::policy("deputy", objects::combined_settings());
    let lent = objects::lent_policies().map(|(name, _, settings)| Target::policy(name, settings));
    let with_eight = Target::policy("deputy", objects::settings_of_eight()).labelled("deputy-with-eight");
    let plain = [&plain[..], &lent].concat();
    let mesh = Target::policy("namespace-in-mesh", json!({"mesh": "istio-ambient"}));
    let long_list = Target::policy("image-allowlist", objects::image_settings(1_000)).labelled("image-allowlist-1000");
    // These two show where the rest of the time goes.
    let handed_settings = Target::probe("floor", objects::combined_settings()).labelled("floor-with-deputy-settings");
    let only_reading = Target::policy("deputy", json!({"kinds": ["Job"], "secretScope": {"allow": []}}))
        .labelled("deputy-only-reading");
    // The second has the same rules as the first, written out.
    let pod_tier = Target::policy("deputy", objects::pod_tier_settings()).labelled("argo-pod-tier");
    let written_out = Target::policy("deputy", written_out(&pod_tier.settings)?).labelled("argo-pod-tier-written-out");
    let targets = [
        &plain[..],
        &[
            floor.clone(),
            combined.clone(),
            with_eight.clone(),
            mesh.clone(),
            long_list.clone(),
            handed_settings.clone(),
            only_reading.clone(),
            pod_tier.clone(),
            written_out.clone(),
        ],
    ]
    .concat();
    let host = Host::start(&targets, &[vec![objects::namespace(0)]], embedded)?;

    table(&format!("Medians on {}", host.name()), &["Request", "Module", "ms", "× floor", "Goal"]);
    let each_plain = || plain.iter().map(|target| (target, 1.15));
    let large: Vec<_> = each_plain().chain([(&combined, 1.15), (&with_eight, 1.35)]).collect();
    let small: Vec<_> = each_plain()
        .chain([
            (&combined, 1.25),
            (&with_eight, 1.35),
            (&mesh, 1.5),
            (&long_list, 2.0),
            (&handed_settings, f64::NAN),
            (&only_reading, f64::NAN),
            (&pod_tier, f64::NAN),
            (&written_out, f64::NAN),
        ])
        .collect();
    let progress = AdmissionRequest::update(
        &objects::workflow(WORKFLOW_NODES - 1, "Running"),
        &objects::workflow(WORKFLOW_NODES, "Running"),
    );
    for (what, request, goals, rounds) in [
        ("Pod of 3 containers", &AdmissionRequest::create(&objects::pod(3)), &small, 1_500),
        ("Pod of 100 containers", &AdmissionRequest::create(&objects::pod(100)), &large, 200),
        ("Workflow with its old copy", &progress, &large, 40),
    ] {
        let entrants: Vec<_> = [&floor].into_iter().chain(goals.iter().map(|(target, _)| *target)).collect();
        let medians = host.race(&entrants, request, rounds)?;
        println!("| {what}, {} KB | floor | {:.2} | | |", request.to_string().len() / 1000, medians[0]);
        for ((target, most), median) in goals.iter().zip(&medians[1..]) {
            let ratio = median / medians[0];
            println!("| | {} | {median:.2} | {ratio:.2} | {} |", target.label, goal(ratio, *most));
        }
    }
    sizes(&progress)
}

fn written_out(settings: &Value) -> Result<Value> {
    let document = Document::parse(settings.to_string())?;
    let expanded = deputy_presets::expand(document.root(), None)?.context("the settings name no preset")?;
    Ok(serde_json::from_str(&expanded.root().to_string())?)
}

fn sizes(largest_request: &Value) -> Result<()> {
    table("Sizes, and linear memory after the 2 MiB request", &["Module", "KB", "Goal", "MiB", "Goal"]);
    let mut settings = objects::settings_of_eight();
    (settings["namespaceInMesh"], settings["executorRbac"], settings["controllerSecretAccess"]) =
        (json!({"mesh": "istio"}), json!({}), json!({}));
    let folders = entries(&repository("policies"))?;
    let names = folders.iter().map(|folder| folder.file_name().unwrap_or_default().to_string_lossy());
    for name in names.chain(["deputy".into()]) {
        let section = settings
            .as_object()
            .into_iter()
            .flatten()
            .find(|(section, _)| section.to_lowercase() == name.replace('-', ""));
        let payload =
            json!({"request": largest_request, "settings": section.map_or(&settings, |(_, own)| own)}).to_string();
        let kilobytes = std::fs::metadata(module_path(&name))?.len() as f64 / 1e3;
        let mebibytes =
            MemoryGauge::load(&module_path(&name))?.bytes_after(payload.as_bytes())? as f64 / f64::from(1 << 20);
        let size_goal = goal(kilobytes, if name == "deputy" { 1500.0 } else { 1000.0 });
        println!("| {name} | {kilobytes:.0} | {size_goal} | {mebibytes:.1} | {} |", goal(mebibytes, 16.0));
    }
    Ok(())
}
