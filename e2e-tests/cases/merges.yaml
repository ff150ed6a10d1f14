# What runs is the command of one part with the args of another.
policy: command-allowlist
settings:
  allow:
  - {command: [python3]}
  - {args: ["**"]}
  - {command: [make], args: [test]}
  - {command: [echo], args: ["*"]}
  - {command: [serve], args: ["**"]}
cases:
- name: a patch adds args to an allowed command
  object: &wf {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{container: &python {image: a, command: [python3]}, podSpecPatch: &evil '{"containers":[{"name":"main","args":["-c","evil"]}]}'}]}}
  expect: deny
  says: [python3, -c evil]
- name: the spec's patch adds args, whatever the container is called
  object: {<<: *wf, spec: {podSpecPatch: *evil, templates: [{container: {<<: *python, name: other}}]}}
  expect: deny
- name: a patch in the defaults adds args
  object: {<<: *wf, spec: {templateDefaults: {podSpecPatch: *evil}, templates: [{container: *python}]}}
  expect: deny
- name: a patch completes a command
  object: {<<: *wf, spec: {templates: [{container: &make {image: a, command: [make]}, podSpecPatch: &test '{"containers":[{"name":"main","args":["test"]}]}'}]}}
  expect: accept
- name: the template's patch wins over the spec's
  object: {<<: *wf, spec: {podSpecPatch: *test, templates: [{container: *make, podSpecPatch: *evil}]}}
  expect: deny
- name: two patches make up a new container
  object: {<<: *wf, spec: {podSpecPatch: '{"containers":[{"name":"x","image":"a","command":["python3"]}]}', templates: [{container: {image: a}, podSpecPatch: '{"containers":[{"name":"x","args":["-c","evil"]}]}'}]}}
  expect: deny
- name: a patch of one template leaves the others alone
  object: {<<: *wf, spec: {templates: [{container: *python}, {container: {image: a}, podSpecPatch: *evil}]}}
  expect: accept
- name: a patch of an init container hides nothing in its namesake
  object: {<<: *wf, spec: {templates: [{container: &install {image: a, command: [make], args: [install]}, podSpecPatch: '{"initContainers":[{"name":"main","args":["test"]}]}'}]}}
  expect: deny
- name: the cleaner's patch hides nothing in a step
  object: {<<: *wf, spec: {artifactGC: {podSpecPatch: *test}, templates: [{container: *install}]}}
  expect: deny
- name: a template can be called without its spec's patch
  object: {apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, spec: {podSpecPatch: *test, templates: [{container: *install}]}}
  expect: deny
- name: a patch nulls the args
  object: {<<: *wf, spec: {templates: [{container: &make-test {image: a, command: [make], args: [test]}, podSpecPatch: '{"containers":[{"name":"main","args":null}]}'}]}}
  expect: deny
- name: a patch empties the args
  object: {<<: *wf, spec: {templates: [{container: *make-test, podSpecPatch: '{"containers":[{"name":"main","args":[]}]}'}]}}
  expect: deny
- name: a directive deletes a word
  object: {<<: *wf, spec: {templates: [{container: *make-test, podSpecPatch: '{"containers":[{"name":"main","$deleteFromPrimitiveList/args":["test"]}]}'}]}}
  expect: deny
  says: [unresolved]
- name: a patch's key in another case may be ignored
  object: {<<: *wf, spec: {templates: [{container: *install, podSpecPatch: '{"containers":[{"name":"main","Args":["test"]}]}'}]}}
  expect: deny
- name: defaults give the command
  object: {<<: *wf, spec: {templateDefaults: {container: {command: [python3]}}, templates: [{container: {image: a, args: [-c, evil]}}]}}
  expect: deny
- name: defaults give an allowed command
  object: {<<: *wf, spec: {templateDefaults: {container: {command: [make]}}, templates: [{container: {image: a, args: [test]}, sidecars: [{name: db, image: b}]}]}}
  expect: accept
- name: defaults give a sidecar its command
  object: {<<: *wf, spec: {templateDefaults: {sidecars: [{name: s, command: [python3]}]}, templates: [{container: {image: a}, sidecars: [{name: s, image: a, args: [-c, evil]}]}]}}
  expect: deny
- name: a patch adds args to a referenced template
  object: {<<: *wf, spec: {workflowTemplateRef: {name: t}, podSpecPatch: *evil}}
  expect: deny
  says: [unresolved]
- name: a patch gives a referenced template a command that takes any args
  object: {<<: *wf, spec: {workflowTemplateRef: {name: t}, podSpecPatch: '{"containers":[{"name":"main","command":["serve"]}]}'}}
  expect: accept
- name: a patch gives a referenced template both parts
  object: {<<: *wf, spec: {workflowTemplateRef: {name: t}, podSpecPatch: '{"containers":[{"name":"main","command":["make"],"args":["test"]}]}'}}
  expect: accept
