apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: executor-rbac
  labels: {app.kubernetes.io/name: deputy}
spec:
  module: registry://registry.example.com/deputy/executor-rbac:v0.1.0
  mutating: false
  timeoutEvalSeconds: 9
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
  rules:
    - apiGroups: [argoproj.io]
      apiVersions: [v1alpha1]
      resources: [workflows, cronworkflows, workflowtemplates, clusterworkflowtemplates]
      operations: [CREATE, UPDATE]
  # Large Workflows' progress writes would pass policy-server's 2 MiB limit.
  matchConditions:
    - name: not-a-progress-write
      expression: >-
        request.operation != 'UPDATE' || request.kind.kind != 'Workflow' || object.spec != oldObject.spec ||
        (request.userInfo.username != 'system:serviceaccount:argo:argo' && object.?status != oldObject.?status)
  contextAwareResources:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding}
    - {apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate}
    - {apiVersion: argoproj.io/v1alpha1, kind: ClusterWorkflowTemplate}
  settings:
    exempt:
      controllers: ["system:serviceaccount:argo:argo"]
