values: {presets: {gateway-api: {enabled: true}}}
cases:
- name: a route to a shared Gateway
  object: {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, spec: {parentRefs: [{name: edge, namespace: edge}], rules: [{backendRefs: [{name: web}]}]}}
- name: another namespace's backend
  object: {apiVersion: gateway.networking.k8s.io/v1alpha2, kind: TCPRoute, spec: {rules: [{backendRefs: [{name: db, namespace: team-b}]}]}}
  denied: team-b
- name: a mirror there
  object: {apiVersion: gateway.networking.k8s.io/v1beta1, kind: HTTPRoute, spec: {rules: [{filters: [{requestMirror: {backendRef: {name: a, namespace: team-b}}}]}]}}
  denied: team-b
- name: its own certificate
  object: {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, spec: {listeners: [{tls: {certificateRefs: [{name: site}]}}]}}
- name: another namespace's certificate
  object: {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, spec: {listeners: [{tls: {certificateRefs: [{name: site, namespace: team-b}]}}]}}
  denied: team-b/site
