{{- $writers := toJson (list "system:serviceaccount:kube-system:replicaset-controller" "system:serviceaccount:kube-system:statefulset-controller" "system:kube-controller-manager") }}
{{- $runtimes := list "docker.io/kserve/*" "docker.io/tensorflow/serving" "docker.io/seldonio/mlserver" "nvcr.io/nvidia/tritonserver" "docker.io/pytorch/torchserve-kfs" "docker.io/openvino/model_server" "docker.io/vllm/vllm-openai" "docker.io/vllm/vllm-openai-cpu" "ghcr.io/llm-d/*" }}
{{- $queue := "gcr.io/knative-releases/knative.dev/serving/cmd/queue" }}
{{- $servers := list
  (dict "args" (list "-*" "**"))
  (dict "command" (list "/usr/bin/tensorflow_model_server") "args" (list "**"))
  (dict "args" (list "torchserve" "**"))
  (dict "args" (list "tritonserver" "**"))
  (dict "command" (list "python" "-m" "vllm.entrypoints.openai.api_server") "args" (list "**")) }}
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
      controllers: {{ .controllers | toJson }}
      # KServe's own configs for LLMs are there: shell scripts, in Go templates.
      namespaces: [{{ .namespace | toJson }}]
    imageAllowlist: {allow: {{ toJson $runtimes }}}
    commandAllowlist:
      allow:
        {{- range $servers }}
        - {{ merge (dict "images" $runtimes) . | toJson }}
        {{- end }}
        - kinds: [ClusterServingRuntime]
          names: [kserve-huggingfaceserver-multinode]
          images: [docker.io/kserve/huggingfaceserver]
          command: [bash, -c, "*"]
          args: ["**"]
    secretScope:
      allow:
        - {secrets: [storage-config], images: [docker.io/kserve/storage-initializer]}
    saInjectionWhitelist: {allow: []}
    {{- if .mesh.mesh }}
    namespaceInMesh: {{ .mesh | toJson }}
    {{- end }}
pods:
  pods:
    objectSelector:
      matchExpressions: [{key: serving.kserve.io/inferenceservice, operator: Exists}]
  llm-pods:
    objectSelector:
      # The first tier denies another value for it.
      matchLabels: {app.kubernetes.io/part-of: llminferenceservice}
    adds:
      commands: [{users: {{ $writers }}, command: [/bin/bash, -c, "**"], args: ["**"]}]
{{- if .mesh.mesh }}
# A Pod's owner is a ReplicaSet, so ownedBy would switch the check off.
podSettings:
  namespaceInMesh: {ownedBy: null}
{{- end }}
making:
  writers: {{ $writers }}
  via: {kinds: ["serving.knative.dev/*"], users: {{ .controllers | toJson }}, isLikeAPod: true}
  pinsDigests: true
  mergesRuntimes: true
  # An oci:// model shares all processes of its Pod.
  sharesProcesses: true
  otherImages:
    commands: {{ toJson $runtimes }}
    secrets: {{ append $runtimes $queue | toJson }}
    serviceAccounts: {{ append $runtimes $queue | toJson }}
  adds:
    images: [{{ $queue }}]
    commands:
      # An InferenceService may give its runtime another image.
      {{- range $servers }}
      - {{ merge (dict "users" (fromJsonArray $writers)) . | toJson }}
      {{- end }}
      - {images: [docker.io/kserve/storage-initializer], args: ["**"]}
      - {users: {{ $writers }}, images: [docker.io/kserve/huggingfaceserver], command: [bash, -c, "*"], args: ["**"]}
      - {users: {{ $writers }}, args: [sh, -c, "*ln -sf /proc/*/root/models * && sleep infinity"]}
      - {users: {{ $writers }}, args: [sh, -c, "echo 'Pre-fetching modelcar *"]}
      - {users: {{ $writers }}, command: [/bin/sleep, "*"]}
      - {images: ["ghcr.io/llm-d/*"], command: [/app/epp, "**"], args: ["**"]}
      - {images: ["ghcr.io/llm-d/*"], command: [/app/pd-sidecar, "**"], args: ["**"]}
    secrets:
      # KServe gives these two the Secrets that the ServiceAccount lists.
      - {users: {{ $writers }}, secrets: ["*"], images: [docker.io/kserve/storage-initializer, docker.io/kserve/agent]}
      - {users: {{ $writers }}, secrets: ["*-kserve-self-signed-certs"]}
      - {secrets: [serving-certs], images: [{{ $queue }}]}
    serviceAccounts:
      - {users: {{ $writers }}, serviceAccounts: ["*-kserve", "*-kserve-mn", "*-kserve-mn-prefill", "*-epp-sa"]}
