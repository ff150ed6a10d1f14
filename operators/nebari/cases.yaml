values:
  mesh: {mesh: istio}
  presets: {nebari: {enabled: true}}
  allow:
    images: [registry.example.com/server]
    commands: [{images: [registry.example.com/server], command: [serve], users: [lead]}]
    secrets: [{secrets: ["${name}-token"], images: ["ghcr.io/llm-d/**"]}]
users: {controller: "system:serviceaccount:kube-system:replicaset-controller"}
cases:
- name: ordinary flags and env
  object: &model
    apiVersion: llm.nebari.dev/v1alpha1
    kind: LLMModel
    spec:
      model: {authSecretName: demo-token}
      serving: {vllmArgs: [--tool-call-parser, hermes, --reasoning-parser=qwen3, --config-format, hf, --kv-transfer-config, '{"kv_role":"kv_both"}']}
      advanced: {vllm: {extraEnv: [{name: VLLM_LOGGING_LEVEL, value: INFO}, {name: PYTHONUNBUFFERED, value: "1"}]}}
- name: its Pod, with the downloader and a proxy
  user: controller
  object:
    metadata: &label {labels: {app.kubernetes.io/name: llmmodel}}
    pod:
      initContainers:
      - {image: "ghcr.io/nebari-dev/llm-serving-pack/model-downloader:latest", args: [a/b, --local-dir, /model-cache], env: &token [{name: HF_TOKEN, valueFrom: {secretKeyRef: {name: demo-token}}}]}
      containers:
      - {image: "ghcr.io/llm-d/llm-d-cuda:v0.7.0", command: [python3, -m, vllm.entrypoints.openai.api_server], args: [--model, /model-cache]}
      - name: istio-proxy
        image: docker.io/istio/proxyv2:1.28.0
        args: [proxy, sidecar, --domain, $(POD_NAMESPACE).svc.cluster.local, --log_output_level=default:info]
        env: [{name: POD_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
        lifecycle: {postStart: {exec: {command: [pilot-agent, wait, "--url=http://localhost:15020/healthz/ready"]}}}
- name: a command for one author
  user: lead
  object: &own {<<: *model, spec: {serving: {image: registry.example.com/server, command: [serve]}}}
- {name: that command from another, object: *own, denied: serve}
- name: its Pod, with the operator's flags
  user: controller
  object: &served
    metadata: *label
    pod: {containers: [{image: registry.example.com/server, command: [serve], args: [--model, /model-cache, --served-model-name, a/b, --tensor-parallel-size, "1", --data-parallel-size, "1"]}]}
- {name: that Pod from anyone else, object: *served, denied: serve}
- {name: an abbreviation, object: {<<: *model, spec: {serving: {vllmArgs: [--trust_rem]}}}, denied: denied pattern}
- {name: a plugin, object: {<<: *model, spec: {serving: {vllmArgs: [--reasoning_parser-plugin=x.py]}}}, denied: denied pattern}
- {name: a file of flags, object: {<<: *model, spec: {serving: {vllmArgs: [--config, x.yaml]}}}, denied: denied pattern}
- {name: a module in JSON, object: {<<: *model, spec: {serving: {vllmArgs: [--kv-transfer-config, '{"kv_connector_modul\u0065_path":"x"}']}}}, denied: denied pattern}
- {name: PYTHONPATH, object: {<<: *model, spec: {advanced: {vllm: {extraEnv: [{name: PYTHONPATH, value: x}]}}}}, denied: PYTHONPATH}
- name: the gateway's keys
  object: {<<: *model, spec: {advanced: {vllm: {extraEnv: [{name: K, valueFrom: {secretKeyRef: {name: demo-api-keys}}}]}}}}
  denied: demo-api-keys
---
values:
  presets: {nebari: {enabled: true, settings: {commandAllowlist: {allowFlags: [--dtype], allowEnv: [], denyArgs: null, denyEnv: null}}}}
cases:
- {name: a listed flag, object: &model {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {serving: {vllmArgs: [--dtype, half]}}}}
- {name: an unlisted flag, object: {<<: *model, spec: {serving: {vllmArgs: [--seed=1]}}}, denied: allowFlags}
- name: the operator's own flags need no listing
  object:
    metadata: {labels: {app.kubernetes.io/name: llmmodel}}
    pod: {containers: [{image: ghcr.io/llm-d/llm-d-cuda, command: [python3, -m, vllm.entrypoints.openai.api_server], args: [--model, m, --served-model-name, a]}]}
