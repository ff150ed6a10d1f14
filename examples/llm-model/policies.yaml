apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: image-allowlist
  labels: {app.kubernetes.io/name: deputy}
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
  labels: {app.kubernetes.io/name: deputy}
spec:
  module: registry://registry.example.com/deputy/command-allowlist:v0.1.0
  mutating: false
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
  rules:
    - {apiGroups: [llm.nebari.dev], apiVersions: [v1alpha1], resources: [llmmodels], operations: [CREATE, UPDATE]}
  settings:
    allow:
      # Flags for the operator's default command.
      - {kinds: [LLMModel], args: ["**"]}
    # Others, such as --trust-remote-code and PYTHONPATH, would run the model's own files as code.
    allowFlags: [--max-model-len, --dtype, --quantization, --gpu-memory-utilization]
    allowEnv: [VLLM_LOGGING_LEVEL, KEYS]
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: secret-scope
  labels: {app.kubernetes.io/name: deputy}
spec:
  module: registry://registry.example.com/deputy/secret-scope:v0.1.0
  mutating: false
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
  rules:
    - {apiGroups: [llm.nebari.dev], apiVersions: [v1alpha1], resources: [llmmodels], operations: [CREATE, UPDATE]}
  settings:
    allow:
      - {secrets: [hf-token], images: ["ghcr.io/llm-d/**"]}
      - {secrets: ["${name}-keys"]}
