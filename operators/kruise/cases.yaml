values:
  presets: {kruise: {enabled: true}}
  allow:
    images: ["registry.example.com/*"]
    commands: [{kinds: [SidecarSet], names: [logs], command: [ship]}]
    secrets: [{secrets: [app]}]
    serviceAccounts: [{kinds: [SidecarSet], names: [logs], serviceAccounts: [reader]}]
users: {replicas: "system:serviceaccount:kube-system:replicaset-controller"}
cases:
- name: a SidecarSet
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: SidecarSet, metadata: {name: logs}, spec: {containers: &sidecar [{image: registry.example.com/a, command: [ship]}]}}
- {name: its sidecar in anyone's Pod, object: {metadata: &injected {annotations: {kruise.io/sidecarset-injected-list: logs}}, pod: {containers: *sidecar}}}
- {name: its account in a controller's Pod, user: replicas, object: &pod {metadata: *injected, pod: {serviceAccountName: reader, containers: *sidecar}}}
- {name: the annotation grants nothing, object: *pod, denied: reader}
- name: an unlisted Secret
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, spec: {template: {spec: {volumes: [{name: v, secret: {secretName: other}}]}}}}
  denied: '"other"'
---
values: {presets: {kruise: {enabled: true}}}
cases:
- name: with no image listed, none is allowed
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: SidecarSet, spec: {containers: [{image: busybox}]}}
  denied: busybox
