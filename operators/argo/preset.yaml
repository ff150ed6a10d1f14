variables:
  # The manifests' name, and the Helm chart's.
  controllers:
    from: controller
    orElse: ["system:serviceaccount:argo:argo", "system:serviceaccount:argo:*workflow-controller"]
tiers:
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
          (!request.userInfo.username.matches($(controllers)) &&
          object.?status != oldObject.?status)
    settings:
      exempt:
        controllers: [$(controllers)]
      # The Pod tier sees what the placeholders become.
      unresolved: warn
      imageAllowlist: {allow: [$(executorImages)]}
      commandAllowlist: {allow: []}
      secretScope:
        # The controller copies the repository into each Workflow's status, where audits find it.
        allow: [{kinds: [argoproj.io/Workflow], users: [$(controllers)], secrets: [$(artifactSecrets)]}]
      executorRbac: {}
  pods:
    objectSelector:
      matchExpressions: [{key: workflows.argoproj.io/workflow, operator: Exists}]
onceListed: [serviceAccounts]
making:
  writers: [$(controllers)]
  via: {kinds: [argoproj.io/Workflow], users: [$(controllers)]}
  scriptArg: /argo/staging/script
  # The wait container gets each mount of the main one.
  otherImages: {secrets: [$(executorImages)], serviceAccounts: [$(executorImages)]}
  adds:
    commands:
      - {images: [$(executorImages)], command: [argoexec, init, "**"], args: ["**"]}
      - {images: [$(executorImages)], command: [argoexec, wait, "**"], args: ["**"]}
      - {images: [$(executorImages)], command: [argoexec, supervisor, "**"], args: ["**"]}
      - {images: [$(executorImages)], command: [argoexec, resource, "**"], args: ["**"]}
      - {images: [$(executorImages)], command: [argoexec, data, "**"], args: ["**"]}
      - {images: [$(executorImages)], command: [argoexec], args: [agent, "**"]}
      - {images: [$(executorImages)], args: [artifact, delete, "**"]}
    secrets:
      - images: [$(executorImages)]
        secrets: ["*.service-account-token", argo-workflows-agent-ca-certificates, $(artifactSecrets)]
  leftToFirstTier:
    when: $(ownEntrypoints)
    adds:
      commands: [{users: [$(controllers)], command: ["**"], args: ["**"]}]
