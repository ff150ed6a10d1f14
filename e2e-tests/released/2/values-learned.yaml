# Note: kube-system is left alone, with its 1 workload
# Note: the preset argo takes its controller to be system:serviceaccount:argo:argo or system:serviceaccount:argo:*workflow-controller; set yours in its values if it is another
registry: ghcr.io/acme/deputy
# Read the warnings, and then set deny.
action: warn
presets:
  argo:
    enabled: true
    namespaces: [billing, shop]
    allow:
      images:
        # Workflow shop/greet
        - kinds: [argoproj.io/Workflow, core/Pod]
          namespaces: [shop]
          images: ["registry.example.com/base:1"]
      commands:
        # Workflow shop/greet
        # Caution: this allows any further words.
        - kinds: [argoproj.io/Workflow, core/Pod]
          namespaces: [shop]
          images: [registry.example.com/base]
          command: [echo, "**"]
    podSettings:
      commandAllowlist:
        allow:
          # Pod shop/greet
          - kinds: [core/Pod]
            namespaces: [shop]
            images: [registry.example.com/base]
            command: [echo, you]
      imageAllowlist:
        allow:
          # Pod shop/greet
          - kinds: [core/Pod]
            namespaces: [shop]
            images: ["registry.example.com/base:1"]
    settings:
      saInjectionWhitelist:
        allow: []
    submittedSettings:
      imageAllowlist:
        # Caution: this is loosened for Workflow shop/greet: spec.templates[1].container.image: image "{{workflow.parameters.image}}" is unresolved: the operator fills it in later.
        unresolved: warn
policies:
  learned:
    kinds: [apps/DaemonSet, apps/Deployment, apps/ReplicaSet, apps/StatefulSet, batch/CronJob, batch/Job, core/Pod, core/PodTemplate, core/ReplicationController, example.com/Octopus]
    # Only the namespaces that this was learned from.
    namespaces: [billing, shop]
    settings:
      commandAllowlist:
        allow:
          # Deployment shop/web
          - kinds: [apps/Deployment, apps/ReplicaSet, core/Pod]
            namespaces: [shop]
            images: [registry.example.com/shop/web]
            args: ["--port=8080"]
          # Pod shop/greet
          - kinds: [core/Pod]
            namespaces: [shop]
            images: [quay.io/argoproj/argoexec]
            command: [argoexec, wait]
          # Pod shop/greet
          - kinds: [core/Pod]
            namespaces: [shop]
            images: [registry.example.com/base]
            command: [echo, you]
      # The presets judge what these make.
      exempt:
        controllers: ["system:serviceaccount:argo:argo", "system:serviceaccount:argo:*workflow-controller"]
      imageAllowlist:
        allow:
          # CronJob billing/invoices
          - kinds: [batch/CronJob, batch/Job, core/Pod]
            namespaces: [billing]
            images: ["registry.example.com/billing/api:1"]
          # Deployment shop/web
          - kinds: [apps/Deployment, apps/ReplicaSet, core/Pod]
            namespaces: [shop]
            images: ["registry.example.com/shop/web:1"]
          # Octopus shop/a
          - kinds: [core/Pod, example.com/Octopus]
            namespaces: [shop]
            images: ["registry.example.com/proxy:latest"]
          # Pod shop/greet
          - kinds: [core/Pod]
            namespaces: [shop]
            images: ["quay.io/argoproj/argoexec:v3.7.0", "registry.example.com/base:1"]
      saInjectionWhitelist:
        allow:
          # Deployment shop/web
          - kinds: [apps/Deployment, apps/ReplicaSet, core/Pod]
            namespaces: [shop]
            serviceAccounts: [web]
      secretScope:
        allow:
          # CronJob billing/invoices
          - kinds: [batch/CronJob, batch/Job, core/Pod]
            namespaces: [billing]
            secrets: [cards]
            images: [registry.example.com/billing/api]
          # Deployment shop/web
          - kinds: [apps/Deployment, apps/ReplicaSet, core/Pod]
            namespaces: [shop]
            secrets: [db]
            images: [registry.example.com/shop/web]
        pullSecrets: []
customResources:
  - group: example.com
    kind: Octopus
    version: v1
    plural: octopi
    scope: Namespaced
    secrets: [spec.license]
    images: [spec.exporterImage, spec.odd.image, "spec[\"a.b/sidecarImage\"]"]
    args: [spec.extraArgs]
    pullSecrets: ["spec.imagePullSecrets[].name"]
    commands: [spec.odd.command]
    containers: [spec.collector]
    podTemplates: [spec.template]
    references:
      - at: spec.storeSecretRef
        secret: name
        namespace: namespace
    scripts: ["spec.preStartCommands[]"]
    untyped: [spec.overrides]
  - group: example.com
    kind: Octopus
    inVersions: [v1]
    imageParts:
      - at: spec.proxy.image
        repository: repository
        tag: tag
  - group: example.com
    kind: Octopus
    inVersions: [v1alpha1]
    images: [spec.proxy.image]
