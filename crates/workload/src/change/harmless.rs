//! The words that Kubernetes and most operators have for replicas, suspension, resources and scheduling.
//!
//! They count in any kind, taught ones too, where the value has the type that goes with the word.

use deputy_json::{Json, Type};

const COUNTS: [&str; 12] = [
    "replicas",
    "minReplicas",
    "maxReplicas",
    "instances",
    "parallelism",
    "completions",
    "partition",
    "priority",
    "activeDeadlineSeconds",
    "startingDeadlineSeconds",
    "terminationGracePeriodSeconds",
    "ttlSecondsAfterFinished",
];
const SWITCHES: [&str; 2] = ["suspend", "paused"];
const NAMES: [&str; 6] = ["nodeName", "schedulerName", "priorityClassName", "preemptionPolicy", "schedule", "timeZone"];
const STRUCTURES: [&str; 7] = [
    "nodeSelector",
    "affinity",
    "tolerations",
    "topologySpreadConstraints",
    "schedulingGates",
    "resizePolicy",
    "scaleStrategy",
];

#[inline(never)]
pub(super) fn is_harmless(key: &str, value: Json) -> bool {
    match value.type_of() {
        Type::Null => false,
        Type::Number => COUNTS.contains(&key),
        Type::Boolean => SWITCHES.contains(&key),
        Type::String => {
            let is_share = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'%');
            NAMES.contains(&key) || (COUNTS.contains(&key) && value.as_str().is_some_and(is_share))
        }
        Type::Object if matches!(key, "resources" | "computeResources") => {
            value.written_members().all(|(key, _)| matches!(key, "limits" | "requests" | "claims"))
        }
        Type::Object | Type::List => STRUCTURES.contains(&key),
    }
}
