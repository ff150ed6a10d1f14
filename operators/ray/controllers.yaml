- programs: [kuberay-operator, kuberay/operator]
  kinds: ["ray.io/*"]
