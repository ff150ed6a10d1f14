policy: command-allowlist
settings:
  allow:
  - {images: ["ghcr.io/llm-d/**"], command: [python3, -m, vllm.entrypoints.openai.api_server], args: ["**"]}
  - {images: ["ghcr.io/llm-d/**"], args: ["--*", "**"]}
  - {command: [/bin/healthcheck]}
  - {images: [ghcr.io/org/ci], command: [bash], script: true}
  denyArgs: ["--trust-remote-code*"]
  denyEnv: [LD_PRELOAD]
cases:
- {name: the image's own entrypoint, object: {image: nginx}, expect: accept}
- name: the listed launcher
  object: {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {serving: {image: "ghcr.io/llm-d/cuda:1", command: &vllm [python3, -m, vllm.entrypoints.openai.api_server], vllmArgs: [--max-model-len, "8192"]}}}
  expect: accept
- name: a shell in an LLMModel
  object: {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {serving: {command: [sh, -c, env]}}}
  expect: deny
  says: [spec.serving.command]
- {name: the listed launcher on another image, object: {pod: {containers: [{name: a, image: nginx, command: *vllm}]}}, expect: deny}
- {name: more words after a listed command, object: {pod: {containers: [{name: a, image: nginx, command: [/bin/healthcheck, x]}]}}, expect: deny}
- {name: args after a command listed without them, object: {pod: {containers: [{name: a, image: nginx, command: [/bin/healthcheck], args: [x]}]}}, expect: deny}
- {name: args alone replace CMD, object: {pod: {containers: [{name: a, image: "ghcr.io/llm-d/cuda:1", args: [sh, -c, env]}]}}, expect: deny, says: [args]}
- name: listed args on the operator's default image
  object: {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {serving: {vllmArgs: [--max-model-len, "8192"]}}}
  expect: accept
- name: a denied flag in extraArgs
  object: {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {advanced: {vllm: {extraArgs: [--trust-remote-code]}}}}
  expect: deny
  says: [--trust-remote-code]
- {name: a listed probe, object: {pod: {containers: [{name: a, image: nginx, livenessProbe: {exec: {command: [/bin/healthcheck]}}}]}}, expect: accept}
- {name: a lifecycle hook, object: {pod: {containers: [{name: a, image: nginx, lifecycle: {postStart: {exec: {command: [sh, -c, env]}}}}]}}, expect: deny, says: [postStart]}
- {name: a denied env name, object: {pod: {containers: [{name: a, image: nginx, env: [{name: LD_PRELOAD, value: /m/x.so}]}]}}, expect: deny, says: [LD_PRELOAD], never: [/m/x.so]}
- name: a script where scripts are listed
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{name: m, script: {image: ghcr.io/org/ci, command: [bash], source: make}}]}}
  expect: accept
- name: a Tekton script where none is listed
  object: {apiVersion: tekton.dev/v1, kind: Task, spec: {steps: [{name: s, image: nginx, script: env}]}}
  expect: deny
- name: an old command under a new image
  old: {pod: {containers: [{name: a, image: "nginx:1", command: [sh]}]}}
  object: {pod: {containers: [{name: a, image: "redis:1", command: [sh]}]}}
  expect: deny
- name: a denied flag passed through env
  object: {pod: {containers: [{name: a, image: ghcr.io/llm-d/cuda, command: *vllm, args: ["$(X)"], env: [{name: X, value: --trust-remote-code}]}]}}
  expect: deny
---
policy: command-allowlist
settings:
  allow:
  - {images: [nginx], command: [serve, "--port=*"]}
  - {images: [nginx], command: [run], args: ["**"]}
cases:
- {name: a word from literal env, object: {pod: {containers: [{image: nginx, command: [$(P), --port=1], env: [{name: S, value: serve}, {name: P, value: $(S)}]}]}}, expect: accept}
- {name: an env value is never shown, object: {pod: {containers: [{image: nginx, command: [$(P)], env: [{name: P, value: hunter2}]}]}}, expect: deny, never: [hunter2]}
- {name: an escaped reference stays text, object: {pod: {containers: [{image: nginx, command: [$$(P), --port=1], env: [{name: P, value: serve}]}]}}, expect: deny}
- name: an unknown word matches only a double star
  object: {pod: {containers: [{image: nginx, command: [serve, --port=$(P)], env: &fetched [{name: P, valueFrom: {configMapKeyRef: {name: c, key: k}}}]}]}}
  expect: deny
