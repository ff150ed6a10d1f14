# Flags and env names that are listed.
policy: command-allowlist
settings: {allow: [{command: [python3, -m, server], args: ["**"]}], allowFlags: [--port, "--max-*"], allowEnv: [PORT, "LOG_*"]}
cases:
- name: listed flags, a rule's own, and values
  object: {pod: {containers: [&server {image: a, command: [python3, -m, server], args: [--port=$(PORT), --max-len, "-1", "-", x], env: [{name: PORT, valueFrom: {configMapKeyRef: {name: a}}}]}]}}
  expect: accept
- {name: an unlisted flag, object: {pod: {containers: [{<<: *server, args: [--plugin=x]}]}}, expect: deny, says: [allowFlags]}
- {name: another spelling of a listed flag, object: {pod: {containers: [{<<: *server, args: [--max_len]}]}}, expect: deny}
- name: a flag from env is not shown
  object: {pod: {containers: [{<<: *server, args: [$(LOG_A)], env: [{name: LOG_A, value: --hunter2}]}]}}
  expect: deny
  never: [hunter2]
- {name: a word that could be any flag, object: {pod: {containers: [{<<: *server, args: [$(PORT)]}]}}, expect: deny, says: [unresolved]}
- {name: an unlisted env name, object: {pod: {containers: [{image: a, env: [{name: PATH, value: x}]}]}}, expect: deny, says: [allowEnv]}
- {name: envFrom could set any name, object: {pod: {containers: [{image: a, envFrom: [{configMapRef: {name: a}}]}]}}, expect: deny, says: [unresolved]}
---
policy: command-allowlist
settings: {allow: [{args: ["**"]}], denyArgs: ["--debug*", team-b.svc]}
cases:
- name: a word made of the Pod's namespace
  object: {pod: &proxy {containers: [{image: a, args: [$(NS).svc], env: [{name: NS, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]}]}}
  expect: accept
- {name: the namespace makes a denied word, object: {metadata: {namespace: team-b}, pod: *proxy}, expect: deny}
- name: an LLM service's args go through eval
  object: &llm {apiVersion: serving.kserve.io/v1alpha1, kind: LLMInferenceService, spec: {template: {containers: [{name: main, args: ["--a; id"]}]}}}
  expect: deny
  says: [script]
- name: so do its further args in env
  object: {<<: *llm, spec: {worker: {containers: [{name: main, env: [{name: VLLM_ADDITIONAL_ARGS, value: "`id`"}]}]}}}
  expect: deny
- name: plain further args
  object: {<<: *llm, spec: {template: {containers: [{name: main, env: [{name: VLLM_ADDITIONAL_ARGS, value: "--a '{\"b\":1}'\n"}]}]}}}
  expect: accept
- name: a Tekton pod template replaces a step's entrypoint
  object: {apiVersion: tekton.dev/v1, kind: TaskRun, spec: {podTemplate: {env: [{name: TEKTON_PLATFORM_COMMANDS, value: x}]}, taskSpec: {steps: [{image: a}]}}}
  expect: deny
  says: [script]
---
policy: command-allowlist
settings: {allow: [{command: [go, "**"], args: [./...]}, {command: [echo], args: ["**"]}], denyArgs: [-x], tektonControllers: [tekton]}
user: {username: tekton}
cases:
- name: a step's words match a rule wherever its args start
  object: &pod {pod: {containers: [&step {image: a, command: [/tekton/bin/entrypoint], args: [-entrypoint, go, --, test, -v, ./...]}]}}
  expect: accept
- {name: only the controller's wrapper is looked through, user: {username: dev}, object: *pod, expect: deny}
- {name: a step with other last words, object: {pod: {containers: [{<<: *step, args: [-entrypoint, go, --, test]}]}}, expect: deny}
- name: an earlier step's result could be a denied word
  object: {pod: {containers: [{<<: *step, args: [-entrypoint, echo, --, $(steps.a.results.b)]}]}}
  expect: deny
  says: [unresolved]
---
policy: sa-injection-whitelist
settings: {allow: []}
cases:
- name: the token of Argo's executor is an account
  object: {metadata: {labels: {workflows.argoproj.io/workflow: a}}, pod: &token {volumes: [{name: exec-sa-token, secret: {secretName: admin.service-account-token}}]}}
  expect: deny
  says: ['"admin"']
- {name: in another Pod it is a Secret, object: {pod: *token}, expect: accept}
---
policy: secret-scope
settings: {allow: [{secrets: [key], images: [tool]}], unresolved: warn}
cases:
- name: no Pod shows where an artifact's Secret goes
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {arguments: {artifacts: [{s3: {accessKeySecret: {name: "{{workflow.parameters.a}}"}}}]}}}
  expect: deny
