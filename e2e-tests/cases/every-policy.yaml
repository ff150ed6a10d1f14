policy: image-allowlist
settings: {allow: [nginx]}
cases:
- name: removing a finalizer from an old offender
  old: {metadata: {finalizers: [example.com/f]}, pod: &bad {containers: [{name: app, image: other.example/a}]}}
  object: {pod: *bad}
  expect: accept
  warns: true
- {name: one bad image for another, old: {pod: *bad}, object: {image: other.example/b}, expect: deny}
- name: the same bad image in one more container
  old: &one {apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: *bad}}}
  object: {apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: {containers: [{name: app, image: other.example/a}, {name: two, image: other.example/a}]}}}}
  expect: deny
- name: a good container put in front of an old offender
  old: *one
  object: {apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: {containers: [{name: new, image: nginx}, {name: app, image: other.example/a}]}}}}
  expect: accept
- {name: deleting an offender, old: {pod: *bad}, expect: accept}
- {name: scaling, subResource: scale, old: &scale {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 2}}, object: *scale, expect: accept}
- {name: an unknown kind, object: &trainer {apiVersion: example.com/v1, kind: Trainer, spec: {steps: [{image: nginx}]}}, expect: deny, says: [Trainer, customResources]}
- name: a taught kind
  settings: &taught {allow: [nginx], customResources: [{group: example.com, kind: Trainer, containers: ["spec.steps[]"], podTemplates: ["spec.roles.*.template"]}]}
  object: *trainer
  expect: accept
- name: a taught kind with a bad image
  settings: *taught
  object: {apiVersion: example.com/v1, kind: Trainer, spec: {roles: {worker: {template: {spec: *bad}}}}}
  expect: deny
  says: ["spec.roles.worker.template.spec.containers[0].image"]
- {name: a known kind with no images, object: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: []}, expect: accept}
- {name: a kind outside `kinds`, settings: {allow: [nginx], kinds: [LLMModel]}, object: {pod: *bad}, expect: accept}
- {name: containers of the wrong type, object: {pod: {containers: {image: nginx}}}, expect: deny, says: [containers]}
- name: a malformed object is not quoted back
  object: {pod: {containers: [{name: a, image: 7, env: [{name: K, value: hunter2}]}]}}
  expect: deny
  never: [hunter2]
- {name: control characters stay text, object: {image: "a\u001b[2Jb"}, expect: deny, never: ["\u001b"]}
- name: an exempt group
  settings: &exempt {allow: [nginx], exempt: {groups: [platform-admins], users: ["system:serviceaccount:flux:*"], namespaces: [kube-*]}}
  user: {username: a, groups: [platform-admins]}
  object: {pod: *bad}
  expect: accept
- {name: an exempt user, settings: *exempt, user: {username: "system:serviceaccount:flux:helm"}, object: {pod: *bad}, expect: accept}
- {name: an exempt namespace, settings: *exempt, object: {metadata: {namespace: kube-system}, pod: *bad}, expect: accept}
- {name: the audit scanner has no user, settings: *exempt, user: {}, object: {pod: *bad}, expect: deny}
- name: the privileged role
  settings: &role {allow: [nginx], exempt: {permission: {verb: override, group: deputy.example.com, resource: exemptions}}}
  cluster: &grant
  - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: o}, rules: [{apiGroups: [deputy.example.com], resources: [exemptions], verbs: [override]}]}
  - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: o}, subjects: [{kind: Group, name: maintainers}]}
  user: {username: m, groups: [maintainers]}
  object: {pod: *bad}
  expect: accept
- {name: without the privileged role, settings: *role, cluster: *grant, object: {pod: *bad}, expect: deny}
- {name: the role is asked only before a denial, settings: *role, object: {image: nginx}, expect: accept, lookups: 0}
- name: a controller carries out what was judged
  settings: &carried {allow: [nginx], exempt: {controllers: ["system:serviceaccount:kube-system:*"]}}
  user: &controller {username: "system:serviceaccount:kube-system:replicaset-controller"}
  object: &child {metadata: {ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: r, uid: "1", controller: true}]}, pod: *bad}
  expect: accept
