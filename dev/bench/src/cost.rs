//! The most that a request of up to 2 MiB can cost, for each of the ways in `costly`.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use deputy_testbed::{MemoryGauge, MockCluster, Response, WasmModule, module_path};
use serde_json::json;

use crate::costly::{self, Build};
use crate::race::{goal, median, table};

/// What policy-server takes.
const MAX_REQUEST_BYTES: usize = 2 << 20;
/// The worst size is often just below a limit, so sizes are tried in small steps.
const STEPS_PER_TENFOLD: usize = 5;

/// About the largest size whose request policy-server would take.
fn largest_size(build: Build) -> usize {
    let bytes = |size| build(size).to_string().len();
    let mut size = 1_000;
    for _ in 0..3 {
        size = size * MAX_REQUEST_BYTES / bytes(size);
    }
    while bytes(size) > MAX_REQUEST_BYTES {
        size -= size / 100 + 1;
    }
    size
}

pub fn run(only: &str) -> Result<()> {
    let (module, gauge) = (WasmModule::load(&module_path("deputy"))?, MemoryGauge::load(&module_path("deputy"))?);
    let (cluster, settings) = (Arc::new(MockCluster::of(costly::cluster())), costly::settings());
    let columns = ["Request", "Worst ms", "Goal", "Worst MiB", "Goal", "Worst cost of 10 ×", "Goal", "At 2 MiB"];
    table("All policies in `deputy`, on the embedded host", &columns);
    for &(name, build) in costly::REQUESTS.iter().filter(|(name, _)| name.contains(only)) {
        let (largest, mut times, mut bytes, mut verdict) = (largest_size(build) as f64, Vec::new(), 0, None);
        for step in 0..=2 * STEPS_PER_TENFOLD {
            let size = largest / 10f64.powf(step as f64 / STEPS_PER_TENFOLD as f64);
            let payload = json!({"request": build(size as usize), "settings": settings}).to_string();
            let mut time = || {
                let start = Instant::now();
                let reply = module.call("validate", payload.as_bytes(), &cluster)?;
                let elapsed = start.elapsed().as_secs_f64() * 1e3;
                verdict.get_or_insert(serde_json::from_slice::<Response>(&reply)?);
                Ok(elapsed)
            };
            times.push(median((0..3).map(|_| time()).collect::<Result<_>>()?));
            bytes = bytes.max(gauge.bytes_in(payload.as_bytes(), &cluster)?);
            cluster.take_exchanges();
            cluster.take_logs();
        }
        let tenfold =
            times.iter().zip(&times[STEPS_PER_TENFOLD..]).map(|(large, small)| large / small).fold(0.0, f64::max);
        let (ms, mebibytes) = (times.into_iter().fold(0.0, f64::max), bytes as f64 / f64::from(1 << 20));
        let outcome = match verdict.and_then(|verdict| verdict.message) {
            None => "accepted",
            Some(message) if message.contains("limit") => "refused",
            Some(_) => "denied",
        };
        let goals = [goal(ms, 200.0), goal(mebibytes, 64.0), goal(tenfold, 15.0)];
        println!(
            "| {name} | {ms:.0} | {} | {mebibytes:.0} | {} | {tenfold:.1} | {} | {outcome} |",
            goals[0], goals[1], goals[2]
        );
    }
    Ok(())
}
