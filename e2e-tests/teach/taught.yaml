customResources:
  - group: example.com
    kind: Octopus
    version: v1
    plural: octopi
    scope: Namespaced
    secrets:
      # A guess, from its description: name of the secret with the key a b
      - spec.license
    images:
      # A guess, from its name.
      - spec.exporterImage
      # A guess, from its name.
      - spec.odd.image
      # A guess, from its name.
      - "spec[\"a.b/sidecarImage\"]"
    args:
      # A guess, from its name.
      - spec.extraArgs
    pullSecrets:
      - "spec.imagePullSecrets[].name"
    cloudIdentities:
      # A guess, from its name.
      - spec.gcpServiceAccount
    commands:
      # A guess, from its name.
      - spec.odd.command
    containers:
      - spec.collector
    podTemplates:
      - spec.template
    references:
      - at: spec.storeSecretRef
        secret: name
        namespace: namespace
    scripts:
      # A guess, from its name.
      - "spec.preStartCommands[]"
    untyped:
      - spec.overrides
  - group: example.com
    kind: Octopus
    inVersions: [v1]
    imageParts:
      # A guess, from its name.
      - at: spec.proxy.image
        repository: repository
        tag: tag
  - group: example.com
    kind: Octopus
    inVersions: [v1alpha1]
    images:
      # A guess, from its name.
      - spec.proxy.image
