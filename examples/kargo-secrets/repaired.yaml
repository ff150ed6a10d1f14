# One binding, for one controller, in one project
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: kargo-controller-read-secrets, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kargo-controller-read-secrets}
subjects:
  - {kind: ServiceAccount, name: kargo-controller, namespace: kargo}
