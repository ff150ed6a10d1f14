linkerd:
  images: [cr.l5d.io/linkerd/proxy, cr.l5d.io/linkerd/proxy-init]
  commands:
    - args: ["--*", "**"]
    - {command: [/usr/lib/linkerd/linkerd2-proxy-init], args: ["**"]}
    - {command: [/usr/lib/linkerd/linkerd2-network-validator], args: ["**"]}
    - command: [/usr/lib/linkerd/linkerd-await, "**"]
    # proxy-wait-before-exit-seconds
    - command: [/bin/sleep, "*"]
