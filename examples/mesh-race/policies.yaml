apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: namespace-in-mesh
  labels: {app.kubernetes.io/name: deputy}
spec:
  module: registry://registry.example.com/deputy/namespace-in-mesh:v0.1.0
  mutating: false
  timeoutEvalSeconds: 9
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
  rules:
    - {apiGroups: [serving.knative.dev], apiVersions: [v1], resources: [services], operations: [CREATE, UPDATE]}
  contextAwareResources:
    - {apiVersion: v1, kind: Namespace}
    - {apiVersion: maistra.io/v1, kind: ServiceMeshMemberRoll}
  settings:
    mesh: maistra
    ownedBy: [serving.kserve.io/InferenceService]
