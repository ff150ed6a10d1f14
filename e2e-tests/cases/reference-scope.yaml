policy: reference-scope
settings:
  allow:
  - {namespaces: [team-a], otherNamespaces: [kafka, "${namespace}-*"]}
  - {shared: [ClusterIssuer/public]}
  - {shared: [ClusterSecretStore/vault], keys: ["${namespace}/*"]}
  - {embedded: [core/ConfigMap]}
  customResources:
  - {group: example.com, kind: Copy, namespaces: ["spec.to[]"], allNamespaces: [spec.selector], manifests: ["spec.objects[]"]}
cases:
- {name: its own namespace, object: &copy {apiVersion: example.com/v1, kind: Copy, spec: {to: [team-a]}}, expect: accept}
- {name: listed namespaces, object: {<<: *copy, spec: {to: [kafka, team-a-dev]}}, expect: accept}
- {name: another namespace, object: &other {<<: *copy, spec: {to: [team-b]}}, expect: deny, says: ["spec.to[0]", team-b]}
- {name: a rule for another tenant, object: {<<: *copy, metadata: {namespace: team-b}, spec: {to: [kafka]}}, expect: deny}
- {name: a pattern is many namespaces, object: {<<: *copy, spec: {to: ["team-a-*"]}}, expect: deny, says: [any namespace]}
- {name: an empty selector is all, object: {<<: *copy, spec: {selector: {}}}, expect: deny, says: [spec.selector]}
- {name: a namespace of the wrong type, object: {<<: *copy, spec: {to: [1]}}, expect: deny, says: [expected a string]}
- {name: an old reference with a new label, old: *other, object: {<<: *other, metadata: {labels: {a: b}}}, expect: accept, warns: true}
- {name: a listed manifest, object: {<<: *copy, spec: {objects: [&map {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}]}}, expect: accept}
- {name: a manifest elsewhere, object: {<<: *copy, spec: {objects: [{<<: *map, metadata: {namespace: prod}}]}}, expect: deny, says: [prod]}
- name: a manifest of another kind
  object: {<<: *copy, spec: {objects: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}}]}}
  expect: deny
  says: [ClusterRole]
- {name: an issuer of its own, object: &certificate {apiVersion: cert-manager.io/v1, kind: Certificate, spec: {issuerRef: {name: mine}}}, expect: accept}
- {name: a listed shared issuer, object: {<<: *certificate, spec: {issuerRef: {kind: ClusterIssuer, name: public}}}, expect: accept}
- name: another shared issuer
  object: {<<: *certificate, spec: {issuerRef: {kind: ClusterIssuer, name: internal}}}
  expect: deny
  says: [ClusterIssuer/internal, ClusterIssuer/public]
- name: its own key of a shared store
  object: &fetch {apiVersion: external-secrets.io/v1, kind: ExternalSecret, spec: {secretStoreRef: &vault {kind: ClusterSecretStore, name: vault}, data: [{remoteRef: {key: team-a/db}}]}}
  expect: accept
- {name: another tenant's key, object: {<<: *fetch, spec: {secretStoreRef: *vault, data: [{remoteRef: {key: team-b/db}}]}}, expect: deny, says: [team-b/db]}
- {name: a key that climbs, object: {<<: *fetch, spec: {secretStoreRef: *vault, dataFrom: [{extract: {key: team-a/../team-b/db}}]}}, expect: deny}
- {name: a search of a shared store, object: {<<: *fetch, spec: {secretStoreRef: *vault, dataFrom: [{find: {path: team-a/}}]}}, expect: deny, says: [search]}
- name: an entry's own store
  object: {<<: *fetch, spec: {secretStoreRef: {name: mine}, data: [{remoteRef: {key: team-b/db}, sourceRef: {storeRef: *vault}}]}}
  expect: deny
- name: an unlisted store is denied once
  object: {<<: *fetch, spec: {secretStoreRef: {<<: *vault, name: root}, data: [{remoteRef: {key: a}}, {remoteRef: {key: b}}]}}
  expect: deny
  says: [ClusterSecretStore/root]
- {name: a waived namespace, settings: {allow: [], waivers: [{otherNamespaces: [team-b], until: 2999-01-01, reason: a move}]}, object: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, spec: {targetNamespace: team-b}}, expect: accept, warns: true}
- {name: a shared object without its kind, settings: {allow: [{shared: [public]}]}, object: *certificate, expect: invalid-settings, says: [Kind/name]}
---
policy: reference-scope
settings: {allow: [{otherNamespaces: ["*"], ifRequesterMay: get}]}
object: {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, spec: {rules: [{backendRefs: [{name: api, namespace: shop}]}]}}
base:
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: read, namespace: shop}, rules: [{apiGroups: [""], resources: [services], verbs: [get]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {namespace: shop}, roleRef: {kind: Role, name: read}, subjects: [{kind: User, name: dana}]}
cases:
- {name: an author who may read the target, user: {username: dana}, expect: accept}
- {name: an author who may not, user: {username: erin}, expect: deny}
