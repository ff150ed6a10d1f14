submitted:
  kinds: [llm.nebari.dev/LLMModel, llm.nebari.dev/PassthroughModel]
  settings:
    imageAllowlist:
      allow: [ghcr.io/llm-d/llm-d-cuda]
    commandAllowlist:
      allow:
        - {kinds: [LLMModel], args: ["**"]}
        - images: [ghcr.io/llm-d/llm-d-cuda]
          command: [python3, -m, vllm.entrypoints.openai.api_server]
          args: ["**"]
      denyArgs: ["--trust-remote-code*", "--trust_remote_code*"]
      denyEnv: [LD_PRELOAD]
    secretScope:
      allow:
        - {kinds: [LLMModel], secrets: ["${name}-api-keys"]}
pods:
  objectSelector:
    matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [llmmodel]}]
  settings:
    imageAllowlist:
      allow: [ghcr.io/nebari-dev/llm-serving-pack/model-downloader]
    commandAllowlist:
      allow:
        - {images: [ghcr.io/nebari-dev/llm-serving-pack/model-downloader], args: ["*", --local-dir, /model-cache, "**"]}
        - {command: [cp, -r, /models/., /shared-models/]}
        - {command: [python3, -m, vllm.entrypoints.openai.api_server], args: [--model, "**"]}
        - {images: [ghcr.io/llm-d/llm-d-cuda], args: [--model, "**"]}
    secretScope:
      allow:
        # A Pod doesn't have its model's name; the first tier checked it.
        - {secrets: ["*-api-keys"], users: ["system:serviceaccount:kube-system:replicaset-controller"]}
