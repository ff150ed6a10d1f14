tag: v0.1.0
policyServer: guard
action: deny
failurePolicy: Ignore
excludeNamespaces: [kube-system, infra]
exempt: {users: [root], groups: [admins], namespaces: [lab], controllers: [flux], permission: {verb: override, resource: exemptions}}
allow:
  images: ["registry.example.com/**"]
  commands: [{command: [make], args: ["**"], kinds: [Workflow], groups: [ci]}, {command: [bash], script: true}]
  secrets: [{secrets: ["${name}-*"], images: ["registry.example.com/**"], users: [dev]}]
  serviceAccounts: [{serviceAccounts: [runner], namespaces: ["team-*"]}]
mesh: {mesh: maistra, require: membership, proxyImages: ["quay.io/maistra/**"]}
presets:
  nebari: {enabled: true, namespaces: [models], action: warn, allow: {images: [nginx]}}
  argo: {enabled: true, controller: "system:serviceaccount:ci:argo", settings: {executorRbac: {requireSeparateExecutor: true}}}
  kserve: {enabled: true, controllers: ["system:serviceaccount:serving:*"], podSettings: {unresolved: warn}}
  kargo: {enabled: true, namespace: delivery}
  kruise: {enabled: true, controller: "system:serviceaccount:kruise:manager", settings: {commandAllowlist: null}}
policies:
  apps:
    kinds: [core/Pod, apps/Deployment]
    namespaces: [shop]
    objectSelector: {matchLabels: {guarded: "true"}}
    matchConditions: [{name: always, expression: "true"}]
    settings: {imageAllowlist: {allow: [nginx]}, action: warn}
rbac: {create: true, namespace: policy, policyServer: server, auditScanner: ""}
