# Written by `make generate`.
version: 0.1.0
name: command-allowlist
displayName: 'Deputy: command-allowlist'
createdAt: 2026-12-25T00:00:00Z
description: Allows only listed commands, args, probes, hooks and scripts in place of an image's own entrypoint
license: Apache-2.0
homeURL: https://example.com/deputy
links:
- name: policy
  url: https://example.com/deputy/releases/download/v0.1.0/command-allowlist.wasm
- name: source
  url: https://example.com/deputy
containersImages:
- name: policy
  image: registry.example.com/deputy/command-allowlist:v0.1.0
keywords:
- kubewarden
- operators
- custom resources
- least privilege
install: |
  ```console
  kwctl pull registry.example.com/deputy/command-allowlist:v0.1.0
  ```
maintainers:
- name: The Deputy authors
  email: deputy@example.com
provider:
  name: deputy
annotations:
  kubewarden/mutation: 'false'
  kubewarden/resources: AdvancedCronJob, Alertmanager, Backup, BroadcastJob, CloneSet, ClusterExternalSecret, ClusterFlow, ClusterGenerator, ClusterPushSecret, ClusterSecretStore, ClusterServingRuntime, ClusterStorageContainer, ClusterTrainingRuntime, ClusterWorkflowTemplate, Configuration, ContainerRecreateRequest, CronJob, CronWorkflow, DaemonSet, Dataset, Deployment, DeploymentRuntimeConfig, EphemeralJob, ExternalSecret, Flow, HelmRelease, InferenceGraph, InferenceService, Ingress, Job, LLMInferenceService, LLMInferenceServiceConfig, LLMModel, OptimizationJob, Pipeline, PipelineRun, Pod, PodProbeMarker, PodTemplate, Prometheus, PrometheusAgent, PushSecret, RayCluster, RayCronJob, RayJob, RayService, ReplicaSet, ReplicationController, Restore, Revision, ScaledJob, Schedule, ScheduledSparkApplication, SecretStore, Service, ServingRuntime, SidecarSet, SparkApplication, StatefulSet, StepAction, Task, TaskRun, ThanosRuler, TrainJob, TrainingRuntime, UnitedDeployment, Webhook, Workflow, WorkflowTemplate, WorkloadSpread
  kubewarden/rules: |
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
      - networking.k8s.io
      apiVersions:
      - '*'
      resources:
      - ingresses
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
      - v1beta1
      resources:
      - deploymentruntimeconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - external-secrets.io
      apiVersions:
      - v1
      resources:
      - externalsecrets
      - clusterexternalsecrets
      - secretstores
      - clustersecretstores
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - external-secrets.io
      apiVersions:
      - v1alpha1
      resources:
      - pushsecrets
      - clusterpushsecrets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - v1alpha1
      resources:
      - clustergenerators
      - webhooks
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - data.fluid.io
      apiVersions:
      - v1alpha1
      resources:
      - datasets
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
      - podprobemarkers
      - containerrecreaterequests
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
      - logging.banzaicloud.io
      apiVersions:
      - v1beta1
      resources:
      - flows
      - clusterflows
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
      - backups
      - schedules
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
      - deploymentruntimeconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - external-secrets.io
      apiVersions:
      - '*'
      resources:
      - externalsecrets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - external-secrets.io
      apiVersions:
      - '*'
      resources:
      - clusterexternalsecrets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - external-secrets.io
      apiVersions:
      - '*'
      resources:
      - pushsecrets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - external-secrets.io
      apiVersions:
      - '*'
      resources:
      - clusterpushsecrets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - external-secrets.io
      apiVersions:
      - '*'
      resources:
      - secretstores
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - external-secrets.io
      apiVersions:
      - '*'
      resources:
      - clustersecretstores
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - clustergenerators
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - webhooks
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - data.fluid.io
      apiVersions:
      - '*'
      resources:
      - datasets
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
      - logging.banzaicloud.io
      apiVersions:
      - '*'
      resources:
      - flows
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - logging.banzaicloud.io
      apiVersions:
      - '*'
      resources:
      - clusterflows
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
      - backups
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - velero.io
      apiVersions:
      - '*'
      resources:
      - schedules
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
