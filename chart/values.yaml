# Where the modules are, such as ghcr.io/acme/deputy. A release's chart has its own. Required.
registry: ""
# The modules' tag. Empty means this chart's version.
tag: ""
policyServer: default
# The PolicyServers that shards are spread over. Empty means policyServer.
policyServers: []

# True turns every policy back to warning, whatever else says deny.
warnOnly: false

# A preset or a policy of your own can set each of the next seven for itself.
# warn accepts, and reports each violation. Read the findings, then set deny.
action: warn
# While action is warn, deny in these namespaces all the same.
enforceNamespaces: []
# monitor accepts, and shows failures in the scanner's reports. Kubewarden can't take a policy back to it from protect.
mode: protect
# What happens to a request when policy-server is away. A policy that only warns always has Ignore.
failurePolicy: Fail
# From 2 to 30. Kubewarden denies a request whose evaluation takes longer.
timeoutEvalSeconds: 10
backgroundAudit: true
# Judge only the namespaces with these labels.
namespaceSelector: {}

# Names, not patterns. RBAC objects in kube-system are judged by controller-secret-access all the same.
excludeNamespaces: [kube-system]

# Added to every policy's own: users, groups, namespaces, controllers, permission.
exempt: {}

# Whom tenants should ask. It ends each denial.
contact: ""

# Exceptions for every policy, in both tiers:
#   - {images: ["docker.io/vendor/tool:2"], namespaces: [ci], until: 2027-01-31, reason: until the mirror is up}
waivers: []

# Your own rules. The policy `learned` and every preset but kargo take those of their concerns.
allow:
  images: []
  commands: []
  secrets: []
  serviceAccounts: []
  # A preset that lacks one of these policies turns it on once its list has a rule.
  references: []
  addresses: []
  files: []
  identities: []

# The settings of namespace-in-mesh, such as {mesh: istio}. The kserve preset enforces them, and every Pod tier then
# allows that mesh's proxy.
mesh: {}

# What `deputy teach` prints. A policy's kinds and a preset's addKinds can name these, or take them by a pattern such as
# "*" or "monitoring.coreos.com/*".
customResources: []

# Each preset also takes:
#   namespaces: []     judge only these
#   addKinds: []       more kinds for the first tier, as group/Kind
#   dropKinds: []      kinds to leave out; core/Pod leaves out the Pod tier
#   shards: 1          spread the tenants' rules over this many policies; a policy of your own takes it too
#   allow: {}          more rules, for this preset alone
#   settings: {}       merged over both tiers' settings
#   podSettings: {}    merged over the Pod tier's
#   submittedSettings: {}   merged over the first tier's, after the chart has made the tiers agree
presets:
  # Written by `make generate`, from operators/*/values.yaml.
  argo:
    enabled: false
    # The controller's user. Empty means that of Argo's manifests or its Helm chart, in the namespace argo.
    controller: ""
    executorImages: [quay.io/argoproj/argoexec]
    # The Secrets of your artifact repository, which only the executor gets. This is the quick start's.
    artifactSecrets: [my-minio-cred]
    # True lets a step run its image's own entrypoint without a rule. The Pod tier then leaves commands to the first,
    # which denies a placeholder that could hide one.
    ownEntrypoints: false
  argo-cd:
    enabled: false
    # Those of its programs that make the default project.
    servers:
      - system:serviceaccount:argocd:argocd-server
      - system:serviceaccount:argocd:argocd-application-controller
  cert-manager:
    enabled: false
    # The controller's user. Empty means that of cert-manager's manifests and its Helm chart.
    controller: ""
  crossplane:
    enabled: false
    controller: system:serviceaccount:crossplane-system:crossplane
    # The packages that may be installed, besides allow.images.
    packages: ["xpkg.crossplane.io/crossplane-contrib/*"]
  external-secrets:
    enabled: false
    controller: system:serviceaccount:external-secrets:external-secrets
  flux:
    enabled: false
    # Where it is installed. What is in that namespace is the platform team's, and is left alone.
    namespace: flux-system
  gateway-api:
    enabled: false
    # It has no values of its own.
  ingress-nginx:
    enabled: false
    # It has no values of its own.
  kargo:
    enabled: false
    # Where Kargo is installed.
    namespace: kargo
  keda:
    enabled: false
    # Where it is installed. What is in that namespace is the platform team's, and is left alone.
    namespace: keda
  kruise:
    enabled: false
    controller: system:serviceaccount:kruise-system:kruise-manager
  kserve:
    enabled: false
    # Where KServe is installed. The first tier leaves it alone.
    namespace: kserve
    controllers:
      - system:serviceaccount:kserve:*
      - system:serviceaccount:knative-serving:*
  nebari:
    enabled: false
    # The operator's defaults.
    servingImages: [ghcr.io/llm-d/llm-d-cuda]
    downloaderImages: [ghcr.io/nebari-dev/llm-serving-pack/model-downloader]
  prometheus:
    enabled: false
    # Where it is installed. What is in that namespace is the platform team's, and is left alone.
    namespace: monitoring
  tekton:
    enabled: false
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
  velero:
    enabled: false
    controller: "system:serviceaccount:velero:velero*"

# Policies of your own, on the combined module:
#   apps:
#     kinds: [core/Pod, apps/Deployment]
#     namespaces: [shop]
#     settings:
#       imageAllowlist: {allow: ["registry.example.com/**"]}
policies: {}

# Under names of your choice, more `presets`, `policies` and `customResources`, whose lists add to those above. Helm
# itself would replace a list. `deputy learn` writes these.
additions: {}

audit:
  # When a CronJob runs `deputy audit`, such as "0 3 * * *". Empty means never.
  schedule: ""
  # As for Kubewarden's scanner: openreports or policyreport.
  reportKind: openreports
  # Empty means deputy-cli, beside the modules.
  image: ""
  imagePullSecrets: []
  # API groups that it may list, besides the operators' that the cluster has when Helm runs.
  groups: []
  # The entries of `deputy audit --accept`.
  accept: []
  resources: {requests: {cpu: 100m, memory: 256Mi}}

rbac:
  create: true
  # Kubewarden's namespace and ServiceAccounts. An empty auditScanner gets no rights.
  namespace: kubewarden
  # Helm reads this from the PolicyServer. Where it has no cluster, as in `helm template`, it takes policy-server.
  # policyServer: policy-server
  auditScanner: audit-scanner
