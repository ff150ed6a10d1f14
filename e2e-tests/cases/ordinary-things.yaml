# What a search only guesses at can't be malformed, and still hides nothing.
policy: deputy
settings:
  imageAllowlist: {allow: ["registry.example.com/**"]}
  commandAllowlist: {allow: []}
  secretScope: {allow: [], pullSecrets: []}
  customResources: [{group: example.com, kind: Release, untyped: [spec]}]
cases:
- {name: a word for env beside an image, object: {<<: &release {apiVersion: example.com/v1, kind: Release}, spec: {image: registry.example.com/a, env: production}}, expect: accept}
- {name: a map for an account beside containers, object: {<<: *release, spec: {initContainers: [], serviceAccount: {create: true}, hostNetwork: "no"}}, expect: accept}
- {name: pictures and machines, object: {<<: *release, spec: {backgroundImage: /img/sky.png, logoImage: logo.svg, osImage: Ubuntu 24.04}}, expect: accept}
- {name: an unlisted image beside such a word, object: {<<: *release, spec: {image: other.example/a, env: production}}, expect: deny, says: [spec.image]}
- {name: a number among the words, object: {<<: *release, spec: {image: registry.example.com/a, command: [sleep, 1]}}, expect: deny, says: ["sleep 1"]}
- {name: volumes as a map, object: {<<: *release, spec: {containers: [], volumes: {keys: {secretName: db}}}}, expect: deny, says: [db]}
- {name: pull secrets as names, object: {<<: *release, spec: {containers: [], imagePullSecrets: [regcred]}}, expect: deny, says: [regcred]}
- {name: an image with a comment, object: {<<: *release, spec: {image: " other.example/a # b"}}, expect: deny, says: [other.example/a]}
- {name: an image with another line, object: {<<: *release, spec: {image: "registry.example.com/a\nimage: other.example/a"}}, expect: deny, says: [unresolved]}
- {name: an image that is named like a picture, object: {<<: *release, spec: {initImage: other.example/a.png}}, expect: deny}
- {name: a resource that says what it is, object: {<<: *release, spec: {a: {apiVersion: v1, kind: Pod, spec: {containers: a}}}}, expect: deny, says: [expected a list]}
---
policy: deputy
settings: {imageAllowlist: {allow: ["registry.example.com/**"]}, saInjectionWhitelist: {allow: []}}
old: &deployment {apiVersion: apps/v1, kind: Deployment, spec: &spec {template: {spec: {serviceAccountName: admin}}}}
cases:
- {name: a shorter history, object: {<<: *deployment, spec: {<<: *spec, revisionHistoryLimit: 2, progressDeadlineSeconds: 60, minReadySeconds: 5}}, expect: accept, warns: true}
- {name: another strategy, object: {<<: *deployment, spec: {<<: *spec, strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}}}, expect: accept, warns: true}
- {name: a strategy with a hook, object: {<<: *deployment, spec: {<<: *spec, strategy: {type: Recreate, pre: {command: [sh]}}}}, expect: deny}
- {name: the image that Istio fills in, old: null, object: {<<: *deployment, spec: {template: {spec: {containers: [{name: istio-proxy, image: auto}]}}}}, expect: accept}
- {name: that word in another container, old: null, object: {<<: *deployment, spec: {template: {spec: {containers: [{name: app, image: auto}]}}}}, expect: deny}
---
policy: executor-rbac
settings: {}
object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {serviceAccountName: runner}}
base:
- {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: demo}, subjects: [{kind: ServiceAccount, name: runner, namespace: team-a}]}
expect: deny
cases:
- name: constrained impersonation of an account
  cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [authentication.k8s.io], resources: [serviceaccounts], verbs: ["impersonate:serviceaccount"]}]}]
  says: ["impersonate:serviceaccount"]
- name: constrained impersonation of a user
  cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [authentication.k8s.io], resources: [users], verbs: ["impersonate:user-info"]}]}]
  says: ["impersonate:user-info"]
- name: constrained impersonation of a node
  cluster: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [authentication.k8s.io], resources: [nodes], verbs: ["impersonate:associated-node"]}]}]
  says: ["impersonate:associated-node"]
