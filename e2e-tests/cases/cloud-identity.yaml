policy: cloud-identity
settings:
  allow:
  - "arn:aws:iam::111122223333:role/${namespace}-*"
  - {names: [checkout], identities: [checkout@acme.iam.gserviceaccount.com]}
  - {namespaces: [platform], ambient: true}
cases:
- {name: a tenant's own role, object: &account {apiVersion: v1, kind: ServiceAccount, metadata: {annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/team-a-app"}}}, expect: accept}
- name: another tenant's role
  object: {<<: *account, metadata: {annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/team-b-app"}}}
  expect: deny
  says: [eks.amazonaws.com/role-arn, "role/team-a-*"]
- {name: a role for one name, object: {<<: *account, metadata: {name: checkout, annotations: &google {iam.gke.io/gcp-service-account: checkout@acme.iam.gserviceaccount.com}}}, expect: accept}
- {name: the same under another name, object: {<<: *account, metadata: {annotations: *google}}, expect: deny}
- {name: an account with no role, object: {apiVersion: v1, kind: ServiceAccount}, expect: accept}
- name: a pod template's role
  object: {apiVersion: apps/v1, kind: Deployment, spec: {template: {metadata: {annotations: {iam.amazonaws.com/role: admin}}}}}
  expect: deny
  says: [admin]
- {name: a path out of an allowed role, object: {<<: *account, metadata: {annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/team-a-x/../admin"}}}, expect: deny}
- name: no credentials of its own
  object: &issuer {apiVersion: cert-manager.io/v1, kind: Issuer, spec: {acme: {solvers: [{dns01: {route53: {region: a}}}]}}}
  expect: deny
  says: [route53, ambient]
- {name: the same where that is allowed, object: {<<: *issuer, metadata: {namespace: platform}}, expect: accept}
- {name: a key with no Secret is no credential, object: {<<: *issuer, spec: {acme: {solvers: [{dns01: {route53: {accessKeyIDSecretRef: {name: "", key: a}}}}]}}}, expect: deny}
- {name: credentials of its own, object: {<<: *issuer, spec: {acme: {solvers: [{dns01: {route53: {accessKeyID: A}}}]}}}, expect: accept}
