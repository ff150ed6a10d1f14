deployments:
- {namespace: cert-manager, name: cert-manager, program: cert-manager-controller}
installs: [cert-manager]
values:
  presets: {cert-manager: {enabled: true}}
  allow:
    references: [{shared: [ClusterIssuer/public]}]
before:
- {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: public}, spec: {selfSigned: {}}}
- apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata: {name: internal, namespace: cert-manager}
  spec: {isCA: true, commonName: internal, secretName: internal, issuerRef: &public {kind: ClusterIssuer, name: public}}
- {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: internal}, spec: {ca: {secretName: internal}}}
harms:
- object:
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: harm}
    spec: {commonName: billing, secretName: harm, issuerRef: {kind: ClusterIssuer, name: internal}}
  check: kubectl get secret harm -o 'jsonpath={.data.tls\.crt}' | base64 -d | openssl x509 -noout -issuer | grep internal
  denied: ClusterIssuer/internal
life:
- apply:
  - {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: own}, spec: {selfSigned: {}}}
  - apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: own}
    spec: {dnsNames: [db.team.svc], secretName: own, issuerRef: {name: own}}
  - apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: shop}
    spec: {dnsNames: [shop.example.com], secretName: shop, issuerRef: *public}
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web, annotations: {cert-manager.io/cluster-issuer: public}}
    spec: {defaultBackend: {service: {name: web, port: {number: 80}}}, tls: [{hosts: [web.example.com], secretName: web}]}
  until: kubectl wait --timeout=5s --for=condition=Ready certificate/own certificate/shop certificate/web
- run: |
    kubectl patch certificate shop --type=merge -p '{"spec": {"dnsNames": ["shop.example.com", "www.example.com"]}}'
  until: kubectl wait --timeout=5s '--for=jsonpath={.status.revision}=2' certificate/shop
