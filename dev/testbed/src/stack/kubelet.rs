//! Stands in for the scheduler and the kubelet. An installation's own Pods run; all others only seem to.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use super::container::{Container, Node};
use super::install::Deployment;
use super::network;
use super::status::{self, State};
use crate::cluster::Cluster;
use crate::{items_at, text_at};

const NODE: &str = "node";
const INTERVAL: Duration = Duration::from_millis(300);
/// How long a Pod that isn't meant to stay seems to work.
const WORK: Duration = Duration::from_secs(2);
/// In place of a Pod's own, which is mostly 30 seconds.
const GRACE: Duration = Duration::from_secs(3);

pub(super) struct Kubelet {
    is_stopping: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

struct Pod {
    address: String,
    since: Instant,
    /// As it was first seen.
    containers: Value,
    reported: Option<(State, Value)>,
    running: Option<Container>,
    stopping_since: Option<Instant>,
}

impl Kubelet {
    pub fn start(cluster: &Cluster, running: Vec<Deployment>) -> Result<Self> {
        let labels = json!({"kubernetes.io/os": "linux", "kubernetes.io/hostname": NODE});
        let room = json!({"pods": "1000", "cpu": "1000", "memory": "1000Gi"});
        let ready = json!({"type": "Ready", "status": "True"});
        let status = json!({"conditions": [ready], "capacity": room, "nodeInfo": {"kubeletVersion": "v1.34.0"}});
        let node =
            json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": NODE, "labels": labels}, "status": status});
        cluster.create(&node)?;
        cluster.api.send("PATCH", &format!("/api/v1/nodes/{NODE}"), &json!({"spec": {"taints": null}}))?;

        let node =
            Node { api: cluster.api.clone(), api_port: cluster.port(), folder: cluster.folder().into(), running };
        let is_stopping = Arc::new(AtomicBool::new(false));
        let stop = Arc::clone(&is_stopping);
        let thread = std::thread::spawn(move || {
            let mut pods = HashMap::new();
            while !stop.load(Ordering::Relaxed) {
                // Whatever fails is tried again in the next round.
                let _ = sync_all(&node, &mut pods);
                std::thread::sleep(INTERVAL);
            }
        });
        Ok(Self { is_stopping, thread: Some(thread) })
    }
}

impl Drop for Kubelet {
    fn drop(&mut self) {
        self.is_stopping.store(true, Ordering::Relaxed);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn sync_all(node: &Node, pods: &mut HashMap<String, Pod>) -> Result<()> {
    let listed: Value = serde_json::from_str(&node.api.get("/api/v1/pods?resourceVersion=0")?)?;
    let objects = items_at(&listed, "/items");
    pods.retain(|uid, _| objects.iter().any(|object| object["metadata"]["uid"] == **uid));
    for object in objects {
        let pod = pods.entry(text_at(object, "/metadata/uid").into()).or_insert_with(|| Pod {
            address: network::next_address(),
            since: Instant::now(),
            containers: object["spec"]["containers"].clone(),
            reported: None,
            running: None,
            stopping_since: None,
        });
        if let Err(error) = pod.sync(node, object) {
            std::fs::write(
                node.folder.join(format!("{}.kubelet.log", text_at(object, "/metadata/name"))),
                format!("{error:#}"),
            )?;
        }
    }
    Ok(())
}

impl Pod {
    fn sync(&mut self, node: &Node, object: &Value) -> Result<()> {
        let (namespace, name) = (text_at(object, "/metadata/namespace"), text_at(object, "/metadata/name"));
        let path = format!("/api/v1/namespaces/{namespace}/pods/{name}");
        if object["metadata"]["deletionTimestamp"].is_string() {
            if self.stop()? {
                node.api.send("DELETE", &path, &json!({"gracePeriodSeconds": 0}))?;
            }
            return Ok(());
        }
        if object["spec"]["nodeName"].is_null() {
            let binding = json!({"metadata": {"name": name}, "target": {"name": NODE}});
            return node.api.send("POST", &format!("{path}/binding"), &binding).map(drop);
        }
        let state = match node.running.iter().find(|one| one.namespace == namespace && name.starts_with(&one.name)) {
            Some(deployment) => self.run(node, object, &deployment.program)?,
            None => self.pretend(object),
        };
        let report = (state, object["spec"]["containers"].clone());
        if self.reported.as_ref() != Some(&report) {
            node.api.send(
                "PATCH",
                &format!("{path}/status"),
                &json!({"status": status::of(object, state, &self.address)}),
            )?;
            self.reported = Some(report);
        }
        Ok(())
    }

    fn run(&mut self, node: &Node, object: &Value, program: &str) -> Result<State> {
        let Some(container) = &mut self.running else {
            network::attach(&self.address)?;
            self.running = Some(Container::start(node, object, program, &self.address)?);
            self.since = Instant::now();
            return Ok(State::Starting);
        };
        if container.process.has_stopped()? {
            // It is started again, after a pause.
            self.running.take_if(|_| self.since.elapsed() > Duration::from_secs(10));
            return Ok(State::Starting);
        }
        if self.since.elapsed() < Duration::from_secs(20) {
            node.refresh_secrets(object)?;
        }
        let was_ready = self.reported.as_ref().is_some_and(|(state, _)| *state == State::Ready);
        Ok(if was_ready || container.is_ready() { State::Ready } else { State::Starting })
    }

    fn pretend(&self, object: &Value) -> State {
        let still_runs =
            |container: &Value| status::is_sidecar(container) && items_at(&self.containers, "").contains(container);
        if object["spec"]["restartPolicy"] == "Always" || self.since.elapsed() < WORK || self.reported.is_none() {
            State::Ready
        } else if items_at(object, "/spec/containers").iter().any(still_runs) {
            State::Lingering
        } else {
            State::Succeeded
        }
    }

    /// Tells whether it has stopped.
    fn stop(&mut self) -> Result<bool> {
        let Some(container) = &mut self.running else { return Ok(true) };
        if container.process.has_stopped()? || self.stopping_since.is_some_and(|since| since.elapsed() > GRACE) {
            self.running = None;
        } else if self.stopping_since.is_none() {
            self.stopping_since = Some(Instant::now());
            container.ask_to_stop()?;
        }
        Ok(self.running.is_none())
    }
}
