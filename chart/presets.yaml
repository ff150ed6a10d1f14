# Written by `make generate`.
argo:
  defaults:
    artifactSecrets:
    - my-minio-cred
    controller: ''
    executorImages:
    - quay.io/argoproj/argoexec
    ownEntrypoints: false
  onceListed:
  - serviceAccounts
  - references
  - addresses
  - files
  - identities
  tiers:
    pods:
      objectSelector:
        matchExpressions:
        - key: workflows.argoproj.io/workflow
          operator: Exists
      sections:
      - imageAllowlist
      - commandAllowlist
      - secretScope
      - executorRbac
    submitted:
      kinds:
      - argoproj.io/Workflow
      - argoproj.io/CronWorkflow
      - argoproj.io/WorkflowTemplate
      matchConditions:
      - expression: request.operation != 'UPDATE' || request.kind.kind != 'Workflow' || object.spec != oldObject.spec || (!request.userInfo.username.matches($(controllers)) && object.?status != oldObject.?status)
        name: not-a-progress-write
      optionalKinds:
      - argoproj.io/ClusterWorkflowTemplate
      sections:
      - imageAllowlist
      - commandAllowlist
      - secretScope
      - executorRbac
  variables:
    controllers:
      from: controller
      orElse:
      - system:serviceaccount:argo:argo
      - system:serviceaccount:argo:*workflow-controller
argo-cd:
  defaults:
    servers:
    - system:serviceaccount:argocd:argocd-server
    - system:serviceaccount:argocd:argocd-application-controller
  onceListed:
  - secrets
  - references
  - addresses
  - files
  - identities
  tiers:
    submitted:
      kinds:
      - argoproj.io/Application
      - argoproj.io/AppProject
      optionalKinds:
      - argoproj.io/ApplicationSet
      sections:
      - referenceScope
      - cloudIdentity
cert-manager:
  defaults:
    controller: ''
  onceListed:
  - secrets
  - references
  - addresses
  - files
  - identities
  tiers:
    submitted:
      kinds:
      - cert-manager.io/Issuer
      - cert-manager.io/Certificate
      - cert-manager.io/CertificateRequest
      - acme.cert-manager.io/Order
      - acme.cert-manager.io/Challenge
      - networking.k8s.io/Ingress
      matchConditions:
      - expression: '!(request.kind.kind in [''CertificateRequest'', ''Order'', ''Challenge'']) || !request.userInfo.username.matches($(controllers))'
        name: not-a-step-of-issuing
      sections:
      - saInjectionWhitelist
      - referenceScope
      - cloudIdentity
  variables:
    controllers:
      from: controller
      orElse:
      - system:serviceaccount:cert-manager:cert-manager
