submitted:
  kinds:
    - rbac.authorization.k8s.io/Role
    - rbac.authorization.k8s.io/RoleBinding
    - rbac.authorization.k8s.io/ClusterRole
    - rbac.authorization.k8s.io/ClusterRoleBinding
    - core/Namespace
  settings:
    controllerSecretAccess:
      controllers: [{namespace: {{ .namespace | toJson }}, name: "kargo-controller*"}]
      projectManagers:
        users: [{{ printf "system:serviceaccount:%s:*" .namespace | toJson }}]
# A Pod that runs as a controller holds all that the controller does, so it must run Kargo.
guardsController: true
pods:
  pods:
    namespaces: [{{ .namespace | toJson }}]
    namespaceSelector: {}
    matchConditions:
      - name: runs-as-a-controller
        expression: object.spec.?serviceAccountName.orValue('').startsWith('kargo-controller')
    # Audits ignore matchConditions, and would fail Kargo's other Pods.
    backgroundAudit: false
podSettings:
  imageAllowlist:
    allow: [ghcr.io/akuity/kargo]
  commandAllowlist:
    allow:
      - {images: [ghcr.io/akuity/kargo], command: [/sbin/tini, --, /usr/local/bin/kargo], args: [controller]}
