registry: ghcr.io/acme/deputy
contact: platform@example.com
allow:
  images:
    - registry.example.com/${namespace}/**
    - {images: [docker.io/vendor/tool], namespaces: ["lab-*"]}
  secrets:
    - {secrets: ["*"], ifRequesterMay: get}
  serviceAccounts:
    - {serviceAccounts: ["*"], ifRequesterMay: impersonate}
waivers:
  - {images: ["docker.io/vendor/tool:2"], namespaces: [ci], until: 2999-01-31, reason: until the mirror is up}
presets:
  argo: {enabled: true}
