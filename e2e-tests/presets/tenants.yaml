values:
  presets: {argo: {enabled: true}}
  mesh: {mesh: istio}
  contact: platform@example.com
  allow:
    images: ["registry.example.com/${namespace}/*", {images: [vendor/lab], kinds: [CronWorkflow]}]
    secrets: [{secrets: ["*"], ifRequesterMay: get}]
    serviceAccounts: [{serviceAccounts: [payments], images: ["registry.example.com/${namespace}/payments"]}]
  waivers:
  - {images: ["vendor/tool:2"], namespaces: [team-a], until: 2999-01-31, reason: until the mirror is up}
  - {images: [vendor/once], kinds: [CronWorkflow], names: [demo], until: 2999-01-31, reason: one job}
  - {images: [vendor/gone], until: 2020-01-31, reason: over}
users: {controller: "system:serviceaccount:argo:argo"}
cluster:
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: db}, rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: db}, subjects: [{kind: User, name: dev}]}
cases:
- name: a Secret that the author may get
  object: &workflow {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{container: &reader {image: registry.example.com/team-a/app, envFrom: [{secretRef: {name: db}}]}}]}}
- {name: that Secret from a guest, user: guest, object: *workflow, denied: "Contact: platform@example.com"}
- {name: its Pod, user: controller, object: &pod {metadata: &label {labels: {workflows.argoproj.io/workflow: a}}, pod: {containers: [*reader]}}}
- {name: its Pod from a guest, user: guest, object: *pod, denied: '"db"'}
- name: a placeholder for a Secret
  object: {<<: *workflow, spec: {templates: [{container: {<<: *reader, envFrom: [{secretRef: {name: "{{inputs.parameters.a}}"}}]}}]}}
  denied: unresolved
- {name: a neighbour's image in a Pod, user: controller, object: {metadata: *label, pod: {containers: [{image: registry.example.com/team-b/app}]}}, denied: team-a/*}
- name: an account's Pod, with the executor and the proxy
  user: controller
  object: {metadata: *label, pod: {serviceAccountName: payments, containers: [{image: registry.example.com/team-a/payments}, {image: quay.io/argoproj/argoexec}, {image: istio/proxyv2}]}}
- {name: an account's Pod with another image, user: controller, object: {metadata: *label, pod: {serviceAccountName: payments, containers: [*reader]}}, denied: payments}
- name: a placeholder for the executor under that account
  object: {<<: *workflow, spec: {serviceAccountName: payments, templates: [{container: {image: "{{inputs.parameters.a}}"}}]}}
  denied: 'who gets "payments" is unresolved'
- {name: a waived image, object: {<<: *workflow, spec: {templates: [{container: {image: "vendor/tool:2"}}]}}}
- {name: a waived image's Pod, user: controller, object: {metadata: *label, pod: {containers: [{image: "vendor/tool:2"}]}}}
- {name: an expired waiver's Pod, user: controller, object: {metadata: *label, pod: {containers: [{image: vendor/gone}]}}, denied: has expired}
- {name: the Pod of a waiver and a rule for one kind, user: controller, object: &narrow {metadata: *label, pod: {containers: [{image: vendor/once}, {image: vendor/lab}]}}}
- {name: that Pod from anyone else, object: *narrow, denied: vendor/once}
- {name: an audit of the Workflow between them, user: audit, object: &made {<<: *workflow, spec: {templates: [{container: {image: vendor/once}}, {container: {image: vendor/lab}}]}}}
- {name: that Workflow from anyone else, object: *made, denied: vendor/once}
---
values:
  presets: {argo: {enabled: true}}
  waivers: [{policies: [command-allowlist], users: [alice], until: 2999-01-31, reason: an incident}]
cases:
- name: a placeholder beside a waiver for one author
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{container: {command: ["{{inputs.parameters.a}}"]}}]}}
  denied: unresolved
---
values:
  presets: {tekton: {enabled: true}, kargo: {enabled: true}}
  waivers: [{images: ["vendor/tool:2"], until: 2999-01-31, reason: until the mirror is up}]
cases:
- name: a waived tag that the controller pins
  user: system:serviceaccount:tekton-pipelines:tekton-pipelines-controller
  object: {metadata: {labels: {tekton.dev/taskRun: a}}, pod: {containers: [{image: "vendor/tool@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}]}}
- name: a tenant's waiver isn't for Kargo's controller
  object: {metadata: {namespace: kargo}, pod: {serviceAccountName: kargo-controller, containers: [{image: "vendor/tool:2"}]}}
  denied: vendor/tool
