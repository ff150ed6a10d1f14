policy: controller-secret-access
settings: {}
base:
- &reader {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: kargo-controller-read-secrets}, rules: &read [{apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}]}
- &own {<<: *reader, metadata: {name: kargo-controller}, rules: [{apiGroups: [kargo.akuity.io], resources: [stages], verbs: [get]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: kargo-controller}, roleRef: {kind: ClusterRole, name: kargo-controller}, subjects: [&controller {kind: ServiceAccount, name: kargo-controller, namespace: kargo}]}
- &project {apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {kargo.akuity.io/project: "true"}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: payments}}
- {apiVersion: v1, kind: Namespace, metadata: {name: kargo-shared-resources}}
cases:
- name: one binding for one controller in one project
  object: &binding {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: ClusterRole, name: kargo-controller-read-secrets}, subjects: [*controller]}
  expect: accept
- {name: a shared namespace, object: {<<: *binding, metadata: {namespace: kargo-shared-resources}}, expect: accept}
- {name: outside any project, object: {<<: *binding, metadata: {namespace: payments}}, expect: deny, says: [payments, kargo-controller]}
- {name: cluster-wide, object: &wide {<<: *binding, kind: ClusterRoleBinding}, expect: deny, says: [RoleBinding]}
- {name: cluster-wide through a group, object: {<<: *wide, subjects: [{kind: Group, name: "system:serviceaccounts"}]}, expect: deny}
- {name: someone who is no controller, object: {<<: *wide, subjects: [{kind: ServiceAccount, name: vault, namespace: vault}]}, expect: accept}
- {name: two controllers in one binding, object: {<<: *binding, subjects: [*controller, {kind: ServiceAccount, name: kargo-controller-eu, namespace: kargo}]}, expect: deny}
- name: a role that writes, whatever its name
  cluster: [{<<: *reader, metadata: {name: view-only}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]}]
  object: {<<: *binding, roleRef: {kind: ClusterRole, name: view-only}}
  expect: deny
- {name: Secrets added to the role bound cluster-wide, old: *own, object: {<<: *own, rules: *read}, expect: deny}
- {name: a role bound to no controller, object: {<<: *reader, metadata: {name: unbound}}, expect: accept}
- name: Secrets added by aggregation
  cluster:
  - {<<: *reader, metadata: {name: sum}, rules: [], aggregationRule: {clusterRoleSelectors: [{matchLabels: {to-kargo: "true"}}]}}
  - {<<: *wide, metadata: {name: sum}, roleRef: {kind: ClusterRole, name: sum}}
  object: {<<: *reader, metadata: {name: part, labels: {to-kargo: "true"}}}
  expect: deny
- {name: the role comes later, object: {<<: *wide, roleRef: {kind: ClusterRole, name: later}}, expect: accept, warns: true}
- {name: a project made a moment ago, stale: [{<<: *project, metadata: {name: team-a}}], object: *binding, expect: accept}
- name: a new project, and more subjects than uncached reads
  settings: {oneSubjectPerBinding: false}
  stale: [{<<: *project, metadata: {name: team-a}}]
  object:
    <<: *binding
    subjects: [*controller, *controller, *controller, *controller, *controller, *controller, *controller,
      *controller, *controller, *controller, *controller, *controller, *controller, *controller,
      *controller, *controller, *controller, *controller, *controller, *controller, *controller]
  expect: accept
- {name: the role cannot be read, failing: [ClusterRole], object: *wide, expect: deny}
- {name: removing a binding, old: *wide, expect: accept}
- name: a tenant labels a namespace as a project
  settings: &managed {projectManagers: {users: ["system:serviceaccount:kargo:*"]}}
  old: {apiVersion: v1, kind: Namespace, metadata: {name: team-a}}
  object: *project
  expect: deny
- {name: Kargo makes a project, settings: *managed, user: {username: "system:serviceaccount:kargo:kargo-webhooks-server"}, object: *project, expect: accept}
---
policy: controller-secret-access
settings: {}
base:
- &reader {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}, rules: &read [{apiGroups: [""], resources: [secrets], verbs: [get]}]}
- &project {apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {kargo.akuity.io/project: "true"}}}
cases:
- name: the leftover of a deleted project
  settings: &strict {requireProject: true}
  object: &binding {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: ClusterRole, name: reader}, subjects: [&controller {kind: ServiceAccount, name: kargo-controller, namespace: kargo}]}
  expect: deny
  says: [Project]
- {name: a project that exists, settings: *strict, cluster: [{apiVersion: kargo.akuity.io/v1alpha1, kind: Project, metadata: {name: team-a, namespace: null}}], object: *binding, expect: accept}
- {name: a missing role is refused, settings: {missingRole: deny}, object: {<<: *binding, roleRef: {kind: Role, name: later}}, expect: deny}
- name: the role comes after its binding
  cluster: [{<<: *binding, metadata: {namespace: payments}, roleRef: {kind: Role, name: later}}]
  object: {<<: *reader, kind: Role, metadata: {name: later, namespace: payments}}
  expect: deny
- {name: a role bound in a project gains a write, cluster: [*binding], old: *reader, object: {<<: *reader, rules: [{apiGroups: [""], resources: [secrets], verbs: [get, delete]}]}, expect: deny, says: [delete]}
- {name: a role bound in a project gains a read, cluster: [*binding], old: *reader, object: {<<: *reader, rules: [{apiGroups: [""], resources: [secrets], verbs: [get, list]}]}, expect: accept}
- {name: a role without Secrets, object: {<<: *reader, metadata: {name: plain}, rules: [{apiGroups: [""], resources: [pods], verbs: ["*"]}]}, expect: accept, lookups: 0}
- {name: as a user name, object: &wide {<<: *binding, kind: ClusterRoleBinding, subjects: [{kind: User, name: "system:serviceaccount:kargo:kargo-controller"}]}, expect: deny}
- {name: another namespace's group, object: {<<: *wide, subjects: [{kind: Group, name: "system:serviceaccounts:vault"}]}, expect: accept, lookups: 0}
- {name: several subjects where that is allowed, settings: {oneSubjectPerBinding: false}, object: {<<: *binding, subjects: [*controller, {kind: User, name: u}]}, expect: accept}
- {name: a subject leaves a bad binding, old: {<<: *wide, subjects: [*controller, {kind: User, name: u}]}, object: {<<: *wide, subjects: [*controller]}, expect: accept, lookups: 0}
- name: a controller found by its labels
  settings: &selected {controllers: [{namespace: kargo, selector: {matchLabels: {app.kubernetes.io/component: controller}}}]}
  cluster: [&account {apiVersion: v1, kind: ServiceAccount, metadata: {name: eu, namespace: kargo, labels: {app.kubernetes.io/component: controller}}}]
  object: &eu {<<: *wide, subjects: [{kind: ServiceAccount, name: eu, namespace: kargo}]}
  expect: deny
- {name: an account without those labels, settings: *selected, cluster: [{<<: *account, metadata: {name: eu, namespace: kargo}}], object: *eu, expect: accept}
- {name: a controller with no name and no selector, settings: {controllers: [{namespace: kargo}]}, expect: invalid-settings}
- {name: a tenant edits a namespace that is a project, settings: &managed {projectManagers: {groups: [kargo-admins]}}, old: *project, object: *project, expect: accept}
- {name: an audit of a project, settings: *managed, user: {}, object: *project, expect: accept}
