# Where `make push` put the modules, such as ghcr.io/acme/deputy. Required.
registry: ""
# The modules' tag. Empty means this chart's version.
tag: ""
policyServer: default

# warn accepts, and reports each violation. Read the findings, then set deny.
action: warn
failurePolicy: Fail
excludeNamespaces: [kube-system]

# Added to every policy's own: users, groups, namespaces, controllers, permission.
exempt: {}

# Your own rules. Every preset takes them, in both tiers.
allow:
  images: []
  commands: []
  secrets: []
  serviceAccounts: []

# The settings of namespace-in-mesh, such as {mesh: istio}. The kserve preset needs them, and every Pod tier then
# allows that mesh's proxy.
mesh: {}

# Each preset also takes:
#   namespaces: []     judge only these
#   action: deny       in place of the one above
#   allow: {}          more rules, for this preset alone
#   settings: {}       merged over both tiers' settings
#   podSettings: {}    merged over the Pod tier's
presets:
  nebari:
    enabled: false
  argo:
    enabled: false
    controller: system:serviceaccount:argo:argo
  kserve:
    enabled: false
    controllers:
      - system:serviceaccount:kserve:*
      - system:serviceaccount:knative-serving:*
  kargo:
    enabled: false
    # Where Kargo is installed.
    namespace: kargo
  kruise:
    enabled: false
    controller: system:serviceaccount:kruise-system:kruise-manager

# Policies of your own, on the combined module:
#   apps:
#     kinds: [core/Pod, apps/Deployment]
#     namespaces: [shop]
#     settings:
#       imageAllowlist: {allow: ["registry.example.com/**"]}
policies: {}

rbac:
  create: true
  # Kubewarden's namespace and ServiceAccounts. An empty auditScanner gets no rights.
  namespace: kubewarden
  policyServer: policy-server
  auditScanner: audit-scanner
