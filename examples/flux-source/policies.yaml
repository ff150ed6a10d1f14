apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: reference-scope
  labels: {app.kubernetes.io/name: deputy}
spec:
  module: registry://registry.example.com/deputy/reference-scope:v0.1.0
  mutating: false
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
  rules:
    - {apiGroups: [kustomize.toolkit.fluxcd.io], apiVersions: [v1], resources: [kustomizations], operations: [CREATE, UPDATE]}
  settings:
    allow:
      - {otherNamespaces: [catalog]}
