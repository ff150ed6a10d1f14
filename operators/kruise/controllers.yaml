- programs: [kruise-controller-manager, kruise-manager]
  kinds: ["apps.kruise.io/*"]
