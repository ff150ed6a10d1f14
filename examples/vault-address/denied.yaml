# External Secrets: a SecretStore sends an account's token to any address
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {name: vault, namespace: media}
spec:
  provider:
    vault:
      server: https://vault.someone.example
      auth:
        kubernetes: {mountPath: kubernetes, role: media, serviceAccountRef: {name: deployer}}
