tiers:
  submitted:
    kinds:
      - apps.kruise.io/SidecarSet
      - apps.kruise.io/ContainerRecreateRequest
      - apps.kruise.io/WorkloadSpread
      - apps.kruise.io/CloneSet
      - apps.kruise.io/StatefulSet
      - apps.kruise.io/DaemonSet
      - apps.kruise.io/BroadcastJob
      - apps.kruise.io/AdvancedCronJob
      - apps.kruise.io/UnitedDeployment
      - apps.kruise.io/PodProbeMarker
    optionalKinds: [apps.kruise.io/EphemeralJob]
    settings:
      exempt:
        controllers: [$(controller)]
      imageAllowlist: {allow: []}
      commandAllowlist: {allow: []}
      saInjectionWhitelist: {allow: []}
  pods:
    # Anyone can write this annotation. Here it only brings a Pod under the policy; it grants nothing.
    matchConditions:
      - name: has-injected-sidecars
        expression: object.metadata.?annotations[?'kruise.io/sidecarset-injected-list'].hasValue()
    # Audits ignore matchConditions, and would judge every Pod.
    backgroundAudit: false
onceListed: [secrets]
making:
  writers: [$(controller), "system:serviceaccount:kube-system:*-controller", system:kube-controller-manager]
  inAnyonesPod: [commands]
  # A sidecar and its host share one account, and neither knows the other's image.
  joinsPods: true
  via: {kinds: [apps.kruise.io/CloneSet, apps.kruise.io/StatefulSet, apps.kruise.io/BroadcastJob], users: [$(controller)]}
