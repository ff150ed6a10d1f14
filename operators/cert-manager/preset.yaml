variables:
  controllers: {from: controller, orElse: ["system:serviceaccount:cert-manager:cert-manager"]}
tiers:
  submitted:
    kinds:
      - cert-manager.io/Issuer
      - cert-manager.io/Certificate
      - cert-manager.io/CertificateRequest
      - acme.cert-manager.io/Order
      - acme.cert-manager.io/Challenge
      - networking.k8s.io/Ingress
    # The controller's Certificates come from anyone's Ingress or Gateway, so those are judged all the same.
    matchConditions:
      - name: not-a-step-of-issuing
        expression: >-
          !(request.kind.kind in ['CertificateRequest', 'Order', 'Challenge']) ||
          !request.userInfo.username.matches($(controllers))
    settings:
      referenceScope: {allow: []}
      saInjectionWhitelist: {allow: []}
      cloudIdentity: {allow: []}
onceListed: [secrets]
