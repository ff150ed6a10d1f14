submitted:
  kinds:
    - apps.kruise.io/SidecarSet
    - apps.kruise.io/EphemeralJob
    - apps.kruise.io/PodProbeMarker
    - apps.kruise.io/ContainerRecreateRequest
    - apps.kruise.io/WorkloadSpread
    - apps.kruise.io/CloneSet
    - apps.kruise.io/StatefulSet
    - apps.kruise.io/DaemonSet
    - apps.kruise.io/BroadcastJob
    - apps.kruise.io/AdvancedCronJob
    - apps.kruise.io/UnitedDeployment
  settings:
    exempt:
      controllers: [{{ .controller | toJson }}]
    imageAllowlist:
      allow: ["docker.io/openkruise/hotupgrade-sidecar:empty"]
    commandAllowlist: {allow: []}
    saInjectionWhitelist: {allow: []}
# Anyone can write this annotation. Here it only brings a Pod under the policy; it grants nothing.
pods:
  matchConditions:
    - name: has-injected-sidecars
      expression: object.metadata.?annotations[?'kruise.io/sidecarset-injected-list'].hasValue()
  settings: {}
