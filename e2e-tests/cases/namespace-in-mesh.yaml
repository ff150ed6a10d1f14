policy: namespace-in-mesh
settings: {mesh: maistra, require: membership, ownedBy: [serving.kserve.io/InferenceService]}
cases:
- name: a configured member
  cluster: &member
  - &roll {apiVersion: maistra.io/v1, kind: ServiceMeshMemberRoll, metadata: {name: default, namespace: istio-system}, status: {configuredMembers: [team-a]}}
  - &plain {apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {maistra.io/member-of: istio-system}}}
  object: &ksvc
    apiVersion: serving.knative.dev/v1
    kind: Service
    metadata: {ownerReferences: [{apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, name: m, uid: "1"}]}
    spec: {template: {spec: {containers: [{image: nginx}]}}}
  expect: accept
- name: asked for, but still pending
  cluster: [*plain, &pending {<<: *roll, spec: {members: [team-a]}, status: {members: [team-a], pendingMembers: [team-a]}}]
  object: *ksvc
  expect: deny
  says: [team-a, pending]
- {name: configured wins over pending, cluster: [*plain, {<<: *roll, status: {configuredMembers: [team-a], pendingMembers: [team-a]}}], object: *ksvc, expect: accept}
- {name: no roll, cluster: [*plain], object: *ksvc, expect: deny, says: [ServiceMeshMemberRoll]}
- {name: enrolled a moment ago, cluster: *member, stale: [*pending], object: *ksvc, expect: accept}
- {name: the roll cannot be read, cluster: *member, failing: [ServiceMeshMemberRoll], object: *ksvc, expect: deny}
- {name: not KServe's, cluster: [*plain], object: {<<: *ksvc, metadata: {}}, expect: accept}
- {name: an explicit opt-out, cluster: [*plain], object: {<<: *ksvc, spec: {template: {metadata: {annotations: {sidecar.istio.io/inject: "false"}}}}}, expect: accept}
- {name: an update that changes nothing read, cluster: [*plain], old: *ksvc, object: *ksvc, expect: accept, lookups: 0}
- {name: the InferenceService that starts the enrolment, settings: {mesh: maistra}, object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, spec: {predictor: {}}}, expect: accept}
- {name: a member that never opts in, settings: {mesh: maistra}, cluster: *member, object: *ksvc, expect: deny, says: [sidecar.istio.io/inject]}
- {name: a member that opts in, settings: {mesh: maistra}, cluster: *member, object: {<<: *ksvc, spec: {template: {metadata: {annotations: {sidecar.istio.io/inject: "true"}}}}}, expect: accept}
- {name: no mesh named, settings: {}, expect: invalid-settings, says: [mesh]}
---
policy: namespace-in-mesh
settings: {mesh: istio, revisions: [stable]}
cluster: &on [&ns {apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {istio-injection: enabled}}}]
cases:
- {name: an injected namespace, object: &app {apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: {containers: [&c {name: a, image: nginx}]}}}}, expect: accept}
- {name: a plain namespace, cluster: &off [{<<: *ns, metadata: {name: team-a}}], object: *app, expect: deny, says: [team-a]}
- {name: a revision, cluster: [{<<: *ns, metadata: {name: team-a, labels: {istio.io/rev: stable}}}], object: *app, expect: accept}
- {name: a revision that does not exist, cluster: [{<<: *ns, metadata: {name: team-a, labels: {istio.io/rev: 1-19}}}], object: *app, expect: deny, says: ["1-19"]}
- {name: istio-injection overrides a revision, cluster: [{<<: *ns, metadata: {name: team-a, labels: {istio.io/rev: stable, istio-injection: disabled}}}], object: *app, expect: deny}
- {name: a pod label opts in, cluster: *off, object: {<<: *app, spec: {template: {metadata: {labels: {sidecar.istio.io/inject: "true"}}}}}, expect: accept}
- {name: an annotation cannot opt in, cluster: *off, object: {<<: *app, spec: {template: {metadata: {annotations: {sidecar.istio.io/inject: "true"}}}}}, expect: deny}
- {name: an opt-out, object: {<<: *app, spec: {template: {metadata: {labels: {sidecar.istio.io/inject: "false"}}}}}, expect: deny}
- {name: the host's network, object: {<<: *app, spec: {template: {spec: {hostNetwork: true}}}}, expect: deny, says: [hostNetwork]}
- {name: a port taken off the proxy, object: {<<: *app, spec: {template: {metadata: {annotations: {traffic.sidecar.istio.io/excludeInboundPorts: "8080"}}}}}, expect: deny}
- {name: a Pod that the injector missed, object: {pod: {containers: [*c]}}, expect: deny, says: [istio-proxy]}
- name: a Pod as the injector leaves it
  object:
    metadata: {annotations: {traffic.sidecar.istio.io/excludeInboundPorts: "15020", traffic.sidecar.istio.io/includeInboundPorts: "*"}}
    pod: {initContainers: [{name: istio-proxy, image: "docker.io/istio/proxyv2:1.27.0", restartPolicy: Always}], containers: [*c]}
  expect: accept
- {name: a proxy in name only, settings: {mesh: istio, proxyImages: [docker.io/istio/**]}, object: {pod: {containers: [*c, {name: istio-proxy, image: busybox}]}}, expect: deny}
- {name: ambient, settings: {mesh: istio-ambient}, cluster: &ambient [{<<: *ns, metadata: {name: team-a, labels: {istio.io/dataplane-mode: ambient}}}], object: {pod: {containers: [*c]}}, expect: accept}
- name: a running Pod leaves ambient
  settings: {mesh: istio-ambient}
  cluster: *ambient
  old: {pod: {containers: [*c]}}
  object: {metadata: {labels: {istio.io/dataplane-mode: none}}, pod: {containers: [*c]}}
  expect: deny
- {name: Linkerd, settings: {mesh: linkerd}, cluster: &linkerd [{<<: *ns, metadata: {name: team-a, annotations: {linkerd.io/inject: enabled}}}], object: *app, expect: accept}
- {name: Linkerd's injector was down, settings: {mesh: linkerd}, cluster: *linkerd, object: {pod: {containers: [*c]}}, expect: deny, says: [linkerd-proxy]}
---
policy: namespace-in-mesh
settings: {mesh: maistra, autoInject: true}
cases:
- name: never asked for
  cluster: [&roll {apiVersion: maistra.io/v1, kind: ServiceMeshMemberRoll, metadata: {name: default, namespace: istio-system}, status: {configuredMembers: [other]}}]
  object: &app {apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: {containers: [&c {name: a, image: nginx}]}}}}
  expect: deny
  says: [not listed]
  never: [pending]
- {name: on its way out, cluster: [{<<: *roll, status: {terminatingMembers: [team-a]}}], object: *app, expect: deny, says: [terminating]}
- {name: asked for by a wildcard, cluster: [{<<: *roll, spec: {members: ["*"]}}], object: *app, expect: deny, says: [pending]}
- name: a member whose label turns injection off
  cluster: [{<<: *roll, status: {configuredMembers: [team-a]}}, &ns {apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {istio-injection: disabled}}}]
  object: *app
  expect: deny
- name: controllers are not exempt
  settings: {mesh: maistra, exempt: {controllers: [dev]}}
  object: {<<: *app, metadata: {ownerReferences: [{apiVersion: v1, kind: X, name: x, uid: "1", controller: true}]}}
  expect: deny
- {name: a job that only pulls images, object: {apiVersion: apps.kruise.io/v1alpha1, kind: AdvancedCronJob, spec: {template: {imageListPullJobTemplate: {spec: {images: [a]}}}}}, expect: accept, lookups: 0}
- {name: an owner with a version, settings: {mesh: istio, ownedBy: [serving.kserve.io/v1beta1/InferenceService]}, expect: invalid-settings}
- {name: an Istio namespace labelled a moment ago, settings: &istio {mesh: istio}, stale: [*ns], cluster: &enrolled [{<<: *ns, metadata: {name: team-a, labels: {istio-injection: enabled}}}], object: *app, expect: accept}
- {name: a pod cannot opt in against its namespace, settings: *istio, cluster: [*ns], object: {<<: *app, spec: {template: {metadata: {labels: {sidecar.istio.io/inject: "true"}}}}}, expect: deny}
- {name: a value that releases disagree on, settings: *istio, cluster: *enrolled, object: &yes {<<: *app, spec: {template: {metadata: {labels: {sidecar.istio.io/inject: "yes"}}}}}, expect: deny}
- {name: an allowed port off the proxy, settings: {mesh: istio, allowExcludedPorts: [9090]}, cluster: *enrolled, object: {<<: *app, spec: {template: {metadata: {annotations: {traffic.sidecar.istio.io/excludeInboundPorts: "9090, 15020"}}}}}, expect: accept}
- {name: only some ports on the proxy, settings: *istio, cluster: *enrolled, object: {<<: *app, spec: {template: {metadata: {annotations: {traffic.sidecar.istio.io/includeInboundPorts: ""}}}}}, expect: deny}
- {name: the app's port as the status port, settings: *istio, cluster: *enrolled, object: {<<: *app, spec: {template: {metadata: {annotations: {status.sidecar.istio.io/port: "8080"}}}}}, expect: deny}
- {name: no interception, settings: *istio, cluster: *enrolled, object: {<<: *app, spec: {template: {metadata: {annotations: {sidecar.istio.io/interceptionMode: NONE}}}}}, expect: deny}
- {name: a proxy that exits before the app starts, settings: *istio, cluster: *enrolled, object: {pod: {initContainers: [{name: istio-proxy, image: istio/proxyv2}], containers: [*c]}}, expect: deny}
- name: a subset's patch opts out
  settings: *istio
  cluster: *enrolled
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: UnitedDeployment, spec: {template: {deploymentTemplate: *app}, topology: {subsets: [{patch: {metadata: {labels: {sidecar.istio.io/inject: "false"}}}}]}}}
  expect: deny
- {name: an old outsider gets a new image, settings: *istio, cluster: [*ns], old: *app, object: {<<: *app, spec: {template: {spec: {containers: [{image: redis}]}}}}, expect: accept, lookups: 0}
- {name: the namespace cannot be read, settings: *istio, failing: [Namespace], object: *app, expect: deny, says: [failed]}
- {name: a sidecar's status under ambient, settings: {mesh: istio-ambient}, object: {metadata: {labels: {istio.io/dataplane-mode: ambient}, annotations: {sidecar.istio.io/status: ""}}, pod: {}}, expect: deny}
- {name: a Linkerd pod opts in against its namespace, settings: &linkerd {mesh: linkerd}, cluster: [{<<: *ns, metadata: {name: team-a, annotations: {linkerd.io/inject: disabled}}}], object: &in {<<: *app, spec: {template: {metadata: {annotations: {linkerd.io/inject: enabled}}}}}, expect: accept}
- {name: an invalid value on a Linkerd namespace, settings: *linkerd, cluster: [{<<: *ns, metadata: {name: team-a, annotations: {linkerd.io/inject: "true"}}}], object: *in, expect: deny}
- {name: a Linkerd namespace takes ports off the proxy, settings: *linkerd, cluster: [{<<: *ns, metadata: {name: team-a, annotations: {config.linkerd.io/skip-inbound-ports: 80-90}}}], object: *in, expect: deny, says: [80-90]}
- name: a container name that Linkerd skips
  settings: *linkerd
  cluster: [{<<: *ns, metadata: {name: team-a, annotations: {linkerd.io/inject: enabled}}}]
  object: {<<: *app, spec: {template: {spec: {initContainers: [{name: linkerd-init, image: busybox}]}}}}
  expect: deny
