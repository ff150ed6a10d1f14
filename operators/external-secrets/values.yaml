controller: system:serviceaccount:external-secrets:external-secrets
