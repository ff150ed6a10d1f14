policy: secret-scope
settings:
  allow:
  - {secrets: [hf-token], images: ["ghcr.io/llm-d/**"]}
  - {secrets: ["app-*"], namespaces: ["team-*"]}
cases:
- name: a trusted image reads its token
  object: {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {model: {authSecretName: hf-token}, serving: {image: "ghcr.io/llm-d/cuda:1"}}}
  expect: accept
- name: a user's image reads the token
  object: {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {serving: {image: other.example/a}, advanced: {vllm: {extraEnv: [&hf {name: T, valueFrom: {secretKeyRef: {name: hf-token, key: t}}}]}}}}
  expect: deny
  says: [hf-token]
- name: another model's keys
  object: {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {advanced: {vllm: {extraEnv: [{name: T, valueFrom: {secretKeyRef: {name: other-api-keys, key: t}}}]}}}}
  expect: deny
  says: [other-api-keys, "extraEnv[0]"]
- name: an untrusted neighbour that does not mount the volume
  object: {pod: {volumes: &vol [{name: v, secret: {secretName: hf-token}}], containers: &pair [{name: a, image: ghcr.io/llm-d/cuda, volumeMounts: &mount [{name: v, mountPath: /t}]}, {name: b, image: nginx}]}}
  expect: accept
- {name: an untrusted container mounts it, object: {pod: {volumes: *vol, containers: [{name: b, image: nginx, volumeMounts: *mount}]}}, expect: deny}
- {name: a shared process namespace, object: {pod: {shareProcessNamespace: true, volumes: *vol, containers: *pair}}, expect: deny}
- name: swapping the image under a scoped Secret
  old: {pod: {containers: [{name: a, image: ghcr.io/llm-d/cuda, env: [*hf]}]}}
  object: {pod: {containers: [{name: a, image: nginx, env: [*hf]}]}}
  expect: deny
- {name: a listed namespace, object: {pod: &app {containers: [{name: a, image: nginx, envFrom: [{secretRef: {name: app-db}}]}]}}, expect: accept}
- {name: another namespace, object: {metadata: {namespace: prod}, pod: *app}, expect: deny}
- {name: pull secrets are free unless listed, object: {pod: {imagePullSecrets: [{name: x}], containers: [{name: a, image: nginx}]}}, expect: accept}
- name: KServe's storage annotation
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {annotations: {serving.kserve.io/storageSecretName: s3-root}}, spec: {predictor: {}}}
  expect: deny
  says: [s3-root]
- name: a model's own keys
  settings: &own {allow: [{secrets: ["${name}-api-keys"]}]}
  object: &keys {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {advanced: {vllm: {extraEnv: [{name: K, valueFrom: {secretKeyRef: {name: demo-api-keys, key: k}}}]}}}}
  expect: accept
- {name: the same keys from another model, settings: *own, object: {<<: *keys, metadata: {name: other}}, expect: deny, says: [other-api-keys]}
- name: a Secret sent to the author's host
  object: {apiVersion: llm.nebari.dev/v1alpha1, kind: PassthroughModel, spec: {provider: {hostname: other.example, credentialSecretName: hf-token}}}
  expect: deny
- name: defaults merged onto an untrusted image
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templateDefaults: {container: {env: [*hf]}}, templates: [{name: m, container: {image: busybox}}]}}
  expect: deny
---
policy: secret-scope
settings: {allow: [{secrets: [token], images: [nginx]}]}
cases:
- name: a debugger targets the reader
  subResource: ephemeralcontainers
  old: {pod: {containers: [&reader {name: a, image: nginx, envFrom: &from [{secretRef: {name: token}}]}]}}
  object: {pod: {containers: [*reader], ephemeralContainers: [{name: d, image: busybox, targetContainerName: a}]}}
  expect: deny
  says: [busybox]
- {name: a debugger that targets nothing, object: {pod: {containers: [*reader], ephemeralContainers: [{name: d, image: busybox}]}}, expect: accept}
- {name: the host's process namespace, object: {pod: {hostPID: true, containers: [*reader, {image: busybox}]}}, expect: deny}
- name: a sidecar mirrors the mounts
  object: &wf
    apiVersion: argoproj.io/v1alpha1
    kind: Workflow
    spec:
      volumes: &volumes [{name: v, secret: {secretName: token}}]
      templates: [{container: &mounts {image: nginx, volumeMounts: [{name: v}]}, sidecars: [{image: busybox, mirrorVolumeMounts: true}]}]
  expect: deny
- {name: another template does not mount it, object: {<<: *wf, spec: {volumes: *volumes, templates: [{container: *mounts}, {container: {image: busybox}}]}}, expect: accept}
- {name: a container set mounts it for all, object: {<<: *wf, spec: {volumes: *volumes, templates: [{containerSet: {volumeMounts: [{name: v}], containers: [{image: busybox}]}}]}}, expect: deny}
- {name: a patch mounts it, object: {<<: *wf, spec: {volumes: *volumes, podSpecPatch: "containers: [{volumeMounts: [{name: v}]}]", templates: [{container: {image: busybox}}]}}, expect: deny}
- {name: a referenced template may mount it, object: {<<: *wf, spec: {volumes: *volumes, workflowTemplateRef: {name: t}}}, expect: deny, says: [unresolved]}
- {name: an artifact sends it away, object: {<<: *wf, spec: {arguments: {artifacts: [{git: {passwordSecret: {name: token}}}]}}}, expect: deny, says: [address]}
- {name: a name filled in later, object: {<<: *wf, spec: {volumes: [{name: v, secret: {secretName: "{{inputs.s}}"}}]}}, expect: deny, says: [unresolved]}
- {name: a Tekton workspace is read by every step, object: {apiVersion: tekton.dev/v1, kind: TaskRun, spec: {workspaces: [{secret: {secretName: token}}], taskSpec: {steps: [{image: busybox}]}}}, expect: deny}
- {name: a model image shares the server's processes, object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, spec: {predictor: {model: {envFrom: *from, storageUri: "oci://busybox"}}}}, expect: deny}
- name: Secrets in sparkConf
  settings: {allow: [], pullSecrets: [ok]}
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    spec: {sparkConf: {spark.kubernetes.driver.secrets.first: /mnt, spark.kubernetes.executor.secretKeyRef.E: "second:k", spark.kubernetes.container.image.pullSecrets: "ok, third"}}
  expect: deny
  says: [first, second, third]
- {name: Spark's image replaces the template's, object: {apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, spec: {image: busybox, driver: {template: {spec: {containers: [*reader]}}}}}, expect: deny}
- name: a new command beside an old bad Secret
  old: {pod: {containers: [&other {image: nginx, envFrom: [{secretRef: {name: other}}]}]}}
  object: {pod: {containers: [{<<: *other, command: [env]}]}}
  expect: deny
- {name: a misspelt variable, settings: {allow: [{secrets: ["${nmae}-a"]}]}, expect: invalid-settings}
