# Written by `make generate`.
version: 0.1.0
name: deputy
displayName: Deputy
createdAt: 2026-12-25T00:00:00Z
description: Any of Deputy's policies, in one webhook call and one read of the request
license: Apache-2.0
homeURL: https://example.com/deputy
links:
- name: policy
  url: https://example.com/deputy/releases/download/v0.1.0/deputy.wasm
- name: source
  url: https://example.com/deputy
containersImages:
- name: policy
  image: registry.example.com/deputy/deputy:v0.1.0
keywords:
- kubewarden
- operators
- custom resources
- least privilege
install: |
  ```console
  kwctl pull registry.example.com/deputy/deputy:v0.1.0
  ```
maintainers:
- name: The Deputy authors
  email: deputy@example.com
provider:
  name: deputy
annotations:
  kubewarden/mutation: 'false'
  kubewarden/resources: ACRAccessToken, AdvancedCronJob, Alert, Alertmanager, AlertmanagerConfig, AppProject, Application, ApplicationSet, Backup, BackupStorageLocation, BeyondtrustWorkloadCredentialsDynamicSecret, BroadcastJob, Bucket, Certificate, CertificateRequest, Challenge, CloneSet, CloudEventSource, CloudsmithAccessToken, ClusterCloudEventSource, ClusterExternalSecret, ClusterFlow, ClusterGenerator, ClusterIssuer, ClusterProviderConfig, ClusterPushSecret, ClusterRole, ClusterRoleBinding, ClusterSecretStore, ClusterServingRuntime, ClusterStorageContainer, ClusterTrainingRuntime, ClusterTriggerAuthentication, ClusterWorkflowTemplate, Composition, CompositionRevision, ConfigMap, Configuration, ConfigurationRevision, ContainerRecreateRequest, CronJob, CronOperation, CronWorkflow, DaemonSet, DataDownload, DataUpload, Dataset, Deployment, DeploymentRuntimeConfig, ECRAuthorizationToken, EphemeralJob, ExternalSecret, Flow, Function, FunctionRevision, GCRAccessToken, GRPCRoute, Gateway, GitRepository, GithubAccessToken, GitlabDeployToken, Grafana, HTTPRoute, HelmChart, HelmRelease, HelmRepository, ImageConfig, ImageListPullJob, ImagePolicy, ImagePullJob, ImageRepository, ImageUpdateAutomation, InferenceGraph, InferenceService, Ingress, Issuer, Job, Kustomization, LLMInferenceService, LLMInferenceServiceConfig, LLMModel, ListenerSet, MFA, Namespace, OCIRepository, Operation, OptimizationJob, Order, PassthroughModel, PersistentVolume, Pipeline, PipelineRun, Pod, PodMonitor, PodProbeMarker, PodTemplate, PodVolumeBackup, PodVolumeRestore, Probe, Prometheus, PrometheusAgent, Provider, ProviderConfig, ProviderRevision, PushSecret, QuayAccessToken, RayCluster, RayCronJob, RayJob, RayService, Receiver, ReplicaSet, ReplicationController, Restore, Revision, Role, RoleBinding, STSSessionToken, ScaledJob, ScaledObject, Schedule, ScheduledSparkApplication, ScrapeConfig, SecretStore, Service, ServiceAccount, ServiceMonitor, ServingRuntime, SidecarSet, SparkApplication, StatefulSet, StepAction, TCPRoute, TLSRoute, Task, TaskRun, ThanosRuler, TrainJob, TrainingRuntime, TriggerAuthentication, UDPRoute, UnitedDeployment, VaultDynamicSecret, VolumeSnapshotLocation, WatchOperation, Webhook, Workflow, WorkflowTemplate, WorkloadSpread, XBackend
  kubewarden/rules: |
    - apiGroups:
      - ''
      apiVersions:
      - v1
      resources:
      - pods
      - podtemplates
      - replicationcontrollers
      - namespaces
      - persistentvolumes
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
      - services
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
      - rbac.authorization.k8s.io
      apiVersions:
      - v1
      resources:
      - roles
      - rolebindings
      - clusterroles
      - clusterrolebindings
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
      - applications
      - applicationsets
      - appprojects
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
      - certificates
      - certificaterequests
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - acme.cert-manager.io
      apiVersions:
      - v1
      resources:
      - orders
      - challenges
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
      - apiextensions.crossplane.io
      apiVersions:
      - v1
      resources:
      - compositions
      - compositionrevisions
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - ops.crossplane.io
      apiVersions:
      - v1alpha1
      resources:
      - operations
      - cronoperations
      - watchoperations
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
      - acraccesstokens
      - beyondtrustworkloadcredentialsdynamicsecrets
      - cloudsmithaccesstokens
      - ecrauthorizationtokens
      - gcraccesstokens
      - githubaccesstokens
      - gitlabdeploytokens
      - grafanas
      - mfas
      - quayaccesstokens
      - stssessiontokens
      - vaultdynamicsecrets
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
      - helmcharts
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - notification.toolkit.fluxcd.io
      apiVersions:
      - v1beta3
      resources:
      - providers
      - alerts
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - notification.toolkit.fluxcd.io
      apiVersions:
      - v1
      resources:
      - receivers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - image.toolkit.fluxcd.io
      apiVersions:
      - v1
      resources:
      - imagerepositories
      - imagepolicies
      - imageupdateautomations
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gateway.networking.k8s.io
      apiVersions:
      - v1
      resources:
      - gateways
      - listenersets
      - httproutes
      - grpcroutes
      - tlsroutes
      - tcproutes
      - udproutes
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gateway.networking.x-k8s.io
      apiVersions:
      - v1alpha1
      resources:
      - xbackends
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
      - eventing.keda.sh
      apiVersions:
      - v1alpha1
      resources:
      - cloudeventsources
      - clustercloudeventsources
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
      - passthroughmodels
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
      - backupstoragelocations
      - volumesnapshotlocations
      - podvolumebackups
      - podvolumerestores
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - velero.io
      apiVersions:
      - v2alpha1
      resources:
      - datauploads
      - datadownloads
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
      - applications
      operations:
      - CREATE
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
      - argoproj.io
      apiVersions:
      - '*'
      resources:
      - appprojects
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
      - cert-manager.io
      apiVersions:
      - '*'
      resources:
      - certificates
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - cert-manager.io
      apiVersions:
      - '*'
      resources:
      - certificaterequests
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - acme.cert-manager.io
      apiVersions:
      - '*'
      resources:
      - orders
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
      - apiextensions.crossplane.io
      apiVersions:
      - '*'
      resources:
      - compositions
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apiextensions.crossplane.io
      apiVersions:
      - '*'
      resources:
      - compositionrevisions
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - ops.crossplane.io
      apiVersions:
      - '*'
      resources:
      - operations
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - ops.crossplane.io
      apiVersions:
      - '*'
      resources:
      - cronoperations
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - ops.crossplane.io
      apiVersions:
      - '*'
      resources:
      - watchoperations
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
      - acraccesstokens
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - beyondtrustworkloadcredentialsdynamicsecrets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - cloudsmithaccesstokens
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
      - githubaccesstokens
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - gitlabdeploytokens
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - grafanas
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - mfas
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - generators.external-secrets.io
      apiVersions:
      - '*'
      resources:
      - quayaccesstokens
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
      - source.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - helmcharts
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
      - notification.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - alerts
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - notification.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - receivers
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
      - image.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - imagepolicies
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - image.toolkit.fluxcd.io
      apiVersions:
      - '*'
      resources:
      - imageupdateautomations
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gateway.networking.k8s.io
      apiVersions:
      - '*'
      resources:
      - gateways
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gateway.networking.k8s.io
      apiVersions:
      - '*'
      resources:
      - listenersets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gateway.networking.k8s.io
      apiVersions:
      - '*'
      resources:
      - httproutes
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gateway.networking.k8s.io
      apiVersions:
      - '*'
      resources:
      - grpcroutes
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gateway.networking.k8s.io
      apiVersions:
      - '*'
      resources:
      - tlsroutes
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gateway.networking.k8s.io
      apiVersions:
      - '*'
      resources:
      - tcproutes
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gateway.networking.k8s.io
      apiVersions:
      - '*'
      resources:
      - udproutes
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - gateway.networking.x-k8s.io
      apiVersions:
      - '*'
      resources:
      - xbackends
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
      - eventing.keda.sh
      apiVersions:
      - '*'
      resources:
      - cloudeventsources
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - eventing.keda.sh
      apiVersions:
      - '*'
      resources:
      - clustercloudeventsources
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
    - apiGroups:
      - velero.io
      apiVersions:
      - '*'
      resources:
      - podvolumebackups
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - velero.io
      apiVersions:
      - '*'
      resources:
      - podvolumerestores
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - velero.io
      apiVersions:
      - '*'
      resources:
      - datauploads
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - velero.io
      apiVersions:
      - '*'
      resources:
      - datadownloads
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - ''
      apiVersions:
      - v1
      resources:
      - namespaces/status
      operations:
      - UPDATE
    - apiGroups:
      - ''
      apiVersions:
      - v1
      resources:
      - namespaces/finalize
      operations:
      - UPDATE
  kubewarden/contextAwareResources: |
    - apiVersion: v1
      kind: Namespace
    - apiVersion: v1
      kind: ServiceAccount
    - apiVersion: apps.kruise.io/v1alpha1
      kind: SidecarSet
    - apiVersion: argoproj.io/v1alpha1
      kind: ClusterWorkflowTemplate
    - apiVersion: argoproj.io/v1alpha1
      kind: WorkflowTemplate
    - apiVersion: kargo.akuity.io/v1alpha1
      kind: Project
    - apiVersion: maistra.io/v1
      kind: ServiceMeshMemberRoll
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
