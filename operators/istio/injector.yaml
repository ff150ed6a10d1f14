istio:
  images: [docker.io/istio/proxyv2, gcr.io/istio-release/proxyv2, registry.istio.io/release/proxyv2]
  commands: &istio-commands
    - args: [proxy, sidecar, "**"]
    - args: [istio-iptables, "**"]
    - command: [pilot-agent, wait, "**"]
    - command: [pilot-agent, request, "**"]
maistra:
  images: [registry.redhat.io/openshift-service-mesh/proxyv2-*, quay.io/maistra/proxyv2-*]
  commands: *istio-commands
