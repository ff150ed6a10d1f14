- programs: [prometheus-operator]
  kinds: ["monitoring.coreos.com/*"]
- programs: [prometheus]
  loans:
    - kinds: [monitoring.coreos.com/ServiceMonitor]
      field: spec.endpoints[].bearerTokenFile
      how: Prometheus sends its own token to the author's endpoint
      gives: ownAccount
      witness: {spec: {endpoints: [{bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token}]}}
      closedBy: [file-allowlist]
      unlessAll: {kind: monitoring.coreos.com/Prometheus, has: {spec.arbitraryFSAccessThroughSMs.deny: "true"}}
      advice: Set arbitraryFSAccessThroughSMs.deny on each Prometheus, or turn on the prometheus preset.
