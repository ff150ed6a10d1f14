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
  - pkg.crossplane.io
  apiVersions:
  - v1
  resources:
  - providers
  - providerrevisions
  - functions
  - functionrevisions
  - configurations
  - configurationrevisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - v1beta1
  resources:
  - deploymentruntimeconfigs
  - imageconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - helm.toolkit.fluxcd.io
  apiVersions:
  - v2
  resources:
  - helmreleases
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - keda.sh
  apiVersions:
  - v1alpha1
  resources:
  - scaledjobs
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
  - imagepulljobs
  - imagelistpulljobs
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
  - ephemeraljobs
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
  - servingruntimes
  - clusterservingruntimes
  - clusterstoragecontainers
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
  - llm.nebari.dev
  apiVersions:
  - v1alpha1
  resources:
  - llmmodels
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - v1
  resources:
  - prometheuses
  - alertmanagers
  - thanosrulers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - v1alpha1
  resources:
  - prometheusagents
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
  - velero.io
  apiVersions:
  - v1
  resources:
  - restores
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
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - providers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - providerrevisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - functions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - functionrevisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - configurations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - configurationrevisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - deploymentruntimeconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - imageconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - helm.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - helmreleases
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - keda.sh
  apiVersions:
  - '*'
  resources:
  - scaledjobs
  operations:
  - CREATE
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
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - imagepulljobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - imagelistpulljobs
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
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - prometheuses
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - prometheusagents
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - alertmanagers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - thanosrulers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - '*'
  resources:
  - restores
  operations:
  - CREATE
  - UPDATE
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
contextAwareResources: []
hostCapabilities:
- kubernetes/can_i
minimumKubewardenVersion: 1.35.0
annotations:
  io.artifacthub.displayName: 'Deputy: image-allowlist'
  io.artifacthub.keywords: kubewarden, operators, custom resources, least privilege
  io.artifacthub.resources: AdvancedCronJob, Alertmanager, BroadcastJob, CloneSet, ClusterServingRuntime, ClusterStorageContainer, ClusterTrainingRuntime, ClusterWorkflowTemplate, Configuration, ConfigurationRevision, CronJob, CronWorkflow, DaemonSet, Deployment, DeploymentRuntimeConfig, EphemeralJob, Function, FunctionRevision, HelmRelease, ImageConfig, ImageListPullJob, ImagePullJob, InferenceGraph, InferenceService, Job, LLMInferenceService, LLMInferenceServiceConfig, LLMModel, OptimizationJob, Pipeline, PipelineRun, Pod, PodTemplate, Prometheus, PrometheusAgent, Provider, ProviderRevision, RayCluster, RayCronJob, RayJob, RayService, ReplicaSet, ReplicationController, Restore, Revision, ScaledJob, ScheduledSparkApplication, Service, ServingRuntime, SidecarSet, SparkApplication, StatefulSet, StepAction, Task, TaskRun, ThanosRuler, TrainJob, TrainingRuntime, UnitedDeployment, Workflow, WorkflowTemplate, WorkloadSpread
  io.kubewarden.policy.title: image-allowlist
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Allows only listed images, in Pods and in the custom resources that operators turn into Pods
  io.kubewarden.policy.author: The Deputy authors <deputy@example.com>
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.url: https://example.com/deputy
  io.kubewarden.policy.source: https://example.com/deputy
  io.kubewarden.policy.ociUrl: registry.example.com/deputy/image-allowlist
