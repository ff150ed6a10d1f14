# Written by `make generate`.
rules:
- apiGroups:
  - ''
  apiVersions:
  - v1
  resources:
  - pods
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
  - v1alpha1
  resources:
  - clonesets
  - uniteddeployments
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - v1beta1
  resources:
  - statefulsets
  - daemonsets
  - broadcastjobs
  - advancedcronjobs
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
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
contextAwareResources:
- apiVersion: v1
  kind: Namespace
- apiVersion: maistra.io/v1
  kind: ServiceMeshMemberRoll
hostCapabilities:
- kubernetes/can_i
- kubernetes/get_resource
minimumKubewardenVersion: 1.35.0
annotations:
  io.artifacthub.displayName: 'Deputy: namespace-in-mesh'
  io.artifacthub.keywords: kubewarden, operators, custom resources, least privilege
  io.artifacthub.resources: AdvancedCronJob, BroadcastJob, CloneSet, Configuration, CronJob, DaemonSet, Deployment, Job, Pod, ReplicaSet, ReplicationController, Revision, Service, StatefulSet, UnitedDeployment
  io.kubewarden.policy.title: namespace-in-mesh
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: 'Lets no workload start outside the service mesh: Maistra, Istio with sidecars or ambient, or Linkerd'
  io.kubewarden.policy.author: The Deputy authors <deputy@example.com>
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.url: https://example.com/deputy
  io.kubewarden.policy.source: https://example.com/deputy
  io.kubewarden.policy.ociUrl: registry.example.com/deputy/namespace-in-mesh
