apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: image-allowlist
spec:
  module: registry://registry.example.com/deputy/image-allowlist:v0.1.0
  mutating: false
  rules:
    - {apiGroups: [llm.nebari.dev], apiVersions: [v1alpha1], resources: [llmmodels], operations: [CREATE, UPDATE]}
    - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE, UPDATE]}
    - {apiGroups: [""], apiVersions: [v1], resources: [pods/ephemeralcontainers], operations: [UPDATE]}
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [llm]}]
  settings:
    allow:
      - ghcr.io/llm-d/llm-d-cuda:v0.*
      - ghcr.io/nebari-dev/llm-serving-pack/*
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: command-allowlist
spec:
  module: registry://registry.example.com/deputy/command-allowlist:v0.1.0
  mutating: false
  rules:
    - {apiGroups: [llm.nebari.dev], apiVersions: [v1alpha1], resources: [llmmodels], operations: [CREATE, UPDATE]}
  settings:
    allow:
      # Flags for the operator's default command.
      - {kinds: [LLMModel], args: ["**"]}
    denyArgs: ["--trust-remote-code*"]
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: secret-scope
spec:
  module: registry://registry.example.com/deputy/secret-scope:v0.1.0
  mutating: false
  rules:
    - {apiGroups: [llm.nebari.dev], apiVersions: [v1alpha1], resources: [llmmodels], operations: [CREATE, UPDATE]}
  settings:
    allow:
      - {secrets: [hf-token], images: ["ghcr.io/llm-d/**"]}
      - {secrets: ["${name}-api-keys"]}
