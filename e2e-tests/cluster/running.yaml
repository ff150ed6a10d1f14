# Two tenants' workloads, and a user who may list only some.
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: billing}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      serviceAccountName: web
      containers: [{name: web, image: "registry.example.com/shop/web:1", args: [--port=8080], envFrom: [{secretRef: {name: db}}]}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: invoices, namespace: billing}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: api, image: "registry.example.com/billing/api:1", envFrom: [{secretRef: {name: cards}}]}]
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: greet, namespace: shop}
spec:
  templates:
    - {name: main, container: {image: "registry.example.com/base:1", command: [echo, "{{workflow.parameters.who}}"]}}
    - {name: any, container: {image: "{{workflow.parameters.image}}"}}
---
apiVersion: v1
kind: Pod
metadata: {name: greet, namespace: shop, labels: {workflows.argoproj.io/workflow: greet}}
spec:
  containers:
    - {name: wait, image: "quay.io/argoproj/argoexec:v3.7.0", command: [argoexec, wait]}
    - {name: main, image: "registry.example.com/base:1", command: [/var/run/argo/argoexec, emissary, --, echo, you]}
---
{apiVersion: example.com/v1, kind: Octopus, metadata: {name: a, namespace: shop}, spec: {proxy: {image: {repository: registry.example.com/proxy}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: dns, namespace: kube-system}, spec: {containers: [{name: dns, image: registry.k8s.io/coredns}]}}
---
{apiVersion: v1, kind: Secret, metadata: {name: db, namespace: shop}, stringData: {password: hunter2}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: viewer, namespace: shop}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: viewer, namespace: shop}
rules: [{apiGroups: [apps], resources: [deployments], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: viewer, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: viewer}
subjects: [{kind: ServiceAccount, name: viewer, namespace: shop}]
