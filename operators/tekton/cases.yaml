values:
  presets: {tekton: {enabled: true}}
  allow:
    images: ["registry.example.com/tool:1"]
    commands:
    - {images: [registry.example.com/tool], command: [make, test], args: ["V=*"]}
    - {images: [registry.example.com/tool], script: true}
users: {controller: "system:serviceaccount:tekton-pipelines:tekton-pipelines-controller"}
cases:
- name: a run
  object: &run {apiVersion: tekton.dev/v1, kind: TaskRun, spec: {taskSpec: {steps: [{image: &tool "registry.example.com/tool:1", command: [make, test], args: [V=1]}, {image: *tool, script: date}, {image: *tool}]}}}
- name: its Pod, with a sidecar that was stopped
  user: controller
  object: &pod
    metadata: &label {labels: {tekton.dev/taskRun: a}}
    pod:
      initContainers:
      - {name: prepare, image: ghcr.io/tektoncd/pipeline/entrypoint-1, command: [/ko-app/entrypoint, init, /ko-app/entrypoint, /tekton/bin/entrypoint]}
      - {name: place-scripts, image: cgr.dev/chainguard/busybox, command: [sh], args: [-c, scriptfile=x]}
      containers:
      - &step {name: step-a, image: *tool, command: [/tekton/bin/entrypoint], args: [-post_file, x, -entrypoint, make, --, test, V=1]}
      - {<<: *step, args: [-post_file, x, -entrypoint, /tekton/scripts/script-1-abcde, --]}
      - {<<: *step, image: "registry.example.com/tool@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", args: [-post_file, x, --]}
      - {name: sidecar-a, image: ghcr.io/tektoncd/pipeline/nop-1, command: [/tekton/scripts/sidecar-script-0-abcde]}
- {name: that Pod from anyone else, object: *pod, denied: /tekton/bin/entrypoint}
- {name: a parameter that became another word, user: controller, object: {metadata: *label, pod: {containers: [{<<: *step, args: [-entrypoint, make, --, deploy, V=1]}]}}, denied: make deploy}
- name: a step that acts like the helper
  user: controller
  object: {metadata: *label, pod: {containers: [{name: sidecar-a, image: cgr.dev/chainguard/busybox, command: [sh], args: [-c, scriptfile=x]}]}}
  denied: scriptfile
- {name: a placeholder could pick any digest, object: {<<: *run, spec: {taskSpec: {steps: [{image: $(params.a)}]}}}, denied: unresolved}
- {name: an unlisted account, object: {<<: *run, spec: {serviceAccountName: admin}}, denied: '"admin"'}
- name: a Secret that the account lists needs a rule
  user: controller
  object: {metadata: *label, pod: {volumes: [{name: v, secret: {secretName: git}}], containers: [{<<: *step, volumeMounts: [{name: v}]}]}}
  denied: '"git"'
---
values: {presets: {tekton: {enabled: true, accountSecrets: true}}}
cases:
- name: unless those are left to the account
  user: system:serviceaccount:tekton-pipelines:tekton-pipelines-controller
  object: {metadata: {labels: {tekton.dev/taskRun: a}}, pod: {volumes: [{name: v, secret: {secretName: git}}]}}
- name: no placeholder can pass for one
  object: {apiVersion: tekton.dev/v1, kind: TaskRun, spec: {taskSpec: {volumes: [{name: v, secret: {secretName: $(params.a)}}]}}}
  denied: unresolved
