apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: controller-secret-access
spec:
  module: registry://registry.example.com/deputy/controller-secret-access:v0.1.0
  mutating: false
  rules:
    - apiGroups: [rbac.authorization.k8s.io]
      apiVersions: [v1]
      resources: [roles, rolebindings, clusterroles, clusterrolebindings]
      operations: [CREATE, UPDATE]
  contextAwareResources:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding}
    - {apiVersion: v1, kind: Namespace}
  # The defaults fit Kargo's chart.
  settings: {}
