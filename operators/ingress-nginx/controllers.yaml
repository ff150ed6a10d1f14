- programs: [ingress-nginx-controller, ingress-nginx/controller]
  loans:
    - kinds: [networking.k8s.io/Ingress]
      field: metadata.annotations["nginx.ingress.kubernetes.io/configuration-snippet"]
      how: a snippet runs in the controller's Pod, beside its token
      gives: ownAccount
      witness: {metadata: {annotations: {nginx.ingress.kubernetes.io/configuration-snippet: deputy-witness}}}
      closedBy: [command-allowlist]
      onlyIfAny: {kind: core/ConfigMap, has: {data.allow-snippet-annotations: "true"}}
      advice: Set allow-snippet-annotations to false, or turn on the ingress-nginx preset.
