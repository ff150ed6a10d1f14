policy: file-allowlist
settings:
  allow: ["/etc/prometheus/secrets/${namespace}-*/**", {namespaces: [logging], files: [/var/log/**]}]
cases:
- name: a tenant's own file
  object: &monitor {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, spec: {endpoints: [{bearerTokenFile: /etc/prometheus/secrets/team-a-x//./token}]}}
  expect: accept
- name: the scraper's token
  object: {<<: *monitor, spec: {endpoints: [{bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token}]}}
  expect: deny
  says: ["endpoints[0].bearerTokenFile"]
- {name: a path out of an allowed folder, object: {<<: *monitor, spec: {endpoints: [{tlsConfig: {keyFile: /etc/prometheus/secrets/team-a-x/../b/key}}]}}, expect: deny, says: [".."]}
- {name: a key where its path belongs, object: {<<: *monitor, spec: {endpoints: [{tlsConfig: {keyFile: "-----BEGIN\nsesame"}}]}}, expect: deny, never: [sesame]}
- {name: the node's logs, object: {metadata: {namespace: logging}, pod: &logs {volumes: [{name: a, hostPath: {path: /var/log/pods}}]}}, expect: accept}
- {name: the same in another namespace, object: {pod: *logs}, expect: deny, says: [hostPath.path]}
- {name: a mount point is no file, object: {pod: {containers: [{name: a, volumeMounts: [{name: a, mountPath: /etc}]}]}}, expect: accept}
- {name: a path in a repository, object: &apply {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, spec: {path: ./a/../b}}, expect: accept}
- {name: a path out of a repository, object: {<<: *apply, spec: {path: a/../../b}}, expect: deny, says: [spec.path]}
- {name: a pattern that climbs, settings: {allow: [/a/../b]}, object: *apply, expect: invalid-settings}
