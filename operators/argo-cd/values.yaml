# Those of its programs that make the default project.
servers:
  - system:serviceaccount:argocd:argocd-server
  - system:serviceaccount:argocd:argocd-application-controller
