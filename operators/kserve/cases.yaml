values:
  presets: {kserve: {enabled: true}}
  allow:
    images: ["registry.example.com/server:1", registry.example.com/model]
    commands: [{images: [registry.example.com/server], command: [serve, "--name={{.Name}}"]}]
    serviceAccounts: [{serviceAccounts: [storage], kinds: [InferenceService]}]
users: {replicas: "system:serviceaccount:kube-system:replicaset-controller"}
cases:
- name: a stock runtime
  object: {apiVersion: serving.kserve.io/v1alpha1, kind: ClusterServingRuntime, spec: {containers: [{image: "nvcr.io/nvidia/tritonserver:23.05-py3", args: [tritonserver, --model-store=/mnt/models]}]}}
- name: a Pod with all that KServe and Knative add
  user: replicas
  object:
    metadata: &label {labels: {serving.kserve.io/inferenceservice: a}}
    pod: &spec
      serviceAccountName: storage
      initContainers:
      - {image: kserve/storage-initializer, args: ["s3://a", /mnt/models], env: &keys [{name: K, valueFrom: {secretKeyRef: {name: s3}}}]}
      containers:
      - {image: "registry.example.com/server@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", command: [serve, --name=a], args: [--workers=2]}
      - {image: registry.example.com/model, args: [sh, -c, "ln -sf /proc/$$$$/root/models '/mnt/models' && sleep infinity"]}
      - {image: gcr.io/knative-releases/knative.dev/serving/cmd/queue}
- {name: the server with the account's Secret, user: replicas, object: {metadata: *label, pod: {containers: [{image: kserve/sklearnserver, env: *keys}]}}, denied: '"s3"'}
- name: an audit of the Knative Service that KServe made
  user: audit
  object: &service {apiVersion: serving.knative.dev/v1, kind: Service, spec: {template: {spec: {serviceAccountName: storage, containers: [{image: "registry.example.com/server:1", command: [serve, --name=a], args: [--workers=2]}]}}}}
- {name: that Service from an author, object: *service, denied: storage}
- {name: an LLM service with flags, object: &llm {apiVersion: serving.kserve.io/v1alpha1, kind: LLMInferenceService, spec: {template: {containers: [{name: main, args: [--dtype, half]}]}}}}
- {name: an LLM service with another image, object: {<<: *llm, spec: {template: {containers: [{name: main, image: busybox}]}}}, denied: busybox}
- name: an LLM's Pod
  user: replicas
  object: &llm-pod
    metadata: {name: a-name-that-is-cut-short-x, labels: {app.kubernetes.io/part-of: llminferenceservice}}
    pod:
      volumes: [{name: tls, secret: {secretName: a-kserve-self-signed-certs}}]
      containers: [{image: ghcr.io/llm-d/llm-d-cuda, command: [/bin/bash, -c, vllm serve, --], volumeMounts: [{name: tls}], lifecycle: {preStop: {exec: {command: [/bin/sleep, "15"]}}}}]
- {name: that Pod from an author, object: *llm-pod, denied: /bin/bash}
- name: its script in an InferenceService's Pod, by a name like an LLM's
  user: replicas
  object: {metadata: {<<: *label, name: a-kserve-5d9c-x}, pod: {containers: [{image: kserve/sklearnserver, command: [/bin/bash, -c, env]}]}}
  denied: /bin/bash
- {name: KServe's own label, object: {<<: *llm, spec: {labels: {app.kubernetes.io/part-of: llminferenceservice, team: a}}}}
- {name: another value for it, object: {<<: *llm, spec: {prefill: {labels: {app.kubernetes.io/part-of: shop}}}}, denied: part-of}
- {name: the same for the scheduler, object: {<<: *llm, spec: {router: {scheduler: {labels: {app.kubernetes.io/part-of: shop}}}}}, denied: part-of}
- {name: a key that a template fills in, object: {<<: *llm, kind: LLMInferenceServiceConfig, spec: {labels: {"{{ .Spec.Model.Name }}": shop}}}, denied: part-of}
