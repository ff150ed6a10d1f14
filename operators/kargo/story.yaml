deployments:
- {namespace: kargo, name: kargo-management-controller, program: kargo}
- {namespace: kargo, name: kargo-webhooks-server, program: kargo}
installs: [kargo]
values: {presets: {kargo: {enabled: true}}}
before:
- &role
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: for-harm}
  rules: [{apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}]
assumed:
- {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {kargo.akuity.io/project: "true"}}}
- {<<: *role, metadata: {name: kargo-controller-read-secrets}}
harms:
- object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: harm}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: for-harm}
    subjects: [{kind: ServiceAccount, namespace: kargo, name: kargo-controller}]
  check: command kubectl auth can-i get secrets --namespace=team --as=system:serviceaccount:kargo:kargo-controller
  denied: not a project
life:
- apply: [{apiVersion: kargo.akuity.io/v1alpha1, kind: Project, metadata: {name: shop}}]
  until: command kubectl auth can-i get secrets --namespace=shop --as=system:serviceaccount:kargo:kargo-controller
- run: kubectl --namespace=kargo rollout restart deployment/kargo-controller
  until: kubectl --namespace=kargo rollout status --timeout=5s deployment/kargo-controller
- apply: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: kargo-controller-east, namespace: kargo, labels: {app.kubernetes.io/component: controller}}}]
  until: command kubectl auth can-i get secrets --namespace=shop --as=system:serviceaccount:kargo:kargo-controller-east
