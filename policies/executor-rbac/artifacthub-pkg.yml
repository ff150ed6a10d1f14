# Written by `make generate`.
version: 0.1.0
name: executor-rbac
displayName: 'Deputy: executor-rbac'
createdAt: 2026-12-25T00:00:00Z
description: Keeps the ServiceAccounts of Argo workflows from holding rights over other pods, Secrets and RBAC
license: Apache-2.0
homeURL: https://example.com/deputy
links:
- name: policy
  url: https://example.com/deputy/releases/download/v0.1.0/executor-rbac.wasm
- name: source
  url: https://example.com/deputy
containersImages:
- name: policy
  image: registry.example.com/deputy/executor-rbac:v0.1.0
keywords:
- kubewarden
- operators
- custom resources
- least privilege
install: |
  ```console
  kwctl pull registry.example.com/deputy/executor-rbac:v0.1.0
  ```
maintainers:
- name: The Deputy authors
  email: deputy@example.com
provider:
  name: deputy
annotations:
  kubewarden/mutation: 'false'
  kubewarden/resources: ClusterRole, ClusterRoleBinding, ClusterWorkflowTemplate, CronWorkflow, Pod, Role, RoleBinding, Workflow, WorkflowTemplate
  kubewarden/rules: |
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
  kubewarden/contextAwareResources: |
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