- name: a patch swaps the image under a referenced template's command
  settings: {allow: [{images: [a], command: [sh], script: true}]}
  object: {<<: *wf, spec: {workflowTemplateRef: {name: t}, podSpecPatch: '{"containers":[{"name":"main","image":"b"}]}'}}
  expect: deny
- name: a step template gives the command
  object: &task {apiVersion: tekton.dev/v1, kind: Task, spec: {stepTemplate: {command: [python3]}, steps: [{image: a, args: [-c, evil]}]}}
  expect: deny
- name: a step template gives an allowed command, and none to a sidecar
  object: {<<: *task, spec: {stepTemplate: {command: [make]}, steps: [{image: a, args: [test]}], sidecars: [{image: b}]}}
  expect: accept
- name: a step template gives args to a StepAction
  object: {<<: *task, spec: {stepTemplate: {args: [-c, evil]}, steps: [{ref: {name: python}}]}}
  expect: deny
- name: every subset completes the command
  object: &united
    apiVersion: apps.kruise.io/v1alpha1
    kind: UnitedDeployment
    spec: {template: &template {cloneSetTemplate: {spec: {template: {spec: {containers: [{name: main, image: a, command: [make]}]}}}}}, topology: {subsets: [&tests {patch: {spec: {containers: [{name: main, args: [test]}]}}}]}}
  expect: accept
- {name: one subset leaves the command as it is, object: {<<: *united, spec: {template: *template, topology: {subsets: [*tests, {name: b}]}}}, expect: deny}
- name: the wrapper has no command of its own
  object: {pod: {containers: [{image: a, command: [/var/run/argo/argoexec, emissary, --], args: [sh, -c, evil]}]}}
  expect: deny
- name: the wrapper takes an allowed command from the args
  object: {pod: {containers: [{image: a, command: [/var/run/argo/argoexec, emissary, --], args: [make, test]}]}}
  expect: accept
- {name: an ellipsis is no placeholder, object: {<<: *wf, spec: {templates: [{container: {image: a, command: [echo], args: [Waiting…]}}]}}, expect: accept}
- {name: a command in another case under inline, object: {<<: *wf, spec: {templates: [{steps: [[{inline: {container: {image: a, Command: [sh]}}}]]}]}}, expect: deny}
- {name: an allowed command in another case under inline, object: {<<: *wf, spec: {templates: [{steps: [[{inline: {container: {image: a, Command: [python3]}}}]]}]}}, expect: accept}
- name: an env name in another case under inline
  settings: {allow: [], denyEnv: [LD_PRELOAD]}
  object: {<<: *wf, spec: {templates: [{steps: [[{inline: {container: {image: a, Env: [{Name: LD_PRELOAD}]}}}]]}]}}
  expect: deny
