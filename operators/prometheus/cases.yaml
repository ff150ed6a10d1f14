values: {presets: {prometheus: {enabled: true, allow: {addresses: ["blackbox.monitoring.svc:9115", "https://*.shop.example"]}}}}
cases:
- name: an ordinary monitor
  object: {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, spec: {endpoints: [{port: a, authorization: {credentials: {name: a}}}], namespaceSelector: {any: false, matchNames: [team-a]}}}
- name: Prometheus' token
  object: {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, spec: {endpoints: [{bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token}], namespaceSelector: {matchNames: [kube-system]}}}
  denied: bearerTokenFile
- name: the platform's monitor of the kubelet
  object: {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {namespace: monitoring}, spec: {endpoints: [{bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token}], namespaceSelector: {matchNames: [kube-system]}}}
- name: every namespace
  object: {apiVersion: monitoring.coreos.com/v1, kind: PodMonitor, spec: {namespaceSelector: {any: true}}}
  denied: namespaceSelector.any
- name: a listed probe
  object: {apiVersion: monitoring.coreos.com/v1, kind: Probe, spec: {prober: {url: "blackbox.monitoring.svc:9115"}, targets: {staticConfig: {static: ["https://www.shop.example"]}}}}
- name: another target
  object: {apiVersion: monitoring.coreos.com/v1, kind: Probe, spec: {targets: {staticConfig: {static: ["http://10.0.0.1"]}}}}
  denied: 10.0.0.1
- name: a relabelled address
  object: {apiVersion: monitoring.coreos.com/v1, kind: PodMonitor, spec: {podMetricsEndpoints: [{relabelings: [{targetLabel: __address__, replacement: "10.0.0.1:80"}]}]}}
  denied: 10.0.0.1
- name: discovery in the whole cluster
  object: {apiVersion: monitoring.coreos.com/v1alpha1, kind: ScrapeConfig, spec: {kubernetesSDConfigs: [{role: Pod}]}}
  denied: any namespace
