//! The status that a kubelet would report.

use serde_json::{Value, json};

use crate::items_at;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Starting,
    Ready,
    /// Its work is done, and its sidecars go on.
    Lingering,
    Succeeded,
}

/// Tekton's name for a container that it stops by changing the image.
pub(super) fn is_sidecar(container: &Value) -> bool {
    container["name"].as_str().is_some_and(|name| name.starts_with("sidecar-"))
}

pub(super) fn of(pod: &Value, state: State, address: &str) -> Value {
    let time = &pod["metadata"]["creationTimestamp"];
    let container_status = |container: &Value, has_ended: bool| {
        let ended =
            json!({"terminated": {"exitCode": 0, "reason": "Completed", "startedAt": time, "finishedAt": time}});
        json!({
            "name": container["name"],
            "image": container["image"],
            "imageID": container["image"],
            "containerID": format!("none://{}", container["image"].as_str().unwrap_or_default()),
            "restartCount": 0,
            "started": !has_ended,
            "ready": !has_ended && state != State::Starting,
            "state": if has_ended { ended } else { json!({"running": {"startedAt": time}}) },
        })
    };
    let is_done = state == State::Succeeded;
    let of_init = |container| container_status(container, is_done || container["restartPolicy"] != "Always");
    let of_main =
        |container| container_status(container, is_done || (state == State::Lingering && !is_sidecar(container)));
    let condition = |name, holds: bool| json!({"type": name, "status": if holds { "True" } else { "False" }, "lastTransitionTime": time});
    let is_ready = state == State::Ready;
    let mut conditions = vec![
        condition("PodScheduled", true),
        condition("Initialized", true),
        condition("ContainersReady", is_ready),
        condition("Ready", is_ready),
    ];
    // Those of readiness gates are their controllers'.
    let is_others =
        |own: &&Value| items_at(pod, "/spec/readinessGates").iter().any(|gate| gate["conditionType"] == own["type"]);
    conditions.extend(items_at(pod, "/status/conditions").iter().filter(is_others).cloned());
    json!({
        "phase": if is_done { "Succeeded" } else { "Running" },
        "podIP": address,
        "podIPs": [{"ip": address}],
        "hostIP": super::GATEWAY,
        "startTime": time,
        "conditions": conditions,
        "initContainerStatuses": items_at(pod, "/spec/initContainers").iter().map(of_init).collect::<Value>(),
        "containerStatuses": items_at(pod, "/spec/containers").iter().map(of_main).collect::<Value>(),
    })
}
