- programs: [external-secrets]
  kinds: ["external-secrets.io/*", "generators.external-secrets.io/*"]
  showsNoSecret: [ExternalSecret, ClusterExternalSecret]
  loans:
    - kinds: [external-secrets.io/ExternalSecret]
      field: spec.secretStoreRef
      how: the operator fetches any key that the shared store can read
      gives: {secrets: every key}
      witness: {spec: {secretStoreRef: {kind: ClusterSecretStore, name: $object}, dataFrom: [{extract: {key: deputy-witness}}]}}
      closedBy: [reference-scope]
      unlessFlag: --enable-cluster-store-reconciler=false
      through:
        kind: external-secrets.io/ClusterSecretStore
        usableFrom: "spec.conditions[].namespaces[]"
        orAnywhereWith: ["spec.conditions[].namespaceSelector", "spec.conditions[].namespaceRegexes[]"]
        orElse: anywhere
      advice: Give each tenant a SecretStore of its own, or turn on the external-secrets preset and list each tenant's keys.
    - kinds: [external-secrets.io/SecretStore]
      field: spec.provider.vault.auth.kubernetes
      how: with no account named, the operator sends its own token to the author's Vault address
      gives: ownAccount
      witness: {spec: {provider: {vault: {server: $address, auth: {kubernetes: {role: deputy-witness}}}}}}
      closedBy: [cloud-identity, address-allowlist]
      advice: Turn on the external-secrets preset.
