policy: executor-rbac
settings: {}
base: [{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: demo}, subjects: [{kind: ServiceAccount, name: wf}]}]
object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {serviceAccountName: wf}}
cases:
- {name: create pods/eviction, cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [""], resources: [pods/eviction], verbs: [create]}]}], expect: deny}
- {name: patch pods/status, cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [""], resources: [pods/status], verbs: [patch]}]}], expect: deny}
- {name: create pods/binding, cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [""], resources: [pods/binding], verbs: [create]}]}], expect: deny}
- {name: patch pods/resize, cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [""], resources: [pods/resize], verbs: [patch]}]}], expect: deny}
- {name: get pods/proxy, cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [""], resources: [pods/proxy], verbs: [get]}]}], expect: deny}
- {name: patch deployments/scale, cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [apps], resources: [deployments/scale], verbs: [patch]}]}], expect: deny}
- {name: update */scale, cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [apps], resources: ["*/scale"], verbs: [update]}]}], expect: deny}
- {name: update jobs/status, cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [batch], resources: [jobs/status], verbs: [update]}]}], expect: deny}
- {name: get pods/status, cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [""], resources: [pods/status], verbs: [get]}]}], expect: accept}
- {name: get deployments/scale, cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [apps], resources: [deployments/scale], verbs: [get]}]}], expect: accept}
---
policy: executor-rbac
settings: {requireSeparateExecutor: true}
cases:
- name: a projected token
  object: &wf
    apiVersion: argoproj.io/v1alpha1
    kind: Workflow
    spec: {<<: &separate {automountServiceAccountToken: false, executor: {serviceAccountName: ex}}, volumes: &token [{name: t, projected: {sources: [{serviceAccountToken: {path: t}}]}}], templates: [&mounts {container: {image: a, volumeMounts: [{name: t}]}}]}
  expect: deny
- {name: a projected token that nobody mounts, object: {<<: *wf, spec: {<<: *separate, volumes: *token, templates: [{container: {image: a}}]}}, expect: accept}
- {name: a projected ConfigMap, object: {<<: *wf, spec: {<<: *separate, volumes: [{name: t, projected: {sources: [{configMap: {name: c}}]}}], templates: [*mounts]}}, expect: accept}
- {name: the executor's token Secret, object: {<<: *wf, spec: {<<: *separate, volumes: [{name: t, secret: {secretName: ex.service-account-token}}], templates: [*mounts]}}, expect: deny}
- {name: a patch mounts the executor's volume, object: {<<: *wf, spec: {<<: *separate, podSpecPatch: '{"containers":[{"name":"main","volumeMounts":[{"name":"exec-sa-token"}]}]}'}}, expect: deny}
- {name: a patch replaces the executor, object: {<<: *wf, spec: {<<: *separate, podSpecPatch: '{"containers":[{"name":"wait","image":"a"}]}'}}, expect: deny}
- {name: a patch gives the executor more memory, object: {<<: *wf, spec: {<<: *separate, podSpecPatch: '{"containers":[{"name":"wait","resources":{}}]}'}}, expect: accept}
- {name: a patch shares the executor's processes, object: {<<: *wf, spec: {<<: *separate, podSpecPatch: "shareProcessNamespace: true"}}, expect: deny}
- {name: a patch nulls the flag, object: {<<: *wf, spec: {<<: *separate, podSpecPatch: "automountServiceAccountToken: null"}}, expect: deny}
- name: a token in a called template
  cluster: [{apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, spec: {templates: [{<<: *mounts, volumes: *token}]}}]
  object: {<<: *wf, spec: {<<: *separate, templates: [{steps: [[{templateRef: {name: demo}}]]}]}}
  expect: deny
---
policy: controller-secret-access
settings: {}
cases:
- name: Helm binds two subjects in a shared namespace
  cluster: [&reader {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}, rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]}]
  object: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {namespace: kargo-cluster-secrets}, roleRef: {kind: ClusterRole, name: reader}, subjects: [&controller {kind: ServiceAccount, name: kargo-controller, namespace: kargo}, {kind: User, name: u}]}
  expect: accept
- {name: "a role named secrets#2", cluster: [{<<: *reader, metadata: {name: "secrets#2"}}], object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, roleRef: {kind: ClusterRole, name: "secrets#2"}, subjects: [*controller]}, expect: deny}
- {name: "a role named secrets?2", cluster: [{<<: *reader, metadata: {name: "secrets?2"}}], object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, roleRef: {kind: ClusterRole, name: "secrets?2"}, subjects: [*controller]}, expect: deny}
- {name: "a role named read secrets", cluster: [{<<: *reader, metadata: {name: "read secrets"}}], object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, roleRef: {kind: ClusterRole, name: "read secrets"}, subjects: [*controller]}, expect: deny}
- {name: "a role named geheimnisse-ü", cluster: [{<<: *reader, metadata: {name: "geheimnisse-ü"}}], object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, roleRef: {kind: ClusterRole, name: "geheimnisse-ü"}, subjects: [*controller]}, expect: deny}
- {name: "a role named a+b&c=[d]", cluster: [{<<: *reader, metadata: {name: "a+b&c=[d]"}}], object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, roleRef: {kind: ClusterRole, name: "a+b&c=[d]"}, subjects: [*controller]}, expect: deny}
