//! The words that Kubernetes and most operators have for replicas, suspension, resources, scheduling and rollouts.
//!
//! They count in any kind, taught ones too, where the value has the type that goes with the word.

use deputy_json::{Json, Type};

const COUNTS: [&str; 23] = [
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
    "revisionHistoryLimit",
    "successfulJobsHistoryLimit",
    "failedJobsHistoryLimit",
    "progressDeadlineSeconds",
    "minReadySeconds",
    "gracePeriodSeconds",
    "backoffLimit",
    "backoffLimitPerIndex",
    "maxFailedIndexes",
    "maxSurge",
    "maxUnavailable",
];
const SWITCHES: [&str; 2] = ["suspend", "paused"];
const NAMES: [&str; 11] = [
    "nodeName",
    "schedulerName",
    "priorityClassName",
    "preemptionPolicy",
    "schedule",
    "timeZone",
    "concurrencyPolicy",
    "podManagementPolicy",
    "podReplacementPolicy",
    "podUpdatePolicy",
    "rollingUpdateType",
];
const STRUCTURES: [&str; 7] = [
    "nodeSelector",
    "affinity",
    "tolerations",
    "topologySpreadConstraints",
    "schedulingGates",
    "resizePolicy",
    "scaleStrategy",
];

/// Some operators keep hooks or analysis jobs in these, so they count only with nothing but harmless words inside.
const ROLLOUTS: [&str; 5] = ["strategy", "updateStrategy", "rolloutStrategy", "rollingUpdate", "inPlaceUpdateStrategy"];
const ROLLOUT_TYPES: [&str; 8] =
    ["RollingUpdate", "Rolling", "Recreate", "ReCreate", "OnDelete", "InPlaceIfPossible", "InPlaceOnly", "NotUpdate"];

fn is_part_of_rollout((key, value): (&str, Json)) -> bool {
    let is_type = key == "type" && value.as_str().is_some_and(|name| ROLLOUT_TYPES.contains(&name));
    is_type || value.is_null() || is_harmless(key, value)
}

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
        Type::Object if ROLLOUTS.contains(&key) => value.written_members().all(is_part_of_rollout),
        Type::Object | Type::List => STRUCTURES.contains(&key),
    }
}
