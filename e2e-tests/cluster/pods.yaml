# The Pod of each repaired story, with what its operator and the injectors add. Each has its story's name.
apiVersion: v1
kind: Pod
metadata:
  name: llm-model
  namespace: llm
  labels: {app.kubernetes.io/name: llmmodel, app.kubernetes.io/instance: chat}
spec:
  initContainers:
    - name: model-downloader
      image: ghcr.io/nebari-dev/llm-serving-pack/model-downloader:latest
      args: [example/chat-8b, --local-dir, /model-cache]
      env: [{name: HF_TOKEN, valueFrom: {secretKeyRef: {name: hf-token, key: HF_TOKEN}}}]
      volumeMounts: &cache [{name: model-storage, mountPath: /model-cache}]
  containers:
    - name: vllm
      image: ghcr.io/llm-d/llm-d-cuda:v0.7.0
      command: [python3, -m, vllm.entrypoints.openai.api_server]
      args: [--model, /model-cache, --served-model-name, example/chat-8b, --max-model-len, "8192"]
      env: [{name: KEYS, valueFrom: {secretKeyRef: {name: chat-keys, key: admin}}}]
      volumeMounts: *cache
  volumes: [{name: model-storage, persistentVolumeClaim: {claimName: chat-model-storage}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: sidecar-set
  namespace: team-a
  labels: {app: web}
  annotations: {kruise.io/sidecarset-injected-list: log-agent}
spec:
  serviceAccountName: log-reader
  containers:
    - name: agent
      image: registry.example.com/logging/agent:2.1
      env: [{name: IS_INJECTED, value: "true"}]
      volumeMounts: [{name: token, mountPath: /token}]
    - {name: web, image: "registry.example.com/shop/web:7"}
  volumes: [{name: token, secret: {secretName: log-reader-token}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: mesh-race
  namespace: models
  labels: {serving.kserve.io/inferenceservice: iris}
  annotations:
    sidecar.istio.io/inject: "true"
    traffic.sidecar.istio.io/includeInboundPorts: "*"
    traffic.sidecar.istio.io/excludeInboundPorts: 15090,15021
spec:
  initContainers:
    - name: storage-initializer
      image: kserve/storage-initializer:v0.16.0
      args: ["s3://models/iris", /mnt/models]
      env: [{name: STORAGE_CONFIG, valueFrom: {secretKeyRef: {name: storage-config, key: default}}}]
  containers:
    - name: kserve-container
      image: index.docker.io/kserve/sklearnserver@sha256:1111111111111111111111111111111111111111111111111111111111111111
      args: [--model_name=iris, --model_dir=/mnt/models, --http_port=8080]
    - name: queue-proxy
      image: gcr.io/knative-releases/knative.dev/serving/cmd/queue@sha256:2222222222222222222222222222222222222222222222222222222222222222
    - name: istio-proxy
      image: quay.io/maistra/proxyv2-ubi8:2.5.0
      args: [proxy, sidecar, --domain, $(POD_NAMESPACE).svc.cluster.local, --proxyLogLevel=warning]
      env: [{name: POD_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
      lifecycle: {postStart: {exec: {command: [pilot-agent, wait]}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: workflow-rights
  namespace: ci
  labels: {workflows.argoproj.io/workflow: build}
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Workflow, name: build, uid: "1", controller: true}]
spec:
  serviceAccountName: executor
  restartPolicy: Never
  initContainers:
    - name: init
      image: &executor quay.io/argoproj/argoexec:v3.7.3
      command: [argoexec, init, --loglevel, info, --log-format, text]
      volumeMounts: &run [{name: var-run-argo, mountPath: /var/run/argo}]
  containers:
    - name: wait
      image: *executor
      command: [argoexec, wait, --loglevel, info, --log-format, text]
      volumeMounts: *run
    - name: main
      image: registry.example.com/ci/builder:1.4
      command: [/var/run/argo/argoexec, emissary, --loglevel, info, --log-format, text, --, make, test]
      volumeMounts: *run
    - name: script
      image: registry.example.com/ci/builder:1.4
      command: [/var/run/argo/argoexec, emissary, --loglevel, info, --, bash]
      args: [/argo/staging/script]
      volumeMounts: *run
  volumes: [{name: var-run-argo, emptyDir: {}}]
---
apiVersion: v1
kind: Pod
metadata: {name: kargo-secrets, namespace: kargo}
spec:
  serviceAccountName: kargo-controller
  containers:
    - {name: controller, image: "ghcr.io/akuity/kargo:v1.8.0", command: [/sbin/tini, --, /usr/local/bin/kargo], args: [controller]}
