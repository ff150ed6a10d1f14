apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: executor-rbac
spec:
  module: registry://registry.example.com/deputy/executor-rbac:v0.1.0
  mutating: false
  rules:
    - apiGroups: [argoproj.io]
      apiVersions: [v1alpha1]
      resources: [workflows, cronworkflows, workflowtemplates, clusterworkflowtemplates]
      operations: [CREATE, UPDATE]
  contextAwareResources:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding}
    - {apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate}
    - {apiVersion: argoproj.io/v1alpha1, kind: ClusterWorkflowTemplate}
  # Large Workflows' progress writes pass policy-server's 2 MiB limit. The chart's Argo preset deals with that.
  settings:
    exempt:
      controllers: ["system:serviceaccount:argo:argo"]
