# Its first tier judges RBAC, which every cluster has, so `learn` goes by these objects.
installedWith: kargo.akuity.io
# A Pod that runs as a controller holds all that the controller does, so it must run Kargo.
guardsController: true
tiers:
  submitted:
    kinds:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/ClusterRoleBinding
      - core/Namespace
    settings:
      controllerSecretAccess:
        controllers: [{namespace: $(namespace), name: "kargo-controller*"}]
        projectManagers:
          users: ["system:serviceaccount:$(namespace):*"]
  pods:
    namespaces: [$(namespace)]
    namespaceSelector: {}
    matchConditions:
      - name: runs-as-a-controller
        expression: object.spec.?serviceAccountName.orValue('').startsWith('kargo-controller')
    # Audits ignore matchConditions, and would fail Kargo's other Pods.
    backgroundAudit: false
    settings:
      imageAllowlist:
        allow: [ghcr.io/akuity/kargo]
      commandAllowlist:
        allow:
          - {images: [ghcr.io/akuity/kargo], command: [/sbin/tini, --, /usr/local/bin/kargo], args: [controller]}
