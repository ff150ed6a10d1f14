apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: sa-injection-whitelist
  labels: {app.kubernetes.io/name: deputy}
spec:
  module: registry://registry.example.com/deputy/sa-injection-whitelist:v0.1.0
  mutating: false
  timeoutEvalSeconds: 9
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
  rules:
    - {apiGroups: [apps.kruise.io], apiVersions: [v1alpha1], resources: [sidecarsets], operations: [CREATE, UPDATE]}
  contextAwareResources:
    - {apiVersion: v1, kind: Namespace}
    - {apiVersion: v1, kind: ServiceAccount}
    - {apiVersion: apps.kruise.io/v1alpha1, kind: SidecarSet}
  settings:
    allow:
      - kinds: [SidecarSet]
        names: [log-agent]
        namespaces: ["team-*"]
        serviceAccounts: [log-reader]
        secrets: [log-reader-token]
