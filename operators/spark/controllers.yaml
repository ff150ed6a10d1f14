- programs: [spark-operator-controller, spark-operator]
  kinds: ["sparkoperator.k8s.io/*"]
