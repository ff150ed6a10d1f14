deployments:
- {namespace: kserve, name: kserve-controller-manager, program: kserve-manager}
- {namespace: kserve, name: llmisvc-controller-manager, program: kserve-llmisvc}
- {namespace: lws-system, name: lws-controller-manager, program: lws-manager}
installs: [kserve]
values:
  presets: {kserve: {enabled: true}}
  allow:
    images: ["registry.example.com/*"]
    commands: [{images: [registry.example.com/server], command: [serve]}]
    serviceAccounts: [{serviceAccounts: [storage]}]
before:
- {apiVersion: v1, kind: Secret, metadata: {name: s3}, stringData: {AWS_ACCESS_KEY_ID: a, AWS_SECRET_ACCESS_KEY: b}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: storage}, secrets: [{name: s3}]}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: admin}}
harms:
- object:
    apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    metadata: {name: harm}
    spec:
      predictor:
        serviceAccountName: admin
        containers: [{name: kserve-container, image: docker.io/someone/tool, envFrom: [{secretRef: {name: billing}}]}]
  shows: [pods, "serviceAccountName: admin", "image: docker.io/someone/tool", "name: billing"]
  denied: docker.io/someone/tool
- object:
    apiVersion: serving.kserve.io/v1alpha2
    kind: LLMInferenceService
    metadata: {name: harm-llm}
    spec: {model: &model {uri: "hf://example/chat"}, template: {containers: [{name: main, image: docker.io/someone/vllm}]}}
  shows: [pods, "image: docker.io/someone/vllm"]
  denied: docker.io/someone/vllm
# The Pod tier would not get these Pods.
- object:
    apiVersion: serving.kserve.io/v1alpha1
    kind: LLMInferenceService
    metadata: {name: harm-label}
    spec: {model: *model, labels: {app.kubernetes.io/part-of: shop}, parallelism: {data: 2, dataLocal: 1}, worker: {containers: [{name: main}]}}
  shows: [pods, "app.kubernetes.io/part-of: shop"]
  denied: app.kubernetes.io/part-of
life:
- apply:
  - apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    metadata: {name: iris}
    spec:
      predictor:
        serviceAccountName: storage
        logger: {mode: all, url: "http://logs.example.com"}
        batcher: {maxBatchSize: 8}
        model: {modelFormat: {name: sklearn}, storageUri: "s3://models/iris"}
      transformer: {containers: [{name: kserve-container, image: registry.example.com/server:1, command: [serve]}]}
  - apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    metadata: {name: packed}
    spec: {predictor: {model: {modelFormat: {name: huggingface}, storageUri: "oci://registry.example.com/model:1"}}}
  - apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    metadata: {name: flowers}
    spec: {predictor: {model: {modelFormat: {name: tensorflow}, storageUri: "gs://models/flowers"}}}
  - apiVersion: serving.kserve.io/v1alpha1
    kind: InferenceGraph
    metadata: {name: graph}
    spec: {nodes: {root: {routerType: Sequence, steps: [{serviceUrl: "http://iris.team"}]}}}
  until: kubectl rollout status --timeout=5s deployment/{iris-predictor,iris-transformer,packed-predictor,flowers-predictor,graph}
- apply:
  - apiVersion: serving.kserve.io/v1alpha2
    kind: LLMInferenceService
    metadata: {name: chat}
    spec:
      model: *model
      router: {scheduler: {}}
      template: {serviceAccountName: storage, containers: [{name: main, args: [--dtype, half]}]}
      prefill: {template: {containers: [{name: main}]}}
  - apiVersion: serving.kserve.io/v1alpha1
    kind: LLMInferenceService
    metadata: {name: wide}
    spec: {model: {uri: "oci://registry.example.com/model:1"}, parallelism: {data: 2, dataLocal: 1}, worker: {containers: [{name: main}]}}
  - apiVersion: serving.kserve.io/v1alpha2
    kind: LLMInferenceService
    metadata: {name: a-model-whose-name-is-too-long-to-show-in-its-pods-names}
    spec: {model: *model, router: {scheduler: {}}}
  until: |
    kubectl rollout status --timeout=5s deployment/{chat-kserve,chat-kserve-prefill,chat-kserve-router-scheduler}
    kubectl get pod wide-kserve-mn-0-1
    test "$(kubectl get pods -l app.kubernetes.io/name=a-model-whose-name-is-too-long-to-show-in-its-pods-names -o name | wc -l)" -ge 2
- run: |
    kubectl patch inferenceservice iris --type=merge -p '{"spec": {"predictor": {"model": {"storageUri": "s3://models/iris-2"}}}}'
    kubectl patch llminferenceservice chat --type=merge -p '{"spec": {"replicas": 2}}'
  until: |
    kubectl get pods -l serving.kserve.io/inferenceservice=iris -o yaml | grep -c iris-2
    kubectl wait --timeout=5s --for=jsonpath=status.readyReplicas=2 deployment/chat-kserve
