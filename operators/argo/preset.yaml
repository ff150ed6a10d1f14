{{- /* The manifests' name, and the Helm chart's. */}}
{{- $controllers := ternary (list .controller) (list "system:serviceaccount:argo:argo" "system:serviceaccount:argo:*workflow-controller") (not (empty .controller)) }}
{{- $executor := toJson .executorImages }}
submitted:
  kinds: [argoproj.io/Workflow, argoproj.io/CronWorkflow, argoproj.io/WorkflowTemplate]
  # A namespaced install has none.
  optionalKinds: [argoproj.io/ClusterWorkflowTemplate]
  # Two copies of a large Workflow pass policy-server's 2 MiB limit, so progress writes must not get there.
  # Anyone else's writes to status do, since the controller trusts what is there.
  matchConditions:
    - name: not-a-progress-write
      expression: >-
        request.operation != 'UPDATE' || request.kind.kind != 'Workflow' || object.spec != oldObject.spec ||
        (!request.userInfo.username.matches({{ include "deputy.regex" $controllers | toJson }}) &&
        object.?status != oldObject.?status)
  settings:
    exempt:
      controllers: {{ toJson $controllers }}
    # The Pod tier sees what the placeholders become.
    unresolved: warn
    imageAllowlist: {allow: {{ $executor }}}
    commandAllowlist: {allow: []}
    secretScope:
      # The controller copies the repository into each Workflow's status, where audits find it.
      allow: [{{ with .artifactSecrets }}{kinds: [argoproj.io/Workflow], users: {{ toJson $controllers }}, secrets: {{ toJson . }}}{{ end }}]
    executorRbac: {}
onceListed: [serviceAccounts]
pods:
  pods:
    objectSelector:
      matchExpressions: [{key: workflows.argoproj.io/workflow, operator: Exists}]
making:
  writers: {{ toJson $controllers }}
  via: {kinds: [argoproj.io/Workflow], users: {{ toJson $controllers }}}
  scriptArg: /argo/staging/script
  leftToFirstTier: [{{ if .ownEntrypoints }}commands{{ end }}]
  # The wait container gets each mount of the main one.
  otherImages: {secrets: {{ $executor }}, serviceAccounts: {{ $executor }}}
  adds:
    commands:
      {{- range list "init" "wait" "supervisor" "resource" "data" }}
      - {images: {{ $executor }}, command: [argoexec, {{ . }}, "**"], args: ["**"]}
      {{- end }}
      - {images: {{ $executor }}, command: [argoexec], args: [agent, "**"]}
      - {images: {{ $executor }}, args: [artifact, delete, "**"]}
      {{- if .ownEntrypoints }}
      - {users: {{ toJson $controllers }}, command: ["**"], args: ["**"]}
      {{- end }}
    secrets:
      - images: {{ $executor }}
        secrets: {{ concat (list "*.service-account-token" "argo-workflows-agent-ca-certificates") .artifactSecrets | toJson }}
