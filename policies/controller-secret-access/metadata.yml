# Written by `make generate`.
rules:
- apiGroups:
  - ''
  apiVersions:
  - v1
  resources:
  - namespaces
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
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
contextAwareResources:
- apiVersion: v1
  kind: Namespace
- apiVersion: v1
  kind: ServiceAccount
- apiVersion: kargo.akuity.io/v1alpha1
  kind: Project
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
hostCapabilities:
- kubernetes/can_i
- kubernetes/get_resource
- kubernetes/list_resources_all
minimumKubewardenVersion: 1.35.0
annotations:
  io.artifacthub.displayName: 'Deputy: controller-secret-access'
  io.artifacthub.keywords: kubewarden, operators, custom resources, least privilege
  io.artifacthub.resources: ClusterRole, ClusterRoleBinding, Namespace, Role, RoleBinding
  io.kubewarden.policy.title: controller-secret-access
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Lets a controller, such as Kargo's, read Secrets only in its projects and never across the cluster
  io.kubewarden.policy.author: The Deputy authors <deputy@example.com>
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.url: https://example.com/deputy
  io.kubewarden.policy.source: https://example.com/deputy
  io.kubewarden.policy.ociUrl: registry.example.com/deputy/controller-secret-access
