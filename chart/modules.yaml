# Written by `make generate`.
lists:
  images: imageAllowlist
  commands: commandAllowlist
  secrets: secretScope
  serviceAccounts: saInjectionWhitelist
  references: referenceScope
  addresses: addressAllowlist
  files: fileAllowlist
  identities: cloudIdentity
policies:
  imageAllowlist:
    taught:
    - podTemplates
    - podSpecs
    - containers
    - images
    - imageUrls
    - volumes
    - untyped
    - manifests
    - imageParts
    lookups: []
    labelSubresources: {}
  commandAllowlist:
    taught:
    - podTemplates
    - podSpecs
    - containers
    - commands
    - args
    - scripts
    - env
    - untyped
    - manifests
    - operatorScripts
    - templates
    - pastedText
    lookups: []
    labelSubresources: {}
  secretScope:
    taught:
    - podTemplates
    - podSpecs
    - containers
    - env
    - volumes
    - secrets
    - possibleSecrets
    - pullSecrets
    - untyped
    - manifests
    - references
    lookups: []
    labelSubresources: {}
  saInjectionWhitelist:
    taught:
    - podTemplates
    - podSpecs
    - serviceAccounts
    - untyped
    - manifests
    - references
    lookups:
    - group: ''
      apiVersion: v1
      kind: Namespace
      resource: namespaces
      verbs:
      - get
      - list
      - watch
      judging:
      - apps.kruise.io/SidecarSet
      when:
        path: requireExisting
        is: 'false'
        negated: true
    - group: ''
      apiVersion: v1
      kind: ServiceAccount
      resource: serviceaccounts
      verbs:
      - get
      - list
      - watch
      judging:
      - apps.kruise.io/SidecarSet
      when:
        path: requireExisting
        is: 'false'
        negated: true
    - group: apps.kruise.io
      apiVersion: apps.kruise.io/v1alpha1
      kind: SidecarSet
      resource: sidecarsets
      verbs:
      - get
      - list
      - watch
      judging:
      - apps.kruise.io/SidecarSet
      when: null
    labelSubresources: {}
  namespaceInMesh:
    taught:
    - podTemplates
    - podSpecs
    lookups:
    - group: ''
      apiVersion: v1
      kind: Namespace
      resource: namespaces
      verbs:
      - get
      judging: []
      when: null
    - group: maistra.io
      apiVersion: maistra.io/v1
      kind: ServiceMeshMemberRoll
      resource: servicemeshmemberrolls
      verbs:
      - get
      judging: []
      when:
        path: mesh
        is: maistra
    labelSubresources:
      core/Pod:
      - status
  executorRbac:
    taught: []
    lookups:
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      resource: roles
      verbs:
      - get
      - list
      - watch
      judging: []
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      resource: rolebindings
      verbs:
      - get
      - list
      - watch
      judging: []
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      resource: clusterroles
      verbs:
      - get
      - list
      - watch
      judging: []
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      resource: clusterrolebindings
      verbs:
      - get
      - list
      - watch
      judging: []
      when: null
    - group: argoproj.io
      apiVersion: argoproj.io/v1alpha1
      kind: WorkflowTemplate
      resource: workflowtemplates
      verbs:
      - get
      judging:
      - argoproj.io/Workflow
      - argoproj.io/CronWorkflow
      when: null
    - group: argoproj.io
      apiVersion: argoproj.io/v1alpha1
      kind: ClusterWorkflowTemplate
      resource: clusterworkflowtemplates
      verbs:
      - get
      judging:
      - argoproj.io/Workflow
      - argoproj.io/CronWorkflow
      when: null
    labelSubresources:
      core/Pod:
      - status
  controllerSecretAccess:
    taught: []
    lookups:
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      resource: roles
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      resource: rolebindings
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      resource: clusterroles
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      resource: clusterrolebindings
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when: null
    - group: ''
      apiVersion: v1
      kind: Namespace
      resource: namespaces
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when: null
    - group: ''
      apiVersion: v1
      kind: ServiceAccount
      resource: serviceaccounts
      verbs:
      - get
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when:
        path: controllers[].selector
    - group: kargo.akuity.io
      apiVersion: kargo.akuity.io/v1alpha1
      kind: Project
      resource: projects
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when:
        path: requireProject
        is: 'true'
    labelSubresources:
      core/Namespace:
      - status
      - finalize
  referenceScope:
    taught:
    - untyped
    - namespaces
    - allNamespaces
    - shared
    - manifests
    - references
    lookups: []
    labelSubresources: {}
  addressAllowlist:
    taught:
    - podTemplates
    - untyped
    - manifests
    - addresses
    lookups: []
    labelSubresources: {}
  fileAllowlist:
    taught:
    - podTemplates
    - podSpecs
    - volumes
    - untyped
    - manifests
    - files
    - relativeFiles
    lookups: []
    labelSubresources: {}
  cloudIdentity:
    taught:
    - podTemplates
    - untyped
    - manifests
    - cloudIdentities
    - ambientCredentials
    lookups: []
    labelSubresources: {}
