tiers:
  submitted:
    kinds: [networking.k8s.io/Ingress, core/Service]
    settings:
      commandAllowlist: {allow: []}
      addressAllowlist: {allow: []}
      # Any Secret of its own namespace, and none of another.
      secretScope: {allow: [{secrets: ["*"]}]}
      referenceScope:
        # Which ClusterIssuer an annotation names is the cert-manager preset's concern.
        allow: [{shared: ["ClusterIssuer/*"]}]
