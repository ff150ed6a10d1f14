# Written by `make generate`.
policies:
  imageAllowlist:
    lookups: []
  commandAllowlist:
    lookups: []
  secretScope:
    lookups: []
  saInjectionWhitelist:
    lookups:
    - group: ''
      apiVersion: v1
      kind: Namespace
      resource: namespaces
      verbs:
      - get
      - list
      - watch
    - group: ''
      apiVersion: v1
      kind: ServiceAccount
      resource: serviceaccounts
      verbs:
      - get
      - list
      - watch
    - group: apps.kruise.io
      apiVersion: apps.kruise.io/v1alpha1
      kind: SidecarSet
      resource: sidecarsets
      verbs:
      - get
      - list
      - watch
  namespaceInMesh:
    lookups:
    - group: ''
      apiVersion: v1
      kind: Namespace
      resource: namespaces
      verbs:
      - get
    - group: maistra.io
      apiVersion: maistra.io/v1
      kind: ServiceMeshMemberRoll
      resource: servicemeshmemberrolls
      verbs:
      - get
  executorRbac:
    lookups:
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      resource: roles
      verbs:
      - get
      - list
      - watch
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      resource: rolebindings
      verbs:
      - get
      - list
      - watch
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      resource: clusterroles
      verbs:
      - get
      - list
      - watch
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      resource: clusterrolebindings
      verbs:
      - get
      - list
      - watch
    - group: argoproj.io
      apiVersion: argoproj.io/v1alpha1
      kind: WorkflowTemplate
      resource: workflowtemplates
      verbs:
      - get
    - group: argoproj.io
      apiVersion: argoproj.io/v1alpha1
      kind: ClusterWorkflowTemplate
      resource: clusterworkflowtemplates
      verbs:
      - get
  controllerSecretAccess:
    lookups:
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      resource: roles
      verbs:
      - get
      - list
      - watch
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      resource: rolebindings
      verbs:
      - get
      - list
      - watch
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      resource: clusterroles
      verbs:
      - get
      - list
      - watch
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      resource: clusterrolebindings
      verbs:
      - get
      - list
      - watch
    - group: ''
      apiVersion: v1
      kind: Namespace
      resource: namespaces
      verbs:
      - get
      - list
      - watch
    - group: ''
      apiVersion: v1
      kind: ServiceAccount
      resource: serviceaccounts
      verbs:
      - get
    - group: kargo.akuity.io
      apiVersion: kargo.akuity.io/v1alpha1
      kind: Project
      resource: projects
      verbs:
      - get
      - list
      - watch
