- programs: [workflow-controller]
  kinds: ["argoproj.io/*Workflow*"]
