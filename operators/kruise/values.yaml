controller: system:serviceaccount:kruise-system:kruise-manager
