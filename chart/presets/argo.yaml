submitted:
  kinds: [argoproj.io/Workflow, argoproj.io/CronWorkflow, argoproj.io/WorkflowTemplate, argoproj.io/ClusterWorkflowTemplate]
  # Two copies of a large Workflow pass policy-server's 2 MiB limit, so progress writes must not get there.
  # Anyone else's writes to status do, since the controller trusts what is there.
  matchConditions:
    - name: not-a-progress-write
      expression: >-
        request.operation != 'UPDATE' || request.kind.kind != 'Workflow' || object.spec != oldObject.spec ||
        (request.userInfo.username != {{ .controller | toJson }} &&
        object.?status != oldObject.?status)
  settings:
    exempt:
      controllers: [{{ .controller | toJson }}]
    # The Pod tier sees what the placeholders become.
    unresolved: warn
    imageAllowlist:
      allow: [quay.io/argoproj/argoexec]
    commandAllowlist: {allow: []}
    secretScope: {allow: []}
    executorRbac: {}
pods:
  objectSelector:
    matchExpressions: [{key: workflows.argoproj.io/workflow, operator: Exists}]
  settings:
    commandAllowlist:
      allow:
        {{- range list "init" "wait" "supervisor" "resource" "data" }}
        - {images: [quay.io/argoproj/argoexec], command: [argoexec, {{ . }}, "**"]}
        {{- end }}
        - {images: [quay.io/argoproj/argoexec], command: [argoexec], args: [agent, "**"]}
        - {images: [quay.io/argoproj/argoexec], args: [artifact, delete, "**"]}
        {{- /* The controller passes a script as a last argument. */}}
        {{- range .allow.commands }}
        {{- $args := default list .args }}
        {{- if and .script (not (has "**" $args)) }}
        - {{ set (omit . "script" "kinds" "names" "users" "groups") "args" (append $args "/argo/staging/script") | toJson }}
        {{- end }}
        {{- end }}
    secretScope:
      allow:
        - {images: [quay.io/argoproj/argoexec], secrets: ["*.service-account-token"]}
