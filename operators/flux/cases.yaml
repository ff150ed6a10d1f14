values: {presets: {flux: {enabled: true, allow: {serviceAccounts: [{serviceAccounts: [deployer]}]}}}}
cases:
- name: a tenant's own account and source
  object: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, spec: {serviceAccountName: deployer, sourceRef: {kind: GitRepository, name: a}, dependsOn: [{name: base, namespace: flux-system}]}}
- name: no account
  object: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, spec: {path: .}}
  denied: serviceAccountName is not set
- name: no account in an older version
  object: {apiVersion: helm.toolkit.fluxcd.io/v2beta1, kind: HelmRelease, spec: {}}
  denied: serviceAccountName is not set
- name: the bootstrap
  object: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {namespace: flux-system}, spec: {path: .}}
- name: a kubeconfig of its own
  object: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, spec: {kubeConfig: {secretRef: {name: staging}}}}
- name: the controller's login to a cluster
  object: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, spec: {serviceAccountName: deployer, kubeConfig: {configMapRef: {name: a}}}}
  denied: ambient
- name: another namespace's source
  object: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, spec: {serviceAccountName: deployer, sourceRef: {kind: GitRepository, name: a, namespace: team-b}}}
  denied: spec.sourceRef.namespace
- name: another target
  object: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, spec: {serviceAccountName: deployer, targetNamespace: team-b}}
  denied: spec.targetNamespace
- name: a public registry
  object: {apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, spec: {url: "oci://ghcr.io/acme/app", provider: generic}}
- name: the controller's cloud role
  object: {apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, spec: {url: "oci://ecr.example/app", provider: aws}}
  denied: ambient
