submitted:
  kinds:
    - serving.kserve.io/InferenceService
    - serving.kserve.io/ServingRuntime
    - serving.kserve.io/ClusterServingRuntime
    - serving.kserve.io/ClusterStorageContainer
    - serving.kserve.io/InferenceGraph
    - serving.knative.dev/Service
    - serving.knative.dev/Configuration
    - serving.knative.dev/Revision
  settings:
    exempt:
      controllers: {{ .controllers | toJson }}
    imageAllowlist:
      allow: [docker.io/kserve/*]
    commandAllowlist:
      allow:
        - {images: [docker.io/kserve/*], args: ["-*", "**"]}
    secretScope:
      allow:
        - {secrets: [storage-config], images: [docker.io/kserve/storage-initializer]}
    saInjectionWhitelist: {allow: []}
    namespaceInMesh: {{ $_ := required "the kserve preset needs mesh.mesh" .mesh.mesh }}{{ .mesh | toJson }}
pods:
  objectSelector:
    matchExpressions: [{key: serving.kserve.io/inferenceservice, operator: Exists}]
  settings:
    imageAllowlist:
      allow: [gcr.io/knative-releases/knative.dev/serving/cmd/queue]
    commandAllowlist:
      allow:
        - {images: [docker.io/kserve/storage-initializer], args: ["**"]}
    # A Pod's owner is a ReplicaSet, so ownedBy would switch the check off.
    namespaceInMesh: {ownedBy: null}
