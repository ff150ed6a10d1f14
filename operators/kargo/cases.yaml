values: {presets: {kargo: {enabled: true}}, allow: {images: ["registry.example.com/**"], commands: [{command: ["**"]}]}}
cluster:
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]}
cases:
- name: the controller
  object:
    metadata: &kargo {namespace: kargo}
    pod: &spec {serviceAccountName: kargo-controller, containers: [{image: ghcr.io/akuity/kargo, command: [/sbin/tini, --, /usr/local/bin/kargo], args: [controller]}]}
- {name: a tenant's image, object: {metadata: *kargo, pod: {<<: *spec, containers: [{image: registry.example.com/a}]}}, denied: registry.example.com/a}
- {name: a shell in Kargo's image, object: {metadata: *kargo, pod: {<<: *spec, containers: [{image: ghcr.io/akuity/kargo, command: [sh]}]}}, denied: '"sh"'}
- name: a binding in kube-system
  object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {namespace: kube-system}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: demo}
    subjects: [{kind: ServiceAccount, namespace: kargo, name: kargo-controller}]
  denied: not a project
