apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: cloud-identity
  labels: {app.kubernetes.io/name: deputy}
spec:
  module: registry://registry.example.com/deputy/cloud-identity:v0.1.0
  mutating: false
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
  rules:
    - {apiGroups: [""], apiVersions: [v1], resources: [serviceaccounts], operations: [CREATE, UPDATE]}
  settings:
    allow: ["arn:aws:iam::111122223333:role/${namespace}/*"]
