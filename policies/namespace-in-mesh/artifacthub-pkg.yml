# Written by `make generate`.
version: 0.1.0
name: namespace-in-mesh
displayName: 'Deputy: namespace-in-mesh'
createdAt: 2026-12-25T00:00:00Z
description: 'Lets no workload start outside the service mesh: Maistra, Istio with sidecars or ambient, or Linkerd'
license: Apache-2.0
homeURL: https://example.com/deputy
links:
- name: policy
  url: https://example.com/deputy/releases/download/v0.1.0/namespace-in-mesh.wasm
- name: source
  url: https://example.com/deputy
containersImages:
- name: policy
  image: registry.example.com/deputy/namespace-in-mesh:v0.1.0
keywords:
- kubewarden
- operators
- custom resources
- least privilege
install: |
  ```console
  kwctl pull registry.example.com/deputy/namespace-in-mesh:v0.1.0
  ```
maintainers:
- name: The Deputy authors
  email: deputy@example.com
provider:
  name: deputy
annotations:
  kubewarden/mutation: 'false'
  kubewarden/resources: AdvancedCronJob, BroadcastJob, CloneSet, Configuration, CronJob, DaemonSet, Deployment, Job, Pod, ReplicaSet, ReplicationController, Revision, Service, StatefulSet, UnitedDeployment
  kubewarden/rules: |
    - apiGroups:
      - ''
      apiVersions:
      - v1
      resources:
      - pods
      - replicationcontrollers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps
      apiVersions:
      - v1
      resources:
      - deployments
      - replicasets
      - statefulsets
      - daemonsets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - batch
      apiVersions:
      - v1
      resources:
      - jobs
      - cronjobs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - serving.knative.dev
      apiVersions:
      - v1
      resources:
      - services
      - configurations
      - revisions
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps.kruise.io
      apiVersions:
      - v1alpha1
      resources:
      - clonesets
      - uniteddeployments
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps.kruise.io
      apiVersions:
      - v1beta1
      resources:
      - statefulsets
      - daemonsets
      - broadcastjobs
      - advancedcronjobs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - ''
      apiVersions:
      - v1
      resources:
      - pods/ephemeralcontainers
      operations:
      - UPDATE
    - apiGroups:
      - apps.kruise.io
      apiVersions:
      - '*'
      resources:
      - statefulsets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps.kruise.io
      apiVersions:
      - '*'
      resources:
      - daemonsets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps.kruise.io
      apiVersions:
      - '*'
      resources:
      - broadcastjobs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps.kruise.io
      apiVersions:
      - '*'
      resources:
      - advancedcronjobs
      operations:
      - CREATE
      - UPDATE
  kubewarden/contextAwareResources: |
    - apiVersion: v1
      kind: Namespace
    - apiVersion: maistra.io/v1
      kind: ServiceMeshMemberRoll
