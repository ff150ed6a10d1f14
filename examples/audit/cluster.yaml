# Nebari: edit access to an LLMModel is cluster-admin
# Data scientists may edit LLMModels, and nothing else.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: model-editor, namespace: llm}
rules:
  - {apiGroups: [llm.nebari.dev], resources: [llmmodels], verbs: [get, list, create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: model-editors, namespace: llm}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: model-editor}
subjects:
  - {kind: Group, name: data-scientists}
---
# Model servers run as the namespace's default account, which someone once gave too much.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: quick-fix}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects:
  - {kind: ServiceAccount, name: default, namespace: llm}
---
apiVersion: llm.nebari.dev/v1alpha1
kind: LLMModel
metadata: {name: chat, namespace: llm}
spec:
  model: {name: example/chat, source: huggingface, authSecretName: hf-token}
