tiers:
  submitted:
    kinds: [argoproj.io/Application, argoproj.io/AppProject]
    optionalKinds: [argoproj.io/ApplicationSet]
    settings:
      referenceScope:
        # Each Application that a template becomes is judged itself.
        unresolved: warn
        allow:
          # Argo CD makes this project when it starts.
          - kinds: [argoproj.io/AppProject]
            names: [default]
            users: [$(servers)]
            otherNamespaces: ["*"]
            shared: ["Cluster/*"]
            embedded: ["*/*"]
      cloudIdentity: {allow: []}
onceListed: [secrets]
