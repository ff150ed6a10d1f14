deployments:
- {namespace: flux-system, name: source-controller, program: source-controller}
- {namespace: flux-system, name: kustomize-controller, program: kustomize-controller}
installs: [flux]
values:
  presets: {flux: {enabled: true}}
  allow:
    serviceAccounts: [{serviceAccounts: [deployer]}]
before:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: deployer}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: deployer}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
  subjects: [{kind: ServiceAccount, name: deployer, namespace: team}]
harms:
- object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: harm}
    spec: {interval: 1h, retryInterval: 2s, prune: false, sourceRef: {kind: OCIRepository, name: harm}}
  check: |
    mkdir -p harm
    kubectl create clusterrolebinding harm --clusterrole=cluster-admin --user=mallory --dry-run=client -o yaml > harm/binding.yaml
    tar czf harm.tgz -C harm . && oras push --plain-http "$REGISTRY/harm:1" harm.tgz
    kubectl apply -f - <<END
    {"apiVersion": "source.toolkit.fluxcd.io/v1", "kind": "OCIRepository", "metadata": {"name": "harm"},
     "spec": {"interval": "1h", "insecure": true, "url": "oci://$REGISTRY/harm", "ref": {"tag": "1"}}}
    END
  shows: [clusterrolebinding/harm, "name: mallory"]
  denied: serviceAccountName
life:
- run: |
    mkdir -p app
    kubectl create configmap app --from-literal=colour=blue --dry-run=client -o yaml > app/settings.yaml
    tar czf app.tgz -C app . && oras push --plain-http "$REGISTRY/app:1" app.tgz
    kubectl apply -f - <<END
    {"apiVersion": "source.toolkit.fluxcd.io/v1", "kind": "OCIRepository", "metadata": {"name": "app"},
     "spec": {"interval": "1h", "insecure": true, "url": "oci://$REGISTRY/app", "ref": {"tag": "1"}}}
    END
  until: kubectl wait --timeout=5s --for=condition=Ready ocirepository/app
- apply:
  - apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: app}
    spec: {interval: 1h, prune: true, serviceAccountName: deployer, sourceRef: {kind: OCIRepository, name: app}}
  until: kubectl get configmap app
- run: |
    kubectl patch kustomization app --type=merge -p '{"spec": {"targetNamespace": "team", "namePrefix": "new-"}}'
  until: kubectl get configmap new-app