---
policy: image-allowlist
settings: {allow: [ok.example/**]}
cases:
- {name: an image in another case under inline, object: &wf {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{steps: [[{inline: {container: {Image: bad.example/x}}}]]}]}}, expect: deny}
- {name: an image in another case anywhere in a workflow, object: {<<: *wf, spec: {Templates: [{dag: {tasks: [{inline: {Container: {image: bad.example/x}}}]}}]}}, expect: deny}
- {name: an override after a merge key, object: {<<: *wf, spec: {podSpecPatch: "containers:\n- &a {name: main, image: ok.example/x}\n- <<: *a\n  name: wait"}}, expect: accept}
- {name: a bad override after a merge key, object: {<<: *wf, spec: {podSpecPatch: "containers:\n- &a {name: main, image: ok.example/x}\n- <<: *a\n  image: bad.example/x"}}, expect: deny}
- {name: a blank image in a template, object: {apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: {containers: [{image: " "}]}}}}, expect: accept}
- {name: a blank image in a Pod, object: {image: " "}, expect: deny}
---
# Where a reference hides who reads a Secret, that is unresolved.
policy: secret-scope
settings: {allow: [{secrets: [key], images: [ok.example/trusted]}]}
cases:
- name: a patch swaps the image of a referenced template
  object: &wf {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: &swap {workflowTemplateRef: &ref {name: t}, podSpecPatch: '{"containers":[{"name":"main","image":"ok.example/shell"}]}'}}
  expect: deny
  says: [unresolved]
- {name: no rule keeps a Secret to images, settings: {allow: [{secrets: [key]}]}, object: *wf, expect: accept}
- {name: the rule is for another namespace, settings: {allow: [{secrets: [key], images: [a], namespaces: [b]}]}, object: *wf, expect: accept}
- {name: a patch swaps in the trusted image, object: {<<: *wf, spec: {workflowTemplateRef: *ref, podSpecPatch: '{"containers":[{"name":"main","image":"ok.example/trusted"}]}'}}, expect: accept}
- {name: a patch of a referenced template's resources, object: {<<: *wf, spec: {workflowTemplateRef: *ref, podSpecPatch: '{"containers":[{"name":"main","resources":{}}]}'}}, expect: accept}
- {name: a patch mounts a referenced template's volume, object: {<<: *wf, spec: {workflowTemplateRef: *ref, podSpecPatch: '{"containers":[{"name":"log","volumeMounts":[{"name":"v"}]}]}'}}, expect: deny}
- {name: a patch shares a referenced template's processes, object: {<<: *wf, spec: {workflowTemplateRef: *ref, podSpecPatch: '{"shareProcessNamespace":true}'}}, expect: deny}
- {name: defaults add a sidecar to a called template, object: {<<: *wf, spec: {templateDefaults: {sidecars: [{name: s, image: a, mirrorVolumeMounts: true}]}, templates: [{steps: [[{templateRef: *ref}]]}]}}, expect: deny}
- {name: an own step mounts the base's volume, object: {<<: *wf, spec: {workflowTemplateRef: *ref, templates: [{container: &mounts {image: a, volumeMounts: [{name: v}]}}]}}, expect: deny}
- {name: an own step beside a called template, object: {<<: *wf, spec: {volumes: [{name: v, emptyDir: {}}], templates: [{container: *mounts}, {steps: [[{templateRef: *ref}]]}]}}, expect: accept}
- name: a StepAction mounts a Task's volume
  object: {apiVersion: tekton.dev/v1, kind: TaskRun, spec: {taskSpec: {volumes: [{name: v, secret: {secretName: key}}], steps: [{ref: {name: mine}}]}}}
  expect: deny
- {name: a service swaps the image of its config, object: {apiVersion: serving.kserve.io/v1alpha1, kind: LLMInferenceService, spec: {baseRefs: [*ref], template: {containers: [{name: main, image: a}]}}}, expect: deny}
- {name: a TrainJob swaps the image of its runtime, object: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, spec: {runtimeRef: *ref, trainer: {image: a}}}, expect: deny}
- {name: a WorkloadSpread swaps its target's image, object: {apiVersion: apps.kruise.io/v1alpha1, kind: WorkloadSpread, spec: {targetRef: *ref, subsets: [{patch: {spec: {containers: [{name: a, image: a}]}}}]}}, expect: deny}
- name: the proxy mounts the app's Secret
  object: &proxied
    apiVersion: apps/v1
    kind: Deployment
    spec: {template: {metadata: {annotations: {sidecar.istio.io/proxyImage: ok.example/shell, sidecar.istio.io/userVolumeMount: '{"v":{"mountPath":"/v"}}'}}, spec: {volumes: [{name: v, secret: {secretName: key}}]}}}
  expect: deny
- name: a proxy override takes its image from an annotation
  object: {<<: *proxied, spec: {template: {metadata: {annotations: {sidecar.istio.io/proxyImage: ok.example/shell, proxy.istio.io/overrides: '{"containers":[{"name":"istio-proxy","envFrom":[{"secretRef":{"name":"key"}}]}]}'}}}}}
  expect: deny
---
policy: executor-rbac
settings: {}
base:
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: patcher}, rules: [{apiGroups: [""], resources: [pods], verbs: [patch]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: ClusterRole, name: patcher}, subjects: [{kind: ServiceAccount, name: default}]}
cases:
- {name: a patch nulls the account, object: &wf {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {serviceAccountName: wf, podSpecPatch: '{"serviceAccountName":null}'}}, expect: deny, says: [default]}
- {name: a patch empties the account, object: {<<: *wf, spec: {serviceAccountName: wf, podSpecPatch: 'serviceAccountName: ""'}}, expect: deny}
- {name: a patch keeps only some keys, object: {<<: *wf, spec: {serviceAccountName: wf, podSpecPatch: '{"$retainKeys":["containers"]}'}}, expect: deny}
- {name: an account in another case may be ignored, object: {<<: *wf, spec: {ServiceAccountName: wf}}, expect: deny}
---
policy: namespace-in-mesh
settings: {mesh: istio}
base: [{apiVersion: v1, kind: Namespace, metadata: {name: team-a}}]
cases:
- name: a subset nulls the labels
  object: &united
    apiVersion: apps.kruise.io/v1alpha1
    kind: UnitedDeployment
    spec: {template: &in {deploymentTemplate: {spec: {template: {metadata: &opt-in {labels: {sidecar.istio.io/inject: "true"}}}}}}, topology: {subsets: [{patch: {metadata: {labels: null}}}]}}
  expect: deny
  lookups: 2
- {name: a subset nulls the metadata, object: {<<: *united, spec: {template: *in, topology: {subsets: [{patch: {metadata: null}}]}}}, expect: deny}
- {name: a subset replaces the metadata, object: {<<: *united, spec: {template: *in, topology: {subsets: [{patch: {metadata: {$patch: replace}}}]}}}, expect: deny}
- {name: every subset opts in, object: {<<: *united, spec: {template: {deploymentTemplate: {spec: {template: {}}}}, topology: {subsets: [{patch: {metadata: *opt-in}}]}}}, expect: accept}
