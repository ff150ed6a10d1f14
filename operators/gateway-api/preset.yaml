tiers:
  submitted:
    kinds: [gateway.networking.k8s.io/Gateway, gateway.networking.k8s.io/HTTPRoute]
    optionalKinds:
      - gateway.networking.k8s.io/GRPCRoute
      - gateway.networking.k8s.io/TLSRoute
      - gateway.networking.k8s.io/TCPRoute
      - gateway.networking.k8s.io/UDPRoute
      - gateway.networking.k8s.io/ListenerSet
      - gateway.networking.x-k8s.io/XBackend
    settings:
      referenceScope: {allow: []}
      # Any Secret of its own namespace, and none of another.
      secretScope: {allow: [{secrets: ["*"]}]}
