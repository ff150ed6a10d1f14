# The token goes to the company's own Vault.
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {name: vault, namespace: media}
spec:
  provider:
    vault:
      server: https://vault.corp.example
      auth:
        kubernetes: {mountPath: kubernetes, role: media, serviceAccountRef: {name: deployer}}
