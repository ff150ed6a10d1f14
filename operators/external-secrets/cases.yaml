values: {presets: {external-secrets: {enabled: true, allow: {references: [{shared: [ClusterSecretStore/vault], keys: ["${namespace}/*"]}], serviceAccounts: [{serviceAccounts: [login]}]}}}}
users: {operator: "system:serviceaccount:external-secrets:external-secrets"}
cases:
- name: its own key
  object: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, spec: {secretStoreRef: {kind: ClusterSecretStore, name: vault}, data: [{remoteRef: {key: team-a/db}}], target: {template: {data: {url: "db://{{ .password | urlquery }}"}}}}}
- name: another tenant's key
  object: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, spec: {secretStoreRef: {kind: ClusterSecretStore, name: vault}, data: [{remoteRef: {key: team-b/db}}]}}
  denied: team-b/db
- name: a push over another tenant's key
  object: {apiVersion: external-secrets.io/v1alpha1, kind: PushSecret, spec: {secretStoreRefs: [{kind: ClusterSecretStore, name: vault}], data: [{match: {remoteRef: {remoteKey: team-b/db}}}]}}
  denied: team-b/db
- name: a push to stores by label
  object: {apiVersion: external-secrets.io/v1alpha1, kind: PushSecret, spec: {secretStoreRefs: [{kind: ClusterSecretStore, labelSelector: {}}], data: [{match: {remoteRef: {remoteKey: team-a/db}}}]}}
  denied: ClusterSecretStore/*
- name: a token Secret
  object: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, spec: {target: {template: {type: kubernetes.io/service-account-token, metadata: {annotations: {kubernetes.io/service-account.name: admin}}}}}}
  denied: admin
- name: a template that calls out
  object: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, spec: {target: {template: {data: {a: "{{ getHostByName .a }}"}}}}}
  denied: script
- name: a namespace that the store ignores
  object: {apiVersion: external-secrets.io/v1, kind: SecretStore, spec: {provider: {vault: {auth: {kubernetes: {serviceAccountRef: {name: login, namespace: ops}}}}}}}
- name: the operator's own token
  object: {apiVersion: external-secrets.io/v1, kind: SecretStore, spec: {provider: {vault: {auth: {kubernetes: {role: a}}}}}}
  denied: ambient
- name: the operator's cloud role
  object: {apiVersion: external-secrets.io/v1, kind: SecretStore, spec: {provider: {aws: {region: a}}}}
  denied: ambient
- name: a copy of a cluster-wide one
  object: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {ownerReferences: [{kind: ClusterExternalSecret, name: a, controller: true}]}, spec: {secretStoreRef: {kind: ClusterSecretStore, name: vault}, data: [{remoteRef: {key: shared/pull}}]}}
  user: operator
