# Ways to keep inbound traffic from the proxy, by the injectors' annotations.
policy: namespace-in-mesh
settings: {mesh: istio, proxyImages: [proxy]}
base: [{apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {istio-injection: enabled}}}]
cases:
- {name: no annotation, object: &app {apiVersion: apps/v1, kind: Deployment, spec: {}}, expect: accept}
- {name: no interception in the proxy config, object: {<<: *app, spec: {template: {metadata: {annotations: {"proxy.istio.io/config": "interceptionMode: NONE"}}}}}, expect: deny}
- {name: the same in its other spellings, object: {<<: *app, spec: {template: {metadata: {annotations: {"proxy.istio.io/config": "{\"interception_mode\": 2}"}}}}}, expect: deny}
- {name: the annotation wins over the proxy config, object: {<<: *app, spec: {template: {metadata: {annotations: {"proxy.istio.io/config": "interceptionMode: NONE", "sidecar.istio.io/interceptionMode": "REDIRECT"}}}}}, expect: accept}
- {name: env that skips the rules, object: {<<: *app, spec: {template: {metadata: {annotations: {"proxy.istio.io/config": "proxyMetadata: {DRY_RUN: \"true\"}"}}}}}, expect: deny}
- {name: another program as the proxy, object: {<<: *app, spec: {template: {metadata: {annotations: {"proxy.istio.io/config": "binaryPath: /bin/sleep"}}}}}, expect: deny}
- {name: an ordinary proxy config, object: {<<: *app, spec: {template: {metadata: {annotations: {"proxy.istio.io/config": "holdApplicationUntilProxyStarts: true\ninterceptionMode: TPROXY\n"}}}}}, expect: accept}
- {name: the template without a proxy, object: {<<: *app, spec: {template: {metadata: {annotations: {"inject.istio.io/templates": "grpc-agent"}}}}}, expect: deny}
- {name: that template beside the sidecar, object: {<<: *app, spec: {template: {metadata: {annotations: {"inject.istio.io/templates": "sidecar, grpc-simple"}}}}}, expect: deny}
- {name: a template of the cluster alone, object: {<<: *app, spec: {template: {metadata: {annotations: {"inject.istio.io/templates": "custom"}}}}}, expect: deny}
- {name: a template of the cluster beside the sidecar, object: {<<: *app, spec: {template: {metadata: {annotations: {"inject.istio.io/templates": "sidecar,spire"}}}}}, expect: accept}
- {name: a gateway, object: {<<: *app, spec: {template: {metadata: {annotations: {"inject.istio.io/templates": "gateway"}}, spec: {"containers": [{"name": "istio-proxy", "image": "auto"}]}}}}, expect: accept}
- {name: an app beside a gateway, object: {<<: *app, spec: {template: {metadata: {annotations: {"inject.istio.io/templates": "gateway"}}, spec: {"containers": [{"name": "istio-proxy", "image": "auto"}, {"name": "app"}]}}}}, expect: deny}
- {name: the pod's interface counts as outbound, object: {<<: *app, spec: {template: {metadata: {annotations: {"istio.io/reroute-virtual-interfaces": "docker0,eth0"}}}}}, expect: deny}
- {name: a virtual interface counts as outbound, object: {<<: *app, spec: {template: {metadata: {annotations: {"traffic.sidecar.istio.io/kubevirtInterfaces": "k6t-eth0"}}}}}, expect: accept}
- {name: istio-init takes no port, object: {<<: *app, spec: {template: {spec: {"initContainers": [{"name": "istio-init", "args": ["istio-iptables", "-b", ""]}]}}}}, expect: deny}
- {name: istio-init runs something else, object: {<<: *app, spec: {template: {metadata: {annotations: {"proxy.istio.io/overrides": "{\"initContainers\":[{\"name\":\"istio-init\",\"command\":[\"true\"]}]}"}}}}}, expect: deny}
- {name: istio-init as istioctl writes it, object: {<<: *app, spec: {template: {spec: {"initContainers": [{"name": "istio-init", "image": "proxy", "args": ["istio-iptables", "-p", "15001", "-z", "15006", "-u", "1337", "-m", "REDIRECT", "-i", "*", "-b", "*", "-d", "15090,15021,15020", "--log_output_level=default:info"]}]}}}}, expect: accept}
- name: a Pod of the template without a proxy
  object: {metadata: {annotations: {inject.istio.io/templates: grpc-agent}}, pod: {containers: [{name: istio-proxy, image: proxy}]}}
  expect: deny
---
policy: namespace-in-mesh
settings: {mesh: linkerd, allowExcludedPorts: [9090]}
base: [{apiVersion: v1, kind: Namespace, metadata: {name: team-a, annotations: {linkerd.io/inject: enabled}}}]
cases:
- {name: no annotation for Linkerd, object: &app {apiVersion: apps/v1, kind: Deployment, spec: {}}, expect: accept}
- {name: skipped subnets, object: {<<: *app, spec: {template: {metadata: {annotations: {"config.linkerd.io/skip-subnets": "0.0.0.0/0"}}}}}, expect: deny}
- {name: the app's port as the control port, object: {<<: *app, spec: {template: {metadata: {annotations: {"config.linkerd.io/control-port": "8080"}}}}}, expect: deny}
- {name: the app's port as the admin port, object: {<<: *app, spec: {template: {metadata: {annotations: {"config.linkerd.io/admin-port": "8080"}}}}}, expect: deny}
- {name: an allowed admin port, object: {<<: *app, spec: {template: {metadata: {annotations: {"config.linkerd.io/admin-port": "9090", "config.linkerd.io/inbound-port": "5143", "config.linkerd.io/skip-outbound-ports": "443"}}}}}, expect: accept}
- {name: the proxy listens elsewhere, object: {<<: *app, spec: {template: {metadata: {annotations: {"config.linkerd.io/proxy-additional-env": "[{\"name\":\"LINKERD2_PROXY_INBOUND_LISTEN_ADDR\",\"value\":\"0.0.0.0:1\"}]"}}}}}, expect: deny}
- {name: the namespace skips subnets, base: [{apiVersion: v1, kind: Namespace, metadata: {name: team-a, annotations: {linkerd.io/inject: enabled, config.linkerd.io/skip-subnets: 10.0.0.0/8}}}], object: *app, expect: deny}
- {name: the namespace moves the admin port, base: [{apiVersion: v1, kind: Namespace, metadata: {name: team-a, annotations: {linkerd.io/inject: enabled, config.linkerd.io/admin-port: "80"}}}], object: *app, expect: deny}
---
policy: namespace-in-mesh
settings: {mesh: maistra, autoInject: true}
object: {apiVersion: apps/v1, kind: Deployment, spec: {}}
cases:
- name: a veto on a namespace that has just been enrolled
  cluster:
  - &roll {apiVersion: maistra.io/v1, kind: ServiceMeshMemberRoll, metadata: {name: default, namespace: istio-system}, status: {configuredMembers: [team-a]}}
  - &vetoed {apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {istio-injection: disabled}}}
  stale: [{<<: *roll, status: {}}]
  expect: deny
- {name: a veto that has just been lifted, cluster: [*roll, {apiVersion: v1, kind: Namespace, metadata: {name: team-a}}], stale: [*vetoed], expect: accept}
