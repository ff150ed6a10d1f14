apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: namespace-in-mesh
spec:
  module: registry://registry.example.com/deputy/namespace-in-mesh:v0.1.0
  mutating: false
  rules:
    - {apiGroups: [serving.knative.dev], apiVersions: [v1], resources: [services], operations: [CREATE, UPDATE]}
  contextAwareResources:
    - {apiVersion: v1, kind: Namespace}
    - {apiVersion: maistra.io/v1, kind: ServiceMeshMemberRoll}
  settings:
    mesh: maistra
    ownedBy: [serving.kserve.io/InferenceService]
