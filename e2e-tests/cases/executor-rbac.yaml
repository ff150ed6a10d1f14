policy: executor-rbac
settings: {}
base:
- &role {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: executor}, rules: [{apiGroups: [argoproj.io], resources: [workflowtaskresults], verbs: [create, patch]}]}
- {<<: *role, metadata: {name: patcher}, rules: &patch [{apiGroups: [""], resources: [pods], verbs: [get, patch]}]}
- &binding {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: executor}, roleRef: {kind: ClusterRole, name: executor}, subjects: [{kind: ServiceAccount, name: wf, namespace: team-a}]}
cases:
- {name: the executor's minimum, object: &wf {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {serviceAccountName: wf}}, expect: accept}
- name: it can patch its neighbours
  cluster: [&legacy {<<: *binding, metadata: {name: legacy}, roleRef: {kind: ClusterRole, name: patcher}}]
  object: *wf
  expect: deny
  says: [patch, pods, legacy, patcher]
- {name: through its group, cluster: [{<<: *legacy, subjects: [{kind: Group, name: "system:serviceaccounts:team-a"}]}], object: *wf, expect: deny}
- {name: in another team's namespace, cluster: [{<<: *legacy, metadata: {name: legacy, namespace: team-b}}], object: *wf, expect: deny, says: [team-b]}
- {name: a namesake in another namespace holds it, cluster: [{<<: *legacy, subjects: [{kind: ServiceAccount, name: wf, namespace: team-b}]}], object: *wf, expect: accept}
- name: a wildcard subresource
  cluster: [{<<: *role, metadata: {name: w}, rules: [{apiGroups: ["*"], resources: ["*/log"], verbs: [get]}]}, &w {<<: *legacy, roleRef: {kind: ClusterRole, name: w}}]
  object: *wf
  expect: deny
- name: one named Secret
  cluster: [{<<: *role, metadata: {name: w}, rules: [{apiGroups: [""], resources: [secrets], resourceNames: [db], verbs: [get]}]}, *w]
  object: *wf
  expect: deny
- name: no account named means default
  cluster: [{<<: *legacy, subjects: [{kind: ServiceAccount, name: default, namespace: team-a}]}]
  object: {<<: *wf, spec: {}}
  expect: deny
- name: the account comes from the referenced template
  cluster: [*legacy, {apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, metadata: {name: t}, spec: {serviceAccountName: wf}}]
  object: {<<: *wf, spec: {workflowTemplateRef: {name: t}}}
  expect: deny
- name: an exception
  settings: {exceptions: [{namespaces: [team-a], serviceAccounts: [wf], rules: *patch}]}
  cluster: [*legacy]
  object: *wf
  expect: accept
- {name: too few rights, object: {<<: *wf, spec: {serviceAccountName: bare}}, expect: accept, warns: true}
- {name: the controller's progress writes, cluster: [*legacy], old: *wf, object: {<<: *wf, status: {phase: Running}}, expect: accept, lookups: 0}
- {name: bindings cannot be read, failing: [RoleBinding, SubjectAccessReview], object: *wf, expect: deny}
- name: a workflow's Pod
  cluster: [*legacy]
  object: {metadata: {labels: {workflows.argoproj.io/workflow: w}}, pod: &pod {serviceAccountName: wf, containers: [{name: main, image: nginx}]}}
  expect: deny
- {name: any other Pod, cluster: [*legacy], object: {pod: *pod}, expect: accept, lookups: 0}
- {name: granting it afterwards, settings: &guard {executors: [{namespace: "team-*", name: wf}]}, object: *legacy, expect: deny}
- {name: widening a bound role, settings: *guard, old: *role, object: {<<: *role, rules: *patch}, expect: deny}
- {name: the step's code holds the token, settings: &apart {requireSeparateExecutor: true}, object: *wf, expect: deny, says: [automountServiceAccountToken]}
- {name: only the executor holds a token, settings: *apart, object: {<<: *wf, spec: {automountServiceAccountToken: false, executor: {serviceAccountName: wf}}}, expect: accept}
---
policy: executor-rbac
settings: {}
base:
- &role {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: patcher, labels: {part: "yes"}}, rules: &patch [{apiGroups: [""], resources: [pods], verbs: [patch]}]}
- &binding {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: legacy}, roleRef: {kind: ClusterRole, name: patcher}, subjects: [&bad {kind: ServiceAccount, name: bad}]}
- &template {apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, metadata: {name: base}, spec: {serviceAccountName: bad}}
- {<<: *template, metadata: {name: steps}, spec: {templates: [{name: t, serviceAccountName: bad}]}}
- {<<: *template, metadata: {name: outer}, spec: {templates: [&call {steps: [[{templateRef: {name: steps, template: t}}, {templateRef: {name: outer, template: t}}]]}]}}
cases:
- {name: a subject without a namespace, object: &wf {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {serviceAccountName: bad}}, expect: deny}
- {name: as a user name, cluster: [{<<: *binding, metadata: {name: user}, subjects: [{kind: User, name: "system:serviceaccount:team-a:wf"}]}], object: &good {<<: *wf, spec: {serviceAccountName: wf}}, expect: deny}
- name: through aggregation
  cluster:
  - {<<: *role, metadata: {name: sum}, rules: null, aggregationRule: {clusterRoleSelectors: [{matchLabels: {part: "yes"}}]}}
  - &other {<<: *binding, metadata: {name: other}, roleRef: {kind: ClusterRole, name: sum}, subjects: [{kind: ServiceAccount, name: wf}]}
  object: *good
  expect: deny
- {name: a binding to a role that is gone, cluster: [*other], object: *good, expect: accept, warns: true}
- {name: every verb on something harmless, cluster: [*other, {<<: *role, metadata: {name: sum}, rules: [{apiGroups: [""], resources: [configmaps, "pods/*"], verbs: ["*"]}]}], object: *good, expect: accept, warns: true}
- {name: impersonation, cluster: [*other, {<<: *role, metadata: {name: sum}, rules: [{apiGroups: [""], resources: [groups], verbs: [impersonate]}]}], object: *good, expect: deny}
- name: an exception does not cover a wildcard
  settings: &excepted {exceptions: [{serviceAccounts: [wf], rules: *patch}]}
  cluster: [*other, {<<: *role, metadata: {name: sum}, rules: [{apiGroups: [""], resources: [pods], verbs: ["*"]}]}]
  object: *good
  expect: deny
  never: [patch pods]
- {name: another account's exception, settings: *excepted, object: *wf, expect: deny}
- {name: forbid replaces the default, settings: {forbid: [{apiGroups: [""], resources: [secrets], verbs: [get]}]}, object: *wf, expect: accept, warns: true}
- {name: a misspelt key in forbid, settings: {forbid: [{apiGroups: [""], resource: [pods], verbs: [get]}]}, expect: invalid-settings}
- {name: the controller's default account, settings: {defaultServiceAccount: bad}, object: {<<: *wf, spec: {}}, expect: deny}
- {name: a template is not judged for the default, settings: {defaultServiceAccount: bad}, object: {<<: *template, metadata: {name: new}, spec: {}}, expect: accept, lookups: 0}
- {name: the executor's account, object: {<<: *wf, spec: {serviceAccountName: wf, executor: {serviceAccountName: bad}}}, expect: deny}
- {name: the cleaner's account, object: {<<: *wf, spec: {serviceAccountName: wf, artifactGC: {serviceAccountName: bad}}}, expect: deny}
- {name: its own account replaces its base's, object: {<<: *wf, spec: {serviceAccountName: wf, workflowTemplateRef: {name: base}}}, expect: accept, warns: true}
- {name: a called template's account, object: {<<: *wf, spec: {serviceAccountName: wf, templates: [*call]}}, expect: deny, says: [steps]}
- {name: a template that a template calls, object: {<<: *wf, spec: {workflowTemplateRef: {name: outer}}}, expect: deny, says: [steps]}
- {name: a missing cluster template, object: {<<: *wf, spec: {workflowTemplateRef: {name: gone, clusterScope: true}}}, expect: deny, says: [unresolved]}
- {name: an account filled in later, object: {<<: *wf, spec: {serviceAccountName: "{{workflow.parameters.a}}"}}, expect: deny, says: [unresolved]}
- {name: an account slipped into status, old: *good, object: {<<: *good, status: {storedTemplates: {k: {serviceAccountName: bad}}}}, expect: deny}
- {name: new code under an old bad account, old: *wf, object: {<<: *wf, spec: {serviceAccountName: bad, templates: [{container: {image: a}}]}}, expect: deny}
- {name: suspending an old offender, old: *wf, object: {<<: *wf, spec: {serviceAccountName: bad, suspend: true}}, expect: accept, lookups: 0}
- name: a template takes its token back
  settings: {requireSeparateExecutor: true}
  object: {<<: *wf, spec: {automountServiceAccountToken: false, executor: {serviceAccountName: wf}, templates: [{automountServiceAccountToken: true}]}}
  expect: deny
- {name: a bad binding is relabelled, settings: &guard {executors: [{namespace: "team-*", name: bad}]}, old: *binding, object: {<<: *binding, metadata: {name: legacy, labels: {a: b}}}, expect: accept, lookups: 0}
- {name: one more subject on a bad binding, settings: *guard, old: *binding, object: {<<: *binding, subjects: [*bad, {kind: User, name: u}]}, expect: deny}
- {name: a binding for every account, settings: *guard, object: {<<: *binding, metadata: {name: all}, subjects: [{kind: Group, name: "system:authenticated"}]}, expect: deny}
- {name: a bad role gains something harmless, settings: *guard, old: *role, object: {<<: *role, rules: [{apiGroups: [""], resources: [pods, configmaps], verbs: [patch]}]}, expect: accept}
- {name: subjects of the wrong type, settings: *guard, object: &odd {<<: *binding, metadata: {name: odd}, subjects: {kind: User}}, expect: deny, says: [subjects]}
- {name: such subjects stay as they were, settings: *guard, old: *odd, object: *odd, expect: accept, lookups: 0}
- {name: rules of the wrong type stay as they were, settings: *guard, old: &odd-role {<<: *role, rules: 7}, object: *odd-role, expect: accept, lookups: 0}
- {name: bindings are not judged without executors, object: *binding, expect: accept, lookups: 0}
