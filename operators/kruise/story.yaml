deployments:
- {namespace: kruise-system, name: kruise-controller-manager, program: kruise-manager}
installs: [kruise]
values:
  presets: {kruise: {enabled: true}}
  allow:
    images: ["registry.example.com/*"]
    commands: [{command: [make, "**"]}, {kinds: [SidecarSet], names: [logs], command: [ship]}]
    serviceAccounts: [{serviceAccounts: [web]}]
before:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: harmed}
  spec:
    replicas: 0
    selector: {matchLabels: {app: harmed}}
    template: {metadata: {labels: {app: harmed}}, spec: {serviceAccountName: web, containers: &app [{name: app, image: registry.example.com/app:1}]}}
harms:
- object:
    apiVersion: apps.kruise.io/v1beta1
    kind: SidecarSet
    metadata: {name: harm}
    spec: {selector: {matchLabels: {app: harmed}}, containers: [{name: harm, image: docker.io/someone/tool, command: [env]}]}
  check: kubectl scale deployment/harmed --replicas=0 && kubectl scale deployment/harmed --replicas=1 && sleep 2
  shows: [pods, "serviceAccountName: web", "image: docker.io/someone/tool"]
  denied: docker.io/someone/tool
# Only v1beta1 has this field.
- object:
    apiVersion: apps.kruise.io/v1beta1
    kind: AdvancedCronJob
    metadata: {name: harm}
    spec:
      schedule: "@every 5s"
      concurrencyPolicy: Forbid
      template: {imageListPullJobTemplate: {spec: {images: [docker.io/someone/pulled:1], completionPolicy: {type: Always, activeDeadlineSeconds: 3600}}}}
  shows: [imagelistpulljobs, docker.io/someone/pulled]
  denied: docker.io/someone/pulled
life:
- apply:
  - apiVersion: apps.kruise.io/v1alpha1
    kind: SidecarSet
    metadata: {name: logs}
    spec: {selector: {matchLabels: {logs: "yes"}}, containers: [{name: logs, image: registry.example.com/logs:1, command: [ship]}]}
  run: sleep 2
- apply:
  - apiVersion: apps.kruise.io/v1alpha1
    kind: CloneSet
    metadata: {name: web}
    spec:
      replicas: 1
      updateStrategy: {type: InPlaceIfPossible}
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web, logs: "yes"}}, spec: {serviceAccountName: web, containers: *app}}
  - apiVersion: apps.kruise.io/v1beta1
    kind: StatefulSet
    metadata: {name: store}
    spec: {selector: {matchLabels: {app: store}}, template: {metadata: {labels: {app: store, logs: "yes"}}, spec: {containers: *app}}}
  - apiVersion: apps.kruise.io/v1beta1
    kind: DaemonSet
    metadata: {name: agent}
    spec: {selector: {matchLabels: {app: agent}}, template: {metadata: {labels: {app: agent, logs: "yes"}}, spec: {containers: *app}}}
  - apiVersion: apps.kruise.io/v1alpha1
    kind: UnitedDeployment
    metadata: {name: spread}
    spec:
      replicas: 1
      selector: &selector {matchLabels: {app: spread}}
      topology: {subsets: [{name: a}]}
      template:
        cloneSetTemplate:
          metadata: {labels: {app: spread}}
          spec: {selector: *selector, template: {metadata: {labels: {app: spread, logs: "yes"}}, spec: {containers: *app}}}
  - apiVersion: apps.kruise.io/v1beta1
    kind: AdvancedCronJob
    metadata: {name: tidy}
    spec:
      schedule: "@every 10s"
      template: {broadcastJobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: tidy, image: registry.example.com/app:1, command: [make, tidy]}]}}}}}
  until: |
    for app in web store agent spread; do kubectl get pods -l app=$app -o yaml | grep registry.example.com/logs:1; done
    kubectl get broadcastjobs -o yaml | grep 'phase: completed'
- run: |
    kubectl patch advancedcronjob tidy --type=merge -p '{"spec": {"paused": true}}'
    kubectl scale cloneset/web --replicas=2
    kubectl patch cloneset web --type=json -p '[{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": "registry.example.com/app:2"}]'
  until: kubectl wait --timeout=5s --for=jsonpath=status.updatedReadyReplicas=2 cloneset/web
- run: |
    kubectl patch sidecarset logs --type=json -p '[{"op": "replace", "path": "/spec/containers/0/image", "value": "registry.example.com/logs:2"}]'
  until: kubectl wait --timeout=5s --for=jsonpath=status.updatedPods=5 sidecarset/logs
