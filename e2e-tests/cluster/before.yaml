# What is in the cluster before the policies are, besides each story's own objects.
{apiVersion: v1, kind: Namespace, metadata: {name: apps}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: trial}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: kargo}}
---
# Everything but the exemption.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: testers}
rules:
  - apiGroups: ["", apps, rbac.authorization.k8s.io, llm.nebari.dev, argoproj.io, apps.kruise.io, serving.knative.dev, maistra.io, example.com]
    resources: ["*"]
    verbs: ["*"]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: testers}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: testers}
subjects: [{kind: Group, name: testers}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: override, namespace: apps}
rules: [{apiGroups: [deputy.example.com], resources: [exemptions], verbs: [override]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: override, namespace: apps}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: override}
subjects: [{kind: User, name: maintainer}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: legacy, namespace: apps, finalizers: [example.com/hold]}
spec:
  selector: {matchLabels: {app: legacy}}
  template:
    metadata: {labels: {app: legacy}}
    spec:
      containers: [{name: app, image: "docker.io/someone/tool:1"}]
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: running, namespace: ci}
spec:
  serviceAccountName: legacy-executor
  templates: [{name: main, container: {image: "docker.io/someone/tool:1"}}]
---
{apiVersion: v1, kind: Namespace, metadata: {name: tenant}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: pods, namespace: tenant}
rules: [{apiGroups: [""], resources: [pods], verbs: [create]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: pods, namespace: tenant}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: pods}
subjects: [{kind: Group, name: owners}, {kind: Group, name: guests}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: db, namespace: tenant}
rules: [{apiGroups: [""], resources: [secrets], resourceNames: [db], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: db, namespace: tenant}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: db}
subjects: [{kind: Group, name: owners}]
