tiers:
  submitted:
    kinds: [monitoring.coreos.com/ServiceMonitor, monitoring.coreos.com/PodMonitor, monitoring.coreos.com/Probe]
    optionalKinds: [monitoring.coreos.com/ScrapeConfig, monitoring.coreos.com/AlertmanagerConfig]
    settings:
      exempt: {namespaces: [$(namespace)]}
      fileAllowlist: {allow: []}
      referenceScope: {allow: []}
      cloudIdentity: {allow: []}
onceListed: [secrets]
