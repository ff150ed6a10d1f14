# Kargo: a controller reads every Secret in the cluster
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: kargo-controller-read-secrets}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kargo-controller-read-secrets}
subjects:
  - {kind: ServiceAccount, name: kargo-controller, namespace: kargo}
