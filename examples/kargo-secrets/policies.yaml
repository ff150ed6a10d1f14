apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: controller-secret-access
  labels: {app.kubernetes.io/name: deputy}
spec:
  module: registry://registry.example.com/deputy/controller-secret-access:v0.1.0
  mutating: false
  timeoutEvalSeconds: 9
  rules:
    - apiGroups: [rbac.authorization.k8s.io]
      apiVersions: [v1]
      resources: [roles, rolebindings, clusterroles, clusterrolebindings]
      operations: [CREATE, UPDATE]
  # The API server exits at start-up if it can't reconcile its own roles.
  matchConditions:
    - {name: not-the-api-server, expression: "request.userInfo.username != 'system:apiserver'"}
  contextAwareResources:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding}
    - {apiVersion: v1, kind: Namespace}
  # The defaults fit Kargo's chart.
  settings: {}
