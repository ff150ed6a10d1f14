deployments:
- {namespace: external-secrets, name: external-secrets, program: external-secrets}
installs: [external-secrets]
values:
  presets: {external-secrets: {enabled: true}}
  allow:
    references: [{shared: [ClusterSecretStore/vault], keys: ["${namespace}/*"]}]
before:
- apiVersion: external-secrets.io/v1
  kind: ClusterSecretStore
  metadata: {name: vault}
  spec: {provider: {fake: {data: [{key: team/db, value: ours}, {key: team/cache, value: more}, {key: billing/db, value: theirs}]}}}
harms:
- object:
    apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: {name: harm}
    spec:
      secretStoreRef: &vault {kind: ClusterSecretStore, name: vault}
      data: [{secretKey: password, remoteRef: {key: billing/db}}]
  check: kubectl get secret harm -o 'jsonpath={.data.password}' | base64 -d | grep theirs
  denied: billing/db
life:
- apply:
  - apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: {name: db}
    spec:
      secretStoreRef: *vault
      target: {template: {data: {url: "postgres://app:{{ .password }}@db"}}}
      data: [{secretKey: password, remoteRef: {key: team/db}}]
  - apiVersion: external-secrets.io/v1
    kind: SecretStore
    metadata: {name: own}
    spec: {provider: {fake: {data: [{key: anything, value: mine}]}}}
  - apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: {name: own}
    spec: {secretStoreRef: {name: own}, data: [{secretKey: value, remoteRef: {key: anything}}]}
  until: kubectl wait --timeout=5s --for=condition=Ready externalsecret/db externalsecret/own
- run: |
    kubectl patch externalsecret db --type=json -p '[{"op": "replace", "path": "/spec/data/0/remoteRef/key", "value": "team/cache"}]'
  until: kubectl get secret db -o 'jsonpath={.data.url}' | base64 -d | grep more
