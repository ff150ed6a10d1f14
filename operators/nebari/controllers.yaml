- programs: [nebari-llm-serving-operator]
  kinds: ["llm.nebari.dev/*"]
