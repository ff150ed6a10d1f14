# The source is in the namespace that all teams share.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: shop}
spec:
  interval: 10m
  prune: true
  serviceAccountName: deployer
  sourceRef: {kind: GitRepository, name: apps, namespace: catalog}
