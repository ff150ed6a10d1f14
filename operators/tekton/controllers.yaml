- programs: [tekton-pipelines-controller]
  kinds: ["tekton.dev/*"]
