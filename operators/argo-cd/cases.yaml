values: {presets: {argo-cd: {enabled: true, allow: {references: [{shared: ["AppProject/${namespace}"]}], addresses: ["https://git.example/${namespace}/**"]}}}}
users: {server: "system:serviceaccount:argocd:argocd-server"}
cases:
- name: its own project
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: team-a, source: {repoURL: "https://git.example/team-a/x", helm: {valueFiles: [../values.yaml]}}, destination: {server: "https://kubernetes.default.svc", namespace: team-a}}}
- name: the default project
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: default}}
  denied: AppProject/default
- name: another cluster
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: team-a, destination: {name: prod}}}
  denied: Cluster/prod
- name: labels for its namespace
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: team-a, syncPolicy: {managedNamespaceMetadata: {labels: {a: b}}}}}
  denied: core/Namespace
- name: a sync from another source
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: team-a}, operation: {sync: {source: {repoURL: "https://other.example/x"}}}}
  denied: operation.sync.source.repoURL
- name: a sync of its own manifests
  object: {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: team-a}, operation: {sync: {manifests: ['{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}}']}}}
  denied: core/Secret
- name: a project in a nested generator
  object: {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, spec: {generators: [{matrix: {generators: [{list: {template: {spec: {project: default}}}}]}}]}}
  denied: AppProject/default
- name: a placeholder in a template
  object: {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, spec: {template: {spec: {project: team-a, destination: {server: "{{url}}"}}}}}
- name: the default project from Argo CD
  object: {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: default, namespace: argocd}, spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}], clusterResourceWhitelist: [{group: "*", kind: "*"}]}}
  user: server
- name: the same from a tenant
  object: {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: default, namespace: argocd}, spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}], clusterResourceWhitelist: [{group: "*", kind: "*"}]}}
  denied: any namespace
