- programs: [velero]
  kinds: ["velero.io/*"]
  loans:
    - kinds: [velero.io/Restore]
      field: spec.namespaceMapping
      how: Velero restores any namespace of a backup into the author's, Secrets included
      gives: {secrets: the Secrets in Velero's backups}
      witness: {spec: {includedNamespaces: [deputy-witness], namespaceMapping: {deputy-witness: $namespace}}}
      closedBy: [reference-scope]
      onlyInControllersNamespace: true
      advice: Let only the platform team write Restores, or turn on the velero preset.
