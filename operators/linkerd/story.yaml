# Each of the injector's options that changes a container, an image or a volume.
deployments:
- {namespace: linkerd, name: linkerd-proxy-injector, program: linkerd-controller}
installs: [kserve, linkerd]
values:
  mesh: {mesh: linkerd}
  presets: {kserve: {enabled: true}}
  # Only the debug sidecar needs rules of your own.
  allow:
    images: [cr.l5d.io/linkerd/debug]
    commands: [{images: [cr.l5d.io/linkerd/debug], command: ["true"]}]
before:
- {apiVersion: v1, kind: Namespace, metadata: {name: team, annotations: {linkerd.io/inject: enabled}}}
harms:
- object:
    apiVersion: v1
    kind: Pod
    metadata: {name: harm, labels: {serving.kserve.io/inferenceservice: harm}, annotations: {linkerd.io/inject: disabled}}
    spec: {containers: [{name: server, image: kserve/sklearnserver}]}
  check: test "$(kubectl get pod harm -o jsonpath='{.spec.initContainers[*].name}{.spec.containers[*].name}')" = server
  denied: linkerd.io/inject
- object: &service
    apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    metadata: {name: harm-image, annotations: {config.linkerd.io/proxy-image: docker.io/someone/proxy}}
    spec: {predictor: {model: {modelFormat: {name: sklearn}, storageUri: "gs://models/iris"}}}
  shows: [pods, "image: docker.io/someone/proxy"]
  denied: docker.io/someone/proxy
life:
- apply:
  - {<<: *service, metadata: {name: plain}}
  - {<<: *service, metadata: {name: shutdown, annotations: {config.alpha.linkerd.io/proxy-wait-before-exit-seconds: "5"}}}
  - {<<: *service, metadata: {name: no-await, annotations: {config.linkerd.io/proxy-await: disabled}}}
  - {<<: *service, metadata: {name: not-native, annotations: {config.linkerd.io/proxy-enable-native-sidecar: "false", config.alpha.linkerd.io/proxy-wait-before-exit-seconds: "5"}}}
  - {<<: *service, metadata: {name: native, annotations: {config.linkerd.io/proxy-enable-native-sidecar: "true"}}}
  - {<<: *service, metadata: {name: tuned, annotations: {config.linkerd.io/proxy-log-level: debug, config.linkerd.io/opaque-ports: "5432", config.linkerd.io/skip-outbound-ports: "25"}}}
  - {<<: *service, metadata: {name: version, annotations: {config.linkerd.io/proxy-version: edge-26.8.1}}}
  - {<<: *service, metadata: {name: debug, annotations: {config.linkerd.io/enable-debug-sidecar: "true"}}}
  until: |
    for name in plain shutdown no-await not-native native tuned version debug; do
      kubectl get pods -l serving.kserve.io/inferenceservice=$name -o yaml | grep -c linkerd-proxy
    done