- {name: an owner reference alone exempts nobody, settings: *carried, object: *child, expect: deny}
- name: a controller stores a template in status
  settings: *carried
  user: *controller
  old: &running {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {workflowTemplateRef: {name: t}}}
  object: {<<: *running, status: {storedTemplates: {k: {container: {image: other.example/a}}}}}
  expect: accept
- {name: warning before enforcing, settings: {allow: [nginx], action: warn}, object: {pod: *bad}, expect: accept, warns: true}
- {name: a misspelt kind, settings: {allow: [nginx], kinds: [LLMModle]}, expect: invalid-settings, says: [LLMModle]}
- {name: a misspelt key, settings: {allow: [nginx], denny: [redis]}, expect: invalid-settings, says: [denny]}
- {name: no settings, settings: {}, expect: invalid-settings, says: [allow]}
- {name: a bare registry, settings: {allow: [registry.example.com]}, expect: invalid-settings, says: ["registry.example.com/**"]}
- {name: a URL, settings: {allow: ["https://registry.example.com/a"]}, expect: invalid-settings}
- {name: null is absent, settings: {allow: [nginx], deny: null, exempt: null}, object: {image: nginx}, expect: accept}
---
policy: deputy
settings: {imageAllowlist: {allow: [nginx]}, commandAllowlist: {allow: []}, secretScope: {allow: []}, exempt: {groups: [platform-admins]}}
cases:
- name: one denial lists every concern
  object: &model {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {model: {authSecretName: hf}, serving: {image: other.example/a, command: [sh]}}}
  expect: deny
  says: [spec.serving.image, spec.serving.command, spec.model.authSecretName]
- {name: one exemption for all, user: {username: a, groups: [platform-admins]}, object: *model, expect: accept}
- {name: no section, settings: {}, expect: invalid-settings}
---
policy: deputy
settings: {imageAllowlist: {allow: [nginx]}}
cases:
- name: the section's action wins over the top's
  settings: {action: warn, imageAllowlist: {allow: [nginx], action: deny}, commandAllowlist: {allow: []}}
  object: &both {pod: {containers: [{name: a, image: redis, command: [sh]}]}}
  expect: deny
  warns: true
  never: [command-allowlist]
- name: exemptions at the top add to a section's
  settings: {exempt: {users: [a]}, imageAllowlist: {allow: [nginx], exempt: {users: [dev]}}, commandAllowlist: {allow: []}}
  object: *both
  expect: deny
  never: [image-allowlist]
- name: a kind taught to one section is unknown to the other
  settings: {imageAllowlist: {allow: [nginx], customResources: [{group: example.com, kind: Thing, images: [spec.image]}]}, secretScope: {allow: []}}
  object: {apiVersion: example.com/v1, kind: Thing, spec: {image: nginx}}
  expect: deny
  never: [image-allowlist]
- name: every policy gets a share of the ten
  settings: {imageAllowlist: {allow: [nginx]}, commandAllowlist: {allow: []}}
  object: {pod: {containers: [&r {image: redis}, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, {image: redis, command: [sh]}]}}
  expect: deny
  says: [command-allowlist, And 3 more]
