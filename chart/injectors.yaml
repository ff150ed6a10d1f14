# Written by `make generate`: what each mesh's injector adds to a Pod.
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
linkerd:
  images: [cr.l5d.io/linkerd/proxy, cr.l5d.io/linkerd/proxy-init]
  commands:
    - args: ["--*", "**"]
    - {command: [/usr/lib/linkerd/linkerd2-proxy-init], args: ["**"]}
    - {command: [/usr/lib/linkerd/linkerd2-network-validator], args: ["**"]}
    - command: [/usr/lib/linkerd/linkerd-await, "**"]
    # proxy-wait-before-exit-seconds
    - command: [/bin/sleep, "*"]
