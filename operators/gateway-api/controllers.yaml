# A proxy uses a certificate without showing its key, and checks the ReferenceGrant for one elsewhere.
- kinds: ["gateway.networking.k8s.io/*", "gateway.networking.x-k8s.io/*"]
  showsNoSecret: ["*"]
