apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {kargo.akuity.io/project: "true"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: kargo-controller-read-secrets}
rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}
