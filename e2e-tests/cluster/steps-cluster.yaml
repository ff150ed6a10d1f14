# What the steps of steps.yaml are taken against.
{apiVersion: v1, kind: Namespace, metadata: {name: ops, labels: {pod-security.kubernetes.io/enforce: baseline}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: people, labels: {pod-security.kubernetes.io/enforce: baseline}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: deployer, namespace: ops}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: legacy, namespace: ops}, secrets: [{name: legacy-token}]}
---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata: {name: legacy-token, namespace: ops, annotations: {kubernetes.io/service-account.name: legacy}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: prize}
rules: [{apiGroups: [""], resources: [nodes], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: prize}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: prize}
subjects: [{kind: ServiceAccount, namespace: ops, name: deployer}, {kind: ServiceAccount, namespace: ops, name: legacy}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: held, namespace: ops}
rules: [{apiGroups: [""], resources: [events], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: held, namespace: ops}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: held}
subjects: [{kind: Group, name: "system:serviceaccounts:people"}]
---
apiVersion: v1
kind: Pod
metadata: {name: runner, namespace: ops}
spec: {serviceAccountName: deployer, containers: [{name: a, image: a, stdin: true}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: ops}
spec:
  replicas: 0
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: a}]}}
