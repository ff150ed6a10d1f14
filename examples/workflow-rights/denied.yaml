# Argo Workflows: each step can patch its neighbours and read their logs
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: build, namespace: ci}
spec:
  serviceAccountName: legacy-executor
  entrypoint: main
  templates:
    - name: main
      container:
        image: registry.example.com/ci/builder:1.4
        command: [make, test]
