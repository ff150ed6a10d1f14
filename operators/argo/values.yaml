# The controller's user. Empty means that of Argo's manifests or its Helm chart, in the namespace argo.
controller: ""
executorImages: [quay.io/argoproj/argoexec]
# The Secrets of your artifact repository, which only the executor gets. This is the quick start's.
artifactSecrets: [my-minio-cred]
# True lets a step run its image's own entrypoint without a rule. The Pod tier then leaves commands to the first,
# which denies a placeholder that could hide one.
ownEntrypoints: false
