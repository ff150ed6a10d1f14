- programs: [cert-manager-controller]
  kinds: ["cert-manager.io/*", "acme.cert-manager.io/*"]
  showsNoSecret: [Certificate]
  loans:
    - kinds: [cert-manager.io/Certificate, cert-manager.io/CertificateRequest]
      field: spec.issuerRef
      how: the shared issuer signs whatever names the author asks for
      gives: {other: certificates}
      witness: {spec: {issuerRef: {kind: ClusterIssuer, name: $object}}}
      closedBy: [reference-scope]
      unlessFlag: --controllers=*,-certificaterequests-approver
      through: {kind: cert-manager.io/ClusterIssuer, orElse: anywhere}
      advice: Use approver-policy, or turn on the cert-manager preset and list who may use each issuer.
    - kinds: [cert-manager.io/Issuer]
      field: spec.acme.solvers[].dns01.route53
      how: a solver with no credentials uses the controller's cloud role
      gives: {other: the cloud role of cert-manager}
      witness: {spec: {acme: {server: $address, solvers: [{dns01: {route53: {region: deputy-witness}}}]}}}
      closedBy: [cloud-identity]
      onlyWithFlag: --issuer-ambient-credentials
      advice: Take --issuer-ambient-credentials off the controller, or turn on the cert-manager preset.
