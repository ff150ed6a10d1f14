values: {presets: {cert-manager: {enabled: true, allow: {references: [{shared: [ClusterIssuer/public]}]}}}}
users: {controller: "system:serviceaccount:cert-manager:cert-manager"}
cases:
- name: the public issuer
  object: {apiVersion: cert-manager.io/v1, kind: Certificate, spec: {secretName: a, issuerRef: {kind: ClusterIssuer, name: public}}}
- name: the internal issuer
  object: {apiVersion: cert-manager.io/v1, kind: CertificateRequest, spec: {issuerRef: {kind: ClusterIssuer, name: internal}}}
  denied: ClusterIssuer/internal
- name: the same by an Ingress
  object: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {annotations: {cert-manager.io/cluster-issuer: internal}}}
  denied: ClusterIssuer/internal
- name: the same in the controller's Certificate
  object: {apiVersion: cert-manager.io/v1, kind: Certificate, spec: {issuerRef: {kind: ClusterIssuer, name: internal}}}
  user: controller
  denied: ClusterIssuer/internal
- name: another account's token
  object: {apiVersion: cert-manager.io/v1, kind: Issuer, spec: {vault: {auth: {kubernetes: {serviceAccountRef: {name: admin}}}}}}
  denied: admin
- name: a tenant's own Challenge
  object: {apiVersion: acme.cert-manager.io/v1, kind: Challenge, spec: {issuerRef: {kind: ClusterIssuer, name: public}, solver: {dns01: {route53: {region: a}}}}}
  denied: ambient
