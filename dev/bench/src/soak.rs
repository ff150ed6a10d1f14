//! 100,000 mixed requests on policy-server, while the API server stops and starts again.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use deputy_testbed::cluster::Cluster;
use deputy_testbed::policy_server::{self, Options, PolicyServer};
use deputy_testbed::stories::Story;
use deputy_testbed::{AdmissionRequest, Response, admission_review, module_path};
use serde_json::{Value, json};

use crate::race::table;

const REQUESTS: usize = 100_000;
const AT_A_TIME: usize = 8;
/// Longer than the host's cache, so that reads really fail.
const OUTAGE: Duration = Duration::from_secs(20);

struct Known {
    policy: String,
    review: String,
    must_pass: bool,
}

fn outcome(known: &Known, response: Result<Response>) -> &'static str {
    let response = response.inspect_err(|error| eprintln!("{} gave no answer: {error:#}", known.policy));
    let Ok(Response { accepted, message, .. }) = response else { return "WRONG: no answer" };
    match (accepted, message.unwrap_or_default()) {
        (true, _) if known.must_pass => "accepted, rightly",
        (true, _) => "WRONG: accepted",
        (_, message) if message.contains("the look-up of") => "denied, since a look-up failed",
        (_, message) if message.contains("exceeded the allowed execution time") => "denied by the host's time limit",
        (_, message) if !message.starts_with('[') => "WRONG: a trap",
        _ if known.must_pass => "WRONG: denied",
        _ => "denied, rightly",
    }
}

/// Each story's objects, for the combined module with that story's settings; and one that is malformed.
fn prepare(cluster: &Cluster) -> Result<(Value, Vec<Known>)> {
    let (mut policies, mut requests) = (json!({}), Vec::new());
    for story in Story::all()? {
        story.cluster.iter().try_for_each(|object| cluster.create(object).map(drop))?;
        policies[&story.name] = policy_server::entry(&module_path("deputy"), &story.combined_settings());
        let malformed = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a", "namespace": "llm"}, "spec": {"containers": 7}});
        let denied = story
            .denied
            .iter()
            .chain(Some(&malformed).filter(|_| story.name == "llm-model"))
            .map(|object| (object, false));
        for (object, must_pass) in denied.chain(story.repaired.iter().map(|object| (object, true))) {
            requests.push(Known {
                policy: story.name.clone(),
                review: admission_review(&AdmissionRequest::create(object)).to_string(),
                must_pass,
            });
        }
    }
    Ok((policies, requests))
}

pub fn run() -> Result<()> {
    let mut cluster = Cluster::start()?;
    cluster.define_all_kinds()?;
    let (policies, requests) = prepare(&cluster)?;
    let server = PolicyServer::start(
        &policies,
        &Options { kubeconfig: Some(cluster.admin_kubeconfig()), ..Options::default() },
    )?;
    let (sent, outcomes, start) = (AtomicUsize::new(0), Mutex::new(BTreeMap::<&str, usize>::new()), Instant::now());
    let send = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        while sent.fetch_add(1, Ordering::Relaxed) < REQUESTS {
            let known = &requests[rng.usize(..requests.len())];
            let outcome = outcome(known, server.validate(&known.policy, known.review.as_bytes()));
            outcomes.lock().into_iter().for_each(|mut outcomes| *outcomes.entry(outcome).or_default() += 1);
        }
    };

    table("policy-server's resident memory", &["Requests", "Seconds", "MB", "Then"]);
    std::thread::scope(|scope| -> Result<()> {
        (0..AT_A_TIME as u64).for_each(|seed| drop(scope.spawn(move || send(seed))));
        for mark in (1..=10).map(|tenth| tenth * REQUESTS / 10) {
            while sent.load(Ordering::Relaxed) < mark {
                std::thread::sleep(Duration::from_millis(20));
            }
            let is_outage = mark == REQUESTS * 3 / 10;
            let (seconds, megabytes) = (start.elapsed().as_secs(), server.process.resident_bytes()? / 1_000_000);
            let then =
                if is_outage { format!("the API server is down for {} s", OUTAGE.as_secs()) } else { String::new() };
            println!("| {} | {seconds} | {megabytes} | {then} |", sent.load(Ordering::Relaxed).min(REQUESTS));
            if is_outage {
                cluster.stop_api_server();
                std::thread::sleep(OUTAGE);
                cluster.start_api_server()?;
            }
        }
        Ok(())
    })?;

    let outcomes = outcomes.into_inner().ok().context("a thread panicked")?;
    table(&format!("{REQUESTS} requests, {AT_A_TIME} at a time"), &["Outcome", "Count"]);
    outcomes.iter().for_each(|(outcome, count)| println!("| {outcome} | {count} |"));
    // Its log tells an error of its own from an answer that never came.
    let log = server.process.log();
    let errors: Vec<_> = log.lines().filter(|line| line.contains("Evaluation error")).collect();
    ensure!(
        outcomes.keys().all(|outcome| !outcome.starts_with("WRONG")),
        "some outcomes are wrong; policy-server logged {errors:?}"
    );
    for known in &requests {
        let outcome = outcome(known, server.validate(&known.policy, known.review.as_bytes()));
        ensure!(outcome.ends_with("rightly"), "{} did not recover: {outcome}", known.policy);
    }
    Ok(())
}
