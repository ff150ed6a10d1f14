{{- /* Written by `make generate`, from operators/tekton/preset.yaml. */}}
{{- $controllers := toJson .controllers }}
submitted:
  kinds: [tekton.dev/Task, tekton.dev/TaskRun, tekton.dev/Pipeline, tekton.dev/PipelineRun]
  optionalKinds: [tekton.dev/StepAction]
  settings:
    exempt:
      controllers: {{ $controllers }}
    # The Pod tier sees what the placeholders become, and what resolvers fetch.
    unresolved: warn
    imageAllowlist: {allow: {{ toJson .helperImages }}}
    commandAllowlist: {allow: []}
    secretScope: {allow: []}
    saInjectionWhitelist: {allow: []}
pods:
  pods:
    objectSelector:
      matchExpressions: [{key: tekton.dev/taskRun, operator: Exists}]
podSettings:
  commandAllowlist:
    tektonControllers: {{ $controllers }}
making:
  writers: {{ $controllers }}
  via: {kinds: [tekton.dev/TaskRun, tekton.dev/PipelineRun], users: {{ $controllers }}}
  pinsDigests: true
  leftToFirstTier: [{{ if .accountSecrets }}secrets{{ end }}]
  # The controller stops a sidecar by giving it an image that does nothing.
  {{- $nop := list }}
  {{- range .helperImages }}{{ if contains "nop" . }}{{ $nop = append $nop . }}{{ end }}{{ end }}
  otherImages: {commands: {{ toJson $nop }}, secrets: {{ toJson $nop }}, serviceAccounts: {{ toJson .helperImages }}}
  adds:
    commands:
      - {images: {{ toJson .helperImages }}, command: [/ko-app/sidecarlogresults, "**"]}
    {{- if .accountSecrets }}
    secrets:
      - {users: {{ $controllers }}, secrets: ["*"]}
    {{- end }}
