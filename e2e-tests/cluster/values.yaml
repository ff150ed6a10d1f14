# Every preset, enforcing, with the rules that a platform team would add for the stories in examples/.
action: deny
exempt:
  permission: {verb: override, group: deputy.example.com, resource: exemptions}
allow:
  images: ["registry.example.com/**"]
mesh: {mesh: maistra}
presets:
  nebari:
    enabled: true
    allow:
      secrets:
        - secrets: [hf-token]
          images: [ghcr.io/nebari-dev/llm-serving-pack/model-downloader]
        - secrets: ["${name}-keys"]
  argo:
    enabled: true
    allow:
      commands:
        - {images: [registry.example.com/ci/builder], command: [make, "**"]}
        - {images: [registry.example.com/ci/builder], command: [bash], script: true}
  kserve: {enabled: true}
  kargo: {enabled: true}
  kruise:
    enabled: true
    allow:
      serviceAccounts:
        - {kinds: [SidecarSet], names: [log-agent], namespaces: ["team-*"], serviceAccounts: [log-reader], secrets: [log-reader-token]}
        - {kinds: [Pod], users: ["system:serviceaccount:kube-system:replicaset-controller"], serviceAccounts: [log-reader]}
policies:
  apps:
    kinds: [core/Pod, apps/Deployment]
    namespaces: [apps]
    settings:
      imageAllowlist: {allow: ["registry.example.com/**"]}
  trial:
    kinds: [core/Pod]
    namespaces: [trial]
    settings:
      action: warn
      imageAllowlist: {allow: ["registry.example.com/**"]}
  ambient:
    kinds: [core/Pod]
    namespaces: [apps]
    objectSelector: {matchExpressions: [{key: istio.io/dataplane-mode, operator: Exists}]}
    settings:
      namespaceInMesh: {mesh: istio-ambient}
  taught:
    kinds: ["example.com/*"]
    settings:
      imageAllowlist: {allow: ["registry.example.com/**"]}
  tenants:
    kinds: [core/Pod]
    namespaces: [tenant]
    settings:
      imageAllowlist: {allow: ["registry.example.com/${namespace}/**"]}
      secretScope: {allow: [{secrets: ["*"], ifRequesterMay: get}]}
contact: platform@example.com
waivers:
  - {images: [docker.io/vendor/tool], namespaces: [tenant], until: 2999-01-31, reason: until the mirror is up}
