# A rule for a resource holds for what Kubernetes' own controllers make of it.
policy: deputy
settings:
  imageAllowlist:
    allow: ["registry.example.com/**", {images: [vendor/report], kinds: [CronJob], names: [nightly]}]
    waivers: [{images: [vendor/tool], names: [web], until: 2999-01-31, reason: r}]
  secretScope: {allow: [{secrets: ["${name}-keys"]}]}
user: {username: "system:serviceaccount:kube-system:replicaset-controller"}
cases:
- name: a Deployment's waiver reaches its ReplicaSet
  object:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web-5b54d, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]}
    spec: {template: {spec: {containers: [{image: vendor/tool}]}}}
  expect: accept
  warns: true
- name: and its Pod
  object: &pod
    metadata: &of-web
      name: web-5b54d-x7k2p
      labels: {pod-template-hash: 5b54d}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5b54d, controller: true}]
    pod: {containers: [{image: vendor/tool}]}
  expect: accept
  warns: true
- {name: an owner that an author wrote, object: *pod, user: {username: dev}, expect: deny}
- name: a ReplicaSet whose name only starts alike
  object:
    metadata: {ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-two, controller: true}]}
    pod: {containers: [{image: vendor/tool}]}
  expect: deny
- name: a Deployment's own Secret reaches its Pod
  object: {metadata: *of-web, pod: {containers: [{image: registry.example.com/a, envFrom: [{secretRef: {name: web-keys}}]}]}}
  expect: accept
- name: a CronJob's rule reaches its Pod
  user: {username: "system:serviceaccount:kube-system:job-controller"}
  object:
    metadata: {ownerReferences: [{apiVersion: batch/v1, kind: Job, name: nightly-29975040, controller: true}]}
    pod: {containers: [{image: vendor/report}]}
  expect: accept
- name: and not that of a Job with its name
  user: {username: "system:serviceaccount:kube-system:job-controller"}
  object:
    metadata: {ownerReferences: [{apiVersion: batch/v1, kind: Job, name: nightly, controller: true}]}
    pod: {containers: [{image: vendor/report}]}
  expect: deny
