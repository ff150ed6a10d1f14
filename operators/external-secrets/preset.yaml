tiers:
  submitted:
    optionalKinds:
      - external-secrets.io/ExternalSecret
      - external-secrets.io/PushSecret
      - external-secrets.io/SecretStore
      - generators.external-secrets.io/ACRAccessToken
      - generators.external-secrets.io/BeyondtrustWorkloadCredentialsDynamicSecret
      - generators.external-secrets.io/CloudsmithAccessToken
      - generators.external-secrets.io/ECRAuthorizationToken
      - generators.external-secrets.io/GCRAccessToken
      - generators.external-secrets.io/GithubAccessToken
      - generators.external-secrets.io/GitlabDeployToken
      - generators.external-secrets.io/Grafana
      - generators.external-secrets.io/MFA
      - generators.external-secrets.io/QuayAccessToken
      - generators.external-secrets.io/STSSessionToken
      - generators.external-secrets.io/VaultDynamicSecret
      - generators.external-secrets.io/Webhook
    settings:
      # It makes these of a ClusterExternalSecret or a ClusterPushSecret.
      exempt: {controllers: [$(controller)]}
      referenceScope: {allow: []}
      saInjectionWhitelist: {allow: []}
      commandAllowlist: {allow: []}
      cloudIdentity: {allow: []}
onceListed: [secrets]
