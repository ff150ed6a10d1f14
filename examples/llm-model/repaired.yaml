# A listed image, the operator's own command, and only the model's own keys
apiVersion: llm.nebari.dev/v1alpha1
kind: LLMModel
metadata: {name: chat, namespace: llm}
spec:
  model: {name: example/chat-8b, authSecretName: hf-token}
  serving:
    image: ghcr.io/llm-d/llm-d-cuda:v0.7.0
    vllmArgs: [--max-model-len, "8192"]
  advanced:
    vllm:
      extraEnv:
        - name: KEYS
          valueFrom:
            secretKeyRef: {name: chat-keys, key: admin}
---
apiVersion: v1
kind: Pod
metadata: {name: chat-shell, namespace: llm}
spec:
  containers:
    - {name: vllm, image: "ghcr.io/llm-d/llm-d-cuda:v0.7.0"}
