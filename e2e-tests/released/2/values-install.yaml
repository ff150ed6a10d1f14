registry: ghcr.io/acme/deputy
allow:
  images: ["registry.example.com/**"]
presets:
  argo:
    enabled: true
    namespaces: [ci]
    allow:
      commands:
        - {images: [registry.example.com/ci/builder], command: [make, "**"]}
policies:
  apps:
    kinds: [core/Pod, apps/Deployment]
    namespaces: [shop]
    settings:
      imageAllowlist: {allow: ["registry.example.com/**"]}
