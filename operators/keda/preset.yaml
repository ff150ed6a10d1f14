tiers:
  submitted:
    kinds: [keda.sh/ScaledObject, keda.sh/ScaledJob, keda.sh/TriggerAuthentication]
    optionalKinds: [eventing.keda.sh/CloudEventSource]
    settings:
      exempt: {namespaces: [$(namespace)]}
      referenceScope: {allow: []}
      saInjectionWhitelist: {allow: []}
      fileAllowlist: {allow: []}
      cloudIdentity: {allow: []}
onceListed: [secrets]
