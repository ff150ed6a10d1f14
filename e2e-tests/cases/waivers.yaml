policy: image-allowlist
settings:
  allow: ["registry.example.com/**"]
  deny: ["**:latest"]
  waivers:
  - {images: ["vendor/tool:2", "vendor/old:1", vendor/nightly], namespaces: [team-a], until: 2999-01-31, reason: until the mirror is up}
  - {images: [vendor/old, vendor/gone], until: 2020-01-31, reason: the first trial}
  - {images: [vendor/gone], until: "2021-01-31T18:00:00+01:00", reason: the second trial}
  - {images: [vendor/debug], users: [alice], until: 2999-01-31, reason: "an incident\e[2J"}
  - {secrets: ["*"], until: 2999-01-31, reason: another concern}
  - {policies: [secret-scope], until: 2999-01-31, reason: another policy}
cases:
- {name: a waived image, object: {image: "vendor/tool:2"}, expect: accept, warns: true}
- {name: a waiver wins over deny, object: {image: vendor/nightly}, expect: accept, warns: true}
- {name: another tag, object: {image: "vendor/tool:3"}, expect: deny, never: [waive]}
- {name: a digest beside the waived tag, object: {image: "vendor/tool:2@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}, expect: deny}
- {name: another namespace, object: {metadata: {namespace: team-b}, pod: {containers: [{image: "vendor/tool:2"}]}}, expect: deny, never: [mirror]}
- {name: beside an image that isn't waived, object: {pod: {containers: [{image: "vendor/tool:2"}, {image: "other:1"}]}}, expect: deny, never: [vendor/tool]}
- {name: the last to expire is named, object: &gone {image: "vendor/gone:1"}, expect: deny, says: [expired, 2021-01-31]}
- {name: a renewed waiver, object: {image: "vendor/old:1"}, expect: accept, warns: true}
- {name: what an expired waiver let in can be repaired, old: *gone, object: {metadata: {labels: {a: b}}, pod: {containers: [{name: app, image: "vendor/gone:1"}]}}, expect: accept, warns: true}
- {name: a waiver for its author, object: &debug {image: "vendor/debug:1"}, user: {username: alice}, expect: accept, warns: true}
- {name: a waiver for another author, object: *debug, expect: deny}
- {name: a waiver without an end, settings: {allow: [a], waivers: [{images: [b], reason: r}]}, expect: invalid-settings, says: [until]}
- {name: a waiver without a reason, settings: {allow: [a], waivers: [{images: [b], until: 2999-01-31, reason: " "}]}, expect: invalid-settings, says: [reason]}
- {name: a day that doesn't exist, settings: {allow: [a], waivers: [{images: [b], until: 2999-02-30, reason: r}]}, expect: invalid-settings, says: [until]}
- {name: a waiver of nothing, settings: {allow: [a], waivers: [{namespaces: [a], until: 2999-01-31, reason: r}]}, expect: invalid-settings, says: [waives nothing]}
- {name: a misspelt policy, settings: {allow: [a], waivers: [{policies: [imageAllowlist], until: 2999-01-31, reason: r}]}, expect: invalid-settings, says: [image-allowlist]}
- {name: a misspelt kind in a waiver, settings: {allow: [a], waivers: [{images: [b], kinds: [Pdo], until: 2999-01-31, reason: r}]}, expect: invalid-settings, says: [Pdo]}
---
policy: deputy
base:
- {apiVersion: v1, kind: Namespace, metadata: {name: team-a}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: all}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: all}, subjects: [{kind: User, name: alice}, {kind: ServiceAccount, name: admin, namespace: team-a}]}
object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {serviceAccountName: admin}}
cases:
- name: a waived account keeps its forbidden rights
  settings: {saInjectionWhitelist: {allow: []}, executorRbac: {}, waivers: [&admin {serviceAccounts: [admin], until: 2999-01-31, reason: r}]}
  expect: deny
  says: [executor-rbac]
  never: [sa-injection-whitelist]
- name: a section's waivers add to those at the top
  settings: {saInjectionWhitelist: {allow: []}, executorRbac: {waivers: [*admin]}, waivers: [*admin]}
  expect: accept
  warns: true
- name: a policy's findings on another account
  settings: {executorRbac: {}, waivers: [{<<: *admin, policies: [executor-rbac], serviceAccounts: [other]}]}
  expect: deny
- name: all findings of one policy
  settings: {namespaceInMesh: {mesh: istio}, waivers: [&mesh {policies: [namespace-in-mesh], until: 2999-01-31, reason: r}]}
  object: {image: app}
  expect: accept
  warns: true
- {name: and of no other, settings: {imageAllowlist: {allow: [other]}, waivers: [*mesh]}, object: {image: app}, expect: deny}
- name: a waived Secret and pull secret
  settings: {secretScope: {allow: [], pullSecrets: []}, waivers: [&secrets {secrets: ["${name}-*"], until: 2999-01-31, reason: r}]}
  object: {pod: {imagePullSecrets: [{name: demo-pull}], containers: [{envFrom: [{secretRef: {name: demo-db}}]}]}}
  expect: accept
  warns: true
- name: a waiver doesn't list a placeholder
  settings: {secretScope: {allow: []}, waivers: [*secrets]}
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {arguments: {artifacts: [{s3: {accessKeySecret: {name: "demo-{{workflow.parameters.a}}"}}}]}}}
  expect: deny
- name: a wildcard Role overrides, and leaves a trace
  settings: {imageAllowlist: {allow: [other]}, commandAllowlist: {allow: []}, exempt: {permission: {verb: override, group: deputy.example.com, resource: exemptions}}}
  object: {pod: {containers: [{image: app, command: [sh]}]}}
  user: {username: alice}
  expect: accept
  warns: true
  lookups: 1
