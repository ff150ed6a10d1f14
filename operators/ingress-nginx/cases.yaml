values: {presets: {ingress-nginx: {enabled: true, allow: {addresses: ["http://auth.auth.svc"]}}}}
cases:
- name: a rewrite
  object: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {annotations: {nginx.ingress.kubernetes.io/rewrite-target: /$2}}, spec: {rules: [{http: {paths: [{path: "/a(/|$)(.{1,9})"}]}}]}}
- name: ranges on several lines
  object: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {annotations: {nginx.ingress.kubernetes.io/allowlist-source-range: "10.0.0.0/8,\n192.168.0.0/16"}}}
- name: a snippet
  object: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {annotations: {nginx.ingress.kubernetes.io/configuration-snippet: plain}}}
  denied: script
- name: a directive in a redirect
  object: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {annotations: {nginx.ingress.kubernetes.io/permanent-redirect: "https://a.example; more on"}}}
  denied: script
- name: a directive in a path
  object: {apiVersion: networking.k8s.io/v1, kind: Ingress, spec: {rules: [{http: {paths: [{path: '/a" more'}]}}]}}
  denied: script
- name: a listed login
  object: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {annotations: {nginx.ingress.kubernetes.io/auth-url: "http://auth.auth.svc/check?to=$request_uri"}}}
- name: a mirror elsewhere
  object: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {annotations: {nginx.ingress.kubernetes.io/mirror-target: "https://other.example$request_uri"}}}
  denied: other.example
- name: its own Secret in full
  object: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {annotations: {nginx.ingress.kubernetes.io/auth-tls-secret: team-a/ca}}}
- name: another namespace's Secret
  object: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {annotations: {nginx.ingress.kubernetes.io/auth-secret: team-b/users}}}
  denied: team-b/users
- name: an ExternalName
  object: {apiVersion: v1, kind: Service, spec: {type: ExternalName, externalName: localhost}}
  denied: localhost
