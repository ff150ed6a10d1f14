# Written by `make generate`.
version: 0.1.0
name: controller-secret-access
displayName: 'Deputy: controller-secret-access'
createdAt: 2026-12-25T00:00:00Z
description: Lets a controller, such as Kargo's, read Secrets only in its projects and never across the cluster
license: Apache-2.0
homeURL: https://example.com/deputy
links:
- name: policy
  url: https://example.com/deputy/releases/download/v0.1.0/controller-secret-access.wasm
- name: source
  url: https://example.com/deputy
containersImages:
- name: policy
  image: registry.example.com/deputy/controller-secret-access:v0.1.0
keywords:
- kubewarden
- operators
- custom resources
- least privilege
install: |
  ```console
  kwctl pull registry.example.com/deputy/controller-secret-access:v0.1.0
  ```
maintainers:
- name: The Deputy authors
  email: deputy@example.com
provider:
  name: deputy
annotations:
  kubewarden/mutation: 'false'
  kubewarden/resources: ClusterRole, ClusterRoleBinding, Namespace, Role, RoleBinding
  kubewarden/rules: |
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
  kubewarden/contextAwareResources: |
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
