//! Times several targets against each other, on policy-server or the embedded host.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use deputy_testbed::cluster::Cluster;
use deputy_testbed::policy_server::{self, Options, PolicyServer};
use deputy_testbed::process::{eventually, is_on_path};
use deputy_testbed::{MockCluster, Response, WasmModule, admission_review, module_path, repository};
use serde_json::{Value, json};

/// A module with its settings.
#[derive(Clone)]
pub struct Target {
    pub label: String,
    pub module: PathBuf,
    pub settings: Value,
}

impl Target {
    pub fn policy(name: &str, settings: Value) -> Self {
        Self { label: name.into(), module: module_path(name), settings }
    }

    pub fn probe(name: &str, settings: Value) -> Self {
        Self { label: name.into(), module: repository(&format!("target/probes/{name}.wasm")), settings }
    }

    pub fn labelled(self, label: &str) -> Self {
        Self { label: label.into(), ..self }
    }
}

pub enum Host {
    /// The server goes first, so that it stops before its cluster.
    Real(PolicyServer, Option<Box<Cluster>>),
    Embedded(BTreeMap<PathBuf, WasmModule>, Vec<Value>),
}

impl Host {
    /// A real cluster is started for `objects` where its programs are on PATH too.
    pub fn start(targets: &[Target], objects: &[Vec<Value>], embedded: bool) -> Result<Self> {
        let programs = ["policy-server", "etcd", "kube-apiserver", "kubectl"];
        let mut host = if embedded
            || !programs.iter().take(if objects.is_empty() { 1 } else { 4 }).all(|program| is_on_path(program))
        {
            let load = |target: &Target| Ok((target.module.clone(), WasmModule::load(&target.module)?));
            Self::Embedded(targets.iter().map(load).collect::<Result<_>>()?, Vec::new())
        } else {
            let cluster = (!objects.is_empty()).then(Cluster::start).transpose()?.map(Box::new);
            cluster.iter().try_for_each(|cluster| cluster.define_all_kinds())?;
            let policies: Value =
                targets.iter().map(|one| (&one.label, policy_server::entry(&one.module, &one.settings))).collect();
            let options = Options {
                kubeconfig: cluster.as_ref().map(|cluster| cluster.admin_kubeconfig()),
                ..Options::default()
            };
            Self::Real(PolicyServer::start(&policies, &options)?, cluster)
        };
        objects.iter().try_for_each(|batch| host.add(batch))?;
        Ok(host)
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Real(..) => "policy-server",
            Self::Embedded(..) => {
                "the embedded host (policy-server, etcd, kube-apiserver and kubectl on PATH give the real one)"
            }
        }
    }

    pub fn add(&mut self, objects: &[Value]) -> Result<()> {
        match self {
            Self::Real(_, cluster) => cluster.as_ref().context("no cluster")?.create_all(objects)?,
            Self::Embedded(_, known) => known.extend_from_slice(objects),
        }
        Ok(())
    }

    /// Each target's median in milliseconds. Every round has a new order, since a fixed one favours some.
    pub fn race(&self, targets: &[&Target], request: &Value, rounds: usize) -> Result<Vec<f64>> {
        let (cluster, bodies): (_, Vec<_>) = match self {
            Self::Real(..) => (Arc::default(), targets.iter().map(|_| admission_review(request).to_string()).collect()),
            Self::Embedded(_, objects) => {
                let payload = |target: &&Target| json!({"request": request, "settings": target.settings}).to_string();
                (Arc::new(MockCluster::of(objects.clone())), targets.iter().map(payload).collect())
            }
        };
        let time = |index: usize| -> Result<f64> {
            let (target, body, start) = (targets[index], bodies[index].as_bytes(), Instant::now());
            let response: Response = match self {
                Self::Real(server, _) => server.validate(&target.label, body)?,
                Self::Embedded(modules, _) => {
                    serde_json::from_slice(&modules[&target.module].call("validate", body, &cluster)?)?
                }
            };
            let elapsed = start.elapsed().as_secs_f64() * 1e3;
            cluster.take_exchanges();
            ensure!(response.accepted, "{} denied: {:?}", target.label, response.message);
            Ok(elapsed)
        };
        let (mut order, mut samples): (Vec<_>, _) = ((0..targets.len()).collect(), vec![Vec::new(); targets.len()]);
        // The first list of a kind waits for its watch.
        order.iter().try_for_each(|&index| eventually(30, || time(index)).map(drop))?;
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..rounds {
            rng.shuffle(&mut order);
            for &index in &order {
                samples[index].push(time(index)?);
            }
        }
        Ok(samples.into_iter().map(median).collect())
    }
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub fn table(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// A goal, and whether it holds. NaN is no goal.
pub fn goal(value: f64, most: f64) -> String {
    if most.is_nan() {
        return String::new();
    }
    format!("{most}{}", if value <= most { "" } else { ", MISSED" })
}
