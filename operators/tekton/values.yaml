controllers: [system:serviceaccount:tekton-pipelines:tekton-pipelines-controller]
# The images in the controller's flags.
helperImages:
  - ghcr.io/tektoncd/pipeline/entrypoint-*
  - ghcr.io/tektoncd/pipeline/nop-*
  - ghcr.io/tektoncd/pipeline/sidecarlogresults-*
  - ghcr.io/tektoncd/pipeline/workingdirinit-*
  - cgr.dev/chainguard/busybox
# True lets steps have the Secrets that their ServiceAccount lists, without a rule. The Pod tier then leaves Secrets
# to the first, which denies a placeholder or a remote resolver that could hide one.
accountSecrets: false
