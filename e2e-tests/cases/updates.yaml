# An old violation is excused only while every change within its reach is harmless.
policy: sa-injection-whitelist
settings: {allow: [{serviceAccounts: [ok]}]}
old: &old
  apiVersion: argoproj.io/v1alpha1
  kind: Workflow
  spec: &spec {serviceAccountName: admin, volumes: [&volume {name: v, emptyDir: {}}], templates: [&a {name: a, container: {image: a, volumeMounts: [{name: v, mountPath: /v}]}}, &b {name: b, serviceAccountName: root, container: {image: b}}]}
cases:
- {name: a resource step is added, object: {<<: *old, spec: {<<: *spec, templates: [*a, *b, {name: r, resource: {action: create}}]}}, expect: deny}
- {name: the entrypoint changes, object: {<<: *old, spec: {<<: *spec, entrypoint: b}}, expect: deny}
- {name: a field that Deputy has never heard of changes, object: {<<: *old, spec: {<<: *spec, novelty: 1}}, expect: deny}
- {name: a parameter is added, object: {<<: *old, spec: {<<: *spec, arguments: {parameters: [{name: p, value: x}]}}}, expect: deny}
- {name: a harmless word inside a parameter, object: {<<: *old, spec: {<<: *spec, arguments: {parameters: {replicas: 2}}}}, expect: deny}
- {name: an injector's annotation is added, object: {<<: *old, spec: {<<: *spec, podMetadata: {annotations: {vault.hashicorp.com/agent-inject: "true"}}}}, expect: deny}
- {name: a template is stored in status, object: {<<: *old, status: {storedTemplates: {k: {container: {image: c}}}}}, expect: deny}
- {name: a step falls back to the other bad account, object: {<<: *old, spec: {<<: *spec, templates: [*a, {name: b, container: {image: b}}]}}, expect: deny}
- {name: the two bad accounts change places, object: {<<: *old, spec: {<<: *spec, serviceAccountName: root, templates: [*a, {<<: *b, serviceAccountName: admin}]}}, expect: deny}
- {name: one of two bad accounts is replaced, object: {<<: *old, spec: {<<: *spec, templates: [*a, {<<: *b, serviceAccountName: ok}]}}, expect: accept, warns: true}
- {name: templates are reordered, object: {<<: *old, spec: {<<: *spec, templates: [*b, *a]}}, expect: accept}
- {name: a template is removed, object: {<<: *old, spec: {<<: *spec, templates: [*b]}}, expect: accept}
- {name: a volume is removed with its mounts, object: {<<: *old, spec: {<<: *spec, volumes: [], templates: [{name: a, container: {image: a}}, *b]}}, expect: accept}
- {name: it is stopped and moved, object: {<<: *old, spec: {<<: *spec, shutdown: Stop, suspend: true, nodeSelector: {a: b}, tolerations: [{key: a}]}}, expect: accept}
- {name: a step gets resources, object: {<<: *old, spec: {<<: *spec, templates: [*a, {<<: *b, container: {image: b, resources: {limits: {cpu: 1}}}}]}}, expect: accept}
- {name: metadata that nothing reads changes, object: {<<: *old, metadata: {labels: {a: b}, finalizers: [f]}, spec: {<<: *spec, podMetadata: {annotations: {restartedAt: now}}}}, expect: accept}
- name: the controller reports progress
  object: {<<: *old, status: {phase: Running, artifactRepositoryRef: {default: true, artifactRepository: {s3: {bucket: b}}}, nodes: {n: {outputs: {result: x}}}}}
  expect: accept
- {name: empty values are added, object: {<<: *old, spec: {<<: *spec, arguments: {}, onExit: "", hooks: null, templates: [{<<: *a, inputs: {}, sidecars: []}, *b]}}, expect: accept}
- name: a model gets another runtime
  old: &model {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, spec: {predictor: {serviceAccountName: admin, model: {runtime: a}}}}
  object: {<<: *model, spec: {predictor: {serviceAccountName: admin, model: {runtime: mine}}}}
  expect: deny
- {name: a model is scaled, old: *model, object: {<<: *model, spec: {predictor: {serviceAccountName: admin, model: {runtime: a}, minReplicas: 0, maxReplicas: 3}}}, expect: accept}
- name: a run is cancelled
  old: &run {apiVersion: tekton.dev/v1, kind: TaskRun, spec: &run-spec {serviceAccountName: admin, taskRef: {name: t}}}
  object: {<<: *run, spec: {<<: *run-spec, status: TaskRunCancelled}}
  expect: accept
- name: a subset's patch gains a null
  old: &united {apiVersion: apps.kruise.io/v1alpha1, kind: UnitedDeployment, spec: {template: &template {cloneSetTemplate: {spec: {template: {spec: {serviceAccountName: admin}}}}}, topology: {subsets: [{patch: {spec: {}}}]}}}
  object: {<<: *united, spec: {template: *template, topology: {subsets: [{patch: {spec: {securityContext: null}}}]}}}
  expect: deny
- name: a taught kind is scaled
  settings: {allow: [], customResources: [{group: example.com, kind: Thing, podSpecs: [spec.roles.*.pod]}]}
  old: &thing {apiVersion: example.com/v1, kind: Thing, spec: {roles: {a: {replicas: 1, pod: &pod {serviceAccountName: admin}}}}}
  object: {<<: *thing, spec: {roles: {a: {replicas: 2, pod: *pod}}}}
  expect: accept
---
policy: command-allowlist
settings: {allow: []}
old: &old
  apiVersion: argoproj.io/v1alpha1
  kind: Workflow
  spec: &spec
    arguments: {parameters: [{name: c, value: date}]}
    volumes: [{name: v, configMap: {name: a}}]
    templates: [&shell {name: a, container: &container {image: a, command: [sh, /v/run], volumeMounts: [{name: v}]}}, &other {name: b, container: {image: b}}]
cases:
- {name: another template changes, object: {<<: *old, spec: {<<: *spec, templates: [*shell, {name: b, container: {image: c}}]}}, expect: accept, warns: true}
- {name: a parameter that the command doesn't take changes, object: {<<: *old, spec: {<<: *spec, arguments: {}}}, expect: accept}
- {name: its env changes, object: {<<: *old, spec: {<<: *spec, templates: [{name: a, container: {<<: *container, env: [{name: ENV, value: x}]}}, *other]}}, expect: deny}
- {name: a volume that it mounts changes, object: {<<: *old, spec: {<<: *spec, volumes: [{name: v, configMap: {name: mine}}]}}, expect: deny}
- {name: it gets an input file, object: {<<: *old, spec: {<<: *spec, templates: [{<<: *shell, inputs: {artifacts: [{path: /v/run, raw: {data: x}}]}}, *other]}}, expect: deny}
- {name: the defaults get env, object: {<<: *old, spec: {<<: *spec, templateDefaults: {container: {env: [{name: ENV, value: x}]}}}}, expect: deny}
- name: a parameter that it takes changes
  old: {<<: *old, spec: &takes {<<: *spec, templates: [{container: {image: a, command: [sh, -c, "{{workflow.parameters.c}}"]}}]}}
  object: {<<: *old, spec: {<<: *takes, arguments: {parameters: [{name: c, value: evil}]}}}
  expect: deny
- {name: a parameter that it takes is removed, old: {<<: *old, spec: *takes}, object: {<<: *old, spec: {<<: *takes, arguments: null}}, expect: deny}
- name: the output that it takes is forged in status
  old: &chained {<<: *old, spec: {templates: [{container: {image: a, command: [sh, -c, "{{steps.a.outputs.result}}"]}}]}}
  object: {<<: *chained, status: {nodes: {n: {outputs: {result: evil}}}}}
  expect: deny
- name: the annotation behind its env changes
  old: &downward {metadata: {annotations: {run: date}}, pod: {containers: [{image: a, command: [sh, -c, $(C)], env: [{name: C, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['run']"}}}]}]}}
  object: {<<: *downward, metadata: {annotations: {run: evil}}}
  expect: deny
- {name: another annotation changes, old: *downward, object: {<<: *downward, metadata: {annotations: {run: date, note: x}}}, expect: accept}
- name: a parameter's default changes under a step
  old: &task {apiVersion: tekton.dev/v1, kind: Task, spec: {params: [{name: c, default: date}], steps: &steps [{image: a, script: $(params.c)}]}}
  object: {<<: *task, spec: {params: [{name: c, default: evil}], steps: *steps}}
  expect: deny
---
policy: secret-scope
settings: {allow: [{secrets: [ok]}], pullSecrets: []}
old: &old {pod: {containers: [{name: a, image: a, env: [&one {name: A, valueFrom: {secretKeyRef: {name: one, key: k}}}, &two {name: B, valueFrom: {secretKeyRef: {name: two, key: k}}}]}]}}
cases:
- {name: one of two bad Secrets is replaced, object: {pod: {containers: [{name: a, image: a, env: [{name: A, valueFrom: {secretKeyRef: {name: ok, key: other}}}, *two]}]}}, expect: accept, warns: true}
- {name: one of two bad Secrets is removed, object: {pod: {containers: [{name: a, image: a, env: [*two]}]}}, expect: accept}
- {name: another key of a bad Secret, object: {pod: {containers: [{name: a, image: a, env: [{name: A, valueFrom: {secretKeyRef: {name: one, key: other}}}, *two]}]}}, expect: deny}
- {name: a container that can't read them is added, object: {pod: {containers: [{name: b, image: b}, {name: a, image: a, env: [*one, *two]}]}}, expect: accept}
- {name: processes are shared, object: {pod: {shareProcessNamespace: true, containers: [{name: a, image: a, env: [*one, *two]}]}}, expect: deny}
- name: a credential gets a new address
  old: &model {apiVersion: llm.nebari.dev/v1alpha1, kind: PassthroughModel, spec: {provider: {hostname: api.vendor.example, credentialSecretName: other}}}
  object: {<<: *model, spec: {provider: {hostname: mine.example, credentialSecretName: other}}}
  expect: deny
- name: an artifact gets a new address
  old: &wf {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [&fetch {name: a, inputs: {artifacts: [{git: &git {repo: a, passwordSecret: {name: one}}}]}}, {name: b, container: {image: b}}]}}
  object: {<<: *wf, spec: {templates: [{name: a, inputs: {artifacts: [{git: {<<: *git, repo: mine}}]}}]}}
  expect: deny
- {name: another template changes beside an artifact, old: *wf, object: {<<: *wf, spec: {templates: [*fetch, {name: b, container: {image: c}}]}}, expect: accept}
- {name: a bad Secret moves into status, old: *wf, object: {<<: *wf, spec: {}, status: {outputs: {artifacts: [{git: {<<: *git, repo: mine}}]}}}, expect: deny}
- name: the repository in status gets a new address
  old: {<<: *wf, spec: {}, status: {artifactRepositoryRef: {artifactRepository: {s3: &s3 {endpoint: a, secretKeySecret: {name: one}}}}}}
  object: {<<: *wf, spec: {}, status: {artifactRepositoryRef: {artifactRepository: {s3: {<<: *s3, endpoint: mine}}}}}
  expect: deny
- {name: a new image beside a bad pull secret, old: {pod: {imagePullSecrets: &pull [{name: p}], containers: [{image: a}]}}, object: {pod: {imagePullSecrets: *pull, containers: [{image: b}]}}, expect: deny}
- {name: new env beside a bad pull secret, old: {pod: {imagePullSecrets: *pull, containers: [{image: a}]}}, object: {pod: {imagePullSecrets: *pull, containers: [{image: a, env: [{name: A}]}]}}, expect: accept}
- name: an operator's first typed write keeps an author's grant
  settings: &authors {allow: [{secrets: [one], groups: [release]}]}
  user: &controller {username: "system:serviceaccount:argo:argo"}
  old: &submitted {<<: *wf, spec: {arguments: {parameters: [{name: n, value: 1}]}, templates: [{container: {envFrom: &from [{secretRef: {name: one}}], resources: {limits: {cpu: 0.5, memory: 1024Mi}}, volumeMounts: [{name: v, readOnly: false}]}}]}}
  object: {<<: *wf, status: {phase: Running}, spec: {arguments: {parameters: [{name: n, value: "1"}]}, templates: [{inputs: {}, metadata: {}, container: {name: "", envFrom: *from, resources: {limits: {cpu: 500m, memory: 1Gi}}, volumeMounts: [{name: v}]}}]}}
  expect: accept
- {name: a stranger stores code beside an author's grant, settings: *authors, old: *submitted, object: {<<: *submitted, status: {storedTemplates: {k: {container: {envFrom: *from}}}}}, expect: deny}
---
policy: image-allowlist
settings: {allow: [ok.example/**]}
cases:
- name: an input's default changes under an old placeholder
  old: &template {apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, spec: {templates: [{inputs: {parameters: [{name: i, value: ok.example/x}]}, container: &takes {image: "{{inputs.parameters.i}}"}}]}}
  object: {<<: *template, spec: {templates: [{inputs: {parameters: [{name: i, value: bad.example/x}]}, container: *takes}]}}
  expect: deny
- name: the annotation behind an old placeholder changes
  old: &annotated {<<: *template, kind: Workflow, metadata: {annotations: {i: ok.example/x}}, spec: {templates: [{container: {image: "{{workflow.annotations.i}}"}}]}}
  object: {<<: *annotated, metadata: {annotations: {i: bad.example/x}}}
  expect: deny
- {name: the controller labels a workflow with an old placeholder, old: *annotated, object: {<<: *annotated, metadata: {annotations: {i: ok.example/x}, labels: {workflows.argoproj.io/phase: Running}}}, expect: accept}
- name: an expression can take any label
  old: &computed {<<: *template, spec: {templates: [{container: {image: "{{=workflow.labels['i']}}"}}]}}
  object: {<<: *computed, metadata: {labels: {i: redis}}}
  expect: deny
---
policy: deputy
settings: {secretScope: {allow: [{secrets: [ok, fine]}]}, saInjectionWhitelist: {allow: []}}
cases:
- name: a bad Secret is replaced beside a bad account
  old: {pod: {serviceAccountName: admin, containers: [{envFrom: [{secretRef: {name: bad}}]}]}}
  object: &repaired {pod: {serviceAccountName: admin, containers: [{envFrom: [{secretRef: {name: ok}}]}]}}
  expect: accept
- {name: an allowed Secret is replaced beside a bad account, old: {pod: {serviceAccountName: admin, containers: [{envFrom: [{secretRef: {name: fine}}]}]}}, object: *repaired, expect: deny}
