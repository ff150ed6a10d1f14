# Written by `make generate`.
version: 0.1.0
name: cloud-identity
displayName: 'Deputy: cloud-identity'
createdAt: 2026-12-25T00:00:00Z
description: Allows a ServiceAccount, a Pod or a custom resource only listed cloud roles
license: Apache-2.0
homeURL: https://example.com/deputy
links:
- name: policy
  url: https://example.com/deputy/releases/download/v0.1.0/cloud-identity.wasm
- name: source
  url: https://example.com/deputy
containersImages:
- name: policy
  image: registry.example.com/deputy/cloud-identity:v0.1.0
keywords:
- kubewarden
- operators
- custom resources
- least privilege
install: |
  ```console
  kwctl pull registry.example.com/deputy/cloud-identity:v0.1.0
  ```
maintainers:
- name: The Deputy authors
  email: deputy@example.com
provider:
  name: deputy
annotations:
  kubewarden/mutation: 'false'
  kubewarden/resources: ACRAccessToken, AdvancedCronJob, Alertmanager, AlertmanagerConfig, ApplicationSet, BackupStorageLocation, BroadcastJob, Bucket, Challenge, CloneSet, ClusterGenerator, ClusterIssuer, ClusterProviderConfig, ClusterSecretStore, ClusterServingRuntime, ClusterTrainingRuntime, ClusterTriggerAuthentication, ClusterWorkflowTemplate, Configuration, CronJob, CronWorkflow, DaemonSet, Deployment, DeploymentRuntimeConfig, ECRAuthorizationToken, GCRAccessToken, GitRepository, HelmRelease, HelmRepository, ImageRepository, InferenceGraph, InferenceService, Issuer, Job, Kustomization, LLMInferenceService, LLMInferenceServiceConfig, OCIRepository, OptimizationJob, Pipeline, PipelineRun, Pod, PodMonitor, PodTemplate, Probe, Prometheus, PrometheusAgent, Provider, ProviderConfig, RayCluster, RayCronJob, RayJob, RayService, ReplicaSet, ReplicationController, Revision, STSSessionToken, ScaledJob, ScaledObject, ScheduledSparkApplication, ScrapeConfig, SecretStore, Service, ServiceAccount, ServiceMonitor, ServingRuntime, SidecarSet, SparkApplication, StatefulSet, Task, TaskRun, ThanosRuler, TrainJob, TrainingRuntime, TriggerAuthentication, UnitedDeployment, VaultDynamicSecret, VolumeSnapshotLocation, Workflow, WorkflowTemplate, WorkloadSpread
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
      - ''
      apiVersions:
      - '*'
      resources:
      - serviceaccounts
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
      - applicationsets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - cert-manager.io
      apiVersions:
      - v1
      resources:
      - issuers
      - clusterissuers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - acme.cert-manager.io
      apiVersions:
      - v1
      resources:
      - challenges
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
      - aws.upbound.io
      apiVersions:
      - v1beta1
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - aws.m.upbound.io
      apiVersions:
      - v1beta1
      resources:
      - providerconfigs
      - clusterproviderconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - azure.upbound.io
      apiVersions:
      - v1beta1
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - azure.m.upbound.io
      apiVersions:
      - v1beta1
      resources:
      - providerconfigs
      - clusterproviderconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gcp.upbound.io
      apiVersions:
      - v1beta1
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gcp.m.upbound.io
      apiVersions:
      - v1beta1
      resources:
      - providerconfigs
      - clusterproviderconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - helm.crossplane.io
      apiVersions:
      - v1beta1
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - helm.m.crossplane.io
      apiVersions:
      - v1beta1
      resources:
      - providerconfigs
      - clusterproviderconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - kubernetes.crossplane.io
      apiVersions:
      - v1alpha1
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - kubernetes.m.crossplane.io
      apiVersions:
      - v1alpha1
      resources:
      - providerconfigs
      - clusterproviderconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - external-secrets.io
      apiVersions:
      - v1
      resources:
      - secretstores
      - clustersecretstores
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - v1alpha1
      resources:
      - clustergenerators
      - acraccesstokens
      - ecrauthorizationtokens
      - gcraccesstokens
      - stssessiontokens
      - vaultdynamicsecrets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - kustomize.toolkit.fluxcd.io
      apiVersions:
      - v1
      resources:
      - kustomizations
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
      - source.toolkit.fluxcd.io
      apiVersions:
      - v1
      resources:
      - gitrepositories
      - ocirepositories
      - helmrepositories
      - buckets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - notification.toolkit.fluxcd.io
      apiVersions:
      - v1beta3
      resources:
      - providers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - image.toolkit.fluxcd.io
      apiVersions:
      - v1
      resources:
      - imagerepositories
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - keda.sh
      apiVersions:
      - v1alpha1
      resources:
      - scaledobjects
      - scaledjobs
      - triggerauthentications
      - clustertriggerauthentications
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
      - servingruntimes
      - clusterservingruntimes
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
      - monitoring.coreos.com
      apiVersions:
      - v1
      resources:
      - servicemonitors
      - podmonitors
      - probes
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
      - scrapeconfigs
      - alertmanagerconfigs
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
      - velero.io
      apiVersions:
      - v1
      resources:
      - backupstoragelocations
      - volumesnapshotlocations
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
      - argoproj.io
      apiVersions:
      - '*'
      resources:
      - applicationsets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - cert-manager.io
      apiVersions:
      - '*'
      resources:
      - issuers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - cert-manager.io
      apiVersions:
      - '*'
      resources:
      - clusterissuers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - acme.cert-manager.io
      apiVersions:
      - '*'
      resources:
      - challenges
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
      - aws.upbound.io
      apiVersions:
      - '*'
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - aws.m.upbound.io
      apiVersions:
      - '*'
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - aws.m.upbound.io
      apiVersions:
      - '*'
      resources:
      - clusterproviderconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - azure.upbound.io
      apiVersions:
      - '*'
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - azure.m.upbound.io
      apiVersions:
      - '*'
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - azure.m.upbound.io
      apiVersions:
      - '*'
      resources:
      - clusterproviderconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gcp.upbound.io
      apiVersions:
      - '*'
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gcp.m.upbound.io
      apiVersions:
      - '*'
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gcp.m.upbound.io
      apiVersions:
      - '*'
      resources:
      - clusterproviderconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - helm.crossplane.io
      apiVersions:
      - '*'
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - helm.m.crossplane.io
      apiVersions:
      - '*'
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - helm.m.crossplane.io
      apiVersions:
      - '*'
      resources:
      - clusterproviderconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - kubernetes.crossplane.io
      apiVersions:
      - '*'
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - kubernetes.m.crossplane.io
      apiVersions:
      - '*'
      resources:
      - providerconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - kubernetes.m.crossplane.io
      apiVersions:
      - '*'
      resources:
      - clusterproviderconfigs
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
      - acraccesstokens
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - ecrauthorizationtokens
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - gcraccesstokens
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - stssessiontokens
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - vaultdynamicsecrets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - kustomize.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - kustomizations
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
      - source.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - gitrepositories
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - source.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - ocirepositories
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - source.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - helmrepositories
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - source.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - buckets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - notification.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - providers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - image.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - imagerepositories
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - keda.sh
      apiVersions:
      - '*'
      resources:
      - scaledobjects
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
      - keda.sh
      apiVersions:
      - '*'
      resources:
      - triggerauthentications
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - keda.sh
      apiVersions:
      - '*'
      resources:
      - clustertriggerauthentications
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
      - monitoring.coreos.com
      apiVersions:
      - '*'
      resources:
      - servicemonitors
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - monitoring.coreos.com
      apiVersions:
      - '*'
      resources:
      - podmonitors
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - monitoring.coreos.com
      apiVersions:
      - '*'
      resources:
      - probes
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - monitoring.coreos.com
      apiVersions:
      - '*'
      resources:
      - scrapeconfigs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - monitoring.coreos.com
      apiVersions:
      - '*'
      resources:
      - alertmanagerconfigs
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
      - backupstoragelocations
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - velero.io
      apiVersions:
      - '*'
      resources:
      - volumesnapshotlocations
      operations:
      - CREATE
      - UPDATE
