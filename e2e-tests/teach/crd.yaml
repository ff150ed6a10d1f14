# Model-written, with a field of each sort that operators have.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: octopi.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Octopus, plural: octopi}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, properties: {image: &text {type: string}}}
          spec:
            type: object
            properties:
              template:
                type: object
                properties:
                  metadata: {type: object}
                  spec:
                    type: object
                    properties:
                      containers: {type: array, items: {type: object, properties: {name: *text, image: *text}}}
                      serviceAccountName: *text
              collector: {type: object, properties: {image: *text, args: {type: object, additionalProperties: *text}}}
              odd: {type: object, properties: {image: *text, command: &words {type: array, items: *text}, lifecycle: *text}}
              proxy: {type: object, properties: {image: {type: object, properties: {repository: *text, tag: *text, pullPolicy: *text}}}}
              exporterImage: *text
              bootImage: {type: string, description: The disk image of the virtual machine.}
              extraArgs: *words
              preStartCommands: *words
              imagePullSecrets: {type: array, items: {type: object, properties: {name: *text}}}
              storeSecretRef: {type: object, properties: {name: *text, namespace: *text}}
              license: {type: string, description: "Name of the Secret\nwith the key: [a]\n  - b"}
              clientSecret: {type: string, description: The OAuth client secret.}
              settings: {type: object, description: A key of a ConfigMap., properties: {name: *text, key: *text}}
              gcpServiceAccount: *text
              overrides: {type: object, x-kubernetes-preserve-unknown-fields: true}
              "a.b/sidecarImage": *text
  - name: v1alpha1
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {proxy: {type: object, properties: {image: *text}}}}
  - {name: v0, served: false, storage: false, schema: {openAPIV3Schema: {type: object, properties: {unservedImage: *text}}}}
