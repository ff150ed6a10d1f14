//! Time and memory at a usual size and at ten times that, on the embedded host, which has no limit on the request.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use deputy_testbed::{AdmissionRequest, MemoryGauge, Response, WasmModule, module_path};
use serde_json::{Value, json};

use crate::objects;
use crate::race::{median, table};

/// The request and the settings at a size.
type Work = fn(usize) -> (Value, Value);

fn old_offender(containers: usize) -> (Value, Value) {
    let (old, mut new) = (objects::pod(containers), objects::pod(containers));
    new["spec"]["containers"].as_array_mut().into_iter().for_each(|list| list.reverse());
    let nothing =
        json!({"imageAllowlist": {"allow": ["none"]}, "commandAllowlist": {"allow": []}, "secretScope": {"allow": []}});
    (AdmissionRequest::update(&old, &new), nothing)
}

fn patches(count: usize) -> (Value, Value) {
    let patch = |n| json!({"podSpecPatch": format!("containers:\n- name: main\n  image: {}\n  resources: {{limits: {{cpu: 1}}}}\n", objects::image(n))});
    let mut workflow = objects::workflow(0, "Pending");
    workflow["spec"]["templates"] = (0..count).map(patch).collect();
    (AdmissionRequest::create(&workflow), objects::combined_settings())
}

/// A matcher that backtracks takes exponential time on this.
fn starry_glob(length: usize) -> (Value, Value) {
    let mut pod = objects::pod(1);
    pod["spec"]["containers"][0]["args"] = json!(["a".repeat(length)]);
    (
        AdmissionRequest::create(&pod),
        json!({"commandAllowlist": {"allow": [{"command": ["**"], "args": ["**"]}], "denyArgs": ["*a".repeat(30) + "*b*"]}}),
    )
}

pub fn run() -> Result<()> {
    let works: [(&str, usize, Work); 5] = [
        ("Containers", 100, |count| (AdmissionRequest::create(&objects::pod(count)), objects::combined_settings())),
        ("Containers with old violations, reordered", 100, old_offender),
        ("Image patterns", 1_000, |count| {
            (AdmissionRequest::create(&objects::pod(3)), json!({"imageAllowlist": objects::image_settings(count)}))
        }),
        ("YAML patches", 100, patches),
        ("Bytes under a glob of 32 stars", 100_000, starry_glob),
    ];
    let (module, gauge) = (WasmModule::load(&module_path("deputy"))?, MemoryGauge::load(&module_path("deputy"))?);
    let measure = |work: Work, size| -> Result<(f64, f64)> {
        let (request, settings) = work(size);
        let payload = json!({"request": request, "settings": settings}).to_string();
        let time = |_| {
            let start = Instant::now();
            let response: Response =
                serde_json::from_slice(&module.call("validate", payload.as_bytes(), &Arc::default())?)?;
            ensure!(response.accepted, "denied: {:?}", response.message);
            Ok(start.elapsed().as_secs_f64() * 1e3)
        };
        Ok((
            median((0..31).map(time).collect::<Result<_>>()?),
            gauge.bytes_after(payload.as_bytes())? as f64 / f64::from(1 << 20),
        ))
    };
    table("Growth of `deputy` on the embedded host", &["Input", "Size", "ms", "MiB", "ms at 10 ×", "MiB at 10 ×"]);
    for (what, size, work) in works {
        let (usual, tenfold) = (measure(work, size)?, measure(work, size * 10)?);
        println!("| {what} | {size} | {:.1} | {:.1} | {:.1} | {:.1} |", usual.0, usual.1, tenfold.0, tenfold.1);
    }
    Ok(())
}
