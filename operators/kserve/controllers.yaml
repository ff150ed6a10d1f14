- programs: [kserve-controller-manager, llmisvc-controller-manager, kserve-controller]
  kinds: ["serving.kserve.io/*"]
