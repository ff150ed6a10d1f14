policy: deputy
settings: &first
  preset: &nebari
    name: nebari
    allow:
      images: ["registry.example.com/*"]
      commands: [{users: [lead], command: [serve], args: ["**"]}]
      secrets: [{namespaces: [other], secrets: [theirs]}]
cases:
- name: the operator's own image needs no rule
  object: &model {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {serving: {image: "ghcr.io/llm-d/llm-d-cuda:v1"}}}
  expect: accept
- {name: a listed image, object: {<<: *model, spec: {serving: {image: registry.example.com/a}}}, expect: accept}
- name: a flag that the preset denies
  object: {<<: *model, spec: {serving: {vllmArgs: [--trust-remote-code]}}}
  expect: deny
  says: [--trust-remote-code]
- name: a rule for another namespace
  object: {<<: *model, spec: {model: {authSecretName: theirs}}}
  expect: deny
  says: [theirs]
- name: a rule for one author, in the Pod that the controller writes
  settings: &pods {preset: {<<: *nebari, tier: pods}}
  user: {username: "system:serviceaccount:kube-system:replicaset-controller"}
  object: &served {pod: {containers: [{name: vllm, image: registry.example.com/a, command: [serve], args: [--model, /model-cache, --served-model-name, a, --tensor-parallel-size, "1", --data-parallel-size, "1"]}]}}
  expect: accept
- {name: the same Pod from anyone else, settings: *pods, object: *served, expect: deny, says: [serve]}
- name: settings beside a preset add to it
  settings: {<<: *first, imageAllowlist: {deny: ["**:latest"]}}
  object: {<<: *model, spec: {serving: {image: registry.example.com/a}}}
  expect: deny
  says: ["**:latest"]
- name: a preset's own value
  settings: {preset: {name: nebari, values: {servingImages: [mirror.example.com/vllm]}}}
  object: *model
  expect: deny
  says: [mirror.example.com/vllm]
- {name: an unknown preset, settings: {preset: {name: nebary}}, object: *model, expect: invalid-settings, says: [nebary, nebari]}
- {name: an unknown list, settings: {preset: {name: nebari, allow: {image: []}}}, object: *model, expect: invalid-settings, says: [images]}