kinds:
  core/Pod:
    group: ''
    version: v1
    resource: pods
  core/PodTemplate:
    group: ''
    version: v1
    resource: podtemplates
  core/ReplicationController:
    group: ''
    version: v1
    resource: replicationcontrollers
  apps/Deployment:
    group: apps
    version: v1
    resource: deployments
  apps/ReplicaSet:
    group: apps
    version: v1
    resource: replicasets
  apps/StatefulSet:
    group: apps
    version: v1
    resource: statefulsets
  apps/DaemonSet:
    group: apps
    version: v1
    resource: daemonsets
  batch/Job:
    group: batch
    version: v1
    resource: jobs
  batch/CronJob:
    group: batch
    version: v1
    resource: cronjobs
  core/Namespace:
    group: ''
    version: v1
    resource: namespaces
  rbac.authorization.k8s.io/Role:
    group: rbac.authorization.k8s.io
    version: v1
    resource: roles
  rbac.authorization.k8s.io/RoleBinding:
    group: rbac.authorization.k8s.io
    version: v1
    resource: rolebindings
  rbac.authorization.k8s.io/ClusterRole:
    group: rbac.authorization.k8s.io
    version: v1
    resource: clusterroles
  rbac.authorization.k8s.io/ClusterRoleBinding:
    group: rbac.authorization.k8s.io
    version: v1
    resource: clusterrolebindings
  llm.nebari.dev/LLMModel:
    group: llm.nebari.dev
    version: v1alpha1
    resource: llmmodels
  llm.nebari.dev/PassthroughModel:
    group: llm.nebari.dev
    version: v1alpha1
    resource: passthroughmodels
  argoproj.io/Workflow:
    group: argoproj.io
    version: v1alpha1
    resource: workflows
  argoproj.io/CronWorkflow:
    group: argoproj.io
    version: v1alpha1
    resource: cronworkflows
  argoproj.io/WorkflowTemplate:
    group: argoproj.io
    version: v1alpha1
    resource: workflowtemplates
  argoproj.io/ClusterWorkflowTemplate:
    group: argoproj.io
    version: v1alpha1
    resource: clusterworkflowtemplates
  apps.kruise.io/SidecarSet:
    group: apps.kruise.io
    version: v1alpha1
    resource: sidecarsets
  apps.kruise.io/CloneSet:
    group: apps.kruise.io
    version: v1alpha1
    resource: clonesets
  apps.kruise.io/StatefulSet:
    group: apps.kruise.io
    version: v1alpha1
    resource: statefulsets
  apps.kruise.io/DaemonSet:
    group: apps.kruise.io
    version: v1alpha1
    resource: daemonsets
  apps.kruise.io/BroadcastJob:
    group: apps.kruise.io
    version: v1alpha1
    resource: broadcastjobs
  apps.kruise.io/AdvancedCronJob:
    group: apps.kruise.io
    version: v1alpha1
    resource: advancedcronjobs
  apps.kruise.io/UnitedDeployment:
    group: apps.kruise.io
    version: v1alpha1
    resource: uniteddeployments
  apps.kruise.io/WorkloadSpread:
    group: apps.kruise.io
    version: v1alpha1
    resource: workloadspreads
  apps.kruise.io/EphemeralJob:
    group: apps.kruise.io
    version: v1alpha1
    resource: ephemeraljobs
  apps.kruise.io/ImagePullJob:
    group: apps.kruise.io
    version: v1alpha1
    resource: imagepulljobs
  apps.kruise.io/ImageListPullJob:
    group: apps.kruise.io
    version: v1alpha1
    resource: imagelistpulljobs
  apps.kruise.io/PodProbeMarker:
    group: apps.kruise.io
    version: v1alpha1
    resource: podprobemarkers
  apps.kruise.io/ContainerRecreateRequest:
    group: apps.kruise.io
    version: v1alpha1
    resource: containerrecreaterequests
  serving.kserve.io/InferenceService:
    group: serving.kserve.io
    version: v1beta1
    resource: inferenceservices
  serving.kserve.io/ServingRuntime:
    group: serving.kserve.io
    version: v1alpha1
    resource: servingruntimes
  serving.kserve.io/ClusterServingRuntime:
    group: serving.kserve.io
    version: v1alpha1
    resource: clusterservingruntimes
  serving.kserve.io/ClusterStorageContainer:
    group: serving.kserve.io
    version: v1alpha1
    resource: clusterstoragecontainers
  serving.kserve.io/InferenceGraph:
    group: serving.kserve.io
    version: v1alpha1
    resource: inferencegraphs
  serving.kserve.io/LLMInferenceService:
    group: serving.kserve.io
    version: v1alpha1
    resource: llminferenceservices
  serving.kserve.io/LLMInferenceServiceConfig:
    group: serving.kserve.io
    version: v1alpha1
    resource: llminferenceserviceconfigs
  serving.knative.dev/Service:
    group: serving.knative.dev
    version: v1
    resource: services
  serving.knative.dev/Configuration:
    group: serving.knative.dev
    version: v1
    resource: configurations
  serving.knative.dev/Revision:
    group: serving.knative.dev
    version: v1
    resource: revisions
  ray.io/RayCluster:
    group: ray.io
    version: v1
    resource: rayclusters
  ray.io/RayJob:
    group: ray.io
    version: v1
    resource: rayjobs
  ray.io/RayCronJob:
    group: ray.io
    version: v1
    resource: raycronjobs
  ray.io/RayService:
    group: ray.io
    version: v1
    resource: rayservices
  sparkoperator.k8s.io/SparkApplication:
    group: sparkoperator.k8s.io
    version: v1beta2
    resource: sparkapplications
  sparkoperator.k8s.io/ScheduledSparkApplication:
    group: sparkoperator.k8s.io
    version: v1beta2
    resource: scheduledsparkapplications
  tekton.dev/Task:
    group: tekton.dev
    version: v1
    resource: tasks
  tekton.dev/TaskRun:
    group: tekton.dev
    version: v1
    resource: taskruns
  tekton.dev/Pipeline:
    group: tekton.dev
    version: v1
    resource: pipelines
  tekton.dev/PipelineRun:
    group: tekton.dev
    version: v1
    resource: pipelineruns
  tekton.dev/StepAction:
    group: tekton.dev
    version: v1beta1
    resource: stepactions
  trainer.kubeflow.org/TrainJob:
    group: trainer.kubeflow.org
    version: v1alpha1
    resource: trainjobs
  trainer.kubeflow.org/TrainingRuntime:
    group: trainer.kubeflow.org
    version: v1alpha1
    resource: trainingruntimes
  trainer.kubeflow.org/ClusterTrainingRuntime:
    group: trainer.kubeflow.org
    version: v1alpha1
    resource: clustertrainingruntimes
