# An account that can only report its own results
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: build, namespace: ci}
spec:
  serviceAccountName: executor
  entrypoint: main
  templates:
    - name: main
      container:
        image: registry.example.com/ci/builder:1.4
        command: [make, test]
