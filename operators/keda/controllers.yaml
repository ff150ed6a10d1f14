- programs: [keda-operator]
  kinds: ["keda.sh/*", "eventing.keda.sh/*"]
  loans:
    - kinds: [keda.sh/TriggerAuthentication]
      field: spec.hashiCorpVault.address
      how: with no credential named, KEDA sends its own token to the author's Vault address
      gives: ownAccount
      witness: {spec: {hashiCorpVault: {address: $address, authentication: kubernetes}}}
      closedBy: [cloud-identity, address-allowlist]
      advice: Turn on the keda preset.
    - kinds: [keda.sh/ScaledObject, keda.sh/ScaledJob]
      field: spec.triggers[].authenticationRef
      how: KEDA sends the shared credentials to the trigger's address
      gives: {secrets: the credentials}
      witness:
        spec:
          triggers:
            - type: prometheus
              metadata: {serverAddress: $address}
              authenticationRef: {kind: ClusterTriggerAuthentication, name: $object}
      closedBy: [reference-scope, address-allowlist]
      through: {kind: keda.sh/ClusterTriggerAuthentication, orElse: anywhere}
      advice: Turn on the keda preset, and list the addresses wherever a shared authentication is allowed.
