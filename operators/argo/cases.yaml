values:
  presets: {argo: {enabled: true}}
  allow:
    images: ["registry.example.com/*"]
    commands: [{command: [make]}, {command: [bash], script: true}]
    secrets: [{secrets: [key], images: [registry.example.com/tool]}]
    serviceAccounts: [{serviceAccounts: [runner]}]
users: {controller: "system:serviceaccount:argo:argo-workflows-workflow-controller"}
cases:
- name: the executor mirrors a Secret, and has the repository's
  user: controller
  object:
    metadata: &label {labels: {workflows.argoproj.io/workflow: a}}
    pod:
      volumes: &volumes [{name: key, secret: {secretName: key}}, {name: repository, secret: {secretName: my-minio-cred}}]
      containers:
      - {name: wait, image: quay.io/argoproj/argoexec, command: [argoexec, wait, --loglevel, info], volumeMounts: [{name: key}, {name: repository}]}
      - &main {name: main, image: registry.example.com/tool, command: [/var/run/argo/argoexec, emissary, --, bash], args: [/argo/staging/script], volumeMounts: [{name: key}]}
- name: a step with the repository's Secret
  user: controller
  object: {metadata: *label, pod: {volumes: *volumes, containers: [{<<: *main, volumeMounts: [{name: repository}]}]}}
  denied: my-minio-cred
- name: a placeholder is left to the Pod
  object: &workflow {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{container: {image: registry.example.com/tool, command: ["{{inputs.parameters.a}}"]}}]}}
- name: what it becomes
  user: controller
  object: {metadata: *label, pod: {containers: [{<<: *main, command: [/var/run/argo/argoexec, emissary, --, sh], args: []}]}}
  denied: '"sh"'
- name: a placeholder for an artifact's Secret
  object: {<<: *workflow, spec: {arguments: {artifacts: [{s3: {accessKeySecret: {name: "{{workflow.parameters.a}}"}}}]}}}
  denied: Secret
- {name: an unlisted account, object: {<<: *workflow, spec: {serviceAccountName: admin}}, denied: '"admin"'}
- name: an unlisted executor's token
  user: controller
  object: {metadata: *label, pod: {volumes: [{name: exec-sa-token, secret: {secretName: admin.service-account-token}}], containers: [*main]}}
  denied: ServiceAccount "admin"
- name: an audit finds the repository in status
  user: audit
  object: &stored {<<: *workflow, status: {artifactRepositoryRef: {artifactRepository: {s3: {accessKeySecret: {name: my-minio-cred}}}}}}
- {name: an author may not put it there, object: *stored, denied: my-minio-cred}
---
values:
  presets: {argo: {enabled: true}}
  allow: {images: ["registry.example.com/*"], commands: [{command: [deploy], groups: [release]}]}
users: {controller: "system:serviceaccount:argo:argo"}
cases:
- name: a placeholder beside a rule for certain authors
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{container: {image: registry.example.com/tool, command: ["{{inputs.parameters.a}}"]}}]}}
  denied: unresolved
- name: those authors' Pod
  user: controller
  object: &pod {metadata: {labels: {workflows.argoproj.io/workflow: a}}, pod: {containers: [{image: registry.example.com/tool, command: [/var/run/argo/argoexec, emissary, --, deploy]}]}}
- {name: that Pod from anyone else, object: *pod, denied: deploy}
---
values: {presets: {argo: {enabled: true, ownEntrypoints: true}}, allow: {images: ["registry.example.com/*"]}}
cases:
- name: an image's own entrypoint, written out
  user: system:serviceaccount:argo:argo
  object: {metadata: {labels: {workflows.argoproj.io/workflow: a}}, pod: {containers: [{image: registry.example.com/tool, command: [/var/run/argo/argoexec, emissary, --, /app]}]}}
- name: no placeholder can pass for one
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {podSpecPatch: "{{workflow.parameters.a}}"}}
  denied: unresolved
---
values: {mesh: {mesh: linkerd}, presets: {argo: {enabled: true}}, allow: {images: ["registry.example.com/*"]}}
cases:
- name: Linkerd's proxy with its shutdown hook
  user: system:serviceaccount:argo:argo
  object:
    metadata: &label {labels: {workflows.argoproj.io/workflow: a}}
    pod: {containers: [{name: linkerd-proxy, image: cr.l5d.io/linkerd/proxy, lifecycle: &hook {preStop: {exec: {command: [/bin/sleep, "5"]}}}}]}
- {name: that hook in another image, object: {metadata: *label, pod: {containers: [{image: registry.example.com/a, lifecycle: *hook}]}}, denied: /bin/sleep}