- {name: a misspelt section, settings: {imageAllowList: {allow: [nginx]}}, expect: invalid-settings, says: [imageAllowList]}
- {name: a null section is off, settings: {imageAllowlist: {allow: [nginx]}, commandAllowlist: null}, object: {pod: {containers: [{image: nginx, command: [sh]}]}}, expect: accept}
- {name: a bad pattern in a section, settings: {imageAllowlist: {allow: [nginx, "a b"]}}, expect: invalid-settings, says: ["imageAllowlist.allow[1]"]}
- {name: a misspelt key in exempt, settings: {exempt: {user: [a]}, secretScope: {allow: []}}, expect: invalid-settings, says: [user]}
- {name: a misspelt kind in a rule, settings: {secretScope: {allow: [{kinds: [Pods], secrets: [a]}]}}, expect: invalid-settings, says: [Pods]}
- {name: no kinds at all, settings: {kinds: [], secretScope: {allow: []}}, expect: invalid-settings}
- {name: a path that is no path, settings: {secretScope: {allow: []}, customResources: [{group: a.b, kind: C, secrets: ["spec[0].x"]}]}, expect: invalid-settings}
- {name: a kind of the same name in another group, object: {apiVersion: example.com/v1, kind: Deployment, spec: {}}, expect: deny, says: [example.com/Deployment]}
- {name: an eviction, subResource: eviction, object: {apiVersion: policy/v1, kind: Eviction}, expect: accept}
- {name: an unknown kind loses a finalizer, old: &thing {apiVersion: example.com/v1, kind: Thing, metadata: {finalizers: [a]}, spec: {a: 1}}, object: {<<: *thing, metadata: {}}, expect: accept, warns: true}
- {name: an unknown kind changes its spec, old: *thing, object: {<<: *thing, spec: {a: 2}}, expect: deny}
- {name: a malformed field stays as it was, old: &odd {pod: {containers: {image: a}}}, object: *odd, expect: accept, warns: true}
- {name: a malformed field changes, old: *odd, object: {pod: {containers: {image: b}}}, expect: deny}
- {name: another policy's field is malformed, object: {pod: {containers: [{image: nginx, command: sh}]}}, expect: accept}
- name: the privileged role cannot be checked
  settings: {imageAllowlist: {allow: [nginx]}, exempt: {permission: {verb: override, resource: exemptions}}}
  failing: [SubjectAccessReview]
  object: {image: redis}
  expect: deny
  says: [SubjectAccessReview]
- name: a controller changes a spec that it does not own
  settings: {imageAllowlist: {allow: [nginx]}, exempt: {controllers: [dev]}}
  old: {image: nginx}
  object: {image: redis}
  expect: deny
- name: a bad SidecarSet narrows its selector
  old: &set {apiVersion: apps.kruise.io/v1alpha1, kind: SidecarSet, spec: &spec {selector: {matchLabels: {a: b}}, containers: [{image: redis}]}}
  object: {<<: *set, spec: {<<: *spec, namespace: team-a, selector: {matchLabels: {a: b, c: d}}}}
  expect: accept
  warns: true
- {name: a bad SidecarSet selects other pods, old: *set, object: {<<: *set, spec: {<<: *spec, selector: {matchLabels: {a: c}}}}, expect: deny}
- name: a new parameter for an old placeholder
  old: &late {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: &late-spec {templates: [{container: {image: "{{workflow.parameters.i}}"}}]}}
  object: {<<: *late, spec: {<<: *late-spec, arguments: {parameters: [{name: i, value: redis}]}}}
  expect: deny
- {name: suspending a workflow with an old placeholder, old: *late, object: {<<: *late, spec: {<<: *late-spec, suspend: true}}, expect: accept, warns: true}
- name: a taught kind with every sort of field
  settings:
    customResources: [{group: example.com, kind: Thing, podSpecs: [spec.pod], images: [spec.image], commands: [spec.run], secrets: [spec.secret], serviceAccounts: [spec.as]}]
    imageAllowlist: {allow: [nginx]}
    commandAllowlist: {allow: []}
    secretScope: {allow: []}
    saInjectionWhitelist: {allow: []}
  object: {apiVersion: example.com/v1, kind: Thing, spec: {pod: {containers: [{image: a}]}, image: b, run: [c], secret: d, as: e}}
  expect: deny
  says: ["spec.pod.containers[0].image", spec.image, spec.run, spec.secret, spec.as]
---
policy: deputy
settings:
  imageAllowlist: {allow: [nginx, "mesh.example/proxy:v1"]}
  commandAllowlist: {allow: []}
  secretScope: {allow: [{secrets: [tls], images: [nginx]}]}
cases:
- name: a proxy override with an unlisted image
  object: &overridden
    apiVersion: apps/v1
    kind: Deployment
    spec: {template: {metadata: &override {annotations: {proxy.istio.io/overrides: '{"containers":[{"name":"istio-proxy","image":"other.example/a"}]}'}}, spec: &app {containers: [{name: app, image: nginx}]}}}
  expect: deny
  says: [proxy.istio.io/overrides, other.example/a]
- name: a proxy override with a command and a Secret, in other case
  object: {<<: *overridden, spec: {template: {spec: *app, metadata: {annotations: {proxy.istio.io/overrides: '{"InitContainers":[{"name":"istio-init","Command":["sh"],"envFrom":[{"secretRef":{"name":"keys"}}]}]}'}}}}}
  expect: deny
  says: [command-allowlist, keys]
- name: a proxy override of resources
  object: {<<: *overridden, spec: {template: {spec: *app, metadata: {annotations: {proxy.istio.io/overrides: '{"containers":[{"name":"istio-proxy","resources":{}}]}'}}}}}
  expect: accept
- {name: an injected Pod keeps a record of its overrides, object: {metadata: *override, pod: *app}, expect: accept}
- name: a proxy override inside a patch
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: WorkloadSpread, spec: {subsets: [{patch: {metadata: *override}}]}}
  expect: deny
  says: ["spec.subsets[0].patch", other.example/a]
