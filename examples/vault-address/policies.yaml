apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: address-allowlist
  labels: {app.kubernetes.io/name: deputy}
spec:
  module: registry://registry.example.com/deputy/address-allowlist:v0.1.0
  mutating: false
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
  rules:
    - {apiGroups: [external-secrets.io], apiVersions: [v1], resources: [secretstores], operations: [CREATE, UPDATE]}
  settings:
    allow: [https://vault.corp.example]
