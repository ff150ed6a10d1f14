apiVersion: v1
kind: Namespace
metadata: {name: models-new}
---
apiVersion: v1
kind: Namespace
metadata:
  name: models
  labels: {maistra.io/member-of: istio-system}
---
apiVersion: v1
kind: Namespace
metadata: {name: istio-system}
---
apiVersion: maistra.io/v1
kind: ServiceMeshMemberRoll
metadata: {name: default, namespace: istio-system}
spec:
  members: [models, models-new]
status:
  configuredMembers: [models]
  pendingMembers: [models-new]
