policy: image-allowlist
settings:
  allow:
  - registry.example.com/${namespace}/**
  - ${namespace}.registry.example.com/app
  - ${namespace}/hub
  - registry.example.com/shared:${namespace}-*
  - {images: [docker.io/vendor/tool], namespaces: ["lab-*"]}
  - {images: [private.example/release], groups: [release]}
  - {images: [private.example/agent], kinds: [SidecarSet], names: [agent]}
  deny: ["registry.example.com/${namespace}/old"]
cases:
- {name: a tenant's own repository, object: {image: registry.example.com/team-a/app}, expect: accept}
- {name: a tenant's own host, object: {image: team-a.registry.example.com/app}, expect: accept}
- {name: a tenant's own tag, object: {image: "registry.example.com/shared:team-a-1"}, expect: accept}
- {name: a neighbour's repository, object: {image: registry.example.com/team-b/app}, expect: deny, says: [registry.example.com/team-a/**], never: [vendor, private.example, "${"]}
- {name: a variable in deny, object: {image: registry.example.com/team-a/old}, expect: deny, says: [denied pattern]}
- {name: a namespace doesn't become a registry, object: {metadata: {namespace: localhost}, pod: {containers: [{image: localhost/hub}]}}, expect: deny}
- {name: a rule in its namespace, object: {metadata: {namespace: lab-1}, pod: {containers: [{image: vendor/tool}]}}, expect: accept}
- {name: a rule elsewhere, object: {image: vendor/tool}, expect: deny}
- {name: a rule for its authors, object: &release {image: private.example/release}, user: {username: a, groups: [release]}, expect: accept}
- {name: a rule for other authors, object: *release, expect: deny, never: ['"private.example/release",']}
- {name: an audit names no author's pattern, object: {image: other.example/release}, user: {}, expect: deny, never: [private.example]}
- name: a SidecarSet that is confined to one namespace
  object: &confined {apiVersion: apps.kruise.io/v1alpha1, kind: SidecarSet, spec: {namespace: team-a, containers: &sidecars [{image: registry.example.com/team-a/app}]}}
  expect: accept
- {name: a SidecarSet for all namespaces, object: {<<: *confined, spec: {containers: *sidecars}}, expect: deny, never: ["${"]}
- {name: a star for a namespace is text, object: {<<: *confined, spec: {namespace: "*", containers: *sidecars}}, expect: deny}
- {name: a path for a namespace is text, object: {<<: *confined, spec: {namespace: team-a/b, containers: [{image: registry.example.com/team-a/b/c}]}}, expect: deny}
- name: what runs anywhere is denied what any namespace is
  settings: {allow: ["**"], deny: ["registry.example.com/${namespace}/old"]}
  object: {<<: *confined, spec: {containers: [{image: registry.example.com/team-b/old}]}}
  expect: deny
- name: the same program comes first of three
  settings: {allow: [a.example/a, a.example/b, a.example/c, "b.example/**", "nginx:1.27"], contact: "https://example.com/help"}
  object: {image: "nginx:1.28"}
  expect: deny
  says: ['"nginx:1.27", "b.example/**" and "a.example/a". Contact: https://example.com/help']
- name: another tenant's tag rule doesn't restrict a retag
  settings: {allow: ["**", {images: ["nginx:1"], namespaces: [other]}]}
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, spec: {predictor: {model: {runtimeVersion: "2"}}}}
  expect: accept
- {name: a misspelt variable, settings: {allow: ["registry.example.com/${namspace}/**"]}, expect: invalid-settings, says: [only variable]}
- {name: a rule without images, settings: {allow: [{namespaces: [a]}]}, expect: invalid-settings, says: [images]}
- {name: a rule with an unknown kind, settings: {allow: [nginx, {images: [redis], kinds: [Pdo]}]}, expect: invalid-settings, says: ["allow[1].kinds"]}
- {name: a rule with an unknown key, settings: {allow: [{images: [redis], namespace: a}]}, expect: invalid-settings, says: [namespace]}
---
policy: deputy
settings:
  contact: platform@example.com
  commandAllowlist: {allow: [{images: &own ["registry.example.com/${namespace}/*"], command: [run]}]}
  secretScope: {allow: [{secrets: ["${namespace}-${name}"], images: *own}], pullSecrets: ["${namespace}-pull"], contact: security@example.com}
  saInjectionWhitelist: {allow: [{serviceAccounts: ["${namespace}-app"]}]}
object:
  pod: &variables
    serviceAccountName: team-a-app
    imagePullSecrets: [{name: team-a-pull}]
    containers: [{image: registry.example.com/team-a/app, command: [run], envFrom: [{secretRef: {name: team-a-demo}}]}]
cases:
- {name: the variable in every list, expect: accept}
- {name: the same Pod next door, object: {metadata: {namespace: team-b}, pod: *variables}, expect: deny, says: ["Contact: platform@example.com or security@example.com"]}
---
policy: secret-scope
settings:
  allow:
  - {secrets: ["*", "shared/*"], ifRequesterMay: get}
  - {secrets: [listed]}
  customResources: [{group: example.com, kind: Sync, references: [{at: spec.from, secret: name, namespace: namespace}]}]
user: &owner {username: alice, groups: [owners]}
base:
- &role {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: db}, rules: [{apiGroups: [""], resources: [secrets, serviceaccounts], resourceNames: [db], verbs: [get, impersonate]}]}
- &binding {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: ClusterRole, name: db}, subjects: [{kind: Group, name: owners}]}
object: &db {pod: {containers: [&reader {name: a, image: app, envFrom: [{secretRef: {name: db}}]}]}}
cases:
- {name: the requester's group may get it, expect: accept, lookups: 1}
- {name: one question for each name, object: {pod: {containers: [*reader, {<<: *reader, name: b}]}}, expect: accept, lookups: 1}
- {name: a no is asked again, user: &guest {username: bob}, expect: deny, says: [you may not get it yourself], lookups: 2}
- {name: another Secret, object: {pod: {containers: [{envFrom: [{secretRef: {name: billing}}]}]}}, expect: deny, says: [billing]}
- {name: the right is for another namespace, object: {<<: *db, metadata: {namespace: team-b}}, expect: deny}
- {name: another rule spares the question, object: {pod: {containers: [{envFrom: [{secretRef: {name: listed}}]}]}}, user: *guest, expect: accept, lookups: 0}
- {name: an audit asks nobody, user: {}, expect: accept, lookups: 0}
- name: a failed question is the last
  object: {pod: {containers: [{envFrom: [{secretRef: {name: db}}, {secretRef: {name: more}}]}]}}
  failing: [SubjectAccessReview]
  expect: deny
  says: [look-up of SubjectAccessReview failed]
  lookups: 1
- name: a failed question about what is waived
  settings: {allow: [{secrets: ["*"], ifRequesterMay: get}], waivers: [{secrets: [db], until: 2999-01-01, reason: r}]}
  failing: [SubjectAccessReview]
  expect: accept
  warns: true
- name: a reference into a namespace where the requester may
  object: &sync {apiVersion: example.com/v1, kind: Sync, spec: {from: {name: db, namespace: shared}}}
  cluster: [{<<: *binding, metadata: {namespace: shared}}]
  expect: accept
- {name: a reference into a namespace where not, object: *sync, expect: deny}
- name: a SidecarSet in the requester's namespace
  object: &sidecar {apiVersion: apps.kruise.io/v1alpha1, kind: SidecarSet, spec: {namespace: team-a, containers: [*reader]}}
  expect: accept
- {name: a SidecarSet needs the right everywhere, object: {<<: *sidecar, spec: {containers: [*reader]}}, expect: deny}
- name: a SidecarSet needs it in each of its namespaces
  object: {<<: *sidecar, spec: {containers: [*reader], namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [team-a, team-b]}]}}}
  expect: deny
- name: another author scales it
  user: *guest
  old: &deployment {apiVersion: apps/v1, kind: Deployment, spec: {template: &template {spec: {containers: [*reader]}}}}
  object: {<<: *deployment, spec: {replicas: 2, template: *template}}
  expect: accept
  lookups: 0
- {name: another author labels it, user: *guest, old: *deployment, object: {<<: *deployment, metadata: {labels: {a: b}}}, expect: accept, lookups: 0}
- name: another author changes its image
  user: *guest
  old: *deployment
  object: &changed {<<: *deployment, spec: {template: {spec: {containers: [{<<: *reader, image: other}]}}}}
  expect: deny
- {name: its owner changes its image, old: *deployment, object: *changed, expect: accept, lookups: 1}
- name: another author swaps a Secret beside it for their own
  user: *guest
  old: {pod: {containers: [{name: a, envFrom: [{secretRef: {name: db}}, {secretRef: {name: more}}]}]}}
  object: {pod: {containers: [{name: a, envFrom: [{secretRef: {name: db}}, {secretRef: {name: listed}}]}]}}
  expect: deny
- name: the rule's images hold too
  settings: {allow: [{secrets: ["*"], ifRequesterMay: get, images: [other]}]}
  expect: deny
  lookups: 0
- name: a placeholder for a reader leaves nothing to the Pod
  settings: {unresolved: warn, allow: [{secrets: ["*"], ifRequesterMay: get, images: [app]}]}
  user: *guest
  object: &workflow {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{container: {<<: *reader, image: "{{inputs.parameters.a}}"}}]}}
  expect: deny
- name: a placeholder for a name can't be asked about
  object: {<<: *workflow, spec: {arguments: {artifacts: [{s3: {accessKeySecret: {name: "{{workflow.parameters.a}}"}}}]}}}
  expect: deny
  lookups: 0
- name: past the limit of questions
  object: {pod: {containers: [{envFrom: [
    {secretRef: {name: s0}}, {secretRef: {name: s1}}, {secretRef: {name: s2}}, {secretRef: {name: s3}}, {secretRef: {name: s4}},
    {secretRef: {name: s5}}, {secretRef: {name: s6}}, {secretRef: {name: s7}}, {secretRef: {name: s8}}, {secretRef: {name: s9}},
    {secretRef: {name: s10}}, {secretRef: {name: s11}}, {secretRef: {name: s12}}, {secretRef: {name: s13}}, {secretRef: {name: s14}},
    {secretRef: {name: s15}}, {secretRef: {name: s16}}, {secretRef: {name: s17}}, {secretRef: {name: s18}}, {secretRef: {name: s19}},
    {secretRef: {name: s20}}, {secretRef: {name: s21}}, {secretRef: {name: s22}}, {secretRef: {name: s23}}, {secretRef: {name: s24}},
    {secretRef: {name: s25}}, {secretRef: {name: s26}}, {secretRef: {name: s27}}, {secretRef: {name: s28}}, {secretRef: {name: s29}},
    {secretRef: {name: s30}}, {secretRef: {name: s31}}, {secretRef: {name: s32}}, {secretRef: {name: s33}}, {secretRef: {name: s34}},
    {secretRef: {name: s35}}, {secretRef: {name: s36}}, {secretRef: {name: s37}}, {secretRef: {name: s38}}, {secretRef: {name: s39}},
    {secretRef: {name: s40}}, {secretRef: {name: s41}}, {secretRef: {name: s42}}, {secretRef: {name: s43}}, {secretRef: {name: s44}},
    {secretRef: {name: s45}}, {secretRef: {name: s46}}, {secretRef: {name: s47}}, {secretRef: {name: s48}}, {secretRef: {name: s49}},
    {secretRef: {name: s50}}, {secretRef: {name: s51}}, {secretRef: {name: s52}}, {secretRef: {name: s53}}, {secretRef: {name: s54}},
    {secretRef: {name: s55}}, {secretRef: {name: s56}}, {secretRef: {name: s57}}, {secretRef: {name: s58}}, {secretRef: {name: s59}},
    {secretRef: {name: s60}}, {secretRef: {name: s61}}, {secretRef: {name: s62}}, {secretRef: {name: s63}}, {secretRef: {name: s64}}]}]}}
  expect: deny
  says: [limit of 64]
  lookups: 0
- {name: two verbs in one, settings: {allow: [{secrets: ["*"], ifRequesterMay: "get, list"}]}, expect: invalid-settings, says: [one verb]}
---
policy: sa-injection-whitelist
settings: {allow: [{serviceAccounts: ["*"], ifRequesterMay: impersonate}]}
base:
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: db}, rules: [{apiGroups: [""], resources: [serviceaccounts], resourceNames: [db], verbs: [impersonate]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: db}, subjects: [{kind: User, name: alice}]}
user: {username: alice}
cases:
- {name: an account that the requester may impersonate, object: {pod: {serviceAccountName: db, serviceAccount: db}}, expect: accept, lookups: 1}
- {name: an account that the requester may not, object: {pod: {serviceAccountName: admin}}, expect: deny, says: [may not impersonate]}
- {name: nobody asks about default, object: {pod: {serviceAccountName: default}}, expect: accept, lookups: 0}
- {name: hostToken has nothing to ask about, settings: {allow: [{hostToken: true, ifRequesterMay: get}]}, expect: invalid-settings, says: [hostToken]}
---
policy: sa-injection-whitelist
settings:
  allow:
  - {serviceAccounts: [payments], images: [registry.example.com/payments]}
  - {serviceAccounts: [runner]}
  customResources: [{group: example.com, kind: Sync, serviceAccounts: [spec.account]}]
cases:
- {name: an account in its image, object: {pod: {serviceAccountName: payments, containers: [&own {name: a, image: registry.example.com/payments}]}}, expect: accept}
- {name: an account beside an init container, object: {pod: {serviceAccountName: payments, containers: [*own], initContainers: [&other {name: b, image: busybox}]}}, expect: deny, says: [busybox]}
- name: a debugger joins an account's Pod
  old: {pod: {serviceAccountName: payments, containers: [*own]}}
  object: {pod: {serviceAccountName: payments, containers: [*own], ephemeralContainers: [*other]}}
  subResource: ephemeralcontainers
  expect: deny
- name: a template with another account
  object: &workflow {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {serviceAccountName: payments, templates: [{container: *own}, {serviceAccountName: runner, container: *other}]}}
  expect: accept
- {name: one template's account, object: {<<: *workflow, spec: {templates: [{serviceAccountName: payments, container: *own}, {container: *other}]}}, expect: accept}
- {name: a template that inherits the account, object: {<<: *workflow, spec: {serviceAccountName: payments, templates: [{container: *own}, {container: *other}]}}, expect: deny}
- name: a patch puts another image under the account
  object: {<<: *workflow, spec: {podSpecPatch: '{"containers": [{"name": "main", "image": "busybox"}]}', templates: [{serviceAccountName: payments, container: *own}]}}
  expect: deny
- name: a patch puts the account over another image
  object: {<<: *workflow, spec: {podSpecPatch: '{"serviceAccountName": "payments"}', templates: [{serviceAccountName: runner, container: *other}]}}
  expect: deny
- {name: a resource step acts as the account, object: {<<: *workflow, spec: {serviceAccountName: payments, templates: [{resource: {action: create}}]}}, expect: deny}
- name: a called template runs as the account
  object: {<<: *workflow, spec: {serviceAccountName: payments, templates: [{steps: [[{templateRef: {name: other}}]]}]}}
  expect: deny
  says: [unresolved]
- {name: a referenced template as it is, object: {<<: *workflow, spec: {workflowTemplateRef: {name: pay}}}, expect: accept}
- name: a patch on a referenced template that may name the account
  object: {<<: *workflow, spec: {workflowTemplateRef: {name: pay}, podSpecPatch: '{"containers": [{"name": "main", "image": "busybox"}]}'}}
  expect: deny
  says: [unresolved]
- name: a hook under a referenced template's account
  object: {<<: *workflow, spec: {workflowTemplateRef: {name: pay}, hooks: {exit: {templateRef: {name: other}}}}}
  expect: deny
  says: [unresolved]
- {name: a kind that runs no image, object: {apiVersion: example.com/v1, kind: Sync, spec: {account: payments}}, expect: deny}
