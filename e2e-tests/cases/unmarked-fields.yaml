# Fields that no schema marks, by operator.
policy: deputy
settings:
  imageAllowlist: {allow: [ok.example/**]}
  commandAllowlist: {allow: [{command: [make]}, {command: [prepare], args: ["**"]}, {args: ["--*", "**"]}], denyArgs: ["--trust*"], denyEnv: [LD_PRELOAD]}
  secretScope: {allow: [{secrets: [ok]}]}
  saInjectionWhitelist: {allow: []}
cases:
- name: "Argo: a repository in status"
  object: &wf {apiVersion: argoproj.io/v1alpha1, kind: Workflow, status: {artifactRepositoryRef: {artifactRepository: {artifactory: {passwordSecret: {name: token}}}}}}
  expect: deny
  says: [token]
- {name: "Argo: a volume in status", object: {<<: *wf, status: {persistentVolumeClaims: [{name: v, secret: {secretName: token}}]}}, expect: deny, says: [token]}
- {name: "Argo: a node's artifact in status", object: {<<: *wf, status: {nodes: {n: {outputs: &outputs {artifacts: [{git: {passwordSecret: {name: token}}}]}}}}}, expect: deny, says: [token]}
- {name: "Argo: a global artifact in status", object: {<<: *wf, status: {outputs: *outputs}}, expect: deny, says: [token]}
- {name: "Argo: compressed nodes", object: {<<: *wf, status: {compressedNodes: H4sI}}, expect: deny, says: [unresolved]}
- {name: "Argo: an ordinary status", object: {<<: *wf, status: {persistentVolumeClaims: [{name: v, persistentVolumeClaim: {claimName: c}}], nodes: {n: {outputs: {artifacts: [{s3: {key: k}}]}}}}}, expect: accept}
- {name: "Argo: args from a file", object: {<<: *wf, status: {}, spec: {templates: [{container: {command: [make], env: &file [{name: ARGO_CONTAINER_ARGS_FILE, value: /tmp/a}]}}]}}, expect: deny}
- {name: "Argo: args from a file, by the defaults", object: {<<: *wf, status: {}, spec: {templateDefaults: {container: {env: *file}}, templates: [{container: {command: [make]}}]}}, expect: deny}
- {name: "Argo: args from a file, in the Pod", object: {pod: {containers: [{command: [/var/run/argo/argoexec, emissary, --, make], env: *file}]}}, expect: deny}
- {name: "Argo: that variable without the wrapper", object: {pod: {containers: [{command: [make], env: *file}]}}, expect: accept}
- {name: "Argo: a kubeconfig for a resource step", object: {<<: *wf, status: {}, spec: {templates: [{resource: {flags: [--kubeconfig=/tmp/k]}}]}}, expect: deny}
- {name: "Argo: ordinary flags of a resource step", object: {<<: *wf, status: {}, spec: {templates: [{resource: {flags: [--validate=false]}}]}}, expect: accept}
- name: "KServe: a graph's annotations"
  object: {apiVersion: serving.kserve.io/v1alpha1, kind: InferenceGraph, metadata: &proxy {annotations: {sidecar.istio.io/proxyImage: bad.example/proxy}}}
  expect: deny
- {name: "KServe: a runtime's annotations", object: &runtime {apiVersion: serving.kserve.io/v1alpha1, kind: ServingRuntime, spec: *proxy}, expect: deny}
- {name: "KServe: a runtime's storage Secret", object: {<<: *runtime, spec: {annotations: {serving.kserve.io/storageSecretName: token}}}, expect: deny}
- {name: "KServe: an LLM service's annotations", object: &llm {apiVersion: serving.kserve.io/v1alpha1, kind: LLMInferenceService, spec: *proxy}, expect: deny}
- {name: "KServe: its scheduler's annotations", object: {<<: *llm, spec: {router: {scheduler: *proxy}}}, expect: deny}
- name: "KServe: a model in an internal annotation"
  object: &service {apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, spec: {predictor: {annotations: {internal.serving.kserve.io/storage-initializer-sourceuri: "oci://bad.example/m"}}}}
  expect: deny
- {name: "KServe: an annotation in an LLM service's template", object: {<<: *llm, spec: {template: {containers: [&noted {env: [{name: A, value: "{{.Annotations.note}}"}]}]}}}, expect: deny, says: [Go template]}
- {name: "KServe: an annotation in a model's template", object: {<<: *service, spec: {predictor: {model: *noted}}}, expect: deny}
- {name: "KServe: an annotation in a collocated transformer", object: {<<: *service, spec: {predictor: {containers: [{<<: *noted, name: transformer-container}]}}}, expect: deny}
- {name: "KServe: a function in a runtime's template", object: {<<: *runtime, spec: {containers: [{workingDir: "{{printf `%c` 34}}"}]}}, expect: deny}
- {name: "KServe: a block that spans two strings", object: {<<: *runtime, spec: {containers: [{env: [{name: A, value: "{{if false}}"}, {name: B, value: "{{end}}"}]}]}}, expect: deny}
- {name: "KServe: a label completes a denied flag", object: {<<: *runtime, spec: {containers: [{args: ["--{{.Labels.flag}}"]}]}}, expect: deny}
- {name: "KServe: a label is an env name", object: {<<: *runtime, spec: {containers: [{env: [{name: "{{.Labels.name}}"}]}]}}, expect: deny}
- {name: "KServe: a runtime takes the model's name", object: {<<: *runtime, spec: {containers: [{args: ["--model_name={{.Name}}"], env: [{name: A, value: "{{ if .GlobalConfig.EnableTLS }}{{.Labels.a}}{{ end }}"}]}]}}, expect: accept}
- {name: "KServe: a custom container is not run through a template", object: {<<: *service, spec: {predictor: {containers: [{args: [--chat-template, "{{ messages }}"]}]}}}, expect: accept}
- {name: "KServe: a quote in a model's name", object: {<<: *llm, spec: {model: {name: 'a","image":"b'}}}, expect: deny}
- {name: "KServe: a command in a model's name", object: {<<: *llm, spec: {model: {name: $(id)}}}, expect: deny}
- {name: "KServe: an ordinary model's name", object: {<<: *llm, spec: {model: {name: meta-llama/Llama-3.1-8B}}}, expect: accept}
- name: "Ray: args that are a second command"
  object: &ray {apiVersion: ray.io/v1, kind: RayCluster, spec: &second {headGroupSpec: {template: {spec: {containers: [&chained {command: [prepare], args: ["; id"]}]}}}}}
  expect: deny
- {name: "Ray: the command is kept as it is", object: {<<: *ray, metadata: {annotations: {ray.io/overwrite-container-cmd: "true"}}}, expect: accept}
- {name: "Ray: a sidecar's args reach no shell", object: {<<: *ray, spec: {workerGroupSpecs: [{template: {spec: {containers: [{name: ray}, *chained]}}}]}}, expect: accept}
- {name: "Ray: the shell splits off a denied word", object: {<<: *ray, spec: {headGroupSpec: {template: {spec: {containers: [{command: [prepare], args: ["a --tr'u'st"]}]}}}}}, expect: deny}
- {name: "Ray: args alone are the program", object: {<<: *ray, spec: {headGroupSpec: {template: {spec: {containers: [{args: ["--x", id]}]}}}}}, expect: deny}
- {name: "Ray: ordinary args", object: {<<: *ray, spec: {headGroupSpec: {template: {spec: {containers: [{command: [prepare], args: [--to=/data, "'a b'"]}]}}, labels: {zone: a}, resources: {CPU: "1"}}}}, expect: accept}
- {name: "Ray: a group's label", object: {<<: *ray, spec: {headGroupSpec: {labels: {a: "b; id"}}}}, expect: deny}
- {name: "Ray: a group's resource", object: {<<: *ray, spec: {headGroupSpec: {resources: {"a'; id; '": "1"}}}}, expect: deny}
- {name: "Ray: the autoscaler's args are a script", object: {<<: *ray, spec: {autoscalerOptions: {args: ["--x || id"]}}}, expect: deny}
- {name: "Ray: a job's ID", object: &job {apiVersion: ray.io/v1, kind: RayJob, spec: {jobId: "a; id"}}, expect: deny}
- {name: "Ray: a job's metadata", object: {<<: *job, spec: {metadata: {a: $(id)}}}, expect: deny}
- {name: "Ray: a job's resources", object: {<<: *job, spec: {entrypointResources: "`id`"}}, expect: deny}
- {name: "Ray: an ordinary job", object: {<<: *job, spec: {jobId: job-1, metadata: {note: "nightly (big)"}, entrypointResources: '{"a": 1}'}}, expect: accept}
- {name: "Spark: envVars", object: &spark {apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, spec: {driver: {envVars: {LD_PRELOAD: /a.so}}}}, expect: deny, never: [a.so]}
- {name: "Spark: the driver's env in the conf", object: {<<: *spark, spec: {sparkConf: {spark.kubernetes.driverEnv.LD_PRELOAD: a}}}, expect: deny}
- {name: "Spark: the executors' env in the conf", object: {<<: *spark, spec: {sparkConf: {spark.executorEnv.LD_PRELOAD: a}}}, expect: deny}
- {name: "Spark: env from a Secret", object: {<<: *spark, spec: {executor: {envSecretKeyRefs: {LD_PRELOAD: {name: ok}}}}}, expect: deny}
- {name: "Spark: env from a Secret in the conf", object: {<<: *spark, spec: {sparkConf: {spark.kubernetes.driver.secretKeyRef.LD_PRELOAD: "ok:k"}}}, expect: deny}
- {name: "Spark: a name that ends at its equals sign", object: {<<: *spark, spec: {driver: {envVars: {LD_PRELOAD=a: b}}}}, expect: deny}
- {name: "Spark: an annotation in the conf", object: {<<: *spark, spec: {sparkConf: {spark.kubernetes.driver.annotation.sidecar.istio.io/proxyImage: bad.example/proxy}}}, expect: deny, says: [bad.example/proxy]}
- {name: "Spark: another program for Python", object: {<<: *spark, spec: {sparkConf: {spark.pyspark.driver.python: /bin/sh}}}, expect: deny}
- {name: "Spark: a main file that is an option", object: {<<: *spark, spec: {mainApplicationFile: --conf}}, expect: deny}
- {name: "Spark: options in place of a main file", object: {<<: *spark, spec: {arguments: [--conf, a=b]}}, expect: deny}
- {name: "Spark: client mode", object: {<<: *spark, spec: {mode: client}}, expect: deny}
- {name: "Spark: another namespace", object: {<<: *spark, spec: {sparkConf: {spark.kubernetes.namespace: prod}}}, expect: deny}
- {name: "Spark: the operator's own token", object: {<<: *spark, spec: {sparkConf: {spark.kubernetes.authenticate.driver.clientKeyFile: /var/run/token}}}, expect: deny}
- name: "Spark: ordinary values"
  object: {<<: *spark, spec: {mode: cluster, mainApplicationFile: "local:///a.py", arguments: [--date, today], driver: {envVars: {TZ: UTC}}, sparkConf: {spark.executorEnv.TZ: UTC, spark.pyspark.python: /usr/bin/python3.11, spark.kubernetes.namespace: team-a, spark.kubernetes.driver.annotation.note: a}}}
  expect: accept
- {name: "Tekton: the git resolver's token", object: &run {apiVersion: tekton.dev/v1, kind: TaskRun, spec: {taskRef: {resolver: git, params: [{name: gitToken, value: token}]}}}, expect: deny, says: ['Secret "token"']}
- {name: "Tekton: the git resolver's API token", object: {<<: *run, spec: {taskRef: {resolver: git, params: [{name: token, value: token}]}}}, expect: deny, says: ['Secret "token"']}
- {name: "Tekton: the HTTP resolver's password, for a step", object: {<<: *run, spec: {taskSpec: {steps: [{ref: {resolver: http, params: [{name: http-password-secret, value: token}]}}]}}}, expect: deny, says: ['Secret "token"']}
- {name: "Tekton: the bundle resolver's Secret and account", object: {<<: *run, spec: {taskRef: {resolver: bundles, params: [{name: secret, value: token}, {name: serviceAccount, value: admin}]}}}, expect: deny, says: ['Secret "token"', admin]}
- {name: "Tekton: a Task's annotations", object: {apiVersion: tekton.dev/v1, kind: Task, metadata: *proxy}, expect: deny}
- name: "Tekton: no Pod shows what a resolver's placeholder becomes"
  settings: &warn {unresolved: warn, secretScope: {allow: [{secrets: ["git-*"]}]}}
  object: {<<: *run, spec: {taskRef: {resolver: git, params: [{name: gitToken, value: $(params.s)}]}}}
  expect: deny
- {name: "Tekton: an allowed token", settings: *warn, object: {<<: *run, spec: {taskRef: {resolver: git, params: [{name: gitToken, value: git-read}, {name: url, value: a}]}}}, expect: accept}
- name: "Istio: env in the proxy config"
  object: &app {apiVersion: apps/v1, kind: Deployment, spec: {template: {metadata: {annotations: {proxy.istio.io/config: "proxyMetadata: {LD_PRELOAD: a}"}}}}}
  expect: deny
- {name: "Istio: YAML in the proxy's env", object: {<<: *app, spec: {template: {metadata: {annotations: {proxy.istio.io/config: '{"proxyMetadata":{"A":"a\"\n    image: \"b"}}'}}}}}, expect: deny}
- {name: "Istio: YAML in a log level", object: {<<: *app, spec: {template: {metadata: {annotations: {sidecar.istio.io/logLevel: "info\n    image: b"}}}}}, expect: deny}
- {name: "Istio: ordinary annotations", object: {<<: *app, spec: {template: {metadata: {annotations: {sidecar.istio.io/componentLogLevel: "misc:error\n", proxy.istio.io/config: "proxyMetadata:\n  ISTIO_META_DNS_CAPTURE: 'true'\n"}}}}}, expect: accept}
- {name: "Linkerd: a Secret in the proxy's env", object: {<<: *app, spec: {template: {metadata: {annotations: {config.linkerd.io/proxy-additional-env: '[{"name":"A","valueFrom":{"secretKeyRef":{"name":"token"}}}]'}}}}}, expect: deny, says: [token]}
- name: "a taught Secret with no reader"
  settings: {secretScope: {allow: &kept [{secrets: [ok], images: [a]}]}, customResources: [{group: example.com, kind: Push, secrets: [spec.secret]}]}
  object: &push {apiVersion: example.com/v1, kind: Push, spec: {secret: ok}}
  expect: deny
- name: "a taught Secret that the operator's default image reads"
  settings: {secretScope: {allow: *kept}, customResources: [{group: example.com, kind: Push, secrets: [spec.secret], images: [spec.image]}]}
  object: *push
  expect: accept
- name: "Kruise: a restart carries the Pod's own hook"
  settings: {commandAllowlist: {allow: [{images: [web], command: [sleep, "5"]}]}}
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: ContainerRecreateRequest, spec: {containers: [{name: web, preStop: {exec: {command: [sleep, "5"]}}}]}}
  expect: accept
