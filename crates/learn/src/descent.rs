//! What controllers make of each kind. A rule has to hold for those kinds too, or the resource gets no Pod.

use std::collections::BTreeSet;

const POD: &str = "core/Pod";

/// Besides Pods.
const MAKES: &[(&str, &[&str])] = &[
    ("apps/Deployment", &["apps/ReplicaSet"]),
    ("batch/CronJob", &["batch/Job"]),
    ("llm.nebari.dev/LLMModel", &["apps/Deployment"]),
    ("argoproj.io/CronWorkflow", &["argoproj.io/Workflow"]),
    ("argoproj.io/WorkflowTemplate", &["argoproj.io/Workflow"]),
    ("apps.kruise.io/AdvancedCronJob", &["batch/Job", "apps.kruise.io/BroadcastJob"]),
    (
        "apps.kruise.io/UnitedDeployment",
        &["apps/Deployment", "apps/StatefulSet", "apps.kruise.io/CloneSet", "apps.kruise.io/StatefulSet"],
    ),
    ("serving.kserve.io/InferenceService", &["serving.knative.dev/Service"]),
    ("serving.kserve.io/InferenceGraph", &["serving.knative.dev/Service"]),
    ("serving.kserve.io/ServingRuntime", &["serving.knative.dev/Service"]),
    ("serving.kserve.io/LLMInferenceService", &["apps/Deployment"]),
    ("serving.knative.dev/Service", &["serving.knative.dev/Configuration"]),
    ("serving.knative.dev/Configuration", &["serving.knative.dev/Revision"]),
    ("serving.knative.dev/Revision", &["apps/Deployment"]),
    ("ray.io/RayCronJob", &["ray.io/RayJob"]),
    ("ray.io/RayJob", &["ray.io/RayCluster", "batch/Job"]),
    ("ray.io/RayService", &["ray.io/RayCluster"]),
    ("sparkoperator.k8s.io/ScheduledSparkApplication", &["sparkoperator.k8s.io/SparkApplication"]),
    ("tekton.dev/Pipeline", &["tekton.dev/PipelineRun"]),
    ("tekton.dev/PipelineRun", &["tekton.dev/TaskRun"]),
    ("tekton.dev/Task", &["tekton.dev/TaskRun"]),
    ("tekton.dev/StepAction", &["tekton.dev/TaskRun"]),
    ("trainer.kubeflow.org/TrainJob", &["batch/Job"]),
];

/// A kind as `group/Kind`, and all that come of it.
pub fn line_of(kind: &str) -> BTreeSet<String> {
    let made = MAKES.iter().filter(|(maker, _)| *maker == kind).flat_map(|(_, made)| *made);
    made.flat_map(|kind| line_of(kind)).chain([kind.into(), POD.into()]).collect()
}

#[cfg(test)]
mod tests {
    use deputy_workload::Kind;

    #[test]
    fn every_kind_is_declared() {
        for key in super::MAKES.iter().flat_map(|(maker, made)| made.iter().chain([maker])) {
            assert!(Kind::all().any(|kind| kind.key() == *key), "{key}");
        }
    }
}
