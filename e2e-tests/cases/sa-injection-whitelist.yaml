policy: sa-injection-whitelist
settings:
  allow:
  - {kinds: [SidecarSet], names: [log-agent], namespaces: ["team-*"], serviceAccounts: [log-reader, log-writer], secrets: [log-token]}
  - {kinds: [SidecarSet], names: [tracer], serviceAccounts: [tracer], hostToken: true}
  - {kinds: [Workflow], namespaces: [team-a], serviceAccounts: [ci]}
base:
- {apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {kubernetes.io/metadata.name: team-a}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: team-b, labels: {kubernetes.io/metadata.name: team-b}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: log-reader}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: log-writer}}
cases:
- name: a listed pair
  object: &agent
    apiVersion: apps.kruise.io/v1alpha1
    kind: SidecarSet
    metadata: {name: log-agent}
    spec: &spec {namespace: team-a, selector: {matchLabels: {app: web}}, serviceAccountName: log-reader, containers: [{name: s, image: nginx}]}
  expect: accept
- {name: another SidecarSet takes the account, object: {<<: *agent, metadata: {name: mine}}, expect: deny, says: [mine, log-reader]}
- {name: an account listed for another SidecarSet, object: {<<: *agent, spec: {<<: *spec, serviceAccountName: tracer}}, expect: deny}
- {name: not confined to the listed namespaces, object: {<<: *agent, spec: {selector: {matchLabels: {app: web}}, serviceAccountName: log-reader}}, expect: deny}
- name: confined by a selector on the name
  object: {<<: *agent, spec: {selector: {matchLabels: {app: web}}, serviceAccountName: log-reader, namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: team-a}}}}
  expect: accept
- {name: the account does not exist there, object: {<<: *agent, spec: {<<: *spec, namespace: team-b}}, expect: deny, says: [team-b, log-reader]}
- {name: the account is immutable, old: *agent, object: {<<: *agent, spec: {<<: *spec, serviceAccountName: log-writer}}, expect: deny, says: [immutable]}
- name: two SidecarSets could meet on one pod
  cluster: [{<<: *agent, metadata: {name: tracer}, spec: {selector: {matchLabels: {tier: front}}, serviceAccountName: tracer}}]
  object: *agent
  expect: deny
  says: [tracer]
- name: two SidecarSets that cannot meet
  cluster: [{<<: *agent, metadata: {name: tracer}, spec: {selector: {matchLabels: {app: db}}, serviceAccountName: tracer}}]
  object: *agent
  expect: accept
- {name: the conflict check cannot be made, failing: [SidecarSet], object: *agent, expect: deny}
- {name: a SidecarSet that injects no identity, object: {<<: *agent, metadata: {name: plain}, spec: {containers: [{name: s, image: nginx}]}}, expect: accept}
- {name: a listed token Secret, object: {<<: *agent, spec: {namespace: team-a, volumes: [{name: t, secret: {secretName: log-token}}]}}, expect: accept}
- {name: an unlisted Secret, object: {<<: *agent, spec: {namespace: team-a, volumes: [{name: t, secret: {secretName: admin-token}}]}}, expect: deny, says: [admin-token]}
- name: the host pod's token
  object: {<<: *agent, spec: &host {namespace: team-a, volumes: [{name: t, projected: {sources: [{serviceAccountToken: {path: t}}]}}]}}
  expect: deny
  says: [hostToken]
- {name: the host pod's token where listed, object: {<<: *agent, metadata: {name: tracer}, spec: *host}, expect: accept}
- {name: sharing the app's volumes, object: {<<: *agent, spec: {namespace: team-a, containers: [{name: s, shareVolumePolicy: {type: enabled}}]}}, expect: deny}
- {name: a Workflow's listed account, object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {serviceAccountName: ci}}, expect: accept}
- name: an unlisted account on one template
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {serviceAccountName: ci, templates: [{name: m, serviceAccountName: admin}]}}
  expect: deny
  says: ["spec.templates[0].serviceAccountName"]
- name: a forged injection annotation grants nothing
  object: {metadata: {annotations: {kruise.io/sidecarset-injected-list: log-agent}}, pod: {serviceAccountName: log-reader, containers: [{name: a, image: nginx}]}}
  expect: deny
- {name: the default account, object: {pod: {serviceAccountName: default, containers: [{name: a, image: nginx}]}}, expect: accept}
- {name: the right name from the wrong author, settings: &team {allow: [{names: [log-agent], groups: [logging], serviceAccounts: [log-reader]}]}, object: *agent, expect: deny}
- {name: the right name from its team, settings: *team, user: {username: l, groups: [logging]}, object: *agent, expect: accept}
- name: new code under an account that someone else set
  old: {apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: {serviceAccountName: admin, containers: [{name: a, image: nginx}]}}}}
  object: {apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: {serviceAccountName: admin, containers: [{name: a, image: busybox}]}}}}
  expect: deny
