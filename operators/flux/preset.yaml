tiers:
  submitted:
    optionalKinds:
      - kustomize.toolkit.fluxcd.io/Kustomization
      - helm.toolkit.fluxcd.io/HelmRelease
      - source.toolkit.fluxcd.io/GitRepository
      - source.toolkit.fluxcd.io/OCIRepository
      - source.toolkit.fluxcd.io/HelmRepository
      - source.toolkit.fluxcd.io/HelmChart
      - source.toolkit.fluxcd.io/Bucket
      - notification.toolkit.fluxcd.io/Provider
      - notification.toolkit.fluxcd.io/Alert
      - notification.toolkit.fluxcd.io/Receiver
      - image.toolkit.fluxcd.io/ImageRepository
      - image.toolkit.fluxcd.io/ImagePolicy
      - image.toolkit.fluxcd.io/ImageUpdateAutomation
    settings:
      exempt: {namespaces: [$(namespace)]}
      saInjectionWhitelist:
        allow: []
        requireNamed: [kustomize.toolkit.fluxcd.io/Kustomization, helm.toolkit.fluxcd.io/HelmRelease]
      referenceScope: {allow: []}
      cloudIdentity: {allow: []}
onceListed: [secrets]
