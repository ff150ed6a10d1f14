# Written by `make generate`.
rules:
- apiGroups:
  - logging.banzaicloud.io
  apiVersions:
  - v1beta1
  resources:
  - flows
  - clusterflows
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - tekton.dev
  apiVersions:
  - v1
  resources:
  - tasks
  - taskruns
  - pipelines
  - pipelineruns
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - tekton.dev
  apiVersions:
  - v1beta1
  resources:
  - stepactions
  operations:
  - CREATE
  - UPDATE
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
contextAwareResources: []
hostCapabilities:
- kubernetes/can_i
minimumKubewardenVersion: 1.35.0
annotations:
  io.artifacthub.displayName: 'Deputy: reference-scope'
  io.artifacthub.keywords: kubewarden, operators, custom resources, least privilege
  io.artifacthub.resources: ClusterFlow, Flow, Pipeline, PipelineRun, StepAction, Task, TaskRun
  io.kubewarden.policy.title: reference-scope
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Keeps a resource from pointing its operator at other namespaces and shared objects
  io.kubewarden.policy.author: The Deputy authors <deputy@example.com>
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.url: https://example.com/deputy
  io.kubewarden.policy.source: https://example.com/deputy
  io.kubewarden.policy.ociUrl: registry.example.com/deputy/reference-scope
