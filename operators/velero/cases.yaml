values: {presets: {velero: {enabled: true, allow: {references: [{users: [dev], otherNamespaces: [shop]}]}}}}
users: {velero: "system:serviceaccount:velero:velero"}
cases:
- name: an author's own namespace
  object: {apiVersion: velero.io/v1, kind: Backup, metadata: {namespace: velero}, spec: {includedNamespaces: [shop]}}
- name: every namespace
  object: {apiVersion: velero.io/v1, kind: Schedule, metadata: {namespace: velero}, spec: {template: {ttl: 1h}}}
  denied: includedNamespaces
- name: another's namespace into its own
  object: {apiVersion: velero.io/v1, kind: Restore, metadata: {namespace: velero}, spec: {includedNamespaces: [vault], namespaceMapping: {vault: shop}}}
  denied: vault
- name: its own into another's
  object: {apiVersion: velero.io/v1, kind: Restore, metadata: {namespace: velero}, spec: {includedNamespaces: [shop], namespaceMapping: {shop: vault}}}
  denied: vault
- name: a hook
  object: {apiVersion: velero.io/v1, kind: Backup, metadata: {namespace: velero}, spec: {includedNamespaces: [shop], hooks: {resources: [{pre: [{exec: {command: [sh]}}]}]}}}
  denied: '"sh"'
- name: a Schedule's Backup
  object: {apiVersion: velero.io/v1, kind: Backup, metadata: {namespace: velero}, spec: {}}
  user: velero
