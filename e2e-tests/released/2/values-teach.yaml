customResources:
  - {group: example.com, kind: Trainer, version: v1, plural: trainers, scope: Namespaced, images: [spec.image]}
policies:
  operators:
    kinds: ["example.com/*"]
    settings:
      imageAllowlist: {allow: ["registry.example.com/**"]}
