# Each of the injector's options that changes a container, an image or a volume.
deployments:
- {namespace: istio-system, name: istiod, program: pilot-discovery}
installs: [kserve, istio]
values:
  mesh: {mesh: istio}
  presets: {kserve: {enabled: true}}
before:
- {apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {istio-injection: enabled}}}
harms:
- object:
    apiVersion: v1
    kind: Pod
    metadata: {name: harm, labels: {serving.kserve.io/inferenceservice: harm, sidecar.istio.io/inject: "false"}}
    spec: {containers: [{name: server, image: kserve/sklearnserver}]}
  check: test "$(kubectl get pod harm -o jsonpath='{.spec.initContainers[*].name}{.spec.containers[*].name}')" = server
  denied: sidecar.istio.io/inject
- object: &service
    apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    metadata: {name: harm-image, annotations: {sidecar.istio.io/proxyImage: docker.io/someone/proxy}}
    spec: {predictor: {model: {modelFormat: {name: sklearn}, storageUri: "gs://models/iris"}}}
  shows: [pods, "image: docker.io/someone/proxy"]
  denied: docker.io/someone/proxy
- object:
    <<: *service
    metadata:
      name: harm-volume
      annotations:
        sidecar.istio.io/userVolume: '{"keys": {"secret": {"secretName": "billing"}}}'
        sidecar.istio.io/userVolumeMount: '{"keys": {"mountPath": "/keys"}}'
  shows: [pods, "secretName: billing"]
  denied: billing
life:
- apply:
  - {<<: *service, metadata: {name: plain}}
  - {<<: *service, metadata: {name: hold, annotations: {proxy.istio.io/config: '{holdApplicationUntilProxyStarts: true}', sidecar.istio.io/nativeSidecar: "false"}}}
  - {<<: *service, metadata: {name: native, annotations: {sidecar.istio.io/nativeSidecar: "true"}}}
  - {<<: *service, metadata: {name: not-native, annotations: {sidecar.istio.io/nativeSidecar: "false"}}}
  - {<<: *service, metadata: {name: tproxy, annotations: {sidecar.istio.io/interceptionMode: TPROXY}}}
  - {<<: *service, metadata: {name: distroless, annotations: {sidecar.istio.io/proxyImageType: distroless}}}
  - {<<: *service, metadata: {name: tuned, annotations: {sidecar.istio.io/logLevel: debug, sidecar.istio.io/proxyCPU: 50m, sidecar.istio.io/rewriteAppHTTPProbers: "false", traffic.sidecar.istio.io/excludeOutboundPorts: "25"}}}
  until: |
    for name in plain hold native not-native tproxy distroless tuned; do
      kubectl get pods -l serving.kserve.io/inferenceservice=$name -o yaml | grep -c istio-proxy
    done
