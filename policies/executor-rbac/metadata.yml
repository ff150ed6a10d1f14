# Written by `make generate`.
rules:
- apiGroups:
  - ''
  apiVersions:
  - v1
  resources:
  - pods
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
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
contextAwareResources:
- apiVersion: argoproj.io/v1alpha1
  kind: ClusterWorkflowTemplate
- apiVersion: argoproj.io/v1alpha1
  kind: WorkflowTemplate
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
  io.artifacthub.displayName: 'Deputy: executor-rbac'
  io.artifacthub.keywords: kubewarden, operators, custom resources, least privilege
  io.artifacthub.resources: ClusterRole, ClusterRoleBinding, ClusterWorkflowTemplate, CronWorkflow, Pod, Role, RoleBinding, Workflow, WorkflowTemplate
  io.kubewarden.policy.title: executor-rbac
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Keeps the ServiceAccounts of Argo workflows from holding rights over other pods, Secrets and RBAC
  io.kubewarden.policy.author: The Deputy authors <deputy@example.com>
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.url: https://example.com/deputy
  io.kubewarden.policy.source: https://example.com/deputy
  io.kubewarden.policy.ociUrl: registry.example.com/deputy/executor-rbac
