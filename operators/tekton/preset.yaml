variables:
  # The controller stops a sidecar by giving it an image that does nothing.
  nopImages: {from: helperImages, containing: nop}
tiers:
  submitted:
    kinds: [tekton.dev/Task, tekton.dev/TaskRun, tekton.dev/Pipeline, tekton.dev/PipelineRun]
    optionalKinds: [tekton.dev/StepAction]
    settings:
      exempt:
        controllers: [$(controllers)]
      # The Pod tier sees what the placeholders become, and what resolvers fetch.
      unresolved: warn
      imageAllowlist: {allow: [$(helperImages)]}
      commandAllowlist: {allow: []}
      secretScope: {allow: []}
      saInjectionWhitelist: {allow: []}
  pods:
    objectSelector:
      matchExpressions: [{key: tekton.dev/taskRun, operator: Exists}]
    settings:
      commandAllowlist: {tektonControllers: [$(controllers)]}
making:
  writers: [$(controllers)]
  via: {kinds: [tekton.dev/TaskRun, tekton.dev/PipelineRun], users: [$(controllers)]}
  pinsDigests: true
  otherImages: {commands: [$(nopImages)], secrets: [$(nopImages)], serviceAccounts: [$(helperImages)]}
  adds:
    commands:
      - {images: [$(helperImages)], command: [/ko-app/sidecarlogresults, "**"]}
  leftToFirstTier:
    when: $(accountSecrets)
    adds:
      secrets: [{users: [$(controllers)], secrets: ["*"]}]