crossplane:
  defaults:
    controller: system:serviceaccount:crossplane-system:crossplane
    packages:
    - xpkg.crossplane.io/crossplane-contrib/*
  onceListed:
  - references
  - addresses
  - files
  - identities
  tiers:
    submitted:
      kinds:
      - pkg.crossplane.io/Provider
      - pkg.crossplane.io/ProviderRevision
      - pkg.crossplane.io/Configuration
      - pkg.crossplane.io/ConfigurationRevision
      optionalKinds:
      - pkg.crossplane.io/Function
      - pkg.crossplane.io/FunctionRevision
      - pkg.crossplane.io/DeploymentRuntimeConfig
      - pkg.crossplane.io/ImageConfig
      - apiextensions.crossplane.io/Composition
      - apiextensions.crossplane.io/CompositionRevision
      - ops.crossplane.io/Operation
      - ops.crossplane.io/CronOperation
      - ops.crossplane.io/WatchOperation
      - aws.m.upbound.io/ProviderConfig
      - azure.m.upbound.io/ProviderConfig
      - gcp.m.upbound.io/ProviderConfig
      - helm.m.crossplane.io/ProviderConfig
      - kubernetes.m.crossplane.io/ProviderConfig
      sections:
      - imageAllowlist
      - secretScope
      - fileAllowlist
      - cloudIdentity
external-secrets:
  defaults:
    controller: system:serviceaccount:external-secrets:external-secrets
  onceListed:
  - secrets
  - references
  - addresses
  - files
  - identities
  tiers:
    submitted:
      optionalKinds:
      - external-secrets.io/ExternalSecret
      - external-secrets.io/PushSecret
      - external-secrets.io/SecretStore
      - generators.external-secrets.io/ACRAccessToken
      - generators.external-secrets.io/BeyondtrustWorkloadCredentialsDynamicSecret
      - generators.external-secrets.io/CloudsmithAccessToken
      - generators.external-secrets.io/ECRAuthorizationToken
      - generators.external-secrets.io/GCRAccessToken
      - generators.external-secrets.io/GithubAccessToken
      - generators.external-secrets.io/GitlabDeployToken
      - generators.external-secrets.io/Grafana
      - generators.external-secrets.io/MFA
      - generators.external-secrets.io/QuayAccessToken
      - generators.external-secrets.io/STSSessionToken
      - generators.external-secrets.io/VaultDynamicSecret
      - generators.external-secrets.io/Webhook
      sections:
      - commandAllowlist
      - saInjectionWhitelist
      - referenceScope
      - cloudIdentity
flux:
  defaults:
    namespace: flux-system
  onceListed:
  - secrets
  - references
  - addresses
  - files
  - identities
  tiers:
    submitted:
      optionalKinds:
      - kustomize.toolkit.fluxcd.io/Kustomization
      - helm.toolkit.fluxcd.io/HelmRelease
      - source.toolkit.fluxcd.io/GitRepository
      - source.toolkit.fluxcd.io/OCIRepository
      - source.toolkit.fluxcd.io/HelmRepository
      - source.toolkit.fluxcd.io/HelmChart
      - source.toolkit.fluxcd.io/Bucket
      - notification.toolkit.fluxcd.io/Provider
      - notification.toolkit.fluxcd.io/Alert
      - notification.toolkit.fluxcd.io/Receiver
      - image.toolkit.fluxcd.io/ImageRepository
      - image.toolkit.fluxcd.io/ImagePolicy
      - image.toolkit.fluxcd.io/ImageUpdateAutomation
      sections:
      - saInjectionWhitelist
      - referenceScope
      - cloudIdentity
gateway-api:
  defaults: null
  onceListed:
  - references
  - addresses
  - files
  - identities
  tiers:
    submitted:
      kinds:
      - gateway.networking.k8s.io/Gateway
      - gateway.networking.k8s.io/HTTPRoute
      optionalKinds:
      - gateway.networking.k8s.io/GRPCRoute
      - gateway.networking.k8s.io/TLSRoute
      - gateway.networking.k8s.io/TCPRoute
      - gateway.networking.k8s.io/UDPRoute
      - gateway.networking.k8s.io/ListenerSet
      - gateway.networking.x-k8s.io/XBackend
      sections:
      - secretScope
      - referenceScope
ingress-nginx:
  defaults: null
  onceListed:
  - references
  - addresses
  - files
  - identities
  tiers:
    submitted:
      kinds:
      - networking.k8s.io/Ingress
      - core/Service
      sections:
      - commandAllowlist
      - secretScope
      - referenceScope
      - addressAllowlist
kargo:
  defaults:
    namespace: kargo
  onceListed:
  - references
  - addresses
  - files
  - identities
  guardsController: true
  tiers:
    pods:
      backgroundAudit: false
      matchConditions:
      - expression: object.spec.?serviceAccountName.orValue('').startsWith('kargo-controller')
        name: runs-as-a-controller
      namespaceSelector: {}
      namespaces:
      - $(namespace)
      sections:
      - imageAllowlist
      - commandAllowlist
    submitted:
      kinds:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/ClusterRoleBinding
      - core/Namespace
      sections:
      - controllerSecretAccess
keda:
  defaults:
    namespace: keda
  onceListed:
  - secrets
  - references
  - addresses
  - files
  - identities
  tiers:
    submitted:
      kinds:
      - keda.sh/ScaledObject
      - keda.sh/ScaledJob
      - keda.sh/TriggerAuthentication
      optionalKinds:
      - eventing.keda.sh/CloudEventSource
      sections:
      - saInjectionWhitelist
      - referenceScope
      - fileAllowlist
      - cloudIdentity
kruise:
  defaults:
    controller: system:serviceaccount:kruise-system:kruise-manager
  onceListed:
  - secrets
  - references
  - addresses
  - files
  - identities
  tiers:
    pods:
      backgroundAudit: false
      matchConditions:
      - expression: object.metadata.?annotations[?'kruise.io/sidecarset-injected-list'].hasValue()
        name: has-injected-sidecars
      sections:
      - imageAllowlist
      - commandAllowlist
      - saInjectionWhitelist
    submitted:
      kinds:
      - apps.kruise.io/SidecarSet
      - apps.kruise.io/ContainerRecreateRequest
      - apps.kruise.io/WorkloadSpread
      - apps.kruise.io/CloneSet
      - apps.kruise.io/StatefulSet
      - apps.kruise.io/DaemonSet
      - apps.kruise.io/BroadcastJob
      - apps.kruise.io/AdvancedCronJob
      - apps.kruise.io/UnitedDeployment
      - apps.kruise.io/PodProbeMarker
      optionalKinds:
      - apps.kruise.io/EphemeralJob
      sections:
      - imageAllowlist
      - commandAllowlist
      - saInjectionWhitelist
kserve:
  defaults:
    controllers:
    - system:serviceaccount:kserve:*
    - system:serviceaccount:knative-serving:*
    namespace: kserve
  onceListed:
  - references
  - addresses
  - files
  - identities
  enforcesMesh: true
  tiers:
    llm-pods:
      objectSelector:
        matchLabels:
          app.kubernetes.io/part-of: llminferenceservice
      podLabel: app.kubernetes.io/part-of=llminferenceservice
      sections:
      - imageAllowlist
      - commandAllowlist
      - secretScope
      - saInjectionWhitelist
    pods:
      objectSelector:
        matchExpressions:
        - key: serving.kserve.io/inferenceservice
          operator: Exists
      podLabel: serving.kserve.io/inferenceservice
      sections:
      - imageAllowlist
      - commandAllowlist
      - secretScope
      - saInjectionWhitelist
    submitted:
      kinds:
      - serving.kserve.io/InferenceService
      - serving.kserve.io/ServingRuntime
      - serving.kserve.io/ClusterServingRuntime
      - serving.kserve.io/ClusterStorageContainer
      - serving.kserve.io/InferenceGraph
      optionalKinds:
      - serving.kserve.io/LLMInferenceService
      - serving.kserve.io/LLMInferenceServiceConfig
      - serving.knative.dev/Service
      - serving.knative.dev/Configuration
      - serving.knative.dev/Revision
      sections:
      - imageAllowlist
      - commandAllowlist
      - secretScope
      - saInjectionWhitelist
nebari:
  defaults:
    downloaderImages:
    - ghcr.io/nebari-dev/llm-serving-pack/model-downloader
    servingImages:
    - ghcr.io/llm-d/llm-d-cuda
  onceListed:
  - references
  - addresses
  - files
  - identities
  tiers:
    pods:
      objectSelector:
        matchExpressions:
        - key: app.kubernetes.io/name
          operator: In
          values:
          - llmmodel
      podLabel: app.kubernetes.io/name=llmmodel
      sections:
      - imageAllowlist
      - commandAllowlist
      - secretScope
    submitted:
      kinds:
      - llm.nebari.dev/LLMModel
      optionalKinds:
      - llm.nebari.dev/PassthroughModel
      sections:
      - imageAllowlist
      - commandAllowlist
      - secretScope
prometheus:
  defaults:
    namespace: monitoring
  onceListed:
  - secrets
  - references
  - addresses
  - files
  - identities
  tiers:
    submitted:
      kinds:
      - monitoring.coreos.com/ServiceMonitor
      - monitoring.coreos.com/PodMonitor
      - monitoring.coreos.com/Probe
      optionalKinds:
      - monitoring.coreos.com/ScrapeConfig
      - monitoring.coreos.com/AlertmanagerConfig
      sections:
      - referenceScope
      - fileAllowlist
      - cloudIdentity
tekton:
  defaults:
    accountSecrets: false
    controllers:
    - system:serviceaccount:tekton-pipelines:tekton-pipelines-controller
    helperImages:
    - ghcr.io/tektoncd/pipeline/entrypoint-*
    - ghcr.io/tektoncd/pipeline/nop-*
    - ghcr.io/tektoncd/pipeline/sidecarlogresults-*
    - ghcr.io/tektoncd/pipeline/workingdirinit-*
    - cgr.dev/chainguard/busybox
  onceListed:
  - references
  - addresses
  - files
  - identities
  tiers:
    pods:
      objectSelector:
        matchExpressions:
        - key: tekton.dev/taskRun
          operator: Exists
      sections:
      - imageAllowlist
      - commandAllowlist
      - secretScope
      - saInjectionWhitelist
    submitted:
      kinds:
      - tekton.dev/Task
      - tekton.dev/TaskRun
      - tekton.dev/Pipeline
      - tekton.dev/PipelineRun
      optionalKinds:
      - tekton.dev/StepAction
      sections:
      - imageAllowlist
      - commandAllowlist
      - secretScope
      - saInjectionWhitelist
velero:
  defaults:
    controller: system:serviceaccount:velero:velero*
  onceListed:
  - secrets
  - references
  - addresses
  - files
  - identities
  tiers:
    submitted:
      kinds:
      - velero.io/Backup
      - velero.io/Schedule
      - velero.io/Restore
      - velero.io/BackupStorageLocation
      - velero.io/VolumeSnapshotLocation
      - velero.io/PodVolumeBackup
      - velero.io/PodVolumeRestore
      optionalKinds:
      - velero.io/DataUpload
      - velero.io/DataDownload
      sections:
      - imageAllowlist
      - commandAllowlist
      - referenceScope
      - fileAllowlist
