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