asksAuthorizer:
- path: exempt.permission
- path: allow[].ifRequesterMay
kinds:
  core/Pod:
    group: ''
    version: v1
    plural: pods
    scope: Namespaced
    subresources:
    - ephemeralcontainers
  core/PodTemplate:
    group: ''
    version: v1
    plural: podtemplates
    scope: Namespaced
  core/ReplicationController:
    group: ''
    version: v1
    plural: replicationcontrollers
    scope: Namespaced
  apps/Deployment:
    group: apps
    version: v1
    plural: deployments
    scope: Namespaced
  apps/ReplicaSet:
    group: apps
    version: v1
    plural: replicasets
    scope: Namespaced
  apps/StatefulSet:
    group: apps
    version: v1
    plural: statefulsets
    scope: Namespaced
  apps/DaemonSet:
    group: apps
    version: v1
    plural: daemonsets
    scope: Namespaced
  batch/Job:
    group: batch
    version: v1
    plural: jobs
    scope: Namespaced
  batch/CronJob:
    group: batch
    version: v1
    plural: cronjobs
    scope: Namespaced
  core/Namespace:
    group: ''
    version: v1
    plural: namespaces
    scope: Cluster
    apiServerWrites: true
  core/ServiceAccount:
    group: ''
    version: v1
    plural: serviceaccounts
    scope: Namespaced
    sentIf:
      name: serviceaccounts-with-a-judged-field
      otherKind: request.kind.kind != 'ServiceAccount' || request.kind.group != ''
      sections:
        cloudIdentity:
        - object.metadata.?annotations.orValue({}).exists(key, key.startsWith('eks.amazonaws.com/role-arn') || key.startsWith('iam.gke.io/gcp-service-account') || key.startsWith('azure.workload.identity/client-id'))
  core/Service:
    group: ''
    version: v1
    plural: services
    scope: Namespaced
    sentIf:
      name: services-with-a-judged-field
      otherKind: request.kind.kind != 'Service' || request.kind.group != ''
      sections:
        addressAllowlist:
        - object.?spec.?externalName.hasValue()
  core/ConfigMap:
    group: ''
    version: v1
    plural: configmaps
    scope: Namespaced
    sentIf:
      name: configmaps-with-a-judged-field
      otherKind: request.kind.kind != 'ConfigMap' || request.kind.group != ''
      sections:
        saInjectionWhitelist:
        - object.metadata.?annotations.orValue({}).exists(key, key.startsWith('vault.security.banzaicloud.io/vault-addr') || key.startsWith('vault.security.banzaicloud.io/vault-serviceaccount'))
        addressAllowlist:
        - object.metadata.?annotations.orValue({}).exists(key, key.startsWith('vault.security.banzaicloud.io/vault-addr') || key.startsWith('vault.security.banzaicloud.io/vault-serviceaccount'))
  core/PersistentVolume:
    group: ''
    version: v1
    plural: persistentvolumes
    scope: Cluster
  rbac.authorization.k8s.io/Role:
    group: rbac.authorization.k8s.io
    version: v1
    plural: roles
    scope: Namespaced
    apiServerWrites: true
  rbac.authorization.k8s.io/RoleBinding:
    group: rbac.authorization.k8s.io
    version: v1
    plural: rolebindings
    scope: Namespaced
    apiServerWrites: true
  rbac.authorization.k8s.io/ClusterRole:
    group: rbac.authorization.k8s.io
    version: v1
    plural: clusterroles
    scope: Cluster
    apiServerWrites: true
  rbac.authorization.k8s.io/ClusterRoleBinding:
    group: rbac.authorization.k8s.io
    version: v1
    plural: clusterrolebindings
    scope: Cluster
    apiServerWrites: true
  argoproj.io/Workflow:
    group: argoproj.io
    version: v1alpha1
    plural: workflows
    scope: Namespaced
  argoproj.io/CronWorkflow:
    group: argoproj.io
    version: v1alpha1
    plural: cronworkflows
    scope: Namespaced
  argoproj.io/WorkflowTemplate:
    group: argoproj.io
    version: v1alpha1
    plural: workflowtemplates
    scope: Namespaced
  argoproj.io/ClusterWorkflowTemplate:
    group: argoproj.io
    version: v1alpha1
    plural: clusterworkflowtemplates
    scope: Cluster
  data.fluid.io/Dataset:
    group: data.fluid.io
    version: v1alpha1
    plural: datasets
    scope: Namespaced
  serving.knative.dev/Service:
    group: serving.knative.dev
    version: v1
    plural: services
    scope: Namespaced
  serving.knative.dev/Configuration:
    group: serving.knative.dev
    version: v1
    plural: configurations
    scope: Namespaced
  serving.knative.dev/Revision:
    group: serving.knative.dev
    version: v1
    plural: revisions
    scope: Namespaced
  apps.kruise.io/SidecarSet:
    group: apps.kruise.io
    version: v1alpha1
    plural: sidecarsets
    scope: Cluster
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/CloneSet:
    group: apps.kruise.io
    version: v1alpha1
    plural: clonesets
    scope: Namespaced
  apps.kruise.io/StatefulSet:
    group: apps.kruise.io
    version: v1alpha1
    plural: statefulsets
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/DaemonSet:
    group: apps.kruise.io
    version: v1alpha1
    plural: daemonsets
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/BroadcastJob:
    group: apps.kruise.io
    version: v1alpha1
    plural: broadcastjobs
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/AdvancedCronJob:
    group: apps.kruise.io
    version: v1alpha1
    plural: advancedcronjobs
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/UnitedDeployment:
    group: apps.kruise.io
    version: v1alpha1
    plural: uniteddeployments
    scope: Namespaced
  apps.kruise.io/WorkloadSpread:
    group: apps.kruise.io
    version: v1alpha1
    plural: workloadspreads
    scope: Namespaced
  apps.kruise.io/EphemeralJob:
    group: apps.kruise.io
    version: v1alpha1
    plural: ephemeraljobs
    scope: Namespaced
  apps.kruise.io/ImagePullJob:
    group: apps.kruise.io
    version: v1alpha1
    plural: imagepulljobs
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/ImageListPullJob:
    group: apps.kruise.io
    version: v1alpha1
    plural: imagelistpulljobs
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/PodProbeMarker:
    group: apps.kruise.io
    version: v1alpha1
    plural: podprobemarkers
    scope: Namespaced
  apps.kruise.io/ContainerRecreateRequest:
    group: apps.kruise.io
    version: v1alpha1
    plural: containerrecreaterequests
    scope: Namespaced
  serving.kserve.io/InferenceService:
    group: serving.kserve.io
    version: v1beta1
    plural: inferenceservices
    scope: Namespaced
  serving.kserve.io/ServingRuntime:
    group: serving.kserve.io
    version: v1alpha1
    plural: servingruntimes
    scope: Namespaced
  serving.kserve.io/ClusterServingRuntime:
    group: serving.kserve.io
    version: v1alpha1
    plural: clusterservingruntimes
    scope: Cluster
  serving.kserve.io/ClusterStorageContainer:
    group: serving.kserve.io
    version: v1alpha1
    plural: clusterstoragecontainers
    scope: Cluster
  serving.kserve.io/InferenceGraph:
    group: serving.kserve.io
    version: v1alpha1
    plural: inferencegraphs
    scope: Namespaced
  serving.kserve.io/LLMInferenceService:
    group: serving.kserve.io
    version: v1alpha1
    plural: llminferenceservices
    scope: Namespaced
    newerVersion: v1alpha2
    furtherVersions:
    - '*'
  serving.kserve.io/LLMInferenceServiceConfig:
    group: serving.kserve.io
    version: v1alpha1
    plural: llminferenceserviceconfigs
    scope: Namespaced
    newerVersion: v1alpha2
    furtherVersions:
    - '*'
  trainer.kubeflow.org/TrainJob:
    group: trainer.kubeflow.org
    version: v1alpha1
    plural: trainjobs
    scope: Namespaced
  trainer.kubeflow.org/OptimizationJob:
    group: trainer.kubeflow.org
    version: v1alpha1
    plural: optimizationjobs
    scope: Namespaced
  trainer.kubeflow.org/TrainingRuntime:
    group: trainer.kubeflow.org
    version: v1alpha1
    plural: trainingruntimes
    scope: Namespaced
  trainer.kubeflow.org/ClusterTrainingRuntime:
    group: trainer.kubeflow.org
    version: v1alpha1
    plural: clustertrainingruntimes
    scope: Cluster
  logging.banzaicloud.io/Flow:
    group: logging.banzaicloud.io
    version: v1beta1
    plural: flows
    scope: Namespaced
  logging.banzaicloud.io/ClusterFlow:
    group: logging.banzaicloud.io
    version: v1beta1
    plural: clusterflows
    scope: Namespaced
  llm.nebari.dev/LLMModel:
    group: llm.nebari.dev
    version: v1alpha1
    plural: llmmodels
    scope: Namespaced
  llm.nebari.dev/PassthroughModel:
    group: llm.nebari.dev
    version: v1alpha1
    plural: passthroughmodels
    scope: Namespaced
  ray.io/RayCluster:
    group: ray.io
    version: v1
    plural: rayclusters
    scope: Namespaced
  ray.io/RayJob:
    group: ray.io
    version: v1
    plural: rayjobs
    scope: Namespaced
  ray.io/RayCronJob:
    group: ray.io
    version: v1
    plural: raycronjobs
    scope: Namespaced
  ray.io/RayService:
    group: ray.io
    version: v1
    plural: rayservices
    scope: Namespaced
  sparkoperator.k8s.io/SparkApplication:
    group: sparkoperator.k8s.io
    version: v1beta2
    plural: sparkapplications
    scope: Namespaced
  sparkoperator.k8s.io/ScheduledSparkApplication:
    group: sparkoperator.k8s.io
    version: v1beta2
    plural: scheduledsparkapplications
    scope: Namespaced
  tekton.dev/Task:
    group: tekton.dev
    version: v1
    plural: tasks
    scope: Namespaced
  tekton.dev/TaskRun:
    group: tekton.dev
    version: v1
    plural: taskruns
    scope: Namespaced
  tekton.dev/Pipeline:
    group: tekton.dev
    version: v1
    plural: pipelines
    scope: Namespaced
  tekton.dev/PipelineRun:
    group: tekton.dev
    version: v1
    plural: pipelineruns
    scope: Namespaced
  tekton.dev/StepAction:
    group: tekton.dev
    version: v1beta1
    plural: stepactions
    scope: Namespaced