- name: a proxy override for one task of a run
  object: {apiVersion: tekton.dev/v1, kind: PipelineRun, spec: {taskRunSpecs: [{metadata: *override}]}}
  expect: deny
- name: a Secret among the proxy's volumes
  object: {<<: *overridden, spec: {template: {spec: *app, metadata: {annotations: {sidecar.istio.io/userVolume: '{"v":{"secret":{"secretName":"keys"}}}'}}}}}
  expect: deny
  says: [sidecar.istio.io/userVolume, keys]
- name: an image in a list of the proxy's volumes
  object: {<<: *overridden, spec: {template: {spec: *app, metadata: {annotations: {sidecar.istio.io/userVolume: '[{"name":"v","image":{"reference":"other.example/a"}}]'}}}}}
  expect: deny
- name: an allowed Secret among the proxy's volumes
  object: {<<: *overridden, spec: {template: {spec: *app, metadata: {annotations: &tls {sidecar.istio.io/userVolume: '[{"name":"v","secret":{"secretName":"tls"}}]'}}}}}
  expect: accept
- name: a Secret beside a proxy image that is not trusted with it
  object: {<<: *overridden, spec: {template: {spec: *app, metadata: {annotations: {<<: *tls, sidecar.istio.io/proxyImage: "mesh.example/proxy:v1"}}}}}
  expect: deny
  says: [secret-scope]
- name: a Linkerd proxy of an allowed version
  object: {<<: *overridden, spec: {template: {spec: *app, metadata: {annotations: &linkerd {config.linkerd.io/proxy-image: mesh.example/proxy, config.linkerd.io/proxy-version: v1}}}}}
  expect: accept
- name: a Linkerd proxy of another version
  object: {<<: *overridden, spec: {template: {spec: *app, metadata: {annotations: {<<: *linkerd, config.linkerd.io/proxy-version: v2}}}}}
  expect: deny
  says: ["mesh.example/proxy:v2"]
- name: an unlisted Linkerd debug image
  object: {<<: *overridden, spec: {template: {spec: *app, metadata: {annotations: {config.linkerd.io/debug-image: other.example/a}}}}}
  expect: deny
---
policy: image-allowlist
settings: {allow: [registry.example.com/a], action: warn, enforceNamespaces: [shop]}
cases:
- {name: enforceNamespaces denies there, object: {metadata: {namespace: shop}, pod: &other {containers: [{image: busybox}]}}, expect: deny}
- {name: enforceNamespaces warns elsewhere, object: {pod: *other}, expect: accept, warns: true}
- name: a section that only warns keeps to that
  policy: deputy
  settings: {action: warn, enforceNamespaces: [team-a], imageAllowlist: {allow: [registry.example.com/a], action: warn}}
  object: {pod: *other}
  expect: accept
  warns: true
