policy: image-allowlist
settings:
  allow: [registry.example.com/**, "ghcr.io/llm-d/llm-d-cuda:v0.*", "*.ecr.example.com/team/*", nginx, "reg:30005/**", docker.io/acme/*]
cases:
- {name: a listed registry, object: {image: "registry.example.com/a/b/c:1"}, expect: accept, lookups: 0}
- {name: an unlisted registry, object: {image: "other.example/a:1"}, expect: deny, says: ["spec.containers[0].image", "other.example/a:1"]}
- {name: a host that only starts like a listed one, object: {image: registry.example.com.other.example/a}, expect: deny}
- {name: an organisation that only starts like a listed one, object: {image: acmex/a}, expect: deny}
- {name: Docker Hub is implied, object: {image: "acme/tool:2"}, expect: accept}
- {name: library is implied, object: {image: "index.docker.io/library/nginx:1.27"}, expect: accept}
- {name: a listed name on another registry, object: {image: "other.example/nginx:1"}, expect: deny}
- {name: a host wildcard, object: {image: 1234.ecr.example.com/team/a}, expect: accept}
- {name: a host wildcard stays in the host, object: {image: other.example/1.ecr.example.com/team/a}, expect: deny}
- {name: one star is one segment, object: {image: 1234.ecr.example.com/team/a/b}, expect: deny}
- {name: a dotless host with a port, object: {image: "reg:30005/kibana:5"}, expect: accept}
- {name: a port is part of the host, object: {image: "registry.example.com:5000/a"}, expect: deny}
- {name: a tag pattern, object: {image: "ghcr.io/llm-d/llm-d-cuda:v0.7.0"}, expect: accept}
- {name: a tag outside the pattern, object: {image: "ghcr.io/llm-d/llm-d-cuda:dev"}, expect: deny}
- name: a tag does not vouch for a digest
  object: {image: "ghcr.io/llm-d/llm-d-cuda:v0.7.0@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}
  expect: deny
  says: [digest]
- name: a listed digest with any tag beside it
  settings: {allow: ["r.example/a@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"]}
  object: {image: "r.example/a:1@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}
  expect: accept
- {name: no tag means latest, settings: {allow: ["**"], deny: ["**:latest"]}, object: {image: "r.example:5000/app"}, expect: deny}
- {name: deny sees an implied Docker Hub, settings: {allow: ["**"], deny: [docker.io/**]}, object: {image: redis}, expect: deny}
- {name: a digest is required, settings: {allow: ["**"], requireDigest: true}, object: {image: "nginx:1"}, expect: deny, says: [digest]}
- {name: a reference that does not parse, settings: {allow: ["**"]}, object: {image: "A B"}, expect: deny, says: ["spec.containers[0].image"]}
- name: one good image does not excuse the rest
  object: {pod: {initContainers: [{name: i, image: other.example/i}], containers: [{name: a, image: nginx}, {name: b, image: other.example/b}]}}
  expect: deny
  says: ["spec.initContainers[0].image", "spec.containers[1].image"]
- name: an image volume
  object: {pod: {containers: [{name: a, image: nginx}], volumes: [{name: v, image: {reference: other.example/data}}]}}
  expect: deny
- name: kubectl debug
  subResource: ephemeralcontainers
  old: {image: nginx}
  object: {pod: {containers: [{name: app, image: nginx}], ephemeralContainers: [{name: d, image: other.example/shell}]}}
  expect: deny
- name: an LLMModel's serving image
  object: {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {serving: {image: other.example/vllm}}}
  expect: deny
  says: [spec.serving.image]
- name: an LLMModel on the operator's default image
  object: {apiVersion: llm.nebari.dev/v1alpha1, kind: LLMModel, spec: {model: {name: m}, serving: {replicas: 1}}}
  expect: accept
- name: a KServe model that is an image
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, spec: {predictor: {model: {storageUri: "oci://other.example/m:1"}}}}
  expect: deny
- name: a KServe model in a bucket
  object: {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, spec: {predictor: {model: {storageUri: "s3://models/m"}}}}
  expect: accept
- name: an Argo inline template in a step
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{name: m, steps: [[{name: s, inline: {container: {image: other.example/a}}}]]}]}}
  expect: deny
- name: an Argo podSpecPatch in YAML
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {workflowTemplateRef: {name: t}, podSpecPatch: "containers:\n- name: main\n  image: other.example/a\n"}}
  expect: deny
  says: [podSpecPatch, other.example/a]
- name: an Argo podSpecPatch that only sets resources
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {podSpecPatch: '{"containers":[{"name":"main","resources":{"limits":{"cpu":"1"}}}]}'}}
  expect: accept
- name: templates stored in a Workflow's status
  object: {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {}, status: {storedTemplates: {k: {container: {image: other.example/a}}}}}
  expect: deny
- name: an image filled in later
  object: &late {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{name: m, container: {image: "{{workflow.parameters.image}}"}}]}}
  expect: deny
  says: [unresolved]
- {name: "an image filled in later, left to the Pod", settings: {allow: [nginx], unresolved: warn}, object: *late, expect: accept, warns: true}
- name: a Tekton task inside a pipeline
  object: {apiVersion: tekton.dev/v1, kind: Pipeline, spec: {tasks: [{name: t, taskSpec: {steps: [{name: s, image: other.example/a}]}}]}}
  expect: deny
- name: a Spark image set through sparkConf
  object: {apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, spec: {sparkConf: {spark.kubernetes.executor.container.image: other.example/a}}}
  expect: deny
---
policy: image-allowlist
settings: {allow: [nginx]}
cases:
- {name: a host in capitals, settings: {allow: ["r.example/**"]}, object: {image: R.Example/a}, expect: accept}
- {name: a deny pattern takes every port, settings: {allow: ["**"], deny: ["r.example/**"]}, object: {image: "r.example:443/a"}, expect: deny}
- name: a tag that vouches for any digest
  settings: {allow: ["r.example/a:v1@*"]}
  object: {pod: {containers: [{image: "r.example/a:v1"}, {image: "r.example/a@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}]}}
  expect: accept
- {name: a registry with a slash after it, settings: {allow: [r.example/]}, expect: invalid-settings, says: ["r.example/**"]}
- {name: an empty allowlist, settings: {allow: []}, object: {image: nginx}, expect: deny}
- {name: an empty image, object: {image: ""}, expect: accept}
- name: a patch with keys in another case
  object: &wf {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {podSpecPatch: '{"CONTAINERS":[{"name":"main","Image":"redis"}]}'}}
  expect: deny
  says: [redis]
- {name: a key whose first letter Go folds, object: {<<: *wf, spec: {templates: [{"\u017fcript": {image: redis}}]}}, expect: deny, says: [redis]}
- {name: a patch with a key that Go folds, object: {<<: *wf, spec: {podSpecPatch: "{\"container\u017f\":[{\"image\":\"redis\"}]}"}}, expect: deny, says: [redis]}
- {name: a patch with twin keys, object: {<<: *wf, spec: {podSpecPatch: '{"containers":[{"Image":"redis","image":"nginx"}]}'}}, expect: deny, says: [redis]}
- {name: a patch with a merge key, object: {<<: *wf, spec: {podSpecPatch: "x: &x {image: redis}\ncontainers: [{<<: *x}]"}}, expect: deny, says: [redis]}
- {name: a patch that only Go's parser forgives, object: {<<: *wf, spec: {podSpecPatch: "containers:\n- image: nginx\n  args: [\"a\nb\",\n]"}}, expect: accept}
- {name: a patch that does not parse, object: {<<: *wf, spec: {podSpecPatch: "containers: ["}}, expect: deny, says: [parsed]}
- {name: a patch that is a list, object: {<<: *wf, spec: {podSpecPatch: "[1]"}}, expect: deny}
- {name: a patch that is only a comment, object: {<<: *wf, spec: {podSpecPatch: "# none"}}, expect: accept}
- name: a patch nested too deep
  object: {<<: *wf, spec: {podSpecPatch: "a: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"}}
  expect: deny
  says: [limit]
- name: a patch whose aliases expand
  object:
    <<: *wf
    spec:
      podSpecPatch: |
        a: &a [x, x, x, x, x, x, x, x, x, x]
        b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
        c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
        d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
        e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d]
        f: &f [*e, *e, *e, *e, *e, *e, *e, *e, *e, *e]
        g: [*f, *f, *f, *f, *f, *f, *f, *f, *f, *f]
  expect: deny
  says: [limit]
- {name: a patch with a placeholder, object: &sized {<<: *wf, spec: {podSpecPatch: "containers: [{name: main, resources: {limits: {cpu: {{inputs.cpu}}}}}]"}}, expect: deny, says: [unresolved]}
- {name: a patch with a placeholder left to the Pod, settings: &lax {allow: [nginx], unresolved: warn}, object: *sized, expect: accept, warns: true}
- name: what can be read of such a patch is judged
  settings: *lax
  object: {<<: *wf, spec: {podSpecPatch: '{"activeDeadlineSeconds": {{inputs.t}}, "containers": [{"image": "redis"}]}'}}
  expect: deny
  says: [redis]
- {name: a patch of the artifact cleaner, object: {<<: *wf, spec: {artifactGC: {podSpecPatch: "containers: [{image: redis}]"}}}, expect: deny}
- {name: an inline template in an inline template, object: {<<: *wf, spec: {templates: [{dag: {tasks: [{inline: {steps: [[{inline: {script: {image: redis}}}]]}}]}}]}}, expect: deny}
- {name: a spec stored in status, object: {<<: *wf, spec: {}, status: {storedWorkflowTemplateSpec: {templates: [{container: {image: redis}}]}}}, expect: deny}
- {name: a template in the cluster is judged itself, object: {<<: *wf, spec: {workflowTemplateRef: {name: t}}}, expect: accept}
- {name: a Tekton parameter, object: {apiVersion: tekton.dev/v1beta1, kind: Task, spec: {steps: [{image: $(params.image)}]}}, expect: deny, says: [unresolved]}
- {name: a remote Tekton task, object: &run {apiVersion: tekton.dev/v1, kind: TaskRun, spec: {taskRef: {resolver: git}}}, expect: deny, says: [unresolved]}
- {name: a Tekton task from the cluster, object: {<<: *run, spec: {taskRef: {resolver: cluster}}}, expect: accept}
- name: a Tekton pipeline inside a pipeline
  object: {apiVersion: tekton.dev/v1, kind: PipelineRun, spec: {pipelineSpec: {finally: [{pipelineSpec: {tasks: [{taskSpec: {sidecars: [{image: redis}]}}]}}]}}}
  expect: deny
- {name: a runtime version without tag rules, object: &isvc {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, spec: {predictor: {model: {runtimeVersion: v2}}}}, expect: accept}
- {name: a runtime version under tag rules, settings: {allow: ["nginx:1.*"]}, object: *isvc, expect: deny, says: [unresolved]}
- {name: a model in a list of URIs, object: {<<: *isvc, spec: {predictor: {storageUris: [{uri: "oci+native://redis"}]}}}, expect: deny}
- {name: a model in a custom container's env, object: {<<: *isvc, spec: {predictor: {containers: [{env: [{name: STORAGE_URI, value: "oci://redis"}]}]}}}, expect: deny}
- {name: an LLMInferenceService's model, object: {apiVersion: serving.kserve.io/v1alpha1, kind: LLMInferenceService, spec: {model: {uri: "oci://redis"}}}, expect: deny}
- {name: a UnitedDeployment's patch, object: {apiVersion: apps.kruise.io/v1alpha1, kind: UnitedDeployment, spec: {topology: {subsets: [{patch: {spec: {containers: [{image: redis}]}}}]}}}, expect: deny, says: ["subsets[0].patch.spec.containers[0].image"]}
- {name: a WorkloadSpread's patch, object: {apiVersion: apps.kruise.io/v1alpha1, kind: WorkloadSpread, spec: {subsets: [{patch: {spec: {containers: [{image: redis}]}}}]}}, expect: deny}
- {name: a SidecarSet pinned to an older revision, object: {apiVersion: apps.kruise.io/v1beta1, kind: SidecarSet, spec: {injectionStrategy: {revision: {customVersion: v1}}}}, expect: deny, says: [unresolved]}
- {name: a Spark pod template in a file, object: &spark {apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, spec: {sparkConf: {spark.kubernetes.driver.podTemplateFile: "s3://b/t"}}}, expect: deny, says: [unresolved]}
- {name: a Spark key that holds its value, object: {<<: *spark, spec: {sparkConf: {"spark.kubernetes.container.image=redis:": "1"}}}, expect: deny}
- {name: Istio's proxy image annotation, object: {metadata: {annotations: {sidecar.istio.io/proxyImage: other.example/proxy}}, pod: {containers: []}}, expect: deny}