---
policy: sa-injection-whitelist
settings: {allow: [{names: [demo], serviceAccounts: [agent]}]}
base:
- {apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {tier: a}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: team-b, labels: {tier: b}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: leaving, deletionTimestamp: "2026-01-01T00:00:00Z", labels: {tier: a}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: agent}}
cases:
- name: it exists in every selected namespace that stays
  object: &set {apiVersion: apps.kruise.io/v1alpha1, kind: SidecarSet, spec: &spec {serviceAccountName: agent, selector: {matchLabels: {app: web}}, namespaceSelector: {matchLabels: {tier: a}}}}
  expect: accept
- {name: it selects every namespace, object: &wide {<<: *set, spec: {<<: *spec, namespaceSelector: null}}, expect: deny, says: [team-b]}
- {name: existence is not required, settings: {allow: [{serviceAccounts: [agent]}], requireExisting: false}, object: *wide, expect: accept, lookups: 1}
- {name: an update that changes nothing read, old: *wide, object: {<<: *wide, metadata: {labels: {a: b}}}, expect: accept, lookups: 0}
- {name: widening to a namespace without the account, old: *set, object: *wide, expect: deny}
- {name: adding an account later, old: &bare {<<: *set, spec: {<<: *spec, serviceAccountName: null}}, object: *set, expect: deny, says: [immutable]}
- {name: removing an allowed account, old: *set, object: *bare, expect: deny, says: [immutable]}
- {name: removing an account that was never allowed, old: {<<: *set, spec: {<<: *spec, serviceAccountName: admin}}, object: *bare, expect: accept}
- {name: default is an identity too, object: {<<: *set, spec: {<<: *spec, serviceAccountName: default}}, expect: deny}
- name: an expression keeps two SidecarSets apart
  cluster: [&rival {<<: *set, metadata: {name: rival}, spec: {serviceAccountName: other, selector: {matchExpressions: [{key: app, operator: NotIn, values: [web]}]}}}]
  object: *set
  expect: accept
- {name: an expression lets them meet, cluster: [{<<: *rival, spec: {serviceAccountName: other, selector: {matchExpressions: [{key: app, operator: Exists}]}}}], object: *set, expect: deny, says: [rival]}
- {name: their namespaces keep them apart, cluster: [{<<: *rival, spec: {<<: *spec, serviceAccountName: other, namespaceSelector: {matchLabels: {tier: b}}}}], object: *set, expect: accept}
- {name: a rival that selects nothing, cluster: [{<<: *rival, spec: {serviceAccountName: other, selector: {}}}], object: *set, expect: accept}
- {name: a neighbour with the same account, cluster: [{<<: *rival, spec: *spec}], object: *set, expect: accept}
- {name: copying the app's env, object: {<<: *set, spec: {containers: [{transferEnv: [{sourceContainerName: app, envName: TOKEN}]}]}}, expect: deny, says: [hostToken]}
- {name: mounting a volume of the pod, object: {<<: *set, spec: {initContainers: [{volumeMounts: [{name: creds}]}]}}, expect: deny, says: [creds]}
- {name: mounting its own volume, object: {<<: *set, spec: {volumes: [{name: v, emptyDir: {}}], containers: [{volumeMounts: [{name: v}]}]}}, expect: accept}
- {name: a SidecarSet's pull secret, object: {<<: *set, spec: {imagePullSecrets: [{name: pull}]}}, expect: accept}
- {name: a Pod's own projected token, object: {pod: {volumes: [{name: t, projected: {sources: [{serviceAccountToken: {path: t}}]}}]}}, expect: accept}
- {name: the older field counts once, object: {pod: {serviceAccountName: admin, serviceAccount: admin}}, expect: deny, never: ["spec.serviceAccount:"]}
- {name: an account in a patch, object: &wf {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {podSpecPatch: "ServiceAccountName: admin"}}, expect: deny, says: [admin]}
- name: a plugin's account
  object: {<<: *wf, spec: {executorPlugins: [{metadata: {name: slack}, spec: {sidecar: {automountServiceAccountToken: true}}}]}}
  expect: deny
  says: [slack-executor-plugin]
- {name: an account in sparkConf, object: {apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, spec: {sparkConf: {spark.kubernetes.authenticate.driver.serviceAccountName: admin}}}, expect: deny}
- name: a pattern that matches nothing is not offered
  settings: {allow: [{serviceAccounts: ["${name}-sa"]}]}
  object: {pod: {serviceAccountName: demo-sa, containers: [{image: nginx}]}}
  expect: deny
  never: [Allowed here]
