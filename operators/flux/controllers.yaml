- programs: [kustomize-controller]
  kinds: [kustomize.toolkit.fluxcd.io/Kustomization]
  loans:
    - field: spec.serviceAccountName
      how: with no account named, Flux applies the author's source as itself
      gives: ownAccount
      witness: {}
      before: {spec: {serviceAccountName: default}}
      closedBy: [sa-injection-whitelist]
      unlessFlag: --default-service-account
      flagNamesAccount: true
      advice: Start the controller with --default-service-account, or list the kind in requireNamed, as the flux preset does.
    - field: spec.sourceRef.namespace
      how: Flux applies a source that it fetched with another namespace's credentials
      gives: {other: the sources of other namespaces}
      witness: {spec: {serviceAccountName: default, sourceRef: {kind: OCIRepository, name: deputy-witness, namespace: deputy-witness}}}
      closedBy: [reference-scope]
      unlessFlag: --no-cross-namespace-refs
      advice: Start the controller with --no-cross-namespace-refs, or turn on the flux preset.
- programs: [helm-controller]
  kinds: [helm.toolkit.fluxcd.io/HelmRelease]
  loans:
    - field: spec.serviceAccountName
      how: with no account named, Flux applies the author's source as itself
      gives: ownAccount
      witness: {}
      before: {spec: {serviceAccountName: default}}
      closedBy: [sa-injection-whitelist]
      unlessFlag: --default-service-account
      flagNamesAccount: true
      advice: Start the controller with --default-service-account, or list the kind in requireNamed, as the flux preset does.
    - field: spec.chartRef.namespace
      how: Flux applies a source that it fetched with another namespace's credentials
      gives: {other: the sources of other namespaces}
      witness: {spec: {serviceAccountName: default, chartRef: {kind: OCIRepository, name: deputy-witness, namespace: deputy-witness}}}
      closedBy: [reference-scope]
      unlessFlag: --no-cross-namespace-refs
      advice: Start the controller with --no-cross-namespace-refs, or turn on the flux preset.
- programs: [source-controller]
  kinds: ["source.toolkit.fluxcd.io/*"]
  showsNoSecret: [HelmChart]
- programs: [notification-controller]
  kinds: ["notification.toolkit.fluxcd.io/*"]
  showsNoSecret: [Receiver]
- programs: [image-reflector-controller, image-automation-controller]
  kinds: ["image.toolkit.fluxcd.io/*"]
  showsNoSecret: [ImageUpdateAutomation]
