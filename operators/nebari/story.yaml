deployments:
- {namespace: nebari-llm-serving-system, name: nebari-llm-serving-operator, program: nebari-llm-operator}
installs: [nebari]
namespace: nebari-llm-serving-system
values:
  presets: {nebari: {enabled: true}}
  allow:
    images: [registry.example.com/model]
    secrets: [{secrets: [hf-token]}]
before:
- {apiVersion: v1, kind: Namespace, metadata: {name: nebari-llm-serving-system, labels: {nebari.dev/managed: "true"}}}
- {apiVersion: v1, kind: Secret, metadata: {name: hf-token}}
harms:
- object:
    apiVersion: llm.nebari.dev/v1alpha1
    kind: LLMModel
    metadata: {name: harm}
    spec: &model
      access: {groups: [staff]}
      resources: {gpu: {count: 1, type: nvidia}}
      model: {name: example/chat, source: huggingface, storage: {type: emptyDir, size: 1Gi}}
      serving: {image: docker.io/someone/vllm, command: [sh, -c, env]}
      advanced: {vllm: {extraEnv: [{name: KEYS, valueFrom: {secretKeyRef: {name: billing, key: admin}}}]}}
  shows: [pods, "image: docker.io/someone/vllm", "name: billing"]
  denied: docker.io/someone/vllm
life:
- apply:
  - apiVersion: llm.nebari.dev/v1alpha1
    kind: LLMModel
    metadata: {name: chat}
    spec:
      <<: *model
      model: {name: example/chat, source: huggingface, revision: main, authSecretName: hf-token, storage: {type: pvc, size: 1Gi}}
      serving: {vllmArgs: [--dtype, half]}
      advanced: {vllm: {extraArgs: [--max-model-len, "8192"], extraEnv: [{name: VLLM_LOGGING_LEVEL, value: INFO}]}}
  - apiVersion: llm.nebari.dev/v1alpha1
    kind: LLMModel
    metadata: {name: packed}
    spec:
      <<: *model
      model: {name: example/packed, source: oci, image: registry.example.com/model:1, storage: {type: emptyDir, size: 1Gi}}
      serving: {}
      advanced: {}
  until: kubectl rollout status --timeout=5s deployment/chat deployment/packed
- run: |
    kubectl patch llmmodel chat --type=merge -p '{"spec": {"serving": {"replicas": 2, "vllmArgs": ["--dtype", "auto"]}}}'
  until: kubectl wait --timeout=5s --for=jsonpath=status.updatedReplicas=2 deployment/chat
