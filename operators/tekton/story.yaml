deployments:
- {namespace: tekton-pipelines, name: tekton-pipelines-controller, program: tekton-controller}
- {namespace: tekton-pipelines, name: tekton-pipelines-webhook, program: tekton-webhook}
installs: [tekton]
values:
  presets: {tekton: {enabled: true}}
  allow:
    images: ["registry.example.com/*"]
    commands: [{command: [make, "**"], args: ["**"]}, {images: [registry.example.com/tool], script: true}]
    secrets: [{secrets: [git]}]
    serviceAccounts: [{serviceAccounts: [builder]}]
before:
- {apiVersion: v1, kind: Secret, type: kubernetes.io/basic-auth, metadata: {name: git, annotations: {tekton.dev/git-0: "https://git.example.com"}}, stringData: {username: a}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: builder}, secrets: [{name: git}]}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: admin}}
harms:
- object:
    apiVersion: tekton.dev/v1
    kind: TaskRun
    metadata: {name: harm}
    spec:
      serviceAccountName: admin
      taskSpec: {steps: [{name: main, image: docker.io/someone/tool, command: [env], envFrom: [{secretRef: {name: billing}}]}]}
  shows: [pods, "serviceAccountName: admin", "image: docker.io/someone/tool", "name: billing"]
  denied: docker.io/someone/tool
life:
- apply:
  - apiVersion: tekton.dev/v1beta1
    kind: StepAction
    metadata: {name: lint}
    spec: {image: &tool registry.example.com/tool:1, command: [make, lint]}
  - apiVersion: tekton.dev/v1
    kind: Task
    metadata: {name: build}
    spec:
      workspaces: [{name: source}]
      steps:
      - {name: make, image: *tool, command: [make], args: [all], workingDir: source}
      - {name: script, image: *tool, script: date}
      - {name: lint, ref: {name: lint}}
      sidecars: [{name: cache, image: *tool, command: [make, serve]}, {name: watch, image: *tool, script: date}]
  - apiVersion: tekton.dev/v1
    kind: Pipeline
    metadata: {name: build}
    spec:
      workspaces: [{name: source}]
      tasks: [{name: build, taskRef: {name: build}, workspaces: [{name: source}]}]
      finally: [{name: tidy, taskSpec: {steps: [{name: tidy, image: *tool, command: [make, tidy]}]}}]
  - apiVersion: tekton.dev/v1
    kind: PipelineRun
    metadata: {name: build}
    spec:
      status: PipelineRunPending
      pipelineRef: {name: build}
      taskRunTemplate: {serviceAccountName: builder}
      workspaces: [{name: source, volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}]
- run: |
    kubectl patch pipelinerun build --type=merge -p '{"spec": {"status": null}}'
  until: kubectl wait --timeout=5s --for=condition=Succeeded pipelinerun/build
- apply:
  - apiVersion: tekton.dev/v1beta1
    kind: TaskRun
    metadata: {name: cancelled}
    spec: {taskRef: {name: build}, workspaces: [{name: source, emptyDir: {}}]}
  run: |
    kubectl patch taskrun cancelled --type=merge -p '{"spec": {"status": "TaskRunCancelled"}}'
  until: kubectl wait --timeout=5s --for=condition=Succeeded=false taskrun/cancelled
