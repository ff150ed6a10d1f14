deployments:
- {namespace: argo, name: workflow-controller, program: workflow-controller}
installs: [argo]
values:
  presets: {argo: {enabled: true}}
  allow:
    images: ["registry.example.com/*"]
    commands: [{command: [make, "**"], args: ["**"]}, {command: [bash], script: true}]
    secrets: [{secrets: [key]}]
    serviceAccounts: [{serviceAccounts: [runner]}]
before:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: runner}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: admin}}
- {apiVersion: v1, kind: Secret, metadata: {name: key}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: runner}
  rules: [{apiGroups: [argoproj.io], resources: [workflowtaskresults], verbs: [create, patch]}]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: runner}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: runner}
  subjects: [{kind: ServiceAccount, name: runner, namespace: team}]
harms:
- object:
    apiVersion: argoproj.io/v1alpha1
    kind: Workflow
    metadata: {name: harm}
    spec:
      entrypoint: main
      serviceAccountName: admin
      templates: [{name: main, container: {image: docker.io/someone/tool, command: [sh, -c, env], envFrom: [{secretRef: {name: billing}}]}}]
  shows: [pods, "serviceAccountName: admin", "image: docker.io/someone/tool", "name: billing"]
  denied: docker.io/someone/tool
life:
- apply:
  - apiVersion: argoproj.io/v1alpha1
    kind: WorkflowTemplate
    metadata: {name: build}
    spec:
      entrypoint: main
      serviceAccountName: runner
      volumes: [{name: key, secret: {secretName: key}}]
      templates:
      - name: main
        dag:
          tasks:
          - {name: make, template: make}
          - {name: script, template: script, depends: make}
          - {name: set, template: set, depends: make}
          - {name: pause, template: pause, depends: script}
      - name: make
        retryStrategy: {limit: 1}
        initContainers: [{name: fetch, image: &tool registry.example.com/tool:1, command: [make, fetch]}]
        container: {image: *tool, command: [make], args: [all], volumeMounts: [{name: key, mountPath: /key}]}
      - {name: script, script: {image: *tool, command: [bash], source: date}}
      - {name: set, containerSet: {containers: [{name: main, image: *tool, command: [make, a]}, {name: b, image: *tool, command: [make, b]}]}}
      - {name: pause, suspend: {duration: "1"}}
  - apiVersion: argoproj.io/v1alpha1
    kind: Workflow
    metadata: {name: build}
    spec: {workflowTemplateRef: {name: build}, suspend: true, podGC: {strategy: OnWorkflowCompletion}}
  - apiVersion: argoproj.io/v1alpha1
    kind: CronWorkflow
    metadata: {name: often}
    spec:
      schedules: ["@every 10s"]
      workflowSpec:
        entrypoint: main
        serviceAccountName: runner
        onExit: main
        podSpecPatch: '{"containers": [{"name": "main", "resources": {"limits": {"cpu": "1"}}}]}'
        templates: [{name: main, container: {image: *tool, command: [make, tidy]}}]
  until: kubectl get workflows -l workflows.argoproj.io/cron-workflow=often -o name | grep often
- run: |
    kubectl patch cronworkflow often --type=merge -p '{"spec": {"suspend": true}}'
    kubectl patch workflow build --type=merge -p '{"spec": {"suspend": null}}'
  # No executor runs, so the test reports each step's end in its place.
  until: |
    kubectl get pods --field-selector=status.phase=Succeeded -o go-template='{{range .items}}---
    apiVersion: argoproj.io/v1alpha1
    kind: WorkflowTaskResult
    metadata:
      name: {{index .metadata.annotations "workflows.argoproj.io/node-id"}}
      labels:
        workflows.argoproj.io/workflow: {{index .metadata.labels "workflows.argoproj.io/workflow"}}
        workflows.argoproj.io/report-outputs-completed: "true"
    {{end}}' | kubectl apply -f -
    kubectl wait --timeout=1s --for=jsonpath=status.phase=Succeeded workflows --all
