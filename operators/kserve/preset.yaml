variables:
  writers:
    - system:serviceaccount:kube-system:replicaset-controller
    - system:serviceaccount:kube-system:statefulset-controller
    - system:kube-controller-manager
  runtimes:
    - docker.io/kserve/*
    - docker.io/tensorflow/serving
    - docker.io/seldonio/mlserver
    - nvcr.io/nvidia/tritonserver
    - docker.io/pytorch/torchserve-kfs
    - docker.io/openvino/model_server
    - docker.io/vllm/vllm-openai
    - docker.io/vllm/vllm-openai-cpu
    - ghcr.io/llm-d/*
  queue: [gcr.io/knative-releases/knative.dev/serving/cmd/queue]
enforcesMesh: true
tiers:
  submitted:
    kinds:
      - serving.kserve.io/InferenceService
      - serving.kserve.io/ServingRuntime
      - serving.kserve.io/ClusterServingRuntime
      - serving.kserve.io/ClusterStorageContainer
      - serving.kserve.io/InferenceGraph
    optionalKinds:
      - serving.kserve.io/LLMInferenceService
      - serving.kserve.io/LLMInferenceServiceConfig
      - serving.knative.dev/Service
      - serving.knative.dev/Configuration
      - serving.knative.dev/Revision
    settings:
      exempt:
        controllers: [$(controllers)]
        # KServe's own configs for LLMs are there: shell scripts, in Go templates.
        namespaces: [$(namespace)]
      imageAllowlist: {allow: [$(runtimes)]}
      commandAllowlist:
        allow:
          - {images: [$(runtimes)], args: ["-*", "**"]}
          - {images: [$(runtimes)], command: [/usr/bin/tensorflow_model_server], args: ["**"]}
          - {images: [$(runtimes)], args: [torchserve, "**"]}
          - {images: [$(runtimes)], args: [tritonserver, "**"]}
          - {images: [$(runtimes)], command: [python, -m, vllm.entrypoints.openai.api_server], args: ["**"]}
          - kinds: [ClusterServingRuntime]
            names: [kserve-huggingfaceserver-multinode]
            images: [docker.io/kserve/huggingfaceserver]
            command: [bash, -c, "*"]
            args: ["**"]
      secretScope:
        allow:
          - {secrets: [storage-config], images: [docker.io/kserve/storage-initializer]}
      saInjectionWhitelist: {allow: []}
  pods:
    throughWorkloads: true
    objectSelector:
      matchExpressions: [{key: serving.kserve.io/inferenceservice, operator: Exists}]
  llm-pods:
    throughWorkloads: true
    objectSelector:
      # The first tier denies another value for it.
      matchLabels: {app.kubernetes.io/part-of: llminferenceservice}
    settings:
      commandAllowlist:
        allow: [{users: [$(writers)], command: [/bin/bash, -c, "**"], args: ["**"]}]
making:
  writers: [$(writers)]
  via: {kinds: ["serving.knative.dev/*"], users: [$(controllers)], isLikeAPod: true}
  pinsDigests: true
  mergesRuntimes: true
  # An oci:// model shares all processes of its Pod.
  sharesProcesses: true
  otherImages:
    commands: [$(runtimes)]
    secrets: [$(runtimes), $(queue)]
    serviceAccounts: [$(runtimes), $(queue)]
  adds:
    images: [$(queue)]
    commands:
      # An InferenceService may give its runtime another image.
      - {users: [$(writers)], args: ["-*", "**"]}
      - {users: [$(writers)], command: [/usr/bin/tensorflow_model_server], args: ["**"]}
      - {users: [$(writers)], args: [torchserve, "**"]}
      - {users: [$(writers)], args: [tritonserver, "**"]}
      - {users: [$(writers)], command: [python, -m, vllm.entrypoints.openai.api_server], args: ["**"]}
      - {images: [docker.io/kserve/storage-initializer], args: ["**"]}
      - {users: [$(writers)], images: [docker.io/kserve/huggingfaceserver], command: [bash, -c, "*"], args: ["**"]}
      - {users: [$(writers)], args: [sh, -c, "*ln -sf /proc/*/root/models * && sleep infinity"]}
      - {users: [$(writers)], args: [sh, -c, "echo 'Pre-fetching modelcar *"]}
      - {users: [$(writers)], command: [/bin/sleep, "*"]}
      - {images: ["ghcr.io/llm-d/*"], command: [/app/epp, "**"], args: ["**"]}
      - {images: ["ghcr.io/llm-d/*"], command: [/app/pd-sidecar, "**"], args: ["**"]}
    secrets:
      # KServe gives these two the Secrets that the ServiceAccount lists.
      - {users: [$(writers)], secrets: ["*"], images: [docker.io/kserve/storage-initializer, docker.io/kserve/agent]}
      - {users: [$(writers)], secrets: ["*-kserve-self-signed-certs"]}
      - {secrets: [serving-certs], images: [$(queue)]}
    serviceAccounts:
      - {users: [$(writers)], serviceAccounts: ["*-kserve", "*-kserve-mn", "*-kserve-mn-prefill", "*-epp-sa"]}
