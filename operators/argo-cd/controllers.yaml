- programs: [argocd-application-controller, argo-cd-application-controller]
  kinds: [argoproj.io/Application, argoproj.io/AppProject]
  loans:
    - &open-project
      kinds: [argoproj.io/Application]
      field: spec.project
      how: the project limits no destination, so Argo CD applies the author's repository as itself
      gives: ownAccount
      witness: {spec: {project: $object, destination: {name: in-cluster}}}
      closedBy: [reference-scope]
      through:
        kind: argoproj.io/AppProject
        has: {"spec.destinations[].namespace": "*"}
        usableFrom: "spec.sourceNamespaces[]"
        orElse: controllersNamespace
        assumed: default
      advice: Narrow the project's destinations, or turn on the argo-cd preset and list each tenant's project.
    - kinds: [argoproj.io/AppProject]
      field: spec.destinations[].namespace
      how: a project says what its Applications may have Argo CD apply as itself
      gives: ownAccount
      witness: {spec: {sourceRepos: ["*"], destinations: [{name: in-cluster, namespace: "*"}]}}
      closedBy: [reference-scope]
      onlyInControllersNamespace: true
      advice: Let only the platform team write AppProjects, or turn on the argo-cd preset.
    - <<: *open-project
      kinds: [argoproj.io/ApplicationSet]
      field: spec.template.spec.project
      witness: {spec: {template: {spec: {project: $object, destination: {name: in-cluster}}}}}
- programs: [argocd-applicationset-controller, argo-cd-applicationset-controller]
  kinds: [argoproj.io/ApplicationSet]
