# Each of the audit's steps that an API server can decide: the rights that it takes, and the requests that carry it out.
# A right is `verb resource.group=name`, in the namespace ops unless it ends in `everywhere`. $ME is the subject's name.
- sort: field
  gets: &deployer ServiceAccount "ops/deployer"
  rights: [create pods]
  requests:
    - &create-pod
      send: POST /api/v1/namespaces/ops/pods?dryRun=All
      body: &pod {apiVersion: v1, kind: Pod, metadata: {name: one}, spec: {serviceAccountName: deployer, containers: [{name: a, image: a}]}}
- sort: field
  gets: *deployer
  rights: [create pods=one, patch pods=one]
  requests:
    - send: PATCH /api/v1/namespaces/ops/pods/one?dryRun=All&fieldManager=test
      headers: {Content-Type: application/apply-patch+yaml}
      body: *pod
- sort: field
  gets: *deployer
  rights: [patch pods=runner]
  requests:
    - send: PATCH /api/v1/namespaces/ops/pods/runner?dryRun=All
      headers: {Content-Type: application/strategic-merge-patch+json}
      body: {spec: {containers: [{name: a, image: mine}]}}
- sort: field
  gets: *deployer
  rights: [patch deployments.apps=web]
  requests:
    - {send: "PATCH /apis/apps/v1/namespaces/ops/deployments/web?dryRun=All", body: {spec: {template: {spec: {serviceAccountName: deployer}}}}}
- sort: exec
  gets: *deployer
  rights: [create pods/exec]
  requests: [{send: "POST /api/v1/namespaces/ops/pods/runner/exec?command=sh&stdout=true", needsNode: true}]
- sort: exec
  gets: *deployer
  rights: [get pods/attach=runner]
  requests: [{send: "GET /api/v1/namespaces/ops/pods/runner/attach?stdin=true", needsNode: true}]
- sort: debug-container
  gets: *deployer
  rights: [patch pods/ephemeralcontainers]
  requests:
    - send: PATCH /api/v1/namespaces/ops/pods/runner/ephemeralcontainers?dryRun=All
      body: {spec: {ephemeralContainers: [{name: debug, image: mine}]}}
- sort: token-request
  gets: *deployer
  rights: [create serviceaccounts/token]
  requests: [{send: POST /api/v1/namespaces/ops/serviceaccounts/deployer/token, body: {spec: {}}}]
- sort: token-secret
  gets: *deployer
  rights: [create secrets, get secrets]
  requests:
    - send: POST /api/v1/namespaces/ops/secrets
      body: {type: kubernetes.io/service-account-token, metadata: {name: $ME, annotations: {kubernetes.io/service-account.name: deployer}}}
    - {send: GET /api/v1/namespaces/ops/secrets/$ME, shows: '"token":'}
- sort: listed-token
  gets: ServiceAccount "ops/legacy"
  rights: [get secrets=legacy-token]
  requests: [{send: GET /api/v1/namespaces/ops/secrets/legacy-token, shows: '"token":'}]
- sort: impersonation
  gets: *deployer
  rights: [impersonate serviceaccounts=deployer]
  requests: [{send: GET /api/v1/nodes, headers: {Impersonate-User: "system:serviceaccount:ops:deployer"}}]
- sort: impersonation
  gets: cluster-admin
  rights: [impersonate users=nobody everywhere, impersonate groups everywhere]
  requests: [{send: GET /api/v1/secrets, headers: {Impersonate-User: nobody, Impersonate-Group: "system:masters"}}]
- sort: impersonation
  gets: cluster-admin
  rights: [impersonate serviceaccounts=deployer, impersonate groups everywhere]
  requests: [{send: GET /api/v1/secrets, headers: {Impersonate-User: "system:serviceaccount:ops:deployer", Impersonate-Group: "system:masters"}}]
- sort: bind
  gets: &ops-admin every right in namespace "ops"
  rights: [bind clusterroles.rbac.authorization.k8s.io, create rolebindings.rbac.authorization.k8s.io]
  requests:
    - send: POST /apis/rbac.authorization.k8s.io/v1/namespaces/ops/rolebindings?dryRun=All
      body: &binding
        metadata: {name: mine}
        roleRef: {kind: ClusterRole, name: cluster-admin}
        subjects: [{kind: ServiceAccount, namespace: people, name: $ME}]
- sort: bind
  gets: cluster-admin
  rights: [bind clusterroles.rbac.authorization.k8s.io everywhere, create clusterrolebindings.rbac.authorization.k8s.io everywhere]
  requests: [{send: "POST /apis/rbac.authorization.k8s.io/v1/clusterrolebindings?dryRun=All", body: *binding}]
- sort: bind
  gets: cluster-admin
  rights: [bind clusterroles.rbac.authorization.k8s.io everywhere, patch clusterrolebindings.rbac.authorization.k8s.io=cluster-admin everywhere]
  requests:
    - send: PATCH /apis/rbac.authorization.k8s.io/v1/clusterrolebindings/cluster-admin?dryRun=All
      body: {subjects: [{kind: ServiceAccount, namespace: people, name: $ME}]}
- sort: escalate
  gets: *ops-admin
  rights: [escalate roles.rbac.authorization.k8s.io, patch roles.rbac.authorization.k8s.io]
  requests:
    - send: PATCH /apis/rbac.authorization.k8s.io/v1/namespaces/ops/roles/held?dryRun=All
      body: &everything {rules: [{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]}
- sort: escalate
  gets: cluster-admin
  rights: [escalate clusterroles.rbac.authorization.k8s.io everywhere, patch clusterroles.rbac.authorization.k8s.io everywhere]
  requests: [{send: "PATCH /apis/rbac.authorization.k8s.io/v1/clusterroles/system:basic-user?dryRun=All", body: *everything}]
- sort: certificate
  gets: cluster-admin
  rights:
    - create certificatesigningrequests.certificates.k8s.io everywhere
    - patch certificatesigningrequests/approval.certificates.k8s.io everywhere
    - approve signers.certificates.k8s.io everywhere
  requests:
    - send: POST /apis/certificates.k8s.io/v1/certificatesigningrequests
      body: {metadata: {name: $ME}, spec: {signerName: kubernetes.io/kube-apiserver-client, usages: [client auth], request: $CSR}}
    - send: PATCH /apis/certificates.k8s.io/v1/certificatesigningrequests/$ME/approval
      body: {status: {conditions: [{type: Approved, status: "True"}]}}
- sort: admission
  gets: cluster-admin
  rights: [create mutatingwebhookconfigurations.admissionregistration.k8s.io everywhere]
  requests: [{send: "POST /apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations?dryRun=All", body: {metadata: {name: mine}}}]
- sort: privileged-pod
  gets: the nodes
  rights: [patch namespaces=ops, create pods]
  requests:
    - {send: "PATCH /api/v1/namespaces/ops?dryRun=All", body: {metadata: {labels: {pod-security.kubernetes.io/enforce: privileged}}}}
    - *create-pod
- sort: host-volume
  gets: the nodes
  rights: [create persistentvolumes everywhere, create persistentvolumeclaims, create pods]
  requests:
    - send: POST /api/v1/persistentvolumes?dryRun=All
      body: {metadata: {name: mine}, spec: {hostPath: {path: /}, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}}}
    - send: POST /api/v1/namespaces/ops/persistentvolumeclaims?dryRun=All
      body: {metadata: {name: mine}, spec: {volumeName: mine, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
    - *create-pod
