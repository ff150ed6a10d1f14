# Flux: a Kustomization applies a private repository that another team fetched
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: shop}
spec:
  interval: 10m
  prune: true
  serviceAccountName: deployer
  sourceRef: {kind: GitRepository, name: apps, namespace: billing}
