variables:
  vllm: [python3, -m, vllm.entrypoints.openai.api_server]
tiers:
  submitted:
    kinds: [llm.nebari.dev/LLMModel]
    optionalKinds: [llm.nebari.dev/PassthroughModel]
    settings:
      imageAllowlist: {allow: [$(servingImages)]}
      commandAllowlist:
        allow:
          - {kinds: [LLMModel], args: ["**"]}
          - {images: [$(servingImages)], command: [$(vllm)], args: ["**"]}
        # The author's whole model repository is at /model-cache. These would run its files as code.
        denyArgs:
          # vLLM takes _ for any -, and any start of a flag that no other flag has. So these are the shortest starts.
          - --tr*
          - --tool-p*
          - --tool_p*
          - --reasoning-parser-*
          - --reasoning-parser_*
          - --reasoning_parser-*
          - --reasoning_parser_*
          - --io*
          - --mi*
          - --wo*
          - --schedule*
          - --logi*
          - --logg*
          - --log-c*
          - --log_c*
          - --model-c*
          - --model_c*
          # A file of more flags.
          - --config
          - --config=*
          # The same, inside a flag's JSON, where \u can spell any letter.
          - "*trust_remote_code*"
          - "*module_path*"
          - "*cache_dir*"
          - "*inductor_passes*"
          - "*model-cache.*"
          - '*\u0*'
        denyEnv: [
          "LD_*", PATH, HOME, TMPDIR, ENV, BASH_ENV, "BASH_FUNC_*", "XDG_*", GCONV_PATH, OPENSSL_CONF, OPENSSL_ENGINES, OPENSSL_MODULES,
          PYTHONPATH, PYTHONHOME, PYTHONSTARTUP, PYTHONUSERBASE, PYTHONPLATLIBDIR, PYTHONPYCACHEPREFIX, PYTHONWARNINGS,
          PYTHONBREAKPOINT, PYTHONINSPECT, PYTHONEXECUTABLE, __PYVENV_LAUNCHER__,
          "VLLM_*_PATH", "VLLM_*_ROOT", "VLLM_*_DIR", VLLM_PLUGINS, VLLM_ALLOW_INSECURE_SERIALIZATION, VLLM_SERVER_DEV_MODE,
          "*TRUST_REMOTE_CODE*", HF_MODULES_CACHE, TORCH_EXTENSIONS_DIR, TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD, "TORCHINDUCTOR_*",
          "TRITON_*", "FLASHINFER_*", "DG_JIT_*", CC, CXX, CUDA_HOME, CUDA_PATH, "*_INJECTION*_PATH", "NCCL_*PLUGIN*", NCCL_CONF_FILE,
          NIXL_PLUGIN_DIR, UCX_MODULE_DIR, FI_PROVIDER_PATH]
      secretScope: {allow: []}
  pods:
    throughWorkloads: true
    objectSelector:
      matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [llmmodel]}]
making:
  writers: ["system:serviceaccount:kube-system:replicaset-controller", system:kube-controller-manager]
  defaultCommand: [$(vllm)]
  argsBefore: [--model, /model-cache, --served-model-name, "*", --tensor-parallel-size, "*", --data-parallel-size, "*"]
  # What the operator fills in where a model names no image.
  otherImages: {commands: [$(servingImages)], secrets: [$(servingImages), $(downloaderImages)]}
  adds:
    images: [$(downloaderImages)]
    commands:
      - {images: [$(downloaderImages)], args: ["*", --local-dir, /model-cache, "**"]}
      - {command: [cp, -r, /models/., /shared-models/]}
      - {command: [$(vllm)], args: [--model, "**"]}
      - {images: [$(servingImages)], args: [--model, "**"]}
