# Written by `make generate`.
version: 0.1.0
name: reference-scope
displayName: 'Deputy: reference-scope'
createdAt: 2026-12-25T00:00:00Z
description: Keeps a resource from pointing its operator at other namespaces and shared objects
license: Apache-2.0
homeURL: https://example.com/deputy
links:
- name: policy
  url: https://example.com/deputy/releases/download/v0.1.0/reference-scope.wasm
- name: source
  url: https://example.com/deputy
containersImages:
- name: policy
  image: registry.example.com/deputy/reference-scope:v0.1.0
keywords:
- kubewarden
- operators
- custom resources
- least privilege
install: |
  ```console
  kwctl pull registry.example.com/deputy/reference-scope:v0.1.0
  ```
maintainers:
- name: The Deputy authors
  email: deputy@example.com
provider:
  name: deputy
annotations:
  kubewarden/mutation: 'false'
  kubewarden/resources: ClusterFlow, Flow, Pipeline, PipelineRun, StepAction, Task, TaskRun
  kubewarden/rules: |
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
