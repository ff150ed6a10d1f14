# KServe: a model server starts before its namespace is in the mesh
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: iris-predictor
  namespace: models-new
  ownerReferences:
    - apiVersion: serving.kserve.io/v1beta1
      kind: InferenceService
      name: iris
      uid: 5b0e7c1a-3f52-4d0b-8a44-6c1d2e9f7a10
      controller: true
spec:
  template:
    metadata:
      annotations: {sidecar.istio.io/inject: "true"}
    spec:
      containers:
        - name: kserve-container
          image: kserve/sklearnserver:v0.16.0