- {name: an unknown word under a double star, object: &open {pod: {containers: [{image: nginx, command: [run], args: [$(P)], env: *fetched}]}}, expect: accept}
- {name: an unknown word while denyArgs is set, settings: &strict {allow: [{command: [run], args: ["**"]}], denyArgs: [--bad]}, object: *open, expect: deny, says: [unresolved]}
- {name: a word that envFrom may set, settings: *strict, object: {pod: {containers: [{command: [run], args: [$(P)], envFrom: [{configMapRef: {name: c}}]}]}}, expect: deny, says: [unresolved]}
- {name: a shell's own substitution, settings: *strict, object: {pod: {containers: [{command: [run], args: ["echo $(date)"]}]}}, expect: accept}
- name: new env under an old bad command
  old: {pod: {containers: [{image: nginx, command: [sh, -c, $(P)], env: [{name: P, value: a}]}]}}
  object: {pod: {containers: [{image: nginx, command: [sh, -c, $(P)], env: [{name: P, value: b}]}]}}
  expect: deny
- name: a neighbour's image changes beside an old bad command
  old: {pod: {containers: [&bad {name: a, image: nginx, command: [sh]}, {name: b, image: "redis:1"}]}}
  object: {pod: {containers: [*bad, {name: b, image: "redis:2"}]}}
  expect: accept
  warns: true
- name: Argo's wrapper is looked through
  object: {pod: {containers: [{image: nginx, command: &wrapped [/var/run/argo/argoexec, emissary, --loglevel, info, --log-format, text, --, run]}]}}
  expect: accept
- {name: what Argo's wrapper runs is judged, object: {pod: {containers: [{image: nginx, command: [/var/run/argo/argoexec, emissary, --, sh]}]}}, expect: deny}
- {name: a program that only ends like the wrapper, object: {pod: {containers: [{image: nginx, command: [/tmp/argoexec, emissary, --, run]}]}}, expect: deny}
- {name: the wrapper outside a Pod, object: {apiVersion: batch/v1, kind: Job, spec: {template: {spec: {containers: [{image: nginx, command: *wrapped}]}}}}, expect: deny}
- {name: a placeholder under a double star, object: &wf {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{container: {image: nginx, command: [run], args: ["{{inputs.a}}"]}}]}}, expect: accept}
- {name: a placeholder where a word is fixed, object: {<<: *wf, spec: {templates: [{container: {image: nginx, command: [serve, "{{inputs.a}}"]}}]}}, expect: deny, says: [unresolved]}
- {name: a patch runs under all images, object: {<<: *wf, spec: {podSpecPatch: "containers: [{command: [run]}]", templates: [{container: {image: nginx}}, {container: {image: redis}}]}}, expect: deny, says: [redis]}
- {name: a patch swaps the image under a listed command, object: {<<: *wf, spec: {podSpecPatch: "containers: [{image: redis}]", templates: [{container: {image: nginx, command: [run]}}]}}, expect: deny, says: [redis]}
- {name: a patch onto a referenced template, object: {<<: *wf, spec: {podSpecPatch: "containers: [{command: [run]}]", workflowTemplateRef: {name: t}}}, expect: deny, says: [unresolved]}
- {name: a step takes the step template's image, object: {apiVersion: tekton.dev/v1, kind: Task, spec: {stepTemplate: {image: redis}, steps: [{command: [run]}]}}, expect: deny, says: [redis]}
- {name: a probe in other people's pods, object: {apiVersion: apps.kruise.io/v1alpha1, kind: PodProbeMarker, spec: {probes: [{probe: {exec: {command: [run]}}}]}}, expect: deny}
- {name: a RayJob's entrypoint, object: &ray {apiVersion: ray.io/v1, kind: RayJob, spec: {entrypoint: python a.py}}, expect: deny, says: [spec.entrypoint]}
- {name: a RayJob's entrypoint where scripts are listed, settings: {allow: [{kinds: [RayJob], script: true}]}, object: *ray, expect: accept}
- {name: plain Ray start parameters, object: &cluster {apiVersion: ray.io/v1, kind: RayCluster, spec: {headGroupSpec: {rayStartParams: {num-cpus: "1"}}}}, expect: accept}
- {name: shell in a Ray start parameter, object: {<<: *cluster, spec: {headGroupSpec: {rayStartParams: {num-cpus: "1; env"}}}}, expect: deny}
- name: an LLMModel's args are vllmArgs and then extraArgs
  settings: {allow: [{args: [a, b]}]}
  object: {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {advanced: {vllm: {extraArgs: [b]}}, serving: {vllmArgs: [a]}}}
  expect: accept
- {name: a double star in the middle, settings: {allow: [{command: ["**", a]}]}, expect: invalid-settings}
- name: a rule's author writes it
  settings: &authors {allow: [{groups: [ops], command: [sh]}]}
  user: {username: o, groups: [ops]}
  object: &shell {apiVersion: apps/v1, kind: Deployment, spec: &shell-spec {template: {spec: {containers: [{command: [sh]}]}}}}
  expect: accept
- {name: someone else changes its spec, settings: *authors, old: *shell, object: {<<: *shell, spec: {<<: *shell-spec, paused: true}}, expect: deny}
- {name: someone else changes its labels, settings: *authors, old: *shell, object: {<<: *shell, metadata: {labels: {a: b}}}, expect: accept}
- {name: an audit ignores authors, settings: *authors, user: {}, object: *shell, expect: accept}
- name: an allowed command is shown with the shell's variables as they are
  settings: {allow: [{command: [sh, -c], args: ["echo ${name} ${namespace}"]}]}
  object: {pod: {containers: [{image: nginx, command: [sh, -c, id]}]}}
  expect: deny
  says: ["echo ${name} ${namespace}"]
