# Written by `make generate`.
rules:
- apiGroups:
  - ''
  apiVersions:
  - v1
  resources:
  - pods
  - podtemplates
  - replicationcontrollers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps
  apiVersions:
  - v1
  resources:
  - deployments
  - replicasets
  - statefulsets
  - daemonsets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - batch
  apiVersions:
  - v1
  resources:
  - jobs
  - cronjobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - argoproj.io
  apiVersions:
  - v1alpha1
  resources:
  - workflows
  - cronworkflows
  - workflowtemplates
  - clusterworkflowtemplates
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.knative.dev
  apiVersions:
  - v1
  resources:
  - services
  - configurations
  - revisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - v1beta1
  resources:
  - sidecarsets
  - statefulsets
  - daemonsets
  - broadcastjobs
  - advancedcronjobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - v1alpha1
  resources:
  - clonesets
  - uniteddeployments
  - workloadspreads
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.kserve.io
  apiVersions:
  - v1beta1
  resources:
  - inferenceservices
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.kserve.io
  apiVersions:
  - v1alpha1
  resources:
  - inferencegraphs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.kserve.io
  apiVersions:
  - v1alpha2
  resources:
  - llminferenceservices
  - llminferenceserviceconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - trainer.kubeflow.org
  apiVersions:
  - v1alpha1
  resources:
  - trainjobs
  - optimizationjobs
  - trainingruntimes
  - clustertrainingruntimes
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - ray.io
  apiVersions:
  - v1
  resources:
  - rayclusters
  - rayjobs
  - raycronjobs
  - rayservices
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - sparkoperator.k8s.io
  apiVersions:
  - v1beta2
  resources:
  - sparkapplications
  - scheduledsparkapplications
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - tekton.dev
  apiVersions:
  - v1
  resources:
  - tasks
  - taskruns
  - pipelines
  - pipelineruns
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - tekton.dev
  apiVersions:
  - v1beta1
  resources:
  - stepactions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - ''
  apiVersions:
  - v1
  resources:
  - pods/ephemeralcontainers
  operations:
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - sidecarsets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - statefulsets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - daemonsets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - broadcastjobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - advancedcronjobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.kserve.io
  apiVersions:
  - '*'
  resources:
  - llminferenceservices
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.kserve.io
  apiVersions:
  - '*'
  resources:
  - llminferenceserviceconfigs
  operations:
  - CREATE
  - UPDATE
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
contextAwareResources:
- apiVersion: v1
  kind: Namespace
- apiVersion: v1
  kind: ServiceAccount
- apiVersion: apps.kruise.io/v1alpha1
  kind: SidecarSet
hostCapabilities:
- kubernetes/can_i
- kubernetes/get_resource
- kubernetes/list_resources_all
minimumKubewardenVersion: 1.35.0
annotations:
  io.artifacthub.displayName: 'Deputy: sa-injection-whitelist'
  io.artifacthub.keywords: kubewarden, operators, custom resources, least privilege
  io.artifacthub.resources: AdvancedCronJob, BroadcastJob, CloneSet, ClusterTrainingRuntime, ClusterWorkflowTemplate, ConfigMap, Configuration, CronJob, CronWorkflow, DaemonSet, Deployment, InferenceGraph, InferenceService, Job, LLMInferenceService, LLMInferenceServiceConfig, OptimizationJob, Pipeline, PipelineRun, Pod, PodTemplate, RayCluster, RayCronJob, RayJob, RayService, ReplicaSet, ReplicationController, Revision, ScheduledSparkApplication, Service, SidecarSet, SparkApplication, StatefulSet, StepAction, Task, TaskRun, TrainJob, TrainingRuntime, UnitedDeployment, Workflow, WorkflowTemplate, WorkloadSpread
  io.kubewarden.policy.title: sa-injection-whitelist
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Decides which SidecarSet, or any other resource, may put which ServiceAccount on a pod
  io.kubewarden.policy.author: The Deputy authors <deputy@example.com>
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.url: https://example.com/deputy
  io.kubewarden.policy.source: https://example.com/deputy
  io.kubewarden.policy.ociUrl: registry.example.com/deputy/sa-injection-whitelist
