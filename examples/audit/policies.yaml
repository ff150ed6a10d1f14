apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata: {name: llm-models}
spec:
  module: registry://registry.example.com/deputy/deputy:v0.1.0
  mutating: false
  rules:
    - {apiGroups: [llm.nebari.dev], apiVersions: [v1alpha1], resources: [llmmodels], operations: [CREATE, UPDATE]}
  settings:
    imageAllowlist:
      allow: [ghcr.io/llm-d/llm-d-cuda]
    commandAllowlist:
      allow: []
    secretScope:
      allow:
        - {secrets: [hf-token], images: [ghcr.io/nebari-dev/llm-serving-pack/model-downloader]}
