policy: deputy
settings:
  imageAllowlist: {allow: ["registry.example.com/**"], deny: ["**:bad"]}
  commandAllowlist: {allow: [{args: ["--level=*"]}], denyEnv: [LD_PRELOAD]}
  secretScope: {allow: [{secrets: ["app*", common/store]}, {secrets: [kept], images: [registry.example.com/trusted]}], pullSecrets: [regcred]}
  saInjectionWhitelist: {allow: [{serviceAccounts: ["*"]}]}
  customResources:
  - group: example.com
    kind: Thing
    containers: [spec.main]
    imageUrls: [spec.url]
    args: [spec.flags]
    scripts: ["spec.hooks[]"]
    env: [spec.env]
    volumes: ["spec.volumes[]"]
    pullSecrets: ["spec.pull[]"]
    images: [spec.free.known.image]
    untyped: [spec.free]
    imageParts: [{at: spec.image, registry: registry, repository: repository, tag: tag, digest: digest}]
    references:
    - {at: spec.store, secret: name, namespace: namespace, kind: kind}
    - {at: spec.runAs, serviceAccount: name, namespace: namespace}
  - {group: example.com, kind: Thing, inVersions: [v1alpha1], images: [spec.old]}
cases:
- name: ordinary values
  object: &thing
    apiVersion: example.com/v1
    kind: Thing
    spec:
      main: {image: registry.example.com/a, args: {level: 3}, env: {A: b}}
      url: https://example.com/plugin.wasm
      flags: --level=1
      pull: [regcred]
      image: {registry: registry.example.com, repository: a, tag: 1.2}
      store: {name: app, namespace: team-a}
      old: {is: an object here}
      free: {logo: {image: "https://example.com/a.png"}, containers: 3}
  expect: accept
- {name: a map of args, object: {<<: *thing, spec: {main: {args: {config: x}}}}, expect: deny, says: [spec.main.args]}
- {name: a map of env, object: {<<: *thing, spec: {main: {env: {LD_PRELOAD: x}}}}, expect: deny}
- {name: an image behind a scheme, object: {<<: *thing, spec: {url: "oci://other.example/a"}}, expect: deny, says: [other.example/a]}
- {name: a script, object: {<<: *thing, spec: {hooks: [id]}}, expect: deny, says: [script]}
- {name: a pull secret, object: {<<: *thing, spec: {pull: [other]}}, expect: deny}
- name: lone env is read by every container
  object: {<<: *thing, spec: {main: {image: registry.example.com/a}, env: [{name: A, valueFrom: {secretKeyRef: {name: kept}}}]}}
  expect: deny
- name: so is a lone volume
  object: {<<: *thing, spec: {main: {image: registry.example.com/a}, volumes: [{name: v, secret: {secretName: kept}}]}}
  expect: deny
- {name: only a registry, object: {<<: *thing, spec: {image: {registry: registry.example.com}}}, expect: accept}
- {name: only another registry, object: {<<: *thing, spec: {image: {registry: other.example}}}, expect: deny}
- {name: a denied tag, object: {<<: *thing, spec: {image: {registry: registry.example.com, repository: a, tag: bad}}}, expect: deny, says: ["a:bad"]}
- {name: only a tag, object: {<<: *thing, spec: {image: {tag: "1"}}}, expect: deny, says: [unresolved]}
- name: a repository with a registry of its own
  object: {<<: *thing, spec: {image: {registry: registry.example.com, repository: other.example/a}}}
  expect: deny
- {name: a Secret in another namespace, object: {<<: *thing, spec: {store: {name: app, namespace: apps}}}, expect: deny, says: [apps/app]}
- {name: one that a rule names so, object: {<<: *thing, spec: {store: {name: store, namespace: common}}}, expect: accept}
- {name: a reference to another kind, object: {<<: *thing, spec: {store: {name: other, kind: ConfigMap}}}, expect: accept}
- {name: another namespace's default account, object: {<<: *thing, spec: {runAs: {name: default, namespace: kube-system}}}, expect: deny}
- {name: a path of an old version, object: {<<: *thing, apiVersion: example.com/v1alpha1, spec: {old: busybox}}, expect: deny}
- {name: a container in an untyped field, object: {<<: *thing, spec: {free: {a: [{sidecar: {image: registry.example.com/a, command: [sh]}}]}}}, expect: deny, says: [sh]}
- name: a pod spec there, with its mounts
  object: {<<: *thing, spec: {free: {volumes: [{name: v, secret: {secretName: kept}}], containers: [{image: registry.example.com/a}, {image: registry.example.com/trusted, volumeMounts: [{name: v}]}]}}}
  expect: accept
- name: a whole resource there, in another namespace
  object: {<<: *thing, spec: {free: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {namespace: prod}, spec: {serviceAccountName: admin}}}}
  expect: deny
  says: [prod/admin]
- {name: a Secret there, object: {<<: *thing, spec: {free: {tls: {caSecret: {name: other, key: ca}}}}}, expect: deny}
- {name: a templated image there, object: {<<: *thing, spec: {free: {image: "{{ .image }}"}}}, expect: deny, says: [unresolved]}
- {name: a typed field inside counts once, object: {<<: *thing, spec: {free: {known: {image: busybox}}}}, expect: deny}
- name: a Ray ingress's Secret
  object: {apiVersion: ray.io/v1, kind: RayCluster, spec: {headGroupSpec: {ingressOptions: {tls: [{secretName: other}]}}}}
  expect: deny
- name: a Spark ingress's Secret
  object: {apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, spec: {sparkUIOptions: {ingressTLS: [{secretName: other}]}}}
  expect: deny
- name: an OptimizationJob's trainer
  object: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationJob, spec: {trainJobTemplate: {spec: {trainer: {image: busybox}}}}}
  expect: deny
---
policy: sa-injection-whitelist
settings:
  allow: [{serviceAccounts: [tenant]}]
  requireNamed: [Sync]
  customResources: [{group: example.com, kind: Sync, serviceAccounts: [spec.decryption.serviceAccountName, spec.serviceAccountName]}]
cases:
- {name: a required account, object: &sync {apiVersion: example.com/v1, kind: Sync, spec: {serviceAccountName: tenant}}, expect: accept}
- {name: none is named, object: &bare {<<: *sync, spec: {path: a}}, expect: deny, says: [spec.serviceAccountName]}
- {name: only one for a part of the work, object: {<<: *sync, spec: {decryption: {serviceAccountName: tenant}}}, expect: deny}
- {name: an old offender gets other work, old: *bare, object: {<<: *sync, spec: {path: b}}, expect: deny}
- {name: a misspelt required kind, settings: {allow: [], requireNamed: [Snyc]}, expect: invalid-settings, says: [requireNamed]}
