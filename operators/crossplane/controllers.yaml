- programs: [crossplane]
  kinds: ["pkg.crossplane.io/*", "apiextensions.crossplane.io/*", "ops.crossplane.io/*"]
  # What these name is in Crossplane's own namespace. The loans below say what comes of it.
  lendsOnlyByLoans: ["pkg.crossplane.io/*"]
  loans:
    - kinds: [pkg.crossplane.io/Provider]
      field: spec.package
      how: Crossplane runs the author's package, and gives it the right to read every Secret
      gives: {secrets: the Secrets of every namespace}
      witness: {spec: {package: "witness.invalid/own-code:1"}}
      closedBy: [image-allowlist]
      advice: Let only the platform team write packages, or turn on the crossplane preset.
    - kinds: [apiextensions.crossplane.io/Composition]
      field: spec.pipeline
      how: Crossplane creates whatever a Composition's functions return, as itself
      gives: ownAccount
      witness: {}
      advice: Let only the platform team write Compositions.
