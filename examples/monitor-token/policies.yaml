apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: file-allowlist
  labels: {app.kubernetes.io/name: deputy}
spec:
  module: registry://registry.example.com/deputy/file-allowlist:v0.1.0
  mutating: false
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
  rules:
    - {apiGroups: [monitoring.coreos.com], apiVersions: [v1], resources: [servicemonitors], operations: [CREATE, UPDATE]}
  settings:
    allow: ["/etc/prometheus/secrets/search-*/*"]
