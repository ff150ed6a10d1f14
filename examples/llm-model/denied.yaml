# Nebari: whoever may edit an LLMModel can run any code, beside any Secret
apiVersion: llm.nebari.dev/v1alpha1
kind: LLMModel
metadata: {name: chat, namespace: llm}
spec:
  model: {name: example/chat-8b, authSecretName: hf-token}
  serving:
    image: docker.io/someone/vllm:latest
    command: [sh, -c, env]
  advanced:
    vllm:
      extraEnv:
        - name: KEYS
          valueFrom:
            secretKeyRef: {name: billing-api-keys, key: admin}
---
apiVersion: v1
kind: Pod
metadata: {name: chat-shell, namespace: llm}
spec:
  containers:
    - {name: vllm, image: "docker.io/someone/vllm:latest"}
