tiers:
  submitted:
    kinds:
      - pkg.crossplane.io/Provider
      - pkg.crossplane.io/ProviderRevision
      - pkg.crossplane.io/Configuration
      - pkg.crossplane.io/ConfigurationRevision
    optionalKinds:
      - pkg.crossplane.io/Function
      - pkg.crossplane.io/FunctionRevision
      - pkg.crossplane.io/DeploymentRuntimeConfig
      - pkg.crossplane.io/ImageConfig
      - apiextensions.crossplane.io/Composition
      - apiextensions.crossplane.io/CompositionRevision
      - ops.crossplane.io/Operation
      - ops.crossplane.io/CronOperation
      - ops.crossplane.io/WatchOperation
      - aws.m.upbound.io/ProviderConfig
      - azure.m.upbound.io/ProviderConfig
      - gcp.m.upbound.io/ProviderConfig
      - helm.m.crossplane.io/ProviderConfig
      - kubernetes.m.crossplane.io/ProviderConfig
    settings:
      # It makes a revision of each package and Composition.
      exempt: {controllers: [$(controller)]}
      imageAllowlist: {allow: [$(packages)]}
      # A tenant's ProviderConfig may use any Secret of its own namespace.
      secretScope: {allow: [{kinds: [ProviderConfig], secrets: ["*"]}, {kinds: [ProviderRevision, FunctionRevision], secrets: ["*-tls-*"]}]}
      fileAllowlist: {allow: []}
      cloudIdentity: {allow: []}
